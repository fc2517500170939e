"""The rows for an answer key: those that a solver who stops early would get wrong."""

from collections.abc import Sequence
from typing import Any

from loopsat.core.answer import Answer, Sketch
from loopsat.core.budget import Budget
from loopsat.core.errors import OutOfBudgetError
from loopsat.core.geometry import Segment
from loopsat.core.puzzle import Puzzle
from loopsat.deduction.explanation import explain_puzzle
from loopsat.modelling.answer_key import AnswerKey, Lane, Marking
from loopsat.solving.method import Method
from loopsat.solving.verdict import Result


def key_of(unique: Result, marking: Marking, method: Method, budget: Budget) -> AnswerKey:
    puzzle, (answer,) = unique.puzzle, unique.solutions
    marking.check(puzzle)
    if not marking.lanes:
        order = _drawing_order(puzzle, method, budget)
        marking = marking._replace(lanes=_late_rows(puzzle, answer, marking, order))
    return AnswerKey(marking, tuple(marking.entry(puzzle, answer, row) for row in marking.lanes))


def _drawing_order(puzzle: Puzzle[Any], method: Method, budget: Budget) -> list[Segment]:
    path = explain_puzzle(puzzle, None, method, budget)
    if not path.complete:
        raise OutOfBudgetError("time ran out while the key's rows were chosen: mark them yourself")
    return [(at[0], at[1]) for s in path.steps for kind, at in s.conclusions if kind == "line"]


def _late_rows(
    puzzle: Puzzle[Any], answer: Answer, marking: Marking, order: Sequence[Segment]
) -> tuple[Lane, ...]:
    """The row whose entry comes right last, and the latest of those well away from it."""

    def last_change(row: Lane) -> int:
        drawn = {line for line in answer.lines if row.number in (line[0][0], line[1][0])}
        final = marking.entry(puzzle, answer, row)
        for time in reversed([time for time, line in enumerate(order) if line in drawn]):
            drawn.remove(order[time])
            if marking.entry(puzzle, Sketch(frozenset(drawn)), row) != final:
                return time
        return -1

    rows = [Lane(False, number) for number in range(marking.extent(puzzle)[0])]
    latest, *others = sorted(rows, key=last_change, reverse=True)
    apart = [row for row in others if abs(row.number - latest.number) >= max(2, len(rows) // 4)]
    return tuple(sorted([latest, *(apart or others)[:1]]))
