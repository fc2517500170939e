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
from loopsat.modelling.rules import FALSE, TRUE, Clause, Count, Rule, Variables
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
        model = Model(puzzle, movable)
        super().__init__(model, method, budget, model.board_rules)
        self.genre, self.board = model.genre, model.board
        self._tallies = Tallies(model.variables)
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
        layout = [
            occupied if cell in clues else -occupied
            for cell, occupied in self.board.occupied.items()
            if cell in clues or cell not in open_cells
        ]
        answer = self.find([*assumptions, *layout, *selectors], budget)
        self._asked = clues  # only now: a call that runs out of budget blames no clue
        return answer

    def rival(
        self, answer: Answer, clues: Mapping[Position, Clue], budget: Budget | None = None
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
                return self.fitting(clues, [self._other_than_known], stretch)
            budget.check()

    def clues_to_blame(self) -> dict[Position, Clue]:
        """After a call returned None: some of its clues that were enough for that."""
        core = set(self.core())
        return {at: clue for at, clue in self._asked.items() if self._selectors[at, clue] in core}

    def _add(self, cell: Position, clue: Clue) -> int:
        rules = self.genre.clue_rules(self.board, cell, clue)
        selector = self.add_selected(map(self._tallied, rules) if self.board.occupied else rules)
        self._selectors[cell, clue] = selector
        return selector

    def _tallied(self, rule: Rule) -> Rule:
        """Clues that move ask for ever more counts, too many to give each its own counter."""
        counted = [clause for total in rule.counts for clause in self._tallies.clauses(total)]
        return Rule(rule.name, rule.place, [*rule.clauses, *counted])


class Tallies:
    """Unary counters. Lists that end alike share one, as all the rays along a row do."""

    def __init__(self, variables: Variables) -> None:
        self._variables = variables
        self._columns: dict[tuple[int, ...], list[int]] = {}

    def clauses(self, count: Count) -> list[Clause]:
        literals, low, high, when = count.tidied()
        enough, too_many = self.at_least(low, literals), self.at_least(high + 1, literals)
        return [(-when, enough), (-when, -too_many)]

    def at_least(self, number: int, literals: Sequence[int]) -> int:
        if not 0 < number <= len(literals):
            return TRUE if number <= 0 else FALSE
        literals = tuple(literals)
        clauses: list[Clause] = []
        rest = [TRUE]  # at [k]: at least k of the literals after this one are true
        for start in reversed(range(len(literals))):
            column, first = self._columns.setdefault(literals[start:], [TRUE]), literals[start]
            while len(column) <= min(number, len(rest)):
                k, reached = len(column), self._variables.new()
                already, nearly = rest[k] if k < len(rest) else FALSE, rest[k - 1]
                clauses += (-already, reached), (-first, -nearly, reached)
                clauses += (-reached, nearly), (-reached, already, first)
                column.append(reached)
            rest = column
        if clauses:
            self._variables.definitions.append(Rule("tally", None, clauses))
        return rest[number]
