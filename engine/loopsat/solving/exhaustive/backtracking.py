"""Depth-first search through the edges, row by row, and then through any other variables.

A branch is left only when a constraint is broken, so the search is exhaustive. Before it guesses,
it tries each edge alone, which spares it from meeting the same dead end in the last rows under
every choice in the first. It learns no clauses, and its time grows exponentially with the board.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from loopsat.modelling.graph import Graph
from loopsat.modelling.rules import TRUE, Clause, Count
from loopsat.solving.backend import Variables
from loopsat.solving.budget import Budget
from loopsat.solving.cardinality import FEW, limit_clauses, subset_clauses, upper_bounds
from loopsat.solving.exhaustive.assignment import Assignment, Mark


class Choice(NamedTuple):
    literal: int
    forced: bool
    """Whether the opposite value has already failed."""
    rank: int
    """Every variable before this place in the order has a value."""
    before: Mark


class SearchBackend:
    counts_natively = preferences_fade = False

    def __init__(self, variables: Variables, budget: Budget) -> None:
        self._variables = variables
        self._building_budget = budget
        self._assignment = Assignment()
        self._edges: list[int] = []
        self._preferred: dict[int, int] = {}
        self._assumptions: list[int] = []
        self._choices: list[Choice] = []
        self.clause_count = self.conflict_count = 0

    def add_clauses(self, clauses: Iterable[Clause]) -> None:
        for clause in clauses:
            self._building_budget.check()
            self._assignment.add_clause(clause)
            self.clause_count += 1

    def add_counts(self, counts: Iterable[Count], switch: int) -> None:
        for count in counts:
            self._building_budget.check()
            unless = [-literal for literal in (count.when, switch) if literal != TRUE]
            if len(count.literals) <= FEW:
                self.add_clauses((*clause, *unless) for clause in subset_clauses(count))
                continue
            for literals, bound in upper_bounds(count):
                self._assignment.add_at_most(literals, bound, unless)
                self.clause_count += 1

    def add_limits(self, groups: Iterable[Iterable[int]], bound: int) -> None:
        self.add_clauses(limit_clauses(groups, bound))

    def add_single_loop(self, graph: Graph) -> None:
        self._assignment.add_single_loop(graph)
        self._edges = sorted(graph.edges, key=lambda edge: sorted(graph.ends[edge]))

    def prefer(self, literals: Sequence[int]) -> None:
        self._preferred.update(zip(map(abs, literals), literals))

    def solve(self, assumptions: Sequence[int], budget: Budget) -> list[int] | None:
        budget.check()
        # Constraints are only ever added, so under the same assumptions what has failed stays
        # failed, and the search carries on from where it stood. Counting relies on this.
        retrace = self._choices[::-1] if list(assumptions) == self._assumptions else []
        self._assumptions, self._choices = list(assumptions), []
        variables = range(1, self._variables.variable_count + 1)
        order = [*self._edges, *variables]

        consistent = self._assignment.restart(len(variables), assumptions)
        while consistent and retrace:
            literal, forced, _, _ = retrace.pop()
            consistent = self._choose(literal, forced)
        while consistent or self._backtrack(budget):
            budget.check()
            guessing = not all(choice.forced for choice in reversed(self._choices))
            if not guessing and not self._look_ahead(budget):
                return None
            if (rank := self._first_open(order)) is None:
                return [v if self._assignment.true[v] else -v for v in variables]
            consistent = self._choose(self._preferred.get(order[rank], -order[rank]), False, rank)
        return None

    def _choose(self, literal: int, forced: bool, rank: int = 0) -> bool:
        self._choices.append(Choice(literal, forced, rank, self._assignment.mark()))
        return self._assignment.assume((literal,))

    def _backtrack(self, budget: Budget) -> bool:
        """After a contradiction, reverse the latest guesses until it is gone. False if it stays."""
        while self._choices:
            literal, forced, rank, before = self._choices.pop()
            if not forced:
                self.conflict_count += 1
                budget.charge(1)
                self._assignment.undo(before)
                if self._choose(-literal, True, rank):
                    return True
        return False

    def _look_ahead(self, budget: Budget) -> bool:
        """Settle every edge of which one value fails at once. False if both do."""
        true, settled = self._assignment.true, -1
        while settled < len(self._choices):
            settled = len(self._choices)
            for literal in (sign * edge for edge in self._edges for sign in (1, -1)):
                if not (true[literal] or true[-literal]):
                    budget.check()
                    if not self._assignment.allows(literal) and not self._choose(-literal, True):
                        return False
        return True

    def _first_open(self, order: Sequence[int]) -> int | None:
        true = self._assignment.true
        for rank in range(self._choices[-1].rank if self._choices else 0, len(order)):
            if not (true[order[rank]] or true[-order[rank]]):
                return rank
        return None

    def core(self) -> Sequence[int]:
        return self._assumptions

    def close(self) -> None:
        pass
