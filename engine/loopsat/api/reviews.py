"""check, diagnose, explain, hint and grade."""

import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Unpack

from loopsat.api.declaration import APPEARANCE, ARCHIVE, READING, command
from loopsat.batch.reports import Status, must_pass
from loopsat.batch.session import Record, Session
from loopsat.core.answer import as_sketch
from loopsat.core.errors import InputError
from loopsat.core.geometry import Position
from loopsat.core.options import POSITIVE, Option, verb
from loopsat.core.puzzle import Puzzle, must_be_a_puzzle
from loopsat.deduction.explanation import Explanation, explain_puzzle
from loopsat.deduction.grades import Basis, Grade, grade_puzzle
from loopsat.design.diagnosis import Diagnosis, examine
from loopsat.design.wishes import ClueSymmetry, Difficulty
from loopsat.display import sentences
from loopsat.formats.answers import Drawn, drawing_of
from loopsat.formats.sources import Source, looks_like_a_path
from loopsat.modelling.registry import genre_of
from loopsat.solving.drawing_check import CheckResult, mark
from loopsat.solving.keywords import Diagnosing, Presolving, Solving, budget_of, method_of
from loopsat.solving.verdict import usable_limit


@verb
def check(
    puzzle: Puzzle[Any],
    answer: Drawn | None = None,
    *,
    rules_only: Annotated[
        bool,
        Option("Fault only a broken rule, and never a dead end, which would give the answer away."),
    ] = False,
    **how: Unpack[Presolving],
) -> CheckResult:
    """Judge a drawing: `correct`, `wrong`, `unfinished` or `timeout`, with its `violations`.

    The answer is an Answer, a Sketch, a list of positions in order (or a list of such lists), a
    record, a Path, or text. Text is never taken for a file's name. By default it is the drawing
    that came with the puzzle. What is no drawing of this board raises InputError.

    >>> puzzle = loopsat.load("mashu/6/6/36001399300b")
    >>> loopsat.check(puzzle, [(0, 0), (0, 1), (0, 2)]).verdict
    'unfinished'
    >>> print(loopsat.check(puzzle, [(0, 0), (0, 1), (1, 1)], rules_only=True).verdict)
    wrong
    """
    must_be_a_puzzle(puzzle)
    if answer is None and not puzzle.sketch:
        raise InputError("nothing is drawn on this puzzle: give the answer to check as well")
    drawing = puzzle.sketch if answer is None else drawing_of(puzzle, answer, may_be_a_name=False)
    return mark(puzzle, drawing, method_of(how), budget_of(how), rules_only)


@verb
def diagnose(
    puzzle: Puzzle[Any],
    answer: Annotated[
        Drawn | None,
        Option(
            "The answer that suggestions must keep; by default, one drawn in the puzzle's file.",
            "DRAWING",
        ),
    ] = None,
    *,
    difficulty: Difficulty = None,
    symmetry: ClueSymmetry = None,
    lock: Annotated[
        Iterable[Position | str],
        Option("Places whose clue or blank must stay, as in r1c1,r4c2.", "CELL,..."),
    ] = (),
    limit: Annotated[int, Option("Stop counting answers here.", POSITIVE)] = 100,
    **how: Unpack[Diagnosing],
) -> Diagnosis:
    """Say what is wrong with a puzzle, and suggest changes that are each proven unique.

    If time runs out, the result is not `complete`. A bad puzzle or keyword raises InputError.

    >>> diagnosis = loopsat.diagnose(loopsat.load("mashu/6/6/36001399000b"))
    >>> print(diagnosis.verdict, loopsat.verify(diagnosis.suggestions[0].puzzle).verdict)
    multiple unique
    """
    must_be_a_puzzle(puzzle)
    own = None if any(genre_of(puzzle).line.violations(puzzle, puzzle.sketch)) else puzzle.sketch
    intended = own if answer is None else drawing_of(puzzle, answer)
    locked, method, budget = (
        genre_of(puzzle).sites.named(puzzle, lock),
        method_of(how),
        budget_of(how),
    )
    return examine(
        puzzle, intended, usable_limit(limit), method, budget, difficulty, symmetry, locked
    )


@verb
def explain(puzzle: Puzzle[Any], **how: Unpack[Solving]) -> Explanation:
    """The solving path from the empty board, a simplest step at a time, as far as it is forced.

    If time runs out, the result is not `complete`. A bad puzzle or keyword raises InputError.

    >>> path = loopsat.explain(loopsat.load("mashu/6/6/36001399300b"))
    >>> "r1c2" in path.steps[0].text
    True
    """
    must_be_a_puzzle(puzzle)
    return explain_puzzle(puzzle, None, method_of(how), budget_of(how))


@verb
def hint(
    puzzle: Puzzle[Any],
    answer: Annotated[
        Drawn | None,
        Option(
            "For a hint, what is drawn so far; by default, what the puzzle's file has.", "DRAWING"
        ),
    ] = None,
    **how: Unpack[Solving],
) -> Explanation:
    """The steps to the next line or shading of a partly drawn answer, or else its `mistakes`.

    If time runs out, the result is not `complete`. A bad puzzle or drawing raises InputError.

    >>> loopsat.hint(loopsat.load("mashu/6/6/36001399300b"), [(0, 0), (0, 1)]).mistakes
    ()
    """
    must_be_a_puzzle(puzzle)
    drawn = puzzle.sketch if answer is None else drawing_of(puzzle, answer)
    return explain_puzzle(puzzle, as_sketch(drawn), method_of(how), budget_of(how))


@verb
def grade(puzzle: Puzzle[Any], *, basis: Basis = "deduction", **how: Unpack[Solving]) -> Grade:
    """Rate a puzzle. The `rating` is None unless it is unique, and time did not run out.

    A bad puzzle or keyword raises InputError.

    >>> loopsat.grade(loopsat.load("mashu/6/6/36001399300b")).rating.level
    'easy'
    """
    must_be_a_puzzle(puzzle)
    return grade_puzzle(puzzle, basis, method_of(how), budget_of(how))


@command(*READING, *APPEARANCE, "output", of=check, usage="PUZZLE [ANSWER]")
def run_check(session: Session, puzzle: Source, answer: Any = None, **options: Any) -> None:
    """Judge a drawn answer, and name each broken rule.

    ANSWER is a file, text or - that holds the drawing. Leave it out if PUZZLE has the drawing, as
    a pzprv3 file can. Of an unfinished drawing, check says whether it can still be completed. The
    status is 0 only for a finished, correct answer.
    """
    if puzzle == answer == "-":
        raise InputError("the puzzle and the answer cannot both come from standard input")
    if isinstance(answer := session.drawing(answer), str) and (
        os.path.lexists(answer) or looks_like_a_path(answer)
    ):
        answer = Path(answer)
    session.apply(
        partial(check, answer=answer, **options), must_pass, sentences.describe_check, [puzzle]
    )


@command(*ARCHIVE, of=diagnose)
def run_diagnose(session: Session, *sources: Source, **options: Any) -> None:
    """Say what is wrong with each puzzle, and how to mend it.

    For several answers: what they share, and clues that leave one. For none: the clues that
    contradict each other, and changes that mend it. For one: the redundant clues. Every
    suggestion is proven unique, and has the --difficulty and --symmetry that you ask for.
    """
    options["answer"] = session.drawing(options.get("answer"))
    session.apply(
        partial(diagnose, **options), _must_be_sound, sentences.describe_diagnosis, sources
    )


@command(*ARCHIVE, of=hint)
def run_explain(
    session: Session,
    *sources: Source,
    next: Annotated[bool, Option("Give one hint, or point at the mistake.")] = False,
    boards: Annotated[bool, Option("Show the board after each step.")] = False,
    **options: Any,
) -> None:
    """Solve each puzzle step by step, by the simplest reasoning."""
    if "answer" in options and not next:
        raise InputError("--answer goes with --next")
    options |= {"answer": session.drawing(options["answer"])} if "answer" in options else {}
    describe = sentences.describe_hint if next else partial(sentences.describe_path, boards)
    session.apply(partial(_explained, next=next, **options), _must_be_explained, describe, sources)


def _explained(puzzle: Puzzle[Any], next: bool, **options: Any) -> Explanation:
    return hint(puzzle, **options) if next else explain(puzzle, **options)


@command(*ARCHIVE, of=grade)
def run_grade(session: Session, *sources: Source, **options: Any) -> None:
    """Rate each puzzle easy, medium, hard or expert."""
    session.apply(partial(grade, **options), must_pass, sentences.describe_grade, sources)


def _must_be_sound(record: Record) -> Status:
    if record["intended_fits"] is False:
        return Status.FAILED
    unfinished = Status.OK if record["complete"] else Status.OUT_OF_TIME
    return Status.worst([must_pass(record), unfinished])


def _must_be_explained(record: Record) -> Status:
    status = Status.FAILED if record["mistakes"] else must_pass(record)
    return Status.worst([status, Status.OK if record["complete"] else Status.OUT_OF_TIME])
