"""From one entry to one report: the record for programs, the text for people, and a status."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from time import perf_counter
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from loopsat.batch.workers import Workers
from loopsat.core.answer import answer_from_json
from loopsat.core.errors import InputError, LoopsatError
from loopsat.core.puzzle import GRAPH, Puzzle
from loopsat.formats.fingerprints import answer_fingerprint, board_fingerprint
from loopsat.formats.registry import portable_text, record_head
from loopsat.formats.sources import Entry
from loopsat.modelling.registry import genre_named

_as_json = json.JSONEncoder(check_circular=False).encode  # the check doubles the time for a loop


class Status(IntEnum):
    """The exit status."""

    OK = 0
    FAILED = 1
    BAD_INPUT = 2
    OUT_OF_TIME = 3
    INTERRUPTED = 130
    CLOSED_PIPE = 141  # these three are as a shell reports the signals
    TERMINATED = 143

    @classmethod
    def of(cls, verdict: str) -> "Status":
        """What a verdict on a puzzle, a drawing or a certificate means as a test."""
        if verdict in ("unique", "correct", "valid"):
            return cls.OK
        return cls.OUT_OF_TIME if verdict == "timeout" else cls.FAILED

    @classmethod
    def worst(cls, statuses: Iterable["Status"]) -> "Status":
        order = (cls.OK, cls.OUT_OF_TIME, cls.FAILED, cls.BAD_INPUT, cls.INTERRUPTED)
        return max(statuses, key=order.index, default=cls.OK)


def must_pass(record: dict[str, Any]) -> Status:
    return Status.of(record["verdict"])


class Outcome(Protocol):
    """What a verb of the API returns."""

    @property
    def puzzle(self) -> Puzzle[Any]: ...

    def to_json(self) -> dict[str, Any]: ...


R = TypeVar("R", bound=Outcome)


class Report(NamedTuple):
    """`text` is what to print, and is empty for an error that only standard error should show."""

    record: dict[str, Any]
    text: str
    status: Status


def text_if_readable(entry: Entry) -> str | None:
    try:
        return portable_text(entry.puzzle())
    except LoopsatError:
        return None


@dataclass(frozen=True)
class Reporter(Generic[R]):
    """How a record sets the exit status, and how a result is put in words.

    Without `describe`, the text is the record as JSON.
    """

    command: str
    judge: Callable[[dict[str, Any]], Status]
    describe: Callable[[str | int, R], str] | None

    def report(self, name: str | int, result: R, seconds: float, **extra: Any) -> Report:
        own = {"id": name, "command": self.command}
        record = own | record_head(result.puzzle) | result.to_json() | own | extra
        record["seconds"] = round(seconds, 6)
        text = self.describe(name, result) if self.describe else _as_json(record)
        return Report(record, text, self.judge(record))

    def failure(self, entry: Entry, cause: str, seconds: float = 0, **extra: Any) -> Report:
        record: dict[str, Any] = {
            "id": entry.id,
            "command": self.command,
            **dict.fromkeys(("genre", "width", "height")),
            "puzzle": text_if_readable(entry),
            "title": entry.title,
            "author": entry.author,
            "warnings": [],
            "doubts": [],
            "verdict": "error",
            "error": f"{entry.place}: {cause}",
            "solutions": [],
            "stats": {},
            **extra,
            "seconds": round(seconds, 6),
        }
        return Report(record, "" if self.describe else _as_json(record), Status.BAD_INPUT)


Task = tuple[Entry, dict[str, Any]]
"""An entry, and what to add to its record."""


@dataclass(frozen=True)
class Job(Generic[R]):
    """All that is done for each entry. It can be sent to another process."""

    verb: Callable[[Entry], R]
    reporter: Reporter[R]

    def reports(self, tasks: Iterable[Task], workers: Workers) -> Iterator[Report]:
        return workers.map(self._report, tasks, self._report_of_death)

    def _report(self, task: Task) -> Report:
        (entry, extra), started = task, perf_counter()
        try:
            result = self.verb(entry)
            return self.reporter.report(entry.id, result, perf_counter() - started, **extra)
        except LoopsatError as error:
            cause = str(error)
        except MemoryError:
            cause = "out of memory"  # reported below, once the traceback has let go of the memory
        return self.reporter.failure(entry, cause, perf_counter() - started, **extra)

    def _report_of_death(self, task: Task) -> Report:
        return self.reporter.failure(task[0], "the worker process died on this puzzle", **task[1])


def on_puzzle(verb: Callable[[Puzzle[Any]], R], entry: Entry) -> R:
    return verb(entry.puzzle())


def tasks_of(entries: Iterable[Entry], find_duplicates: bool = False) -> Iterator[Task]:
    first_with: dict[str, str | int] = {}
    for entry in entries:
        extra: dict[str, Any] = {"duplicate_of": None} if find_duplicates else {}
        with suppress(InputError):  # the job will report it
            if find_duplicates:
                key = board_fingerprint(entry.puzzle())
                extra["duplicate_of"] = first_with.get(key)
                first_with.setdefault(key, entry.id)
        yield entry, extra


def with_shared_answers(reports: Iterable[Report], as_json: bool) -> Iterator[Report]:
    """Each record gains the id of the first unique puzzle with the same loop, if there is one."""
    first_with: dict[str, str | int] = {}
    for record, text, status in reports:
        record["same_answer_as"] = None
        if record["verdict"] == "unique" and record["genre"] != GRAPH:
            beyond = genre_named(record["genre"]).line.on_grid_lines
            extent = record["height"] + beyond, record["width"] + beyond
            key = answer_fingerprint(answer_from_json(record["solutions"][0]), *extent)
            record["same_answer_as"] = first_with.get(key)
            first_with.setdefault(key, record["id"])
        yield Report(record, _as_json(record) if text and as_json else text, status)
