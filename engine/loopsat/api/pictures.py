"""render."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any, TypeVar, Unpack

from loopsat.api.declaration import READING, command
from loopsat.api.reviews import check, diagnose, explain
from loopsat.api.verdicts import count, verify
from loopsat.batch.manuscript import UNFIT
from loopsat.batch.reports import Status
from loopsat.batch.safeguards import refuse_if_puzzles, refuse_to_write_into
from loopsat.batch.session import Session
from loopsat.core.errors import InputError, LoopsatError, OutOfBudgetError, quoted
from loopsat.core.files import refuse_unless_writable, save
from loopsat.core.options import POSITIVE, Option, verb
from loopsat.core.puzzle import Puzzle, must_be_a_puzzle
from loopsat.counting.results import Shares
from loopsat.deduction.explanation import Explanation
from loopsat.design.diagnosis import Diagnosis
from loopsat.formats.sources import Entry, Source, own_name
from loopsat.modelling.answer_key import KeyKind, Marked, marking_of
from loopsat.pictures.figure import Figure, kind_of
from loopsat.pictures.gallery import Item
from loopsat.pictures.panel import Panel
from loopsat.pictures.printer import FORMATS, Printer, Rendered, format_for
from loopsat.pictures.views import Subject, figure_of
from loopsat.solving.drawing_check import CheckResult
from loopsat.solving.keywords import Solving, budget_of, method_of
from loopsat.solving.verdict import Result, Verdict

T = TypeVar("T")

NUMBER = "{n}"
PRINTER_SETTINGS = ("cell", "line", "title", "paper", "per_page", "font")
VIEWS: dict[str, Callable[..., Subject]] = {
    "puzzle": lambda puzzle, **_: puzzle,
    "answer": verify,
    "both": verify,
    "check": check,
    "diagnosis": diagnose,
    "steps": explain,
    "shares": partial(count, shares=True),
}


class _Booklet:
    """The puzzles of a book that has no plan, each proven unique. `how` is for `verify`."""

    def __init__(self, printer: Printer, how: Any) -> None:
        self._printer, self._how = printer, how
        self._items: list[Item] = []
        self._rated_by_density = 0

    def __len__(self) -> int:
        return len(self._items)

    def offer(self, subject: Puzzle[Any] | Result, level: str = "", basis: str = "") -> Verdict:
        """Take a puzzle in, unless its verdict is one of UNFIT."""
        puzzle = subject if isinstance(subject, Puzzle) else subject.puzzle
        must_be_a_puzzle(puzzle)
        self._printer.gallery.check_fit(puzzle, self._printer.per_page)
        is_ready = isinstance(subject, Result) and "key" not in self._how
        result = (
            subject if isinstance(subject, Result) and is_ready else verify(puzzle, **self._how)
        )
        if result.verdict is Verdict.UNIQUE:
            self._items.append(Item(result.puzzle, result.solutions[0], level, result.key))
            self._rated_by_density += basis == "clue-density"
        return result.verdict

    def printed(self) -> Rendered:
        data, warnings = self._printer.booklet(self._items)
        if unrated := sum(not item.level for item in self._items):
            warnings += (
                f"{unrated} of {len(self)} puzzles came without a rating, so show no level; "
                "`loopsat grade --json` rates them",
            )
        if self._rated_by_density:
            warnings += (
                f"{self._rated_by_density} of {len(self)} levels only count clues; for levels by "
                "reasoning, leave out --basis",
            )
        return data, warnings


@verb
def render(
    subject: Subject | Iterable[Subject],
    output: Annotated[
        Source | None,
        Option("Write to this file, whose name ends in .svg, .png or .pdf.", "FILE", short="-o"),
    ] = None,
    *,
    to: Annotated[
        str | None, Option("The format, where no file's name tells; svg by default.", FORMATS)
    ] = None,
    steps: Annotated[
        tuple[int, int] | None, Option("Show only the steps from one to another.", "FIRST-LAST")
    ] = None,
    key: KeyKind = None,
    marked: Marked = (),
    cell: Annotated[
        float | None,
        Option(
            "A cell's side in pixels, by default 40. The command also takes 8mm or 24pt.", "LENGTH"
        ),
    ] = None,
    line: Annotated[
        float | None, Option("The loop's weight; the grid follows it.", "LENGTH")
    ] = None,
    title: Annotated[str, Option("The title of the book or picture.", "TEXT")] = "",
    paper: Annotated[
        str, Option("For a book, or steps in a PDF: a4, a5, letter, or such as 6x9in.", "PAPER")
    ] = "a4",
    per_page: Annotated[int | None, Option("Puzzles on each page of a book.", POSITIVE)] = None,
    font: Annotated[
        Source | None,
        Option("A TrueType font, for letters in PNG and PDF beyond the Western European.", "FILE"),
    ] = None,
    **how: Unpack[Solving],
) -> tuple[bytes, tuple[str, ...]]:
    """Draw a puzzle or a result, or several. Returns the file's contents, and warnings.

    Several puzzles in a PDF make a book. There, and for a key, a puzzle that is not unique raises
    InputError, or OutOfBudgetError if that is not known in time. So does a picture past the limits.

    >>> result = loopsat.verify(loopsat.load("mashu/6/6/36001399300b"))
    >>> svg, warnings = loopsat.render(result, "answer.svg", cell=60)
    """
    path = None if output is None else Path(output)
    printer = Printer(format_for(path, to), cell, line, title, paper, per_page, font)
    method_of(how)
    keyed: Any = {**how, "key": key, "marked": marked} if marking_of(key, marked) else how
    if path:
        refuse_unless_writable(path)
    several = isinstance(subject, Iterable) and not isinstance(subject, str)
    subjects = _subjects(subject if isinstance(subject, Iterable) and several else [subject])
    if steps and not any(isinstance(each, Explanation) for each in subjects):
        raise InputError("steps are for an explanation")
    pages = [
        s for s in subjects if not isinstance(s, CheckResult | Diagnosis | Explanation | Shares)
    ]
    if key and len(pages) < len(subjects):
        raise InputError("a key is for a puzzle or its answer")
    if printer.to == "pdf" and (several or per_page) and len(pages) == len(subjects):
        data, warnings = _book(_Booklet(printer, keyed), pages)
    elif per_page:
        raise InputError("per_page is for a book: puzzles in a PDF")
    else:
        figures = [_with_key(each, keyed) if key else figure_of(each, steps) for each in subjects]
        data, warnings = printer.pictures(figures)
    if path:
        save(path, data)
    return data, warnings


def _with_key(subject: Subject, how: Any) -> Figure:
    """A puzzle gets only the arrows, and a result its key too."""
    result = verify(subject if isinstance(subject, Puzzle) else subject.puzzle, **how)
    if result.key is None:
        error = OutOfBudgetError if result.verdict is Verdict.TIMEOUT else InputError
        raise error(f"there is no key, since {UNFIT[result.verdict]}")
    bare = Figure(result.puzzle, [Panel(result.puzzle, marking=result.key.marking)])
    return bare if isinstance(subject, Puzzle) else figure_of(result)


def _book(booklet: _Booklet, pages: Iterable[Puzzle[Any] | Result]) -> Rendered:
    for number, page in enumerate(pages, 1):
        basis, level, _ = getattr(page, "rating", None) or ("", "", 0)
        if (verdict := booklet.offer(page, level, basis)) in UNFIT:
            error = OutOfBudgetError if verdict is Verdict.TIMEOUT else InputError
            raise error(f"puzzle {number} cannot go in a book: {UNFIT[verdict]}")
    return booklet.printed()


def _subjects(subjects: Iterable[object]) -> list[Subject]:
    fit: list[Subject] = []
    for subject in subjects:
        if not isinstance(subject, Puzzle | Result | CheckResult):
            raise InputError(f"cannot draw {quoted(subject)}: give a Puzzle, or a result")
        must_be_a_puzzle(subject if isinstance(subject, Puzzle) else subject.puzzle)
        fit.append(subject)
    if not fit:
        raise InputError("there is nothing to draw")
    return fit


@command(*READING, of=render)
def run_render(
    session: Session,
    *sources: Source,
    show: Annotated[
        str | None,
        Option("What to draw; by default the puzzle. Of several answers, two are shown.", VIEWS),
    ] = None,
    steps: tuple[int, int] | None = None,
    output: Source | None = None,
    to: str | None = None,
    **how: Any,
) -> None:
    """Draw puzzles as SVG, PNG or PDF, or make a book of them.

    Without --output, the picture goes to standard output. With {n} in its name, each puzzle gets a
    file of its own. Several puzzles in a PDF make a book, with the rules and the answers. It takes
    only puzzles that are unique; others are named and left out.
    """
    show = show or ("steps" if steps else "puzzle")
    if show not in VIEWS:
        raise InputError(f"cannot show {quoted(show)}; use {', '.join(VIEWS)}")
    if steps and show != "steps":
        raise InputError("--steps goes with --show steps")
    if marking_of(how.get("key"), how.get("marked", ())) and show not in (
        "puzzle",
        "answer",
        "both",
    ):
        raise InputError("--key goes with --show puzzle, answer or both")
    method_of(how), budget_of(how)  # to refuse them before any work
    path, apart = None if output is None else Path(output), NUMBER in str(output)
    settings = {name: how.pop(name) for name in PRINTER_SETTINGS if name in how}
    printer = Printer(format_for(path, to), **settings)
    bookish = printer.to == "pdf" and show == "puzzle" and not apart
    if "per_page" in settings and not bookish:
        raise InputError("--per-page is for a book: one PDF, without --show")
    if path is None and printer.to != "svg" and session.listener.is_terminal:
        raise InputError(f"a terminal cannot show {printer.to.upper()}: give --output a file")

    run = _RenderRun(session, sources, printer, show, steps, how)
    rest = session.entries(sources)
    first = list(islice(rest, 2))
    found, several = chain(first, rest), len(first) > 1
    if path and apart:
        run.files(found, path)
    elif bookish and (several or "per_page" in settings):
        run.book(found, path)
    else:
        run.picture(found, path, named=several)


@dataclass
class _RenderRun:
    """Goes through the input, where one bad entry does not stop the rest."""

    session: Session
    sources: Sequence[Source]
    printer: Printer
    show: str
    steps: tuple[int, int] | None
    how: Any

    def book(self, found: Iterable[Entry], output: Path | None) -> None:
        self._check(output)
        booklet = _Booklet(self.printer, self.how)

        def offer(entry: Entry, puzzle: Puzzle[Any]) -> Verdict:
            return booklet.offer(puzzle, entry.level, entry.basis)

        for _, entry, verdict in self._each(found, offer):
            self.session.note(Status.of(verdict))
            if verdict in UNFIT:
                self.session.remark(f"{entry.id}: left out of the book: {UNFIT[verdict]}")
        if booklet:
            self._deliver(booklet.printed(), output)

    def picture(self, found: Iterable[Entry], output: Path | None, named: bool) -> None:
        self._check(output)
        if figures := [figure for *_, figure in self._each(found, partial(self._figure, named))]:
            self._deliver(self.printer.pictures(figures), output)

    def files(self, found: Iterable[Entry], pattern: Path) -> None:
        def picture(entry: Entry, puzzle: Puzzle[Any]) -> Rendered:
            return self.printer.pictures([self._figure(False, entry, puzzle)])

        for number, _, rendered in self._each(found, picture):
            path = Path(str(pattern).replace(NUMBER, str(number)))
            self._check(path)
            self._deliver(rendered, path)

    def _each(
        self, found: Iterable[Entry], make: Callable[[Entry, Puzzle[Any]], T]
    ) -> Iterator[tuple[int, Entry, T]]:
        with self.session.listener.progress(lambda: None):
            for number, entry in enumerate(found, 1):
                try:
                    puzzle = entry.puzzle()
                    for warning in puzzle.warnings:
                        self.session.remark(f"{entry.id}: warning: {warning}")
                    yield number, entry, make(entry, puzzle)
                except LoopsatError as error:
                    self.session.remark(f"error: {entry.place}: {error}")
                    self.session.note(Status.BAD_INPUT)
                self.session.listener.done += 1

    def _figure(self, named: bool, entry: Entry, puzzle: Puzzle[Any]) -> Figure:
        must_be_a_puzzle(puzzle)
        subject = VIEWS[self.show](puzzle, **self.how)
        needs_arrows = self.show == "puzzle" and "key" in self.how
        figure = _with_key(puzzle, self.how) if needs_arrows else figure_of(subject, self.steps)
        if self.show == "both" and isinstance(subject, Result) and subject.solutions:
            blank = Panel(puzzle, marking=figure.panels[0].marking)
            figure = figure._replace(panels=[blank, *figure.panels])
        has_shares = isinstance(subject, Shares) and subject.shares
        if not (
            isinstance(subject, Puzzle) or has_shares or Status.of(subject.verdict) is Status.OK
        ):
            self.session.remark(f"{entry.id}: the verdict is {subject.verdict}")
            self.session.note(Status.of(subject.verdict))
        if not getattr(subject, "complete", True):
            self.session.note(Status.OUT_OF_TIME)
        heading = ": ".join(filter(None, (kind_of(puzzle), own_name(entry.id))))
        return figure._replace(heading=heading) if named else figure

    def _check(self, path: Path | None) -> None:
        refuse_to_write_into(self.sources, path)
        if path:
            refuse_unless_writable(path)
            refuse_if_puzzles(path)

    def _deliver(self, rendered: Rendered, path: Path | None) -> None:
        data, warnings = rendered
        for warning in warnings:
            self.session.remark(f"warning: {warning}")
        if path:
            save(path, data)
        else:
            self.session.listener.write(data)
