"""The backbone of a puzzle: the literals that all its answers share.

Each literal of one answer is a candidate, until an answer is found that lacks it. Most such answers
differ from a known one only in a small window, where the kernel finds them far sooner than a solver
does. The solver then proves that the remaining candidates hold in every answer.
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
from loopsat.solving.presolve import probed_kernel, residue_of
from loopsat.solving.search import Search

WINDOW, STRIDE = 6, 3
DEAD_ENDS = 10
MOST_TRIES = 16  # for one literal, before it is left to the solver


def backbone(
    model: Model[Any], answers: Sequence[Answer], method: Method, budget: Budget
) -> set[int]:
    """The shared literals of positions, lines and shading. `answers` are some to start from."""
    started, walk = perf_counter(), _Walk(model, answers[0], budget)
    walk.visit(answers)
    if walk.candidates:
        residue = residue_of(walk.kernel, model, started)
        with Search(model, method, budget, residue) as search:
            while walk.candidates:
                contrary = [-literal for literal in sorted(walk.candidates)]
                search.add([Rule("something new", None, [contrary])])
                search.prefer([*walk.current, *contrary])
                if (answer := search.find()) is None:
                    break
                walk.visit([answer])
    return walk.candidates | walk.proven


class _Walk:
    """A walk from answer to answer. `current` has the literals of the latest.

    The `candidates` hold in every answer so far. The kernel has `proven` some others.
    """

    def __init__(self, model: Model[Any], answer: Answer, budget: Budget) -> None:
        self._model, self.kernel = model, probed_kernel(model, budget)
        self.current = model.literals_of(answer)
        self.proven = {*self.current}.intersection(self.kernel.literals())
        self.candidates = {*self.current} - self.proven
        self._variables = [*map(abs, self.current)]
        self._others = [*{*range(TRUE, model.variables.count + 1)}.difference(self._variables)]
        self._tries: Counter[int] = Counter()
        self._windows = [*self._each_window()]

    def _each_window(self) -> Iterator[set[int]]:
        """Overlapping squares of the board, each as both literals of all its variables."""
        board, grid = self._model.board, self._model.grid
        own = {
            at: [s * v for v in (node, board.shaded(at), *grid.exits[at]) for s in (1, -1)]
            for at, node in grid.node_at.items()
        }
        starts = (range(0, max(side - STRIDE, 1), STRIDE) for side in (grid.rows, grid.columns))
        for top, left in product(*starts):
            square = product(range(top, top + WINDOW), range(left, left + WINDOW))
            yield {literal for at in square for literal in own.get(at, ())}

    def visit(self, answers: Sequence[Answer]) -> None:
        """Drop the candidates that these lack. Then vary the last one, while that drops more."""
        for answer in answers:
            self.current = self._model.literals_of(answer)
            self.candidates.intersection_update(self.current)
        windows = self._windows
        while changed := [window for window in windows if self._vary(window)]:
            touched = set[int]().union(*changed)
            windows = [each for each in self._windows[::-1] if not touched.isdisjoint(each)]

    def _vary(self, window: set[int]) -> bool:
        """Look for answers that differ only in a window. Says whether a candidate was dropped."""
        kernel, before = self.kernel, len(self.candidates)
        aims = sorted(self.candidates & window, key=abs)
        if all(self._tries[aim] >= MOST_TRIES for aim in aims):
            return False
        self._tries.update(aims)
        root = kernel.length
        guesses = [*(-aim for aim in aims), *(each for each in self.current if each in window)]
        kernel.assume([each for each in self.current if each not in window], True)
        outside = kernel.length
        for aim in aims:
            if aim in self.candidates and not kernel.value(aim):
                if kernel.assume([-aim], True) and kernel.complete(guesses, DEAD_ENDS):
                    self._take_if_an_answer()
                kernel.undo(outside)
        kernel.undo(root)
        return len(self.candidates) < before

    def _take_if_an_answer(self) -> None:
        kernel, grid = self.kernel, self._model.grid
        if kernel.complete(self._others, DEAD_ENDS):
            values = kernel.assignment()
            if grid.accepts(grid.loops(grid.edges_in(values))):
                self.current = [values[variable - 1] for variable in self._variables]
                self.candidates.intersection_update(self.current)
