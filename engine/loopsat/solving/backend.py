"""What the search needs of a solver."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from loopsat.modelling.rules import Clause, Count
from loopsat.solving.budget import Budget


class Backend(Protocol):
    """An incremental solver: constraints can be added between calls to `solve`."""

    clause_count: int
    counts_natively: bool
    """Whether a limit costs no more than a clause, however large its group."""
    preferences_fade: bool
    """Whether the search soon overwrites what it was told to `prefer`."""

    @property
    def conflict_count(self) -> int: ...

    def add_clauses(self, clauses: Iterable[Clause]) -> None: ...

    def add_counts(self, counts: Iterable[Count], switch: int) -> None:
        """Add counts that hold whenever the literal `switch` does."""

    def add_limits(self, groups: Iterable[Iterable[int]], bound: int) -> None:
        """At most `bound` of each group hold. Only constants may stand twice in one.

        Unless it `counts_natively`, the groups must be small or the bound 0.
        """

    def prefer(self, literals: Sequence[int]) -> None:
        """Try these values first."""

    def solve(self, assumptions: Sequence[int], budget: Budget) -> list[int] | None:
        """An assignment, with the literal of variable v at v - 1, or None if none exists.

        None is a proof. Anything short of one raises OutOfBudgetError.
        """

    def core(self) -> Sequence[int]:
        """Assumptions that were enough to make the last call return None."""

    def close(self) -> None: ...


class Variables(Protocol):
    """The one source of fresh variables for a formula."""

    variable_count: int

    def new_variable(self) -> int: ...
