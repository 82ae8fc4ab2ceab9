"""Nests a file's captures by their extents, into an outline that no longer knows its language."""

from collections.abc import Iterator
from functools import lru_cache

from sencs.analysis.constants import without_false_constants
from sencs.analysis.language import Captures
from sencs.analysis.masks import Extent
from sencs.analysis.source import Source, find_variables, find_word

DEFINITIONS = ("prototype", "function", "class", "constant", "extension", "namespace")
BLOCKS = ("body", "else", "finally", "then")
ARMS = ("elif", "case.through", "case", "catch")
COMPOUNDS = ("if", "loop.forever", "loop.post", "loop", "switch", "match", "try", "with")
JUMPS = ("return", "throw", "break", "continue", "goto")
_LEAVES = ("default", "name", "owner", "doc", "def", "update")

# Captures with the same extent nest in this order, outermost first.
_ORDER = (*BLOCKS, "statement", *DEFINITIONS, *ARMS, *COMPOUNDS, *JUMPS, "closure", "label")
_KINDS = (*_ORDER, *_LEAVES)
VOCABULARY = frozenset((*_KINDS, "comment", "text", "wrapper", "decorator"))

MAX_NESTING = 32  # a definition inside more than this many others is part of its parent

_STATEMENT = _ORDER.index("statement")
_FIRST_LEAF = len(_ORDER)
# Outside a function there is no graph, and only these matter.
_OUTLINES = [kind in (*DEFINITIONS, "body", "name", "owner", "doc") for kind in _KINDS]
_GROUP = {kind: group for group in (BLOCKS[1:], DEFINITIONS, ARMS, COMPOUNDS) for kind in group}

_variables_in = lru_cache(4096)(find_variables)


class Mark:
    """A captured stretch of code, with the marks inside it and the variables it writes itself."""

    __slots__ = ("children", "defs", "end", "exhaustive", "is_block", "kind", "start", "updates")

    def __init__(self, kind: str, start: int, end: int) -> None:
        self.kind = kind
        self.start = start
        self.end = end
        self.children: list[Mark] = []
        self.defs: list[bytes] = []
        self.updates: list[bytes] = []
        self.exhaustive = False  # of a switch: some case always matches
        self.is_block = False  # it holds statements


class Definition(Mark):
    """A function, a type, a constant, a named scope or the file itself."""

    __slots__ = ("body", "docs", "has_closures", "is_unit", "members", "names", "owner")

    def __init__(self, kind: str, start: int, end: int) -> None:
        Mark.__init__(self, kind, start, end)
        self.has_closures = False
        self.members: list[Definition] = []
        self.names: list[Extent] = []
        self.docs: list[Extent] = []
        self.owner: Extent | None = None
        self.body: Mark | None = None
        self.is_unit = False

    @property
    def has_methods(self) -> bool:
        """Whether the functions in it are methods. An enum's member may have a body of them."""
        if self.kind == "constant":
            return self.body is not None
        return self.kind in ("class", "extension")


# A definition and its parent. Without a link upwards, an outline needs no garbage collector.
Member = tuple[Definition, Definition]


def outline(source: Source, captures: Captures) -> tuple[Definition, list[Member]]:
    """The file, and its definitions in source order."""
    scope = module = Definition("module", 0, len(source.data))
    members: list[Member] = []
    outer: list[Definition] = []
    variables = source.variables
    stack: list[Mark] = [scope]
    top: Mark = scope
    for start, negated_end, rank in _events(source, without_false_constants(captures)):
        end = -negated_end
        while top.end < end:
            if stack.pop() is scope:
                scope = outer.pop()
            top = stack[-1]
        if scope.kind != "function" and not _OUTLINES[rank]:
            continue
        kind = _KINDS[rank]
        if rank >= _FIRST_LEAF:
            if kind == "def":
                top.defs += _variables_in(variables[start:end])
            elif kind != "update":
                _attach(kind, start, end, stack, scope)
            elif variable := find_word(variables, start, end):
                (_updater(stack, scope) if scope.has_closures else top).updates.append(variable[0])
            continue
        if top.end == end and top.start == start:
            if top.kind == "statement":  # a more exact capture takes its place
                stack.pop()
                top = stack[-1]
                top.children.pop()
            elif kind == "closure" and top is scope.body:  # the lambda is the function itself
                top.defs = scope.defs
                continue
            elif top.kind in _GROUP.get(kind, ()):
                continue
        if rank == _STATEMENT:
            mark = Mark(kind, start, end)
            top.is_block = True
        elif kind in DEFINITIONS:
            if len(outer) == MAX_NESTING:
                continue
            mark = member = Definition(kind, start, end)
            scope.members.append(member)
            outer.append(scope)
            members.append((member, _parent(member, outer)))
            scope = member
        else:
            mark = Mark(kind, start, end)
            if kind == "closure":
                scope.has_closures = True
            elif kind == "body" and scope.body is None:
                _open_body(mark, stack, scope)
        top.children.append(mark)
        stack.append(mark)
        top = mark
    return module, members


def _parent(member: Definition, outer: list[Definition]) -> Definition:
    """In `int a, b;` the constant `b` lies inside `a`, but both belong to the type around them."""
    if member.kind == "constant":
        return next(scope for scope in reversed(outer) if scope.kind != "constant")
    return outer[-1]


def _open_body(body: Mark, stack: list[Mark], scope: Definition) -> None:
    """A function value that is bound to a name is no closure: its parameters go to the entry."""
    scope.body = body
    for mark in reversed(stack):
        if mark is scope:
            return
        mark.kind = "statement"
        scope.defs += mark.defs


def _attach(kind: str, start: int, end: int, stack: list[Mark], scope: Definition) -> None:
    if kind == "doc":
        scope.docs.append((start, end))
    elif kind == "default":
        switches = (mark for mark in reversed(stack) if mark.kind in ("switch", "match"))
        next(switches, scope).exhaustive = True
    elif scope.kind != "module" and not (scope.body and start < scope.body.end):
        if kind == "name":
            scope.names.append((start, end))
        else:
            scope.owner = (start, end)


def _updater(stack: list[Mark], scope: Definition) -> Mark:
    """What a closure updates is updated by the statement that holds the closure."""
    updater = depth = len(stack) - 1
    while stack[depth] is not scope:
        if stack[depth].kind == "closure":
            updater = depth - 1
        depth -= 1
    return stack[updater]


def _events(source: Source, captures: Captures) -> list[tuple[int, int, int]]:
    events = list(_whole_definitions(source, captures))
    for rank, kind in enumerate(_KINDS):
        if kind in captures and kind not in DEFINITIONS:
            events += [(start, -end, rank) for start, end in captures[kind] if start < end]
    events.sort()
    return events


def _whole_definitions(source: Source, captures: Captures) -> Iterator[tuple[int, int, int]]:
    """Each definition, grown over its wrapper and its decorators."""
    code = source.code
    wrappers = {end: start for start, end in reversed(captures["wrapper"])}
    decorators = {end: start for start, end in captures["decorator"]}
    found = {extent: kind for kind in reversed(DEFINITIONS) for extent in captures[kind]}
    previous = -1
    for (start, end), kind in sorted(found.items()):
        whole_start, whole_end = start, end + code.startswith(b";", end)
        if previous < wrappers.get(whole_end, -1) <= start:
            whole_start = wrappers[whole_end]
        else:
            whole_end = end
        edge = whole_start
        while decorators and edge > 0:
            if decorators.get(edge, edge) < edge:
                whole_start = edge = decorators[edge]
            elif code[edge - 1] in b" \t\n":
                edge -= 1
            else:
                break
        previous = start
        yield whole_start, -whole_end, _KINDS.index(kind)
