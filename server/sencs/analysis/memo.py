"""Spares an edit the graphs of the functions that it did not touch."""

import marshal
from collections.abc import Callable

import xxhash

from sencs.analysis.graph import sequence
from sencs.analysis.outline import Definition, Mark
from sencs.analysis.source import Source

Memo = dict[bytes, bytes]  # sequences, by a hash of all that each was made from
Sequencer = Callable[[Definition, Source], bytes]


def remembering(memo: Memo) -> Sequencer:
    """Takes sequences from the memo where it can, and leaves in it only those asked for."""

    def recall(function: Definition, source: Source) -> bytes:
        key = _key(function, source)
        found = memo[key] = earlier[key] if key in earlier else sequence(function, source)
        return found

    earlier = memo.copy()
    memo.clear()
    return recall


def _key(function: Definition, source: Source) -> bytes:
    """The text is not enough: a syntax error nearby can change how the same text is parsed."""
    zero = function.start
    facts: list[object] = [
        view[zero : function.end] for view in (source.code, source.variables, source.names)
    ]
    marks: list[Mark] = [function]
    for mark in marks:
        marks += mark.children
        place = mark.start - zero, mark.end - zero, len(mark.children)
        facts.append((mark.kind, place, mark.defs, mark.updates, mark.exhaustive, mark.is_block))
        if isinstance(mark, Definition):
            facts.append(mark.body.start - zero if mark.body else None)
            facts.append([(start - zero, end - zero) for start, end in mark.names])
    return xxhash.xxh3_128_digest(marshal.dumps(facts, 2))  # later versions record identity
