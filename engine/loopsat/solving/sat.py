"""The SAT back end: any incremental solver of PySAT."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import pysolvers
from pysat.solvers import Solver

from loopsat.core.budget import Budget
from loopsat.modelling.rules import Variables
from loopsat.solving.backend import run_in_thread
from loopsat.solving.clauses import ClauseBackend

# A call into the solver cannot be stopped, so it gets about a tenth of a second's work at a time.
# The Glucose family looks at its budget only when it restarts, and can take far longer.
SLICE_PROPAGATIONS = 1_000_000
SLICE_CONFLICTS = 10_000


class SatBackend(ClauseBackend):
    def __init__(
        self, solver: str, variables: Variables, budget: Budget, cardinality: str = "auto"
    ) -> None:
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
        super().__init__(variables, budget, cardinality)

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
            # CaDiCaL's budget is in conflicts only, and those cost more in a larger formula.
            by_size = max(100, 10 * SLICE_PROPAGATIONS // self._variables.count)
            self._solver.conf_budget(min(conflicts, by_size))
            # On the main thread it would catch Ctrl-C itself, and be left unusable.
            return run_in_thread(partial(self._solver.solve_limited, assumptions))
        self._solver.conf_budget(conflicts)
        self._solver.prop_budget(SLICE_PROPAGATIONS)
        # With this flag PySAT leaves signals to Python, and lets other threads run.
        return self._solver.solve_limited(assumptions, expect_interrupt=True)

    def core(self) -> Sequence[int]:
        return self._core

    def close(self) -> None:
        self._solver.delete()
