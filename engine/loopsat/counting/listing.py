"""The answers one by one, for a board that is hard on the frontier."""

from collections import Counter
from functools import cached_property
from typing import Any

from loopsat.core.answer import Answer
from loopsat.core.budget import Budget
from loopsat.core.errors import InputError
from loopsat.modelling.board import CARRIED_RULE
from loopsat.modelling.model import Model
from loopsat.solving.method import Method
from loopsat.solving.verdict import first_answers

MOST_LISTED = 2000
MOST_OF_SEVERAL = 20_000


class Listing:
    """A list of all the answers, with the methods of a `Census`."""

    def __init__(self, model: Model[Any], answers: list[Answer]) -> None:
        self._model = model
        self._answers = sorted(answers, key=lambda answer: (answer.loop, sorted(answer.shaded)))

    def count(self) -> int:
        return len(self._answers)

    survey = count

    def answer(self, index: int) -> Answer:
        return self._answers[index]

    def uses(self, literal: int) -> int:
        return self._uses[literal]

    @cached_property
    def _uses(self) -> Counter[int]:
        return Counter(each for answer in self._answers for each in self._model.literals_of(answer))


def listing(model: Model[Any], method: Method, budget: Budget) -> Listing | None:
    """A listing where a census would not do, and otherwise None.

    That is for several lines, and for few answers under rules that count along the line or
    tie far cells together. A frontier has to guess what those say, which can be too much on a 4x4.
    """
    if model.line.has_several:
        answers = first_answers(model.puzzle, method, budget, MOST_OF_SEVERAL + 1)
        if len(answers) > MOST_OF_SEVERAL:
            raise InputError(
                f"answers of several lines are counted one by one, and it has over "
                f"{MOST_OF_SEVERAL:,}; count it up to a limit instead"
            )
        return Listing(model, answers)
    is_carried = any(rule.name == CARRIED_RULE for rule in model.variables.definitions)
    is_entangled = model.board.gates and (
        model.genre.additions or not model.genre.clues_stand_alone
    )
    if not ((is_carried and model.board.statements) or is_entangled):
        return None
    answers = first_answers(model.puzzle, method, budget, MOST_LISTED + 1)
    return Listing(model, answers) if len(answers) <= MOST_LISTED else None
