"""Rules as a SAT solver takes them: clauses, and native limits if it has those."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, repeat

from loopsat.core.budget import Budget
from loopsat.modelling.rules import TRUE, Clause, Count, Variables
from loopsat.solving.cardinality import (
    FEW,
    at_most,
    is_small,
    limit_clauses,
    subset_clauses,
    upper_bounds,
)

# A native count loads fast, but the solver learns nothing about its partial sums, and some proofs
# are then exponential in the bound. So large bounds become clauses, up to a fixed allowance.
MAX_NATIVE_BOUND = 8
MAX_EXTRA_VARIABLES = 70_000


class ClauseBackend:
    """The half of a SAT back end that loads the formula."""

    counts_natively = overwrites_phases = False
    _add_clause: Callable[[Clause], object]
    _add_limit: Callable[[Iterable[int], int], object]

    def __init__(self, variables: Variables, budget: Budget, cardinality: str) -> None:
        self._variables = variables
        self._crowded_at = variables.count + MAX_EXTRA_VARIABLES
        self._cardinality = cardinality
        self._building_budget = budget
        self.clause_count = self.conflict_count = 0
        self.add_clauses([(TRUE,)])

    def add_clauses(self, clauses: Iterable[Clause]) -> None:
        self.clause_count += len([*map(self._add_clause, clauses)])

    def add_limits(self, groups: Iterable[Iterable[int]], bound: int) -> None:
        if not self.counts_natively:
            self.add_clauses(limit_clauses(groups, bound))
            return
        self.clause_count += len([*map(self._add_limit, groups, repeat(bound))])

    def add_counts(self, counts: Iterable[Count], selector: int) -> None:
        plain = []
        for count in counts:
            if count.when == selector == TRUE and self._cardinality == "auto":
                if self.counts_natively and self._add_if_modest(count):
                    continue
                if len(count.literals) <= FEW:
                    plain.append(count)
                    continue
            guard = [-literal for literal in (count.when, selector) if literal != TRUE]
            for literals, bound in upper_bounds(count):
                self._add_at_most(literals, bound, guard)
        self.add_clauses(chain.from_iterable(map(subset_clauses, plain)))

    def _add_if_modest(self, count: Count) -> bool:
        """State a count natively, unless its bounds are large or a variable stands twice."""
        literals, low, high, _ = count.tidied()
        size = len(literals)
        large = min(high, size - high) > MAX_NATIVE_BOUND or min(low, size - low) > MAX_NATIVE_BOUND
        if large and self._variables.count <= self._crowded_at:
            return False
        if len(set(map(abs, literals))) < size:
            return False
        self.add_limits([literals], high)
        self.add_limits([[-literal for literal in literals]], size - low)
        return True

    def _add_at_most(self, literals: Sequence[int], bound: int, guard: Clause) -> None:
        self._building_budget.check()
        if self._cardinality == "native" and not is_small(len(literals), bound, "native"):
            literals, bound = self._unguarded(literals, bound, guard)
            self.add_limits([literals], bound)
        else:
            clauses = at_most(literals, bound, self._variables, self._cardinality)
            self.add_clauses(([*clause, *guard] for clause in clauses) if guard else clauses)

    def _unguarded(
        self, literals: Sequence[int], bound: int, guard: Clause
    ) -> tuple[list[int], int]:
        """An equivalent limit with no condition and no variable twice, as a native one must be.

        The bound is raised until the literals cannot exceed it. New variables, which are true
        whenever the condition holds, then use up the difference.
        """
        distinct: dict[int, int] = {}
        for literal in literals:
            counted = self._true_unless([-literal]) if abs(literal) in distinct else literal
            distinct[abs(counted)] = counted
        slack = [self._true_unless(guard) for _ in range(len(literals) - bound if guard else 0)]
        return [*distinct.values(), *slack], bound + len(slack)

    def _true_unless(self, others: Clause) -> int:
        variable = self._variables.new()
        self.add_clauses([(*others, variable)])
        return variable
