"""The SAT back end: any incremental solver of PySAT."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain, repeat
from typing import Any

import pysolvers
from pysat.solvers import Solver

from loopsat.core.budget import Budget
from loopsat.modelling.rules import TRUE, Clause, Count, Variables
from loopsat.solving.backend import run_aside
from loopsat.solving.cardinality import (
    FEW,
    at_most,
    is_small,
    limit_clauses,
    subset_clauses,
    upper_bounds,
)

# A call into the solver cannot be stopped, so it gets about a tenth of a second's work at a time.
# The Glucose family looks at its budget only when it restarts, and can take far longer.
SLICE_PROPAGATIONS = 1_000_000
SLICE_CONFLICTS = 10_000

# A native count loads fast, but the solver learns nothing about its partial sums, and some proofs
# are then exponential in the bound. So large bounds become clauses, up to a fixed allowance.
MAX_NATIVE_BOUND = 8
MAX_EXTRA_VARIABLES = 70_000


class SatBackend:
    def __init__(
        self, solver: str, variables: Variables, budget: Budget, cardinality: str = "auto"
    ) -> None:
        self._variables = variables
        self._crowded_at = variables.count + MAX_EXTRA_VARIABLES
        self._cardinality = cardinality
        self._building_budget = budget
        self._solver = Solver(name=solver)
        self._is_cadical = solver.startswith("cadical")
        self.counts_natively = bool(self._solver.supports_atmost()) and not self._is_cadical
        self.overwrites_phases = solver.startswith(("minicard", "minisat22", "glu"))
        inner = self._solver.solver
        self._add_clause, self._add_limit = inner.add_clause, self._solver.add_atmost
        if solver == "minicard":  # PySAT's wrappers double the time to load a formula
            self._add_clause = partial(pysolvers.minicard_add_cl, inner.minicard)
            self._add_limit = partial(pysolvers.minicard_add_am, inner.minicard)
        self._core: Sequence[int] = ()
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
        """The same count as a native one must be: with no condition, and no variable twice.

        The bound is raised until it says nothing, and new variables use up the slack again
        whenever the condition holds.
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

    def prefer(self, literals: Sequence[int]) -> None:
        self._solver.set_phases(literals)

    def solve(self, assumptions: Sequence[int], budget: Budget) -> list[int] | None:
        while True:
            budget.check()
            # Only `solve_limited` tells a spent slice (None) from a refutation (False).
            satisfiable = self._solve_slice(assumptions, budget)
            conflicts = self._solver.accum_stats()["conflicts"]
            budget.charge(conflicts - self.conflict_count)
            self.conflict_count = conflicts
            if satisfiable is False:
                # CaDiCaL aborts if asked for a core or a model after the next added clause.
                self._core = (self._solver.get_core() or ()) if assumptions else ()
                return None
            if satisfiable is True:
                values: list[int] = self._solver.get_model()
                values += range(-len(values) - 1, -self._variables.count - 1, -1)
                return values

    def _solve_slice(self, assumptions: Sequence[int], budget: Budget) -> Any:
        conflicts = max(1, int(min(SLICE_CONFLICTS, budget.steps)))
        if self._is_cadical:
            # It counts only conflicts, and a conflict costs more in a larger formula.
            by_size = max(100, 10 * SLICE_PROPAGATIONS // self._variables.count)
            self._solver.conf_budget(min(conflicts, by_size))
            # On the main thread it would catch Ctrl-C itself, and be left unusable.
            return run_aside(partial(self._solver.solve_limited, assumptions))
        self._solver.conf_budget(conflicts)
        self._solver.prop_budget(SLICE_PROPAGATIONS)
        # With this flag PySAT leaves signals to Python, and lets other threads run.
        return self._solver.solve_limited(assumptions, expect_interrupt=True)

    def core(self) -> Sequence[int]:
        return self._core

    def close(self) -> None:
        self._solver.delete()
