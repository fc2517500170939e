"""A search in which clues come and go, while the solver keeps what it has learned."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Generic

from loopsat.core.answer import Answer
from loopsat.core.budget import Budget
from loopsat.core.errors import OutOfBudgetError
from loopsat.core.geometry import Position
from loopsat.core.puzzle import Clue, Puzzle
from loopsat.modelling.model import Model
from loopsat.modelling.switches import Switches
from loopsat.solving.method import Method
from loopsat.solving.search import Search

STEPS_BEFORE_PHASE_RESET = 50


class ClueSearch(Search, Generic[Clue]):
    """Only the puzzle's board rules always hold. Each call names the clues in force.

    In a genre whose clues occupy cells, the cells that are occupied in the puzzle stay occupied.
    """

    def __init__(
        self, puzzle: Puzzle[Clue], method: Method, budget: Budget, is_frame: bool = False
    ) -> None:
        """If the puzzle `is_frame`, its own clues hold too."""
        model = Model(puzzle, budget)
        super().__init__(model, method, budget, model.rules() if is_frame else model.board_rules)
        self.genre, self.board = model.genre, model.board
        self._switches = Switches(model, self.add)
        self._asked: Mapping[Position, Clue] = {}
        self._known: Answer | None = None
        self._known_literals: list[int] = []
        self._other_than_known = 0

    def fitting(
        self,
        clues: Mapping[Position, Clue],
        assumptions: Sequence[int] = (),
        budget: Budget | None = None,
    ) -> Answer | None:
        """An answer that fits the clues."""
        self._asked = {}
        answer = self.find([*assumptions, *self._switches.of(clues)], budget)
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
        return dict(item for item in self._asked.items() if self._switches.met[item] in core)
