"""check, diagnose, explain, hint and grade."""

from collections.abc import Iterable
from functools import partial
from typing import Any, Unpack

from loopsat.api.options import (
    DEFAULT_DIAGNOSIS_LIMIT,
    Diagnosed,
    How,
    Presolved,
    checked,
    means,
    usable_limit,
)
from loopsat.api.puzzles import as_drawing
from loopsat.batch.reports import Status, must_pass
from loopsat.batch.session import Record, Session
from loopsat.core.answer import Drawing, as_sketch
from loopsat.core.errors import InputError
from loopsat.core.geometry import Position
from loopsat.core.puzzle import Puzzle, must_be_a_puzzle
from loopsat.deduction.explanation import Explanation, explain_puzzle
from loopsat.deduction.grades import Grade, grade_puzzle
from loopsat.design.diagnosis import Diagnosis, examine
from loopsat.display import sentences
from loopsat.formats.sources import Source
from loopsat.modelling.registry import genre_of
from loopsat.solving.drawing_check import CheckResult, mark


def check(
    puzzle: Puzzle[Any], answer: Drawing | Source | None = None, **how: Unpack[Presolved]
) -> CheckResult:
    """Judge a drawing, finished or not. By default it is the one that came with the puzzle."""
    must_be_a_puzzle(puzzle)
    if answer is None and not puzzle.sketch:
        raise InputError("nothing is drawn on this puzzle: give the answer to check as well")
    drawing = puzzle.sketch if answer is None else as_drawing(puzzle, answer)
    return mark(puzzle, drawing, *means(how, Presolved))


def diagnose(
    puzzle: Puzzle[Any],
    answer: Drawing | Source | None = None,
    *,
    limit: int = DEFAULT_DIAGNOSIS_LIMIT,
    difficulty: str | None = None,
    symmetry: str | None = None,
    lock: Iterable[Position | str] = (),
    **how: Unpack[Diagnosed],
) -> Diagnosis:
    """Say what is wrong with a puzzle, and suggest changes that keep the intended `answer`.

    A finished loop that came with the puzzle counts as the intended answer. No suggestion changes
    the places in `lock`, given as (row, column) or as "r1c1", nor gives a blank one a clue.
    """
    must_be_a_puzzle(puzzle)
    own = None if any(genre_of(puzzle).line.violations(puzzle, puzzle.sketch)) else puzzle.sketch
    intended = own if answer is None else as_drawing(puzzle, answer)
    locked, (method, budget) = genre_of(puzzle).sites.named(puzzle, lock), means(how, Diagnosed)
    return examine(
        puzzle, intended, usable_limit(limit), method, budget, difficulty, symmetry, locked
    )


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
    return explain_puzzle(puzzle, as_sketch(drawn), *means(how))


def grade(puzzle: Puzzle[Any], *, basis: str = "deduction", **how: Unpack[How]) -> Grade:
    """Rate a unique puzzle by the reasoning it needs, or by its share of clue cells."""
    must_be_a_puzzle(puzzle)
    return grade_puzzle(puzzle, basis, *means(how))


def run_check(
    session: Session, puzzle: Source, answer: Any = None, *, genre: str | None = None, **how: Any
) -> None:
    if puzzle == answer == "-":
        raise InputError("the puzzle and the answer cannot both come from standard input")
    verb = partial(check, **checked(how, Presolved), answer=session.drawing(answer))
    session.apply(verb, must_pass, sentences.describe_check, [puzzle], genre)


def run_diagnose(
    session: Session,
    *sources: Source,
    genre: str | None = None,
    answer: Any = None,
    limit: int = DEFAULT_DIAGNOSIS_LIMIT,
    difficulty: str | None = None,
    symmetry: str | None = None,
    lock: Iterable[Position | str] = (),
    **how: Any,
) -> None:
    options: dict[str, Any] = {"answer": session.drawing(answer), "limit": limit}
    options |= {"difficulty": difficulty, "symmetry": symmetry, "lock": lock}
    verb = partial(diagnose, **options, **checked(how, Diagnosed))
    session.apply(verb, _must_be_sound, sentences.describe_diagnosis, sources, genre, **options)


def run_explain(
    session: Session,
    *sources: Source,
    genre: str | None = None,
    next: bool = False,
    answer: Any = None,
    boards: bool = False,
    **how: Any,
) -> None:
    if answer is not None and not next:
        raise InputError("--answer goes with --next")
    verb = partial(hint, answer=session.drawing(answer)) if next else explain
    describe = sentences.describe_hint if next else partial(sentences.describe_path, boards)
    session.apply(
        partial(verb, **checked(how)), _must_be_explained, describe, sources, genre, next=next
    )


def run_grade(
    session: Session,
    *sources: Source,
    genre: str | None = None,
    basis: str = "deduction",
    **how: Any,
) -> None:
    verb = partial(grade, basis=basis, **checked(how))
    session.apply(verb, must_pass, sentences.describe_grade, sources, genre, basis=basis)


def _must_be_sound(record: Record) -> Status:
    if record["intended_fits"] is False:
        return Status.FAILED
    unfinished = Status.OK if record["complete"] else Status.OUT_OF_TIME
    return Status.worst([must_pass(record), unfinished])


def _must_be_explained(record: Record) -> Status:
    status = Status.FAILED if record["mistakes"] else must_pass(record)
    return Status.worst([status, Status.OK if record["complete"] else Status.OUT_OF_TIME])
