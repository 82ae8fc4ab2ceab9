"""Makes one function of a Haskell signature and the equations that follow it.

Equations and guards are tried in order, so each run of them is an `if` with `elif`s.
"""

import re
from typing import NamedTuple

from sencs.analysis.extents import first_inside
from sencs.analysis.language import Captures
from sencs.analysis.masks import Extent, cover

_SPACE = re.compile(rb"\s++")


class _Function(NamedTuple):
    name: Extent
    clauses: list[Extent]  # its signature, if it has one, and its equations


def refine(data: bytes, captures: Captures) -> None:
    code = cover(data, captures["comment"])
    for guards in _runs_of_guards(code, captures["_guard"]):
        whole = _add_chain(guards, captures)
        captures["then"].append(whole)
        captures["_value"].append(whole)
    captures["_value"].sort()
    signatures, literals = set(captures["_signature"]), set(captures["_literal"])
    for name, clauses in _functions(code, captures):
        whole = clauses[0][0], clauses[-1][1]
        equations = [clause for clause in clauses if clause not in signatures]
        captures["name"].append(name)
        if not equations:
            captures["prototype"].append(whole)
        elif equations[0] in literals:
            captures["constant"].append(whole)
        else:
            captures["function"].append(whole)
            _add_body(code, name, equations, captures)


def _runs_of_guards(code: bytes, guards: list[Extent]) -> list[list[Extent]]:
    by_next_start: dict[int, list[Extent]] = {}  # each run, by where the code after it starts
    runs: list[list[Extent]] = []
    for start, end in guards:
        run = by_next_start.pop(start, [])
        if not run:
            runs.append(run)
        run.append((start, end))
        by_next_start[_next_code(code, end)] = run
    return runs


def _functions(code: bytes, captures: Captures) -> list[_Function]:
    """Groups the clauses that have one name and only comments or pragmas between them."""
    code = cover(code, captures["_pragma"])
    latest: dict[bytes, _Function] = {}
    functions = []
    for clause in sorted(captures["_signature"] + captures["_equation"]):
        if name := first_inside(clause, captures["_name"]):
            spelling = code[slice(*name)].strip(b"()` ")
            function = latest.get(spelling)
            if not function or _next_code(code, function.clauses[-1][1]) != clause[0]:
                function = latest[spelling] = _Function(name, [])
                functions.append(function)
            function.clauses.append(clause)
    return functions


def _add_body(code: bytes, name: Extent, equations: list[Extent], captures: Captures) -> None:
    """Without a signature, the entry is a lone equation's left side, or else the name."""
    first_start, first_end = equations[0]
    has_signature = name[0] < first_start
    value_is_body = not has_signature and len(equations) == 1
    for equation in equations:
        if value := first_inside(equation, captures["_value"]):
            right_side = value[0], equation[1]
            captures["body" if value_is_body else "then"].append(right_side)
            if _next_code(code, value[1]) < equation[1]:  # a `where`, which binds its names first
                captures["with"].append(right_side)
                captures["then"].append(value)
    if len(equations) > 1:
        first = (first_start if has_signature else name[1]), first_end
        captures["body"].append(_add_chain([first, *equations[1:]], captures))
    elif has_signature:
        captures["body"].append(equations[0])
        captures["with"].append(equations[0])


def _add_chain(arms: list[Extent], captures: Captures) -> Extent:
    whole = arms[0][0], arms[-1][1]
    captures["if"].append(whole)
    captures["elif"] += arms[1:]
    return whole


def _next_code(code: bytes, offset: int) -> int:
    space = _SPACE.match(code, offset)
    return space.end() if space else offset
