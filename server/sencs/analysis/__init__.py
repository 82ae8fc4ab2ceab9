"""Text in, units and dependence graphs out. No I/O on the user's files, and no state."""

from sencs.analysis.files import analyse, analyse_as_text, authored, graph_at, graphs_at, reading_of
from sencs.analysis.graph import Edge, Graph, Node
from sencs.analysis.language import Language
from sencs.analysis.memo import Memo
from sencs.analysis.parsing import ParseTimeout, Reparse
from sencs.analysis.registry import LANGUAGES, detect, named
from sencs.analysis.roles import path_role, role_of
from sencs.analysis.unit import Role, Span, Unit

__all__ = [
    "LANGUAGES",
    "Edge",
    "Graph",
    "Language",
    "Memo",
    "Node",
    "ParseTimeout",
    "Reparse",
    "Role",
    "Span",
    "Unit",
    "analyse",
    "analyse_as_text",
    "authored",
    "detect",
    "graph_at",
    "graphs_at",
    "named",
    "path_role",
    "reading_of",
    "role_of",
]
