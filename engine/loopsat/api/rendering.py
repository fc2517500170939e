"""render."""

from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

from loopsat.api.books import UNFIT, Manuscript
from loopsat.api.how import How, method_of
from loopsat.api.reviewing import check, diagnose, explain
from loopsat.api.solving import verify
from loopsat.core.errors import InputError, OutOfBudgetError, quoted
from loopsat.core.files import refuse_unless_writable, save
from loopsat.core.puzzle import Puzzle
from loopsat.deduction.explaining import Explanation
from loopsat.pictures.figure import Figure
from loopsat.pictures.panel import Panel
from loopsat.pictures.printing import Printer, Rendered, format_for
from loopsat.pictures.views import Subject, figure_of
from loopsat.review.diagnosis import Diagnosis
from loopsat.review.marking import CheckResult
from loopsat.solving.verdict import Result, Verdict

_VERBS: dict[str, Callable[..., Subject]] = {
    "puzzle": lambda puzzle, **_: puzzle,
    "answer": verify,
    "both": verify,
    "check": check,
    "diagnosis": diagnose,
    "steps": explain,
}


def render(
    subject: Subject | Iterable[Subject],
    output: str | PathLike[str] | None = None,
    *,
    to: str | None = None,
    cell: float | None = None,
    line: float | None = None,
    steps: tuple[int, int] | None = None,
    title: str = "",
    paper: str = "a4",
    per_page: int | None = None,
    font: str | PathLike[str] | None = None,
    **how: Unpack[How],
) -> tuple[bytes, tuple[str, ...]]:
    """Draw a puzzle or a result, or several. Several puzzles in a PDF make a book.

    Returns the file's contents, which also go to `output` if that is given, and warnings.
    """
    path = None if output is None else Path(output)
    spare = None if font is None else Path(font)
    printer = Printer(format_for(path, to), cell, line, title, paper, per_page, spare)
    method_of(how)
    if path:
        refuse_unless_writable(path)
    several = isinstance(subject, Iterable) and not isinstance(subject, str)
    subjects = _checked(subject if isinstance(subject, Iterable) and several else [subject])
    if steps and not any(isinstance(each, Explanation) for each in subjects):
        raise InputError("steps are for an explanation")
    pages = [s for s in subjects if not isinstance(s, CheckResult | Diagnosis | Explanation)]
    if printer.to == "pdf" and (several or per_page) and len(pages) == len(subjects):
        data, warnings = _book(Manuscript(printer, how), pages)
    elif per_page:
        raise InputError("per_page is for a book: puzzles in a PDF")
    else:
        data, warnings = printer.pictures([figure_of(each, steps) for each in subjects])
    if path:
        save(path, data)
    return data, warnings


def shown(
    puzzle: Puzzle[Any], show: str, steps: tuple[int, int] | None, how: How
) -> tuple[Subject, Figure]:
    """Work out what there is to `show` of a puzzle, and draw that."""
    subject = _VERBS[show](puzzle, **how)
    figure = figure_of(subject, steps)
    if show == "both" and isinstance(subject, Result) and subject.solutions:
        figure = figure._replace(panels=[Panel(puzzle), *figure.panels])
    return subject, figure


def _book(manuscript: Manuscript, pages: Iterable[Puzzle[Any] | Result]) -> Rendered:
    for number, page in enumerate(pages, 1):
        basis, level, _ = getattr(page, "rating", None) or ("", "", 0)
        if (verdict := manuscript.offer(page, level, basis)) in UNFIT:
            error = OutOfBudgetError if verdict is Verdict.TIMEOUT else InputError
            raise error(f"puzzle {number} cannot go in a book: {UNFIT[verdict]}")
    return manuscript.printed()


def _checked(subjects: Iterable[object]) -> list[Subject]:
    checked: list[Subject] = []
    for subject in subjects:
        if not isinstance(subject, Puzzle | Result | CheckResult):
            raise InputError(f"cannot draw {quoted(subject)}: give a Puzzle, or a result")
        checked.append(subject)
    if not checked:
        raise InputError("there is nothing to draw")
    return checked
