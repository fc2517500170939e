"""Carrying one command's reports to the screen or a file."""

import sys
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from os.path import realpath
from pathlib import Path
from typing import Any

import click

from loopsat.batch.output import OutputFile, refuse_to_write_into
from loopsat.batch.reports import Job, R, Report, Reporter, Status
from loopsat.batch.running import run_batch
from loopsat.batch.table import HEADER, csv_row
from loopsat.batch.workers import Workers
from loopsat.cli.console import Progress, printable, style_for
from loopsat.cli.wording import Page
from loopsat.core.errors import InputError
from loopsat.core.puzzle import Puzzle
from loopsat.formats.sources import entries


@dataclass
class Session:
    """The options that say who does the work, where results go and what they look like."""

    as_json: bool = False
    brief: bool = False
    ascii_only: bool = False
    output: Path | None = None
    jobs: int = 1
    scheduler: str | None = None
    resume: bool = False
    csv: Path | None = None
    duplicates: bool = False

    def __post_init__(self) -> None:
        self.workers = Workers(self.jobs, self.scheduler)
        self._file: OutputFile | None = None
        if self.resume and not (self.output and self.as_json):
            raise InputError("--resume needs --json and the --output file to continue")
        if self.csv and self.output and realpath(self.csv) == realpath(self.output):
            raise InputError("--csv and --output need different files")

    def reporter(
        self,
        judge: Callable[[dict[str, Any]], Status],
        describe: Callable[[Page, str | int, R], str],
        alone: bool = False,
    ) -> Reporter[R]:
        style = style_for(None if self.output else sys.stdout, self.ascii_only)
        page = Page(style, self.brief, alone)
        command = click.get_current_context().command.name or ""
        return Reporter(command, judge, None if self.as_json else partial(describe, page))

    def run(
        self,
        verb: Callable[[Puzzle[Any]], R],
        judge: Callable[[dict[str, Any]], Status],
        describe: Callable[[Page, str | int, R], str],
        sources: Sequence[str],
        genre: str | None,
        **options: Any,
    ) -> Status:
        """`options` are those that --resume must find unchanged."""
        self.refuse_to_write_into(sources)
        reporter, resume = self.reporter(judge, describe, alone=len(sources) == 1), None
        if self.resume:
            from loopsat.batch.resuming import earlier_reports

            resume = partial(earlier_reports, reporter, self.earlier_records(), options)
        found = entries(sources, genre)
        reports = run_batch(Job(verb, reporter), found, self.workers, self.duplicates, resume)
        return self.deliver(reports, partial(_count_entries, sources))

    def refuse_to_write_into(self, sources: Sequence[str | Path | None]) -> None:
        refuse_to_write_into(sources, self.output, self.csv)

    def earlier_records(self) -> Iterator[dict[str, Any]]:
        """What an interrupted run left. It is read lazily, once `deliver` has opened the file."""
        if self._file is not None:
            yield from self._file.earlier_records()

    def deliver(self, reports: Iterable[Report], total: Callable[[], int | None]) -> Status:
        verdicts: Counter[str] = Counter()
        statuses: set[Status] = set()
        with ExitStack() as stack:
            if self.output:
                self._file = stack.enter_context(OutputFile(self.output, self.resume))
            table = self.csv and stack.enter_context(OutputFile(self.csv))
            stack.callback(_summarise, verdicts)
            progress = stack.enter_context(Progress(total))
            if isinstance(reports, Generator):
                stack.callback(reports.close)  # which stops the workers
            for record, text, status in reports:
                for remark in _remarks(record):
                    progress.print(printable(remark), sys.stderr)
                if text and self._file:
                    self._file.write(text)
                elif text:
                    progress.print(text, sys.stdout)
                if table and not verdicts:  # not sooner, so that a refused run leaves no .part
                    table.write(HEADER)
                if table:
                    table.write(csv_row(record))
                progress.done += 1
                verdicts[record["verdict"]] += 1
                statuses.add(status)
        return Status.worst(statuses)


def _remarks(record: dict[str, Any]) -> Iterator[str]:
    for warning in record.get("warnings", ()):
        yield f"{record['id']}: warning: {warning}"
    if record.get("duplicate_of") is not None:
        yield f"{record['id']}: duplicate of {record['duplicate_of']}"
    if "error" in record:
        yield f"error: {record['error']}"


def _count_entries(sources: Sequence[str]) -> int | None:
    """How much there is to do, unless looking would use the input up."""
    paths = [Path(source) for source in sources if len(source) < 200]
    if "-" in sources or any(path.is_fifo() or path.is_char_device() for path in paths):
        return None
    return sum(1 for _ in entries(sources, remark=lambda _: None))


def _summarise(verdicts: Counter[str]) -> None:
    if verdicts.total() > 1:
        parts = ", ".join(f"{number} {verdict}" for verdict, number in verdicts.most_common())
        print(f"{verdicts.total()} puzzles: {parts}", file=sys.stderr)
