"""A search in which clues come and go, while the solver keeps what it has learned."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Generic

from loopsat.core.answer import Answer
from loopsat.core.budget import Budget
from loopsat.core.errors import OutOfBudgetError
from loopsat.core.geometry import Position
from loopsat.core.puzzle import Clue, Puzzle
from loopsat.modelling.model import Model
from loopsat.solving.method import Method
from loopsat.solving.search import Search

STEPS_BEFORE_PHASE_RESET = 50


class ClueSearch(Search, Generic[Clue]):
    """Only the puzzle's board rules always hold. Each call names the clues in force.

    Where clues occupy cells, the occupied cells are the puzzle's and stay so, unless the clues
    are `movable`: then they are those of each call.
    """

    def __init__(
        self, puzzle: Puzzle[Clue], method: Method, budget: Budget, movable: bool = False
    ) -> None:
        model = Model(puzzle, budget, movable_clues=movable)
        super().__init__(model, method, budget, model.board_rules)
        self.genre, self.board = model.genre, model.board
        self._unoccupied = {at: -occupied for at, occupied in self.board.occupied.items()}
        self._selectors: dict[tuple[Position, Clue], int] = {}
        self._asked: Mapping[Position, Clue] = {}
        self._known: Answer | None = None
        self._known_literals: list[int] = []
        self._other_than_known = 0

    def fitting(
        self,
        clues: Mapping[Position, Clue],
        assumptions: Sequence[int] = (),
        budget: Budget | None = None,
        open_cells: Collection[Position] = (),
    ) -> Answer | None:
        """An answer that fits the clues. In `open_cells`, the solver may put more clue cells."""
        self._asked = {}
        selectors = [self._selectors.get(item) or self._add(*item) for item in clues.items()]
        layout = self._unoccupied.copy()
        if layout:
            for cell in open_cells:
                layout.pop(cell, None)
            layout.update(zip(clues, map(self.board.occupied.__getitem__, clues)))
        answer = self.find([*assumptions, *layout.values(), *selectors], budget)
        self._asked = clues  # only now: a call that runs out of budget blames no clue
        return answer

    def rival(
        self,
        answer: Answer,
        clues: Mapping[Position, Clue],
        budget: Budget | None = None,
        assumptions: Sequence[int] = (),
    ) -> Answer | None:
        """Another answer that fits the clues, looked for close to this one."""
        if answer != self._known:
            if self._known is not None:
                self.retire(self._other_than_known)
            self._other_than_known = self.add_selected([self.model.other_than(answer)])
            self._known, self._known_literals = answer, self.model.literals_of(answer)
        budget, steps = budget or self._budget, 0
        while True:  # the solver's phases drift from the answer, so they are reset now and then
            self.prefer(self._known_literals)
            steps += STEPS_BEFORE_PHASE_RESET
            with suppress(OutOfBudgetError):
                stretch = Budget(steps=steps, within=budget)
                return self.fitting(clues, [*assumptions, self._other_than_known], stretch)
            budget.check()

    def clues_to_blame(self) -> dict[Position, Clue]:
        """After a call returned None: some of its clues that were enough for that."""
        core = set(self.core())
        return {at: clue for at, clue in self._asked.items() if self._selectors[at, clue] in core}

    def _add(self, cell: Position, clue: Clue) -> int:
        selector = self.add_selected(self.genre.clue_rules(self.board, cell, clue))
        self._selectors[cell, clue] = selector
        return selector
