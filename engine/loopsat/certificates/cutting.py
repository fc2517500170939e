"""Collecting guarded cuts until the formula of a unique puzzle has no model left."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cached_property
from itertools import product
from typing import Any

from loopsat.certificates.formula import Cut, Formula
from loopsat.core.answer import Answer
from loopsat.core.deadline import until
from loopsat.core.errors import EngineError, OutOfBudgetError
from loopsat.core.puzzle import Puzzle
from loopsat.modelling.rules import TRUE, Clause
from loopsat.solving.budget import Budget
from loopsat.solving.method import Method

# Inside-or-outside variables slow an easy board's audit, and shorten a hard one's proof.
STEPS_BEFORE_PARITY = 1000


class Cutter:
    """After `run`, the formula's clauses, the cuts and the blocking clause cannot all hold."""

    def __init__(self, puzzle: Puzzle[Any], answer: Answer, budget: Budget) -> None:
        self._puzzle, self._answer, self._budget = puzzle, answer, budget
        self.parity = False
        self.formula = Formula(puzzle, self.parity, budget.deadline)
        self.cuts: dict[Cut, Clause] = {}

    def run(self) -> None:
        budget = self._budget
        try:
            self._refute(Budget(steps=STEPS_BEFORE_PARITY, within=budget))
        except OutOfBudgetError:
            budget.check()
            self.parity = True
            self.formula = Formula(self._puzzle, self.parity, budget.deadline)
            self._refute(budget)

    def _refute(self, budget: Budget) -> None:
        formula, grid = self.formula, self.formula.grid
        with closing(Method().start(formula.board, budget)) as solver:
            solver.add_clauses(until(budget.deadline, formula.clauses))
            solver.add_clauses([formula.blocking_clause(self._answer), *self.cuts.values()])
            while (values := solver.solve((), budget)) is not None:
                loops = grid.loops(grid.edges_in(values))
                if len(loops) < 2:
                    raise EngineError(
                        "the certificate's formula has an answer that the search missed; "
                        "this is a bug in loopsat"
                    )
                cuts = dict(until(budget.deadline, self._cuts(loops)))
                solver.add_clauses(cuts.values())
                self.cuts |= cuts

    def _cuts(self, loops: list[list[int]]) -> Iterator[tuple[Cut, Clause]]:
        """Guards taken from an anchor, all in turn, add up to a cut that needs no guard there."""
        loops.sort(key=len)
        for loop in loops:
            nodes, inside = tuple(sorted(loop)), set(loop)
            other = loops[-2] if loop is loops[-1] else loops[-1]
            within = next(filter(inside.issuperset, self._anchors), loop[:1])
            beyond = next(filter(inside.isdisjoint, self._anchors), other[:1])
            _, _, *leaving = self.formula.cut_clause(Cut(nodes, within[0], beyond[0]))
            for u, v in product(within, beyond):
                yield Cut(nodes, u, v), (-u, -v, *leaving)

    @cached_property
    def _anchors(self) -> list[Sequence[int]]:
        """Sets of nodes of which, by the rules, the loop visits at least one; smallest first."""
        nodes, edges = self.formula.grid.nodes, self.formula.grid.edges
        anchors: list[Sequence[int]] = []
        for rule in self.formula.model.rules():
            anchors += [c for c in rule.clauses if 0 < len(c) <= 4 and _all_in(c, nodes)]
            for literals, low, _, when in rule.counts:
                if 0 < low <= len(literals) <= 4 and when == TRUE and _all_in(literals, edges):
                    anchors.append(self._touching(literals, low))
        return sorted(anchors, key=len)

    def _touching(self, edges: Sequence[int], low: int) -> list[int]:
        """A few nodes that touch all but fewer than `low` of the edges."""
        untouched = [self.formula.grid.ends[edge] for edge in edges]
        chosen = []
        while len(untouched) >= low:
            ends = [node for pair in untouched for node in pair]
            chosen.append(max(ends, key=ends.count))
            untouched = [pair for pair in untouched if chosen[-1] not in pair]
        return chosen


def _all_in(literals: Sequence[int], variables: range) -> bool:
    return min(literals) >= variables.start and max(literals) < variables.stop
