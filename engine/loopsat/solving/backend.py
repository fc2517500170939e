"""What the search needs of a solver, and a way to call native code that heeds Ctrl-C."""

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol, TypeVar

from loopsat.core.budget import Budget
from loopsat.modelling.rules import Clause, Count


class Backend(Protocol):
    """An incremental solver: constraints can be added between calls to `solve`."""

    clause_count: int
    counts_natively: bool
    """Whether a limit costs no more than a clause, however large its group."""
    overwrites_phases: bool
    """Whether the solver soon replaces the phases that `prefer` sets with ones that it saves."""

    @property
    def conflict_count(self) -> int: ...

    def add_clauses(self, clauses: Iterable[Clause]) -> None: ...

    def add_counts(self, counts: Iterable[Count], selector: int) -> None:
        """Add counts that hold whenever the literal `selector` does."""

    def add_limits(self, groups: Iterable[Iterable[int]], bound: int) -> None:
        """At most `bound` of each group hold. Only constants may stand twice in one.

        Unless it `counts_natively`, the groups must be small or the bound 0.
        """

    def prefer(self, literals: Sequence[int]) -> None:
        """Set the phases: try these values first."""

    def solve(self, assumptions: Sequence[int], budget: Budget) -> list[int] | None:
        """An assignment, with the literal of variable v at v - 1, or None if none exists.

        None is a proof. Anything short of one raises OutOfBudgetError.
        """

    def core(self) -> Sequence[int]:
        """Assumptions that were enough to make the last call return None."""

    def close(self) -> None: ...


T = TypeVar("T")


def run_in_thread(work: Callable[[], T], stop: Callable[[], object] = lambda: None) -> T:
    """Run `work` on another thread. On Ctrl-C, call `stop`, and wait for the work to end."""
    from concurrent.futures import ThreadPoolExecutor, wait

    with ThreadPoolExecutor(max_workers=1) as executor:
        future = executor.submit(work)
        try:
            while not wait([future], timeout=0.1).done:
                pass  # Windows delivers signals only between waits
        finally:
            while not future.done():  # repeated, since a stop is lost on work yet to start
                stop()
                wait([future], timeout=0.05)
        return future.result()
