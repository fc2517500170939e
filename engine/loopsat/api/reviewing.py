"""check, diagnose, explain, hint and grade."""

from typing import Any, Unpack

from loopsat.api.how import How, Tuned, means, usable_limit
from loopsat.api.reading import as_drawing
from loopsat.core.answer import Drawing, Sketch
from loopsat.core.errors import InputError
from loopsat.core.puzzle import Puzzle, must_be_a_puzzle
from loopsat.deduction.explaining import Explanation, explain_puzzle
from loopsat.deduction.grading import Grade, grade_puzzle
from loopsat.formats.sources import Source
from loopsat.modelling.checking import loop_violations
from loopsat.review.diagnosis import Diagnosis, examine
from loopsat.review.marking import CheckResult, mark

DEFAULT_DIAGNOSIS_LIMIT = 100


def check(
    puzzle: Puzzle[Any], answer: Drawing | Source | None = None, **how: Unpack[How]
) -> CheckResult:
    """Judge a drawing, finished or not. By default it is the one that came with the puzzle."""
    must_be_a_puzzle(puzzle)
    if answer is None and not puzzle.sketch:
        raise InputError("nothing is drawn on this puzzle: give the answer to check as well")
    drawing = puzzle.sketch if answer is None else as_drawing(puzzle, answer)
    return mark(puzzle, drawing, *means(how))


def diagnose(
    puzzle: Puzzle[Any],
    answer: Drawing | Source | None = None,
    *,
    limit: int = DEFAULT_DIAGNOSIS_LIMIT,
    **how: Unpack[Tuned],
) -> Diagnosis:
    """Say what is wrong with a puzzle, and suggest changes that keep the intended `answer`.

    A finished loop that came with the puzzle counts as the intended answer.
    """
    must_be_a_puzzle(puzzle)
    own = None if any(loop_violations(puzzle.sketch)) else puzzle.sketch
    intended = own if answer is None else as_drawing(puzzle, answer)
    return examine(puzzle, intended, usable_limit(limit), *means(how, Tuned))


def explain(puzzle: Puzzle[Any], **how: Unpack[How]) -> Explanation:
    """The solving path from the empty board, as far as it is forced."""
    must_be_a_puzzle(puzzle)
    return explain_puzzle(puzzle, None, *means(how))


def hint(
    puzzle: Puzzle[Any], answer: Drawing | Source | None = None, **how: Unpack[How]
) -> Explanation:
    """The steps to the next line or shading of a partly drawn answer, or else its mistakes."""
    must_be_a_puzzle(puzzle)
    drawn = puzzle.sketch if answer is None else as_drawing(puzzle, answer)
    start = drawn if isinstance(drawn, Sketch) else Sketch(drawn.lines, drawn.shaded)
    return explain_puzzle(puzzle, start, *means(how))


def grade(puzzle: Puzzle[Any], *, basis: str = "deduction", **how: Unpack[How]) -> Grade:
    """Rate a unique puzzle by the reasoning it needs, or by its share of clue cells."""
    must_be_a_puzzle(puzzle)
    return grade_puzzle(puzzle, basis, *means(how))
