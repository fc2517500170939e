"""A SAT back end that calls a `LoopPropagator` during its search, through PySAT."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from pysat.engines import Propagator

from loopsat.core.budget import Budget
from loopsat.modelling.rules import Clause
from loopsat.solving.backend import run_in_thread
from loopsat.solving.encodings.base import as_clause, checked_clauses
from loopsat.solving.encodings.propagation import LoopPropagator
from loopsat.solving.sat import SatBackend

SLICE_CONFLICTS = 500


class _Bridge(Propagator):  # type: ignore[misc]
    """Passes the solver's events on to an encoding.

    An exception must not pass through the solver, so it is kept in `error` and raised later.
    """

    def __init__(self, encoding: LoopPropagator) -> None:
        super().__init__()
        self._encoding = encoding
        self._levels: list[list[int]] = [[]]
        self._drawn: set[int] = set()
        self._waiting: list[Clause] = []
        self.clause_count = 0
        self.error: Exception | None = None

    def on_assignment(self, lit: int, fixed: bool = False) -> None:
        if lit in self._encoding.graph.edges and lit not in self._drawn and not self.error:
            self._drawn.add(lit)
            self._levels[-1].append(lit)
            try:
                if clauses := list(self._encoding.drawn(lit)):
                    self._waiting += map(as_clause, checked_clauses(self._encoding, clauses))
            except Exception as error:
                self.error = error

    def on_new_level(self) -> None:
        self._levels.append([])

    def on_backtrack(self, to: int) -> None:
        try:
            while len(self._levels) > to + 1 and not self.error:
                for edge in reversed(self._levels.pop()):
                    self._drawn.remove(edge)
                    self._encoding.erased(edge)
        except Exception as error:
            self.error = error

    def check_model(self, model: list[int]) -> bool:
        return True

    def has_clause(self) -> bool:
        return bool(self._waiting)

    def add_clause(self) -> list[int]:
        self.clause_count += 1
        return list(self._waiting.pop())


class PropagatingBackend(SatBackend):
    _bridge: _Bridge

    def connect(self, encoding: LoopPropagator) -> None:
        self._bridge = _Bridge(encoding)
        self._solver.connect_propagator(self._bridge)
        for variable in (*encoding.graph.nodes, *encoding.graph.edges):
            self._solver.observe(variable)

    def _solve_slice(self, assumptions: Sequence[int], budget: Budget) -> Any:
        self._solver.conf_budget(max(1, int(min(SLICE_CONFLICTS, budget.steps))))
        outcome = run_in_thread(partial(self._solver.solve_limited, assumptions))
        self.clause_count += self._bridge.clause_count
        self._bridge.clause_count = 0
        if self._bridge.error:
            raise self._bridge.error
        return outcome
