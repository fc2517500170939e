"""Going through render's input, where one bad entry does not stop the rest."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from loopsat.api.books import UNFIT, Manuscript
from loopsat.api.rendering import shown
from loopsat.batch.output import refuse_to_write_into
from loopsat.batch.reports import Status, own_name
from loopsat.cli.console import Progress, printable
from loopsat.core.errors import LoopsatError
from loopsat.core.files import refuse_unless_writable, save
from loopsat.core.puzzle import Puzzle, as_doubted
from loopsat.formats.sources import Entry
from loopsat.pictures.figure import Figure, kind_of
from loopsat.pictures.printing import Printer, Rendered
from loopsat.solving.verdict import Verdict

T = TypeVar("T")

NUMBER = "{n}"


class RenderRun:
    def __init__(
        self,
        printer: Printer,
        show: str,
        steps: tuple[int, int] | None,
        how: Any,
        sources: Sequence[str],
    ) -> None:
        self._printer, self._show, self._steps = printer, show, steps
        self._how, self._sources = how, sources
        self._progress = Progress(lambda: None)
        self.statuses: set[Status] = set()

    def book(self, found: Iterable[Entry], output: Path | None) -> None:
        self._check(output)
        manuscript = Manuscript(self._printer, self._how)

        def offer(entry: Entry, puzzle: Puzzle[Any]) -> Verdict:
            verdict = manuscript.offer(puzzle, entry.level, entry.basis)
            if verdict in UNFIT:
                self._say_doubts(entry, puzzle)
            return verdict

        for _, entry, verdict in self._each(found, offer):
            self.statuses.add(Status.of(verdict))
            if verdict in UNFIT:
                self._say(f"{entry.id}: left out of the book: {UNFIT[verdict]}")
        if manuscript:
            self._deliver(manuscript.printed(), output)

    def picture(self, found: Iterable[Entry], output: Path | None, named: bool) -> None:
        self._check(output)
        if figures := [figure for *_, figure in self._each(found, partial(self._figure, named))]:
            self._deliver(self._printer.pictures(figures), output)

    def files(self, found: Iterable[Entry], pattern: Path) -> None:
        def picture(entry: Entry, puzzle: Puzzle[Any]) -> Rendered:
            return self._printer.pictures([self._figure(False, entry, puzzle)])

        for number, _, rendered in self._each(found, picture):
            path = Path(str(pattern).replace(NUMBER, str(number)))
            self._check(path)
            self._deliver(rendered, path)

    def _each(
        self, found: Iterable[Entry], make: Callable[[Entry, Puzzle[Any]], T]
    ) -> Iterator[tuple[int, Entry, T]]:
        with self._progress:
            for number, entry in enumerate(found, 1):
                try:
                    puzzle = entry.puzzle()
                    for warning in puzzle.warnings:
                        self._say(f"{entry.id}: warning: {warning}")
                    yield number, entry, make(entry, puzzle)
                except LoopsatError as error:
                    self._say(f"error: {entry.place}: {error}")
                    self.statuses.add(Status.BAD_INPUT)
                self._progress.done += 1

    def _figure(self, named: bool, entry: Entry, puzzle: Puzzle[Any]) -> Figure:
        subject, figure = shown(puzzle, self._show, self._steps, self._how)
        if not isinstance(subject, Puzzle) and Status.of(subject.verdict) is not Status.OK:
            self._say(f"{entry.id}: the verdict is {subject.verdict}")
            self._say_doubts(entry, puzzle)
            self.statuses.add(Status.of(subject.verdict))
        if not getattr(subject, "complete", True):
            self.statuses.add(Status.OUT_OF_TIME)
        heading = ": ".join(filter(None, (kind_of(puzzle), own_name(entry.id))))
        return figure._replace(heading=heading) if named else figure

    def _check(self, path: Path | None) -> None:
        refuse_to_write_into(self._sources, path)
        if path:
            refuse_unless_writable(path)

    def _deliver(self, rendered: Rendered, path: Path | None) -> None:
        data, warnings = rendered
        for warning in warnings:
            self._say(f"warning: {warning}")
        if path:
            save(path, data)
        else:
            sys.stdout.buffer.write(data)
            sys.stdout.flush()

    def _say_doubts(self, entry: Entry, puzzle: Puzzle[Any]) -> None:
        for warning in as_doubted(puzzle).warnings[len(puzzle.warnings) :]:
            self._say(f"{entry.id}: warning: {warning}")

    def _say(self, remark: str) -> None:
        self._progress.print(printable(remark), sys.stderr)
