"""book."""

from collections.abc import Generator, Iterable, Sequence
from functools import partial
from itertools import repeat
from pathlib import Path
from typing import Annotated, Any

from loopsat.api.boards import Certify
from loopsat.api.declaration import WORKERS, command
from loopsat.batch.manuscript import Accepted, Manuscript
from loopsat.batch.plan import Plan
from loopsat.batch.reports import Report, Reporter, Status, must_pass
from loopsat.batch.safeguards import refuse_to_write_into
from loopsat.batch.session import Listener, Session
from loopsat.certificates.prover import certify_into
from loopsat.core import files
from loopsat.core.budget import Budget
from loopsat.core.errors import InputError, OutOfBudgetError
from loopsat.core.options import TIMEOUT, AsRead, Jobs, Option, Timeout, verb
from loopsat.core.puzzle import Puzzle
from loopsat.formats.sources import Source
from loopsat.modelling.rules_file import RulesFiles
from loopsat.pictures.binding import bound, obstacles
from loopsat.pictures.book import Book


class _StrictSession(Session):
    """It keeps warnings, and raises at the first puzzle that would be left out."""

    warnings: tuple[str, ...] = ()

    def remark(self, line: str, status: Status = Status.OK) -> None:
        if status is not Status.OK:
            raise (OutOfBudgetError if status is Status.OUT_OF_TIME else InputError)(line)
        self.warnings += (line,) * ("warning: " in line)


@verb
def book(
    plan: Source,
    output: Annotated[Source, Option("Write the PDF to this file.", "FILE", short="-o")],
    *,
    save: Annotated[
        Source | None, Option("Also write a plan with these very puzzles, for a reprint.", "FILE")
    ] = None,
    certify: Certify = False,
    timeout: Timeout = TIMEOUT,
    jobs: Jobs = 1,
    as_read: AsRead = False,
    rules: RulesFiles = None,
) -> tuple[str, ...]:
    """Make the PDF that a plan in TOML describes. Returns warnings.

    A mistake in the plan, a puzzle that is unfit, or a book that its printer would refuse raises
    InputError. New puzzles may raise GenerationError, and any OutOfBudgetError.

    >>> from pathlib import Path
    >>> plan = 'title = "Loops"\\n[[chapter]]\\ntitle = "One"\\ngenre = "masyu"\\ncount = 4'
    >>> _ = Path("plan.toml").write_text(plan)
    >>> loopsat.book("plan.toml", "book.pdf")
    ()
    """
    session = _StrictSession("book", Listener(), jobs=jobs, as_read=as_read, rules=rules)
    run_book.function(session, plan, output=output, save=save, certify=certify, timeout=timeout)
    return session.warnings


@command("rules", "as_read", "json", *WORKERS, of=book, usage="PLAN")
def run_book(
    session: Session,
    source: Source,
    *,
    output: Source,
    save: Source | None = None,
    certify: Source | bool = False,
    timeout: float | None = TIMEOUT,
) -> None:
    """Make a book or a contest's round from a PLAN in TOML.

    \b
      title = "Loops"
      paper = "6x9in"

    \b
      [[chapter]]
      title = "Warming up"
      genre = "masyu"
      difficulty = "easy"
      count = 12

    A chapter takes the options of generate, or else puzzles = ["FILE", ...]. A given puzzle that
    is not unique, or repeats another, is named and left out, and the status is then 1. --json
    prints a record for each puzzle, with its pages and its key.
    """
    Budget(timeout)  # which refuses a senseless one
    plan = Plan(source, session.remark, session.as_read, session.rule_names)
    pdf, reprint = Path(output), None if save is None else Path(save)
    folder = Path("certificates" if certify is True else certify) if certify else None
    _check_outputs(plan, pdf, reprint, folder)
    with session.listener.progress(lambda: sum(chapter.size for chapter in plan.chapters)):
        found = (manuscript := Manuscript(plan, session, timeout)).chapters()
    chapters, titles = [], []
    for planned, accepted in zip(plan.chapters, found):
        if accepted or not planned.size:
            chapters.append((planned, manuscript.chapter(planned, accepted)))
            titles += [planned.chapter.title] * len(accepted)
        else:
            session.remark(f"{planned.place} is left out, as none of its puzzles is fit")
    if not (kept := [each for accepted in found for each in accepted]):
        session.remark("loopsat: no puzzle is fit for the book, so none was written")
        return

    lay_out = partial(plan.printer.laid_out, plan.edition, [chapter for _, chapter in chapters])
    book = bound(lay_out, plan.printer.gallery, not plan.sets_gutter, plan.for_kdp)
    data, warnings = plan.printer.book(book, is_bare=plan.for_kdp)
    for warning in warnings:
        session.remark(f"warning: {warning}")
    for obstacle in obstacles(book, plan.for_kdp):
        if plan.for_kdp:
            session.remark(f"not fit for KDP: {obstacle}", Status.FAILED)
        else:
            session.remark(f"warning: {obstacle}")
    files.save(pdf, data)
    if reprint:  # last, so that the old plan stays if the book fails
        files.save(reprint, plan.reprint(chapters, reprint.parent).encode(errors="replace"))
    session.listener.done = 0
    session.deliver(_reports(session, book, kept, titles, folder, timeout), lambda: len(kept))
    session.remark(f"{pdf} has {book.length} pages")


def _check_outputs(plan: Plan, pdf: Path, reprint: Path | None, folder: Path | None) -> None:
    if pdf.suffix.lower() != ".pdf":
        raise InputError(f"a book is a PDF, so {pdf} should end in .pdf")
    if reprint and reprint.suffix.lower() != ".toml":
        raise InputError(f"--save writes a plan, so {reprint} should end in .toml")
    if folder and folder.resolve() in [path.resolve() for path in (pdf, reprint) if path]:
        raise InputError(f"--certify needs a folder of its own, not {folder}")
    refuse_to_write_into(plan.sources, pdf, reprint, folder)
    for path in filter(None, (pdf, reprint)):
        files.refuse_unless_writable(path)
    if folder:
        files.refuse_unless_writable_in(files.make_folder(folder))


def _reports(
    session: Session,
    book: Book,
    kept: Sequence[Accepted],
    titles: Sequence[str],
    folder: Path | None,
    timeout: float | None,
) -> Generator[Report, None, None]:
    """A record for each puzzle. Any certificates are made on the way."""
    reporter: Reporter[Any] = Reporter("book", must_pass, None if session.json else lambda *_: "")
    paths: Iterable[str | None] = repeat(None)
    if folder:
        task = partial(_certificate, folder.absolute() if session.scheduler else folder, timeout)
        paths = session.workers.map(task, [item.puzzle for item in book.items], lambda _: None)
    for index, (((name, result, seconds, _, scoring)), path) in enumerate(zip(kept, paths)):
        if folder and not path:
            session.remark(f"puzzle {index + 1} got no certificate in time", Status.OUT_OF_TIME)
        pages = {"page": book.puzzle_pages[index], "answer_page": book.answer_pages.get(index)}
        place = {"number": index + 1, "chapter": titles[index], **pages, "points": scoring.points}
        yield reporter.report(name, result, seconds, **place, certificate=path)


def _certificate(folder: Path, timeout: float | None, puzzle: Puzzle[Any]) -> str | None:
    path = certify_into(folder, puzzle, timeout=timeout).path
    return str(path) if path else None
