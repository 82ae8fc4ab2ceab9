"""Leaves out what a query for Elixir cannot leave out cheaply."""

from sencs.analysis.extents import without
from sencs.analysis.language import Captures


def refine(data: bytes, captures: Captures) -> None:
    # A `do` block holds its `rescue` and `after` parts beside its statements.
    captures["statement"] += set(captures["_part"]).difference(captures["_handlers"])
    # A pattern binds every name in it, but for those that `^` pins.
    captures["def"] += without(captures["_pattern"], captures["_pinned"])
