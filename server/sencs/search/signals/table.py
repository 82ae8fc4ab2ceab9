"""A table of signals by name, filled by a decorator."""

from collections.abc import Callable
from typing import Any

from numpy.typing import ArrayLike

from sencs.search.evidence import Evidence

# A number for each candidate, or one for all. numpy's stubs give Any for most arithmetic.
Values = ArrayLike | Any
Signal = Callable[[Evidence], Values]


class SignalTable(dict[str, Signal]):
    def define(self, name: str) -> Callable[[Signal], Signal]:
        def add(signal: Signal) -> Signal:
            assert name not in self, name
            self[name] = signal
            return signal

        return add
