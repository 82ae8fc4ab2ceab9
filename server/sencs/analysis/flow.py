"""The control flow graph of one function, built from its outline."""

from collections.abc import Iterator
from typing import NamedTuple

from sencs.analysis.masks import Extent
from sencs.analysis.outline import ARMS, BLOCKS, COMPOUNDS, JUMPS, Definition, Mark
from sencs.analysis.source import Source, find_word

EXIT = -1
MAX_STATEMENTS = 500  # a longer function is read in source order, each statement under the entry

_PARTS = frozenset((*BLOCKS, *ARMS))
_PLAIN = frozenset(("statement", *BLOCKS))
_SIMPLE = frozenset((*_PLAIN, *JUMPS))
_VALUED = frozenset(("if", "switch", "match", "try", "loop.forever"))
_INLINE = frozenset(("closure", "label", *JUMPS))  # these stay in the text of their statement
_LOOPS = frozenset(kind for kind in COMPOUNDS if kind.startswith("loop"))

# A step yields the marks to build next, so that nesting needs no recursion.
_Steps = Iterator[Mark]


# A node of the flow graph: its text, and the mark that knows what it writes.
Statement = tuple[list[Extent], Mark]


class Flow(NamedTuple):
    """Statement 0 is the entry."""

    statements: list[Statement]
    successors: list[list[int]]
    values: list[tuple[int, int]]  # the end of an arm, and the statement that takes its value
    straight: bool  # each statement leads to the next and nowhere else


class _Jump(NamedTuple):
    kind: str
    label: bytes | None
    origins: list[int]


class _Target(NamedTuple):
    """An open statement that may stop jumps: a loop, a switch, a `try` or its `finally`."""

    stops: tuple[str, ...]
    jumps: list[_Jump]  # those that it has stopped
    label: bytes | None = None
    intercepts: bool = False  # stops a jump whatever its label

    def origins(self, kind: str) -> list[int]:
        return [node for jump in self.jumps if jump.kind == kind for node in jump.origins]


def flow(function: Definition, source: Source) -> Flow:
    return _Builder(source).build(function)


class _Builder:
    def __init__(self, source: Source) -> None:
        self.code = source.code
        self.statements: list[Statement] = []
        self.successors: list[list[int]] = []
        self.ends: list[int] = []  # the nodes that lead to whatever comes next
        self.targets: list[_Target] = []
        self.labels: dict[bytes, int] = {}
        self.gotos: list[_Jump] = []
        self.values: list[tuple[int, int]] = []

    def build(self, function: Definition) -> Flow:
        body = function.body
        self.add(function, [(function.start, body.start if body else function.end)])
        stack: list[_Steps] = [iter([body] if body else [])]
        while stack:
            for mark in stack[-1]:
                if mark.kind in _PLAIN and not mark.children:
                    if find_word(self.code, mark.start, mark.end):
                        self.add(mark, [(mark.start, mark.end)])
                elif mark.kind in _PLAIN and mark.is_block:
                    stack.append(iter(mark.children))
                    break
                elif steps := self.steps(mark):
                    stack.append(steps)
                    break
            else:
                stack.pop()
        self.link(self.ends, EXIT)
        count = len(self.statements)
        for goto in self.gotos:
            target = self.labels.get(goto.label or b"", count)
            self.link(goto.origins, target if target < count else EXIT)
        straight = self.successors == [[node] for node in range(1, count)] + [[EXIT]]
        return Flow(self.statements, self.successors, self.values, straight)

    def steps(self, mark: Mark) -> _Steps | None:
        kind = mark.kind
        if kind in _SIMPLE:
            return self.simple(mark)
        if kind == "if":
            return self.branch(mark)
        if kind in _LOOPS:
            return self.loop(mark)
        if kind in ("switch", "match"):
            return self.switch(mark)
        if kind == "try":
            return self.attempt(mark)
        if kind == "with" or kind in ARMS:
            return self.headed(mark)
        if kind == "label":
            self.labels.pop(self.word(mark), None)  # the latest label is the last key
            self.labels[self.word(mark)] = len(self.statements)
        else:
            body = mark.body if isinstance(mark, Definition) else None
            self.add(mark, [(mark.start, body.start if body else mark.end)])
        return None

    def simple(self, mark: Mark) -> _Steps:
        """A block or a statement. An `if` or a `match` inside a statement runs before the rest."""
        children = mark.children
        if children and not self.worded(_around(mark, children)):
            yield from children
            return
        nested = [child for child in children if child.kind not in _INLINE]
        values = []
        for child in nested:
            yield child
            if child.kind in _VALUED:
                values += [end for end in self.ends if self.has_value(end)]
        node = len(self.statements)
        self.add_if_worded(mark, _around(mark, nested))
        if values and node < len(self.statements):
            self.values += [(value, node) for value in values]
        for child in children:
            if child.kind in JUMPS:  # as in `x or return`: it may not be taken
                self.jump(_Jump(child.kind, self.label(child), self.ends))
        if mark.kind in JUMPS:
            self.jump(_Jump(mark.kind, self.label(mark), self.ends))
            self.ends = []

    def headed(self, mark: Mark) -> _Steps:
        parts = _parts(mark)
        self.header(mark, parts)
        yield from parts

    def branch(self, mark: Mark) -> _Steps:
        parts = _parts(mark)
        test = self.header(mark, parts)
        yield from _only(parts, "then")
        done = [*self.ends]
        for arm in _only(parts, "elif"):
            self.ends = [test]
            test = len(self.statements)
            yield arm
            done += self.ends
        self.ends = [test]
        yield from _only(parts, "else")
        self.ends = done + self.ends

    def loop(self, mark: Mark) -> _Steps:
        parts = _parts(mark)
        top = test = len(self.statements)
        target = self.open(mark, ("break", "continue"))
        if mark.kind != "loop.post":
            self.header(mark, parts)
        yield from _only(parts, "then")
        self.targets.pop()
        self.ends = self.ends + target.origins("continue")
        if mark.kind == "loop.post":
            test = self.add(mark, [(parts[-1].end if parts else mark.start, mark.end)])
        self.link(self.ends, top)
        self.ends = [] if mark.kind == "loop.forever" else [test]
        yield from _only(parts, "else")
        self.ends = self.ends + target.origins("break")

    def switch(self, mark: Mark) -> _Steps:
        parts = _parts(mark)
        target = self.open(mark, ("break",) if mark.kind == "switch" else ())
        test = self.header(mark, parts)
        done = [] if parts and (mark.exhaustive or _only(parts, "else")) else [test]
        self.ends = []
        for arm in parts:
            self.ends = [test, *self.ends]
            yield arm
            if arm.kind != "case.through":
                done += self.ends
                self.ends = []
        self.targets.pop()
        self.ends = done + self.ends + target.origins("break")

    def attempt(self, mark: Mark) -> _Steps:
        parts = _parts(mark)
        handlers, cleanup = _only(parts, "catch"), _only(parts, "finally")
        if not parts or parts[0].start > mark.start:  # Ruby's `def ... rescue` has no header
            self.header(mark, parts)
        start = self.ends
        leaving = _Target(JUMPS if cleanup else (), [], intercepts=True)
        thrown = _Target(("throw",) if handlers else (), [], intercepts=True)
        self.targets += [leaving, thrown]
        yield from _only(parts, "then")
        self.targets.pop()
        unharmed, handled, harmed = self.ends, [], start + thrown.origins("throw")
        for handler in handlers:
            self.ends = harmed
            yield handler
            handled += self.ends
        self.ends = unharmed
        yield from _only(parts, "else")
        self.targets.pop()
        done = self.ends + handled
        self.ends = done + [node for jump in leaving.jumps for node in jump.origins]
        yield from cleanup
        for kind, label in dict.fromkeys(jump[:2] for jump in leaving.jumps):
            self.jump(_Jump(kind, label, self.ends))
        if not done:
            self.ends = []

    def open(self, mark: Mark, stops: tuple[str, ...]) -> _Target:
        before = next(reversed(self.labels), None)
        if before is not None and self.labels[before] != len(self.statements):
            before = None
        target = _Target(stops, [], self.label(mark) or before)
        self.targets.append(target)
        return target

    def jump(self, jump: _Jump) -> None:
        """A label names the statement to leave or, as in `break 2`, counts up to it."""
        label, level = jump.label, 0
        for target in reversed(self.targets):
            if jump.kind in target.stops:
                level += 1
                if target.intercepts or label in (None, target.label, b"%d" % level):
                    target.jumps.append(jump)
                    return
        if jump.kind == "goto":
            self.gotos.append(jump)
        else:
            self.link(jump.origins, EXIT)

    def header(self, mark: Mark, parts: list[Mark]) -> int:
        """The text before the first part or, as in `go() if ready`, after the last."""
        if parts and parts[0].start == mark.start:
            return self.add(mark, [(parts[-1].end, mark.end)])
        return self.add(mark, [(mark.start, parts[0].start if parts else mark.end)])

    def add_if_worded(self, mark: Mark, extents: list[Extent]) -> None:
        if self.worded(extents):
            self.add(mark, extents)

    def add(self, mark: Mark, extents: list[Extent]) -> int:
        node = len(self.statements)
        self.statements.append((extents, mark))
        self.successors.append([])
        for origin in self.ends if node <= MAX_STATEMENTS else ():
            self.successors[origin].append(node)
        self.ends = [node]
        return node

    def link(self, origins: list[int], target: int) -> None:
        for origin in origins:
            self.successors[origin].append(target)

    def worded(self, extents: list[Extent]) -> bool:
        for start, end in extents:  # noqa: SIM110 (a generator costs more than the search)
            if find_word(self.code, start, end):
                return True
        return False

    def has_value(self, node: int) -> bool:
        """A plain statement has a value, as has Rust's `break x` or Java's `yield x`."""
        mark = self.statements[node][1]
        if mark.kind == "break":
            return not self.label(mark) and b" " in self.code[mark.start : mark.end].rstrip(b" ;")
        return mark.kind in _PLAIN

    def label(self, mark: Mark) -> bytes | None:
        return next((self.word(c) for c in mark.children if c.kind == "label"), None)

    def word(self, label: Mark) -> bytes:
        return self.code[label.start : label.end].strip(b"'@: ")


def _parts(mark: Mark) -> list[Mark]:
    """A compound's blocks and arms. Statements that lie bare before them are its `then`."""
    parts = [child for child in mark.children if child.kind in _PARTS]
    if not mark.is_block:
        return parts
    end = parts[0].start if parts else mark.end
    bare = [c for c in mark.children if c.start < end and c.kind not in ("closure", "label")]
    if not bare:
        return parts
    then = Mark("then", bare[0].start, bare[-1].end)
    then.children, then.is_block = bare, True
    return [then, *parts]


def _only(parts: list[Mark], kind: str) -> list[Mark]:
    return [part for part in parts if part.kind == kind]


def _around(mark: Mark, holes: list[Mark]) -> list[Extent]:
    extents, start = [], mark.start
    for hole in holes:
        extents.append((start, hole.start))
        start = hole.end
    return [*extents, (start, mark.end)]
