"""A search in which clues come and go, while the solver keeps what it has learned."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Generic, Self

from loopsat.core.answer import Answer
from loopsat.core.errors import OutOfBudgetError
from loopsat.core.geometry import Position
from loopsat.core.puzzle import Clue, Puzzle
from loopsat.modelling.model import Model
from loopsat.modelling.rules import Rule
from loopsat.modelling.tallies import Tallies
from loopsat.solving.budget import Budget
from loopsat.solving.method import Method
from loopsat.solving.search import Search

STEPS_PER_LEASH = 50


class ClueSearch(Generic[Clue]):
    """Only the puzzle's board rules always hold. Each call names the clues in force.

    Where clues occupy cells, the occupied cells are the puzzle's and stay so, unless the clues
    are `movable`: then they are those of each call.
    """

    def __init__(
        self, puzzle: Puzzle[Clue], method: Method, budget: Budget, movable: bool = False
    ) -> None:
        model = Model(puzzle, movable)
        self.genre, self.board = model.genre, model.board
        self.search = Search(model.board, model.board_rules, method, budget)
        self._budget = budget
        self._tallies = Tallies(model.board)
        self._switches: dict[tuple[Position, Clue], int] = {}
        self._asked: Mapping[Position, Clue] = {}
        self._known: Answer | None = None
        self._known_literals: list[int] = []
        self._other_than_known = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.search.__exit__()

    def find(
        self,
        clues: Mapping[Position, Clue],
        assumptions: Sequence[int] = (),
        budget: Budget | None = None,
        open_cells: Collection[Position] = (),
    ) -> Answer | None:
        """An answer that fits the clues. In `open_cells`, the solver may put more clue cells."""
        self._asked = {}
        switches = [self._switches.get(item) or self._add(*item) for item in clues.items()]
        layout = [
            occupied if cell in clues else -occupied
            for cell, occupied in self.board.occupied.items()
            if cell in clues or cell not in open_cells
        ]
        answer = self.search.find([*assumptions, *layout, *switches], budget)
        self._asked = clues  # only now: a call that runs out of budget blames no clue
        return answer

    def rival(
        self, answer: Answer, clues: Mapping[Position, Clue], budget: Budget | None = None
    ) -> Answer | None:
        """Another answer that fits the clues, looked for close to this one."""
        if answer != self._known:
            if self._known is not None:
                self.search.retire(self._other_than_known)
            different = Rule("another answer", None, [self.board.other_than(answer)])
            self._other_than_known = self.search.add_switched([different])
            self._known, self._known_literals = answer, self.board.literals_of(answer)
        budget, steps = budget or self._budget, 0
        while True:  # the solver drifts from the answer, so it is led back
            self.search.prefer(self._known_literals)
            steps += STEPS_PER_LEASH
            with suppress(OutOfBudgetError):
                leash = Budget(steps=steps, within=budget)
                return self.find(clues, [self._other_than_known], leash)
            budget.check()

    def clues_to_blame(self) -> dict[Position, Clue]:
        """After a call returned None: some of its clues that were enough for that."""
        core = set(self.search.core())
        return {at: clue for at, clue in self._asked.items() if self._switches[at, clue] in core}

    def _add(self, cell: Position, clue: Clue) -> int:
        rules = self.genre.clue_rules(self.board, cell, clue)
        switch = self.search.add_switched(
            map(self._tallied, rules) if self.board.occupied else rules
        )
        self._switches[cell, clue] = switch
        return switch

    def _tallied(self, rule: Rule) -> Rule:
        """Clues that move ask for ever more counts, too many to give each its own counter."""
        counted = [clause for total in rule.counts for clause in self._tallies.clauses(total)]
        return Rule(rule.name, rule.place, [*rule.clauses, *counted])
