"""How much a search may spend."""

from collections.abc import Iterable, Iterator
from math import inf, isfinite
from time import perf_counter
from typing import TypeVar

from loopsat.core.errors import InputError, OutOfBudgetError

T = TypeVar("T")


class Budget:
    """Seconds, steps, or both. None means no limit.

    A step is a solver conflict or a lazy round, so a budget of steps runs out at the same point
    on every run, however loaded the machine is. A budget `within` another also draws on that one.
    """

    def __init__(
        self, seconds: float | None = None, steps: int | None = None, within: "Budget | None" = None
    ) -> None:
        if seconds is not None and not seconds > 0:
            raise InputError(f"a timeout must be more than 0 seconds, not {seconds}")
        self.deadline: float = inf if seconds is None else perf_counter() + seconds
        self.steps: float = inf if steps is None else steps
        self._parent = within
        if within is not None:
            self.deadline = min(self.deadline, within.deadline)
            self.steps = min(self.steps, within.steps)

    @property
    def seconds_left(self) -> float:
        return max(0.0, self.deadline - perf_counter())

    def share(self, fraction: float) -> "Budget":
        """A budget for a fraction of the time that is left. Raises if there is none."""
        self.check()
        seconds = self.seconds_left * fraction + 1e-9
        return Budget(seconds if isfinite(seconds) else None, within=self)

    def charge(self, steps: int) -> None:
        """Record work done."""
        self.steps -= steps
        if self._parent is not None:
            self._parent.charge(steps)

    def check(self) -> None:
        """Raise if there is nothing left for more work."""
        if self._is_late():
            raise OutOfBudgetError("out of time")
        if self.steps <= 0:
            raise OutOfBudgetError("out of steps")

    def _is_late(self) -> bool:
        return perf_counter() > self.deadline or bool(self._parent and self._parent._is_late())

    def move_within(self, other: "Budget") -> None:
        """Take the deadline of another budget, and draw on that one from now on."""
        self.deadline, self._parent = other.deadline, other

    def drop(self) -> None:
        """End the work now, and that of any budget within this. Another thread may call it."""
        self.deadline = -inf

    def each(self, items: Iterable[T]) -> Iterator[T]:
        """The items, with a check before each."""
        for item in items:
            self.check()
            yield item
