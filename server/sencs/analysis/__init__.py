"""Text in, units and dependence graphs out. No I/O on the user's files, and no state."""

from sencs.analysis.files import analyse, authored, graph_at
from sencs.analysis.graph import Edge, Graph, Node
from sencs.analysis.language import Language
from sencs.analysis.memo import Memo
from sencs.analysis.parsing import ParseTimeout, Reparse
from sencs.analysis.registry import LANGUAGES, detect, named
from sencs.analysis.unit import Span, Unit

VERSION = 2  # raised when the same text gives other units, so that indexes are built again

__all__ = [
    "LANGUAGES",
    "VERSION",
    "Edge",
    "Graph",
    "Language",
    "Memo",
    "Node",
    "ParseTimeout",
    "Reparse",
    "Span",
    "Unit",
    "analyse",
    "authored",
    "detect",
    "graph_at",
    "named",
]
