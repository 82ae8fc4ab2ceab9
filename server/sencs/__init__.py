"""Find code from a description in plain words. `Searcher` is the way in."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sencs.analysis.unit import Span
    from sencs.errors import EngineError
    from sencs.results import Duplicates, Group, Result, Status, Verdict
    from sencs.search.excerpts import Line
    from sencs.searcher import Results, Searcher

__version__ = "0.1.0"
__all__ = [
    "Duplicates",
    "EngineError",
    "Group",
    "Line",
    "Result",
    "Results",
    "Searcher",
    "Span",
    "Status",
    "Verdict",
]


def __getattr__(name: str) -> object:
    """Imports the API when it is first used. Workers import this package, and never need it."""
    if name in __all__:
        module = "sencs.results" if name in ("Group", "Span") else "sencs.searcher"
        return getattr(import_module(module), name)
    raise AttributeError(f"module 'sencs' has no attribute {name!r}")
