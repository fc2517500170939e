"""The back end `search`: plain backtracking on the kernel, with no solver library and no learning.

It goes depth first through the edges, row by row, and then through any other variables.
A branch is left only when a constraint is broken, so the search is exhaustive. Before it guesses,
it probes each node and edge, so that it does not meet the same dead end in the last rows under
every choice in the first. It learns no clauses, and its time grows exponentially with the board.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from loopsat.core.budget import Budget
from loopsat.kernel.propagator import ENDLESS
from loopsat.kernel.reasoner import Reasoner
from loopsat.modelling.graph import Graph
from loopsat.modelling.rules import TRUE, Clause, Count, Variables


class Decision(NamedTuple):
    literal: int
    forced: bool
    """Whether the opposite value has already failed."""
    rank: int
    """Every variable before this place in the order has a value."""
    before: int
    """The length that the kernel's trail had before this decision."""


class SearchBackend:
    counts_natively = overwrites_phases = False

    def __init__(self, variables: Variables, budget: Budget) -> None:
        self._variables = variables
        self._budget = budget
        self.add_single_loop(Graph(0, ()))
        # The kernel needs the graph, which arrives after the first rules. So rules wait here.
        self._waiting: list[tuple[Count, int]] = []
        self._preferred: dict[int, int] = {}
        self._assumptions: list[int] = []
        self._decisions: list[Decision] = []
        self.clause_count = self.conflict_count = 0

    def add_clauses(self, clauses: Iterable[Clause]) -> None:
        self.add_counts((Count(clause, 1, len(clause)) for clause in clauses), TRUE)

    def add_counts(self, counts: Iterable[Count], selector: int) -> None:
        for count in counts:
            self._waiting.append((count, selector))
            self.clause_count += 1

    def add_limits(self, groups: Iterable[Iterable[int]], bound: int) -> None:
        self.add_counts((Count(list(group), 0, bound) for group in groups), TRUE)

    def add_single_loop(self, graph: Graph) -> None:
        self._kernel = Reasoner(graph.network, 1, lambda: self._budget.check())
        self._kernel.suspect_all(graph.edges.stop - 1)
        self._edges = sorted(graph.edges, key=lambda edge: sorted(graph.ends[edge]))

    def _restart(self, assumptions: Sequence[int]) -> bool:
        kernel = self._kernel
        kernel.undo(0)
        kernel.declare(self._variables.count)
        while self._waiting:
            count, selector = self._waiting[-1]
            if count.low == 1 and count.high >= len(count.literals) and count.when == TRUE:
                kernel.add_clause(count.literals, selector)
            else:
                kernel.add_count(count, selector, False)
            self._waiting.pop()
        return kernel.assume([TRUE, *assumptions], True)

    def prefer(self, literals: Sequence[int]) -> None:
        self._preferred.update(zip(map(abs, literals), literals))

    def solve(self, assumptions: Sequence[int], budget: Budget) -> list[int] | None:
        self._budget = budget
        budget.check()
        # Constraints are only ever added, so under the same assumptions what has failed stays
        # failed, and the search carries on from where it stood. Counting relies on this.
        retrace = self._decisions[::-1] if list(assumptions) == self._assumptions else []
        self._assumptions, self._decisions = list(assumptions), []
        variables = range(1, self._variables.count + 1)
        order = [*self._edges, *variables]

        consistent = self._restart(assumptions)
        while consistent and retrace:
            literal, forced, _, _ = retrace.pop()
            consistent = self._decide(literal, forced)
        while consistent or self._backtrack(budget):
            budget.check()
            guessing = not all(each.forced for each in reversed(self._decisions))
            if not guessing and not self._look_ahead():
                return None
            if (rank := self._first_open(order)) is None:
                return self._kernel.assignment()
            consistent = self._decide(self._preferred.get(order[rank], -order[rank]), False, rank)
        return None

    def _decide(self, literal: int, forced: bool, rank: int = 0) -> bool:
        self._decisions.append(Decision(literal, forced, rank, self._kernel.length))
        return self._kernel.assume((literal,), True)

    def _backtrack(self, budget: Budget) -> bool:
        """Reverse the latest guesses until the conflict is gone. False if no guess is left."""
        while self._decisions:
            literal, forced, rank, before = self._decisions.pop()
            if not forced:
                self.conflict_count += 1
                budget.charge(1)
                self._kernel.undo(before)
                if self._decide(-literal, True, rank):
                    return True
        return False

    def _look_ahead(self) -> bool:
        """Settle every node and edge of which one value fails at once. False if both do."""
        kernel, length = self._kernel, self._kernel.length
        while kernel.probe(ENDLESS, True) and not kernel.conflict:
            pass
        self._decisions += [
            Decision(literal, True, 0, length) for literal in kernel.literals(length)
        ]
        return not kernel.conflict

    def _first_open(self, order: Sequence[int]) -> int | None:
        for rank in range(self._decisions[-1].rank if self._decisions else 0, len(order)):
            if not self._kernel.value(order[rank]):
                return rank
        return None

    def core(self) -> Sequence[int]:
        return self._assumptions

    def close(self) -> None:
        pass
