"""Control and data dependence over a flow graph. Sets of nodes and definitions are int bits."""

from collections.abc import Iterator

from sencs.analysis.flow import EXIT, Flow
from sencs.analysis.masks import Extent
from sencs.analysis.outline import Definition
from sencs.analysis.source import Source, find_variables

_RECEIVERS = frozenset((b"this", b"self"))  # variables of every method, declared or not

Uses = list[list[tuple[int, bytes]]]  # for each node, who reads what it writes, in source order


def control_dependents(flow: Flow) -> list[list[int]]:
    """For each node, the others whose running it decides. The entry has what always runs."""
    count = len(flow.statements)
    dependents: list[list[int]] = [[] for _ in range(count)]
    if flow.straight:
        dependents[0] += range(1, count)
        return dependents
    successors = list(flow.successors)
    dominators = _post_dominators(successors)
    while min(dominators) < 0:
        # An endless loop never reaches the exit, so its header is given a way there.
        stuck = (n for n in range(count) if dominators[n] < 0)
        header = min(after for n in stuck for after in successors[n] if after <= n)
        successors[header] = [*successors[header], EXIT]
        dominators = _post_dominators(successors)
    dependents[0] += _bits(dominators[0] & ~1)
    for node, following in enumerate(successors):
        if len(following) > 1:
            decided = 0
            for after in following:
                decided |= dominators[after]
            dependents[node] += _bits(decided & ~dominators[node])
    dependents[0].sort()
    return dependents


def _post_dominators(successors: list[list[int]]) -> list[int]:
    """A node that cannot reach the exit keeps the set of everything, which is negative."""
    dominators = [-1] * len(successors) + [0]  # the last is the exit's
    changed = True
    while changed:
        changed = False
        for node in range(len(successors) - 1, -1, -1):
            common = -1 if successors[node] else 0
            for after in successors[node]:
                common &= dominators[after]
            common |= 1 << node
            if common != dominators[node]:
                dominators[node] = common
                changed = True
    return dominators


def data_dependents(flow: Flow, source: Source) -> Uses:
    """For each node, the uses that its definitions reach."""
    statements = flow.statements
    declared = [mark.defs for _, mark in statements]
    for node, (_, mark) in enumerate(statements):
        if node and type(mark) is Definition:
            declared[node] = [source.code[start:end] for start, end in mark.names]
    variables = _RECEIVERS.union(*declared)

    writers: list[int] = []  # the node of each definition
    of_variable = dict.fromkeys(variables, 0)
    written = []
    made = [0] * len(statements)
    for node, (_, mark) in enumerate(statements):
        if declared[node] or mark.updates:
            for name in variables.intersection(declared[node] + mark.updates):
                bit = 1 << len(writers)
                of_variable[name] |= bit
                made[node] |= bit
                writers.append(node)
                written.append(name)
    kept = [-1] * len(statements)
    for node, name in zip(writers, written, strict=True):
        kept[node] &= ~of_variable[name]
    reaching = _reaching(flow, made, kept)

    uses: Uses = [[] for _ in statements]
    for node in range(1, len(statements) if writers else 0):
        extents, mark = statements[node]
        if type(mark) is Definition:  # a nested function reads what it closes over
            read = variables.intersection(source.reads([(mark.start, mark.end)]))
            read = read.difference(mark.defs, declared[node])
        else:
            read = variables.intersection(source.reads(extents))
        # `for (i = 0; i < n; i++)` reads its own `i`, or one that its body wrote.
        own = read.intersection(mark.defs)
        if own:
            own &= _initialised(extents[0], source)
        for name in sorted(read):
            definitions = reaching[node] & of_variable[name]
            while definitions:
                latest = definitions.bit_length() - 1
                definitions ^= 1 << latest
                writer = writers[latest]
                if name not in own or mark.start < statements[writer][1].start < mark.end:
                    uses[writer].append((node, name))
    for value, node in flow.values:
        uses[value] = sorted({*uses[value], (node, next(iter(declared[node]), b"value"))})
    return uses


def _initialised(header: Extent, source: Source) -> set[bytes]:
    """The words before a header's first `;` that are not read there."""
    start, end = header[0], source.variables.find(b";", *header)
    words = set(find_variables(source.variables, start, end)) if end > start else set()
    return words.difference(source.reads([(start, end)])) if words else words


def _reaching(flow: Flow, made: list[int], kept: list[int]) -> list[int]:
    """The definitions that reach the start of each node."""
    reaching = [0] * (len(made) + 1)
    again = True
    while again:
        again = False
        for node, following in enumerate(flow.successors):
            leaving = reaching[node] & kept[node] | made[node]
            for after in following:
                if EXIT < after <= node and leaving & ~reaching[after]:
                    again = True
                reaching[after] |= leaving
    return reaching


def _bits(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest
