"""The backbone of a puzzle: the literals that all its answers share.

A literal leaves it when an answer is found without it. Most such answers differ from a known one
only in a small window, where the kernel finds them far sooner than a solver does. That what is left
holds in every answer is then proven by the solver.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from time import perf_counter
from typing import Any

from loopsat.core.answer import Answer
from loopsat.core.budget import Budget
from loopsat.modelling.model import Model
from loopsat.modelling.rules import TRUE, Rule
from loopsat.solving.method import Method
from loopsat.solving.presolve import residue_of, settled
from loopsat.solving.search import Search

WINDOW, STRIDE = 6, 3
DEAD_ENDS = 10
MOST_TRIES = 16  # for one literal, before it is left to the solver


def backbone(
    model: Model[Any], answers: Sequence[Answer], method: Method, budget: Budget
) -> set[int]:
    """Of the positions, the lines and the shading. `answers` are some to start from."""
    started, walk = perf_counter(), _Walk(model, answers[0], budget)
    walk.meet(answers)
    if walk.doubted:
        residue = residue_of(walk.kernel, model, started)
        with Search(model, method, budget, residue) as search:
            while walk.doubted:
                contrary = [-literal for literal in sorted(walk.doubted)]
                search.add([Rule("something new", None, [contrary])])
                search.prefer([*walk.truth, *contrary])
                if (answer := search.find()) is None:
                    break
                walk.meet([answer])
    return walk.doubted | walk.proven


class _Walk:
    """From answer to answer. The `doubted` literals hold in all so far, but are not `proven`."""

    def __init__(self, model: Model[Any], answer: Answer, budget: Budget) -> None:
        self._model, self.kernel = model, settled(model, budget)
        self.truth = model.literals_of(answer)
        self.proven = {*self.truth}.intersection(self.kernel.literals())
        self.doubted = {*self.truth} - self.proven
        self._variables = [*map(abs, self.truth)]
        self._others = [*{*range(TRUE, model.variables.count + 1)}.difference(self._variables)]
        self._tries: Counter[int] = Counter()
        self._windows = [*self._each_window()]

    def _each_window(self) -> Iterator[set[int]]:
        """Both literals of each variable in it."""
        board, grid = self._model.board, self._model.grid
        own = {
            at: [s * v for v in (node, board.shaded(at), *grid.exits[at]) for s in (1, -1)]
            for at, node in grid.node_at.items()
        }
        starts = (range(0, max(side - STRIDE, 1), STRIDE) for side in (grid.rows, grid.columns))
        for top, left in product(*starts):
            square = product(range(top, top + WINDOW), range(left, left + WINDOW))
            yield {literal for at in square for literal in own.get(at, ())}

    def meet(self, answers: Sequence[Answer]) -> None:
        """Go on from the last of them, for as long as that overturns anything."""
        for answer in answers:
            self.truth = self._model.literals_of(answer)
            self.doubted.intersection_update(self.truth)
        windows = self._windows
        while changed := [window for window in windows if self._varied(window)]:
            touched = set[int]().union(*changed)
            windows = [each for each in self._windows[::-1] if not touched.isdisjoint(each)]

    def _varied(self, window: set[int]) -> bool:
        kernel, before = self.kernel, len(self.doubted)
        aims = sorted(self.doubted & window, key=abs)
        if all(self._tries[aim] >= MOST_TRIES for aim in aims):
            return False
        self._tries.update(aims)
        root = kernel.length
        guesses = [*(-aim for aim in aims), *(each for each in self.truth if each in window)]
        kernel.assume([each for each in self.truth if each not in window], True)
        outside = kernel.length
        for aim in aims:
            if aim in self.doubted and not kernel.value(aim):
                if kernel.assume([-aim], True) and kernel.complete(guesses, DEAD_ENDS):
                    self._take_if_an_answer()
                kernel.undo(outside)
        kernel.undo(root)
        return len(self.doubted) < before

    def _take_if_an_answer(self) -> None:
        kernel, grid = self.kernel, self._model.grid
        if kernel.complete(self._others, DEAD_ENDS):
            values = kernel.assignment()
            if grid.accepts(grid.loops(grid.edges_in(values))):
                self.truth = [values[variable - 1] for variable in self._variables]
                self.doubted.intersection_update(self.truth)
