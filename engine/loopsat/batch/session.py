"""One command's run: who does the work, where its results go, and what they look like."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from os.path import realpath
from pathlib import Path
from typing import Annotated, Any

from loopsat.batch.output import OutputFile
from loopsat.batch.reports import (
    Job,
    R,
    Report,
    Reporter,
    Status,
    on_puzzle,
    tasks_of,
    with_shared_answers,
)
from loopsat.batch.resumption import earlier_reports
from loopsat.batch.safeguards import refuse_if_puzzles, refuse_to_write_into, refuse_unless_a_table
from loopsat.batch.table import HEADER, csv_row
from loopsat.batch.workers import Workers
from loopsat.core.errors import InputError
from loopsat.core.options import BATCHES, AsRead, GenreName, Jobs, Option, Scheduler, options_of
from loopsat.core.words import printable
from loopsat.display.sentences import Presentation
from loopsat.display.terminal import Style
from loopsat.formats.sources import Entry, Source, entries
from loopsat.formats.text import document_in
from loopsat.modelling.registry import genre_named
from loopsat.modelling.rules_file import RulesFiles, load_rules, paths_of
from loopsat.solving.keywords import budget_of, method_of

Record = dict[str, Any]
FILE_STYLE = Style(columns=100)
PUZZLE_WRITERS = ("convert", "generate")  # what they wrote cannot be told from what a setter did


class Listener:
    """Hears what a command has to say. This one ignores it all."""

    style = FILE_STYLE
    is_terminal = False
    done = 0

    def record(self, record: Record) -> None:
        """One input's result, for programs."""

    def write(self, output: str | bytes) -> None:
        """What belongs on standard output."""

    def remark(self, line: str) -> None:
        """A warning or an error, which belongs on standard error."""

    @contextmanager
    def progress(self, total: Callable[[], int | None]) -> Iterator[None]:
        """The work is done within this block, and raises `done` towards the total."""
        yield


@dataclass
class Session:
    """The fields after `listener` are the options that commands share."""

    command: str
    listener: Listener
    genre: GenreName = None
    rules: RulesFiles = None
    as_read: AsRead = False
    json: Annotated[bool, Option("Print one JSON object a line.")] = False
    brief: Annotated[bool, Option("Leave out the boards.")] = False
    ascii: Annotated[bool, Option("Draw in plain ASCII.")] = False
    output: Annotated[
        Path | None, Option("Write to this file instead of standard output.", "FILE", short="-o")
    ] = None
    csv: Annotated[Path | None, Option("Also write a table to this file.", "FILE")] = None
    duplicates: Annotated[
        bool, Option("Report repeated boards and answers, turned and mirrored ones too.")
    ] = False
    jobs: Jobs = None
    scheduler: Scheduler = None
    resume: Annotated[
        bool, Option("Continue an interrupted --json --output file.", section=BATCHES)
    ] = False

    def __post_init__(self) -> None:
        self.output, self.csv = (path and Path(path) for path in (self.output, self.csv))
        self.refuse_to_write_into(files := paths_of(self.rules))
        self.rule_names = load_rules(files)
        self.genre = None if self.genre is None else genre_named(self.genre).name
        self.workers = Workers(self.jobs, self.scheduler)
        self.status = Status.OK
        self._file: OutputFile | None = None
        if self.resume and not (self.output and self.json):
            raise InputError("--resume needs --json and the --output file to continue")
        if self.csv and self.output and realpath(self.csv) == realpath(self.output):
            raise InputError("--csv and --output need different files")
        if self.csv:
            refuse_unless_a_table(self.csv)
        if self.output and not self.resume and self.command not in PUZZLE_WRITERS:
            refuse_if_puzzles(self.output)

    def remark(self, line: str, status: Status = Status.OK) -> None:
        self.listener.remark(printable(line))
        self.note(status)

    def note(self, status: Status) -> None:
        self.status = Status.worst([self.status, status])

    def entries(self, sources: Iterable[Source]) -> Iterator[Entry]:
        return entries(sources, self.genre, self.remark, self.as_read, self.rule_names)

    def varied(self, genre: str) -> str:
        return "+".join([genre, *self.rule_names]) if self.rule_names else genre

    def refuse_to_write_into(self, sources: Iterable[Source | None]) -> None:
        refuse_to_write_into(sources, self.output, self.csv)

    def drawing(self, source: Any) -> Any:
        """A drawing's source, fit to be read for each puzzle and by each worker."""
        if source == "-":
            self.refuse_to_write_into([source])
            return document_in(source)
        self.refuse_to_write_into([source] if isinstance(source, str | Path) else [])
        return source

    def reporter(
        self,
        judge: Callable[[Record], Status],
        describe: Callable[[Presentation, str | int, R], str],
        alone: bool = False,
    ) -> Reporter[R]:
        style = FILE_STYLE if self.output else self.listener.style
        page = Presentation(
            style._replace(unicode=style.unicode and not self.ascii), self.brief, alone
        )
        return Reporter(self.command, judge, None if self.json else partial(describe, page))

    def apply(
        self,
        verb: partial[R],
        judge: Callable[[Record], Status],
        describe: Callable[[Presentation, str | int, R], str],
        sources: Sequence[Source],
    ) -> None:
        """Report on each puzzle of the input."""
        method_of(verb.keywords), budget_of(verb.keywords)  # to refuse them before any work
        self.refuse_to_write_into(sources)
        job = Job(partial(on_puzzle, verb), self.reporter(judge, describe, len(sources) == 1))
        tasks = tasks_of(self.entries(sources), self.duplicates)
        options = {name: o.default for name, o in options_of(verb.func).items()} | verb.keywords

        def reports() -> Generator[Report, None, None]:
            yield from earlier_reports(job.reporter, self.earlier_records(), options, tasks)
            yield from job.reports(tasks, self.workers)

        with closing(reports()) as made:  # which stops the workers
            marked = with_shared_answers(made, self.json) if self.duplicates else made
            self.deliver(marked, partial(_count_entries, sources))

    def earlier_records(self) -> Iterator[Record]:
        """What an interrupted run left. It is read lazily, once `deliver` has opened the file."""
        if self._file is not None:
            yield from self._file.earlier_records()

    def deliver(self, reports: Iterable[Report], total: Callable[[], int | None]) -> None:
        verdicts: Counter[str] = Counter()
        with ExitStack() as stack:
            if self.output:
                self._file = stack.enter_context(OutputFile(self.output, self.resume))
            table = self.csv and stack.enter_context(OutputFile(self.csv, restart=self.resume))
            stack.callback(self._summarise, verdicts)
            stack.enter_context(self.listener.progress(total))
            if isinstance(reports, Generator):
                stack.callback(reports.close)  # which stops the workers
            for record, text, status in reports:
                for remark in _remarks(record):
                    self.remark(remark)
                if text and self._file:
                    self._file.write(text)
                elif text:
                    self.listener.write(text + "\n")
                if table and not verdicts:  # not sooner, so that a refused run leaves no .part
                    table.write(HEADER)
                if table:
                    table.write(csv_row(record))
                self.listener.record(record)
                self.listener.done += 1
                verdicts[record["verdict"]] += 1
                self.note(status)
            if self._file and self._file.replaces:
                self._spare_the_earlier(self._file, verdicts)
            if table and table.replaces:
                self._spare_the_earlier(table, verdicts)

    def _spare_the_earlier(self, file: OutputFile, verdicts: Counter[str]) -> None:
        if verdicts.keys() == {"error"}:
            file.discard()
            self.remark(f"{file.name} is as it was, since there are only errors to report")
        elif self.command in PUZZLE_WRITERS and (copy := file.set_aside(self.command)):
            self.remark(f"The puzzles that {file.name} held are now in {copy}")

    def _summarise(self, verdicts: Counter[str]) -> None:
        if verdicts.total() > 1:
            parts = ", ".join(f"{number} {verdict}" for verdict, number in verdicts.most_common())
            self.remark(f"{verdicts.total()} puzzles: {parts}")


def _remarks(record: Record) -> Iterator[str]:
    for warning in record.get("warnings", ()):
        yield f"{record['id']}: warning: {warning}"
    if record.get("duplicate_of") is not None:
        yield f"{record['id']}: duplicate of {record['duplicate_of']}"
    elif record.get("same_answer_as") is not None:
        yield f"{record['id']}: the same answer as {record['same_answer_as']}"
    if "error" in record:
        yield f"error: {record['error']}"


def _count_entries(sources: Sequence[Source]) -> int | None:
    """How much there is to do, unless looking would use the input up."""
    paths = [Path(source) for source in sources if len(str(source)) < 200]
    if "-" in sources or any(path.is_fifo() or path.is_char_device() for path in paths):
        return None
    return sum(1 for _ in entries(sources, remark=lambda _: None))
