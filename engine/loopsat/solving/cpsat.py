"""The CP-SAT back end. OR-Tools keeps nothing between calls, so each one solves afresh."""

from collections.abc import Iterable, Sequence
from functools import partial
from math import isfinite
from typing import Any

from ortools.sat.python import cp_model

from loopsat.core.budget import Budget
from loopsat.core.errors import EngineError, OutOfBudgetError
from loopsat.modelling.graph import Graph
from loopsat.modelling.rules import TRUE, Clause, Count, Variables
from loopsat.solving.backend import run_in_thread
from loopsat.solving.cardinality import limit_clauses


class CpSatBackend:
    counts_natively = False  # it can, but a clause is cheaper
    overwrites_phases = False
    max_clauses = 1_000_000  # one takes about ten times the memory that it does in a SAT solver

    def __init__(self, variables: Variables, budget: Budget) -> None:
        self.model = cp_model.CpModel()
        self._variables = variables
        self._building_budget = budget  # on a large board, building takes seconds
        self._booleans: list[cp_model.IntVar] = []
        self._assumptions: Sequence[int] = ()
        self.clause_count = self.conflict_count = 0
        self.add_clauses([(TRUE,)])

    def _literal(self, literal: int) -> Any:
        while len(self._booleans) < abs(literal):
            self._booleans.append(self.model.new_bool_var(""))
        return self._booleans[literal - 1] if literal > 0 else ~self._booleans[-literal - 1]

    def add_clauses(self, clauses: Iterable[Clause]) -> None:
        for clause in clauses:
            self._building_budget.check()
            self.model.add_bool_or([self._literal(literal) for literal in clause])
            self.clause_count += 1

    def add_counts(self, counts: Iterable[Count], selector: int) -> None:
        for count in counts:
            self._building_budget.check()
            self._add_count(count, selector)

    def _add_count(self, count: Count, selector: int) -> None:
        literals, low, high, when = count.tidied()
        if low > min(high, len(literals)) or high < 0:
            self.add_clauses([(-when, -selector)])
        elif literals:
            total = cp_model.LinearExpr.sum([self._literal(literal) for literal in literals])
            constraint = self.model.add_linear_constraint(total, low, high)
            constraint.only_enforce_if([self._literal(c) for c in (when, selector) if c != TRUE])
            self.clause_count += 1

    def add_limits(self, groups: Iterable[Iterable[int]], bound: int) -> None:
        self.add_clauses(limit_clauses(groups, bound))

    def add_circuit(self, graph: Graph) -> None:
        """State the single-loop rule natively. A node off the loop takes an arc to itself."""
        first = graph.nodes.start
        arcs = [(node - first, node - first, self._literal(-node)) for node in graph.nodes]
        for edge in graph.edges:
            self._building_budget.check()
            a, b = (node - first for node in graph.ends[edge])
            forward, backward = (self._literal(self._variables.new()) for _ in range(2))
            # Without this, going there and straight back would count as a circuit.
            self.model.add_exactly_one(forward, backward, self._literal(-edge))
            arcs += (a, b, forward), (b, a, backward)
        if arcs:
            self.model.add_circuit(arcs)
        else:  # CP-SAT refuses a circuit with nothing in it
            self.add_clauses([()])

    def prefer(self, literals: Sequence[int]) -> None:
        self.model.clear_hints()  # type: ignore[no-untyped-call]
        for variable, literal in {abs(literal): literal for literal in literals}.items():
            self.model.add_hint(self._literal(variable), literal > 0)

    def solve(self, assumptions: Sequence[int], budget: Budget) -> list[int] | None:
        budget.check()
        self._literal(self._variables.count)
        self._assumptions = assumptions
        self.model.clear_assumptions()
        self.model.add_assumptions([self._literal(literal) for literal in assumptions])

        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1  # more workers make the answer vary between runs
        solver.parameters.catch_sigint_signal = False
        # There is nothing to optimise, and on these models presolving costs more than it saves.
        solver.parameters.linearization_level = 0
        solver.parameters.cp_model_presolve = False
        solver.parameters.cp_model_probing_level = 0
        solver.parameters.symmetry_level = 0
        if isfinite(budget.deadline):
            solver.parameters.max_time_in_seconds = budget.seconds_left
        if isfinite(budget.steps):
            solver.parameters.max_number_of_conflicts = int(budget.steps)
        status = run_in_thread(partial(solver.solve, self.model), solver.stop_search)
        self.conflict_count += solver.num_conflicts
        budget.charge(solver.num_conflicts)

        if status == cp_model.INFEASIBLE:
            return None
        if status == cp_model.UNKNOWN:
            raise OutOfBudgetError("out of time")
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            raise EngineError(f"CP-SAT refused the model: {self.model.validate()}")
        return [v if value else -v for v, value in enumerate(solver.response_proto.solution, 1)]

    def core(self) -> Sequence[int]:
        return self._assumptions

    def close(self) -> None:
        pass
