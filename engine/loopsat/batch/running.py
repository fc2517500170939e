"""A job over a stream of entries, with duplicates noted and earlier results skipped."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from loopsat.batch.reports import Job, Report
from loopsat.batch.workers import Workers
from loopsat.core.errors import InputError
from loopsat.formats.sources import Entry
from loopsat.modelling.symmetry import fingerprint

Task = tuple[Entry, dict[str, Any]]
"""An entry, and what to add to its record."""


def run_batch(
    job: Job[Any],
    entries: Iterable[Entry],
    workers: Workers,
    find_duplicates: bool = False,
    resume: Callable[[Iterator[Task]], Iterable[Report]] | None = None,
) -> Iterator[Report]:
    """One report for each entry. `resume` takes the tasks that are done, and gives theirs."""
    tasks = _noting_duplicates(entries) if find_duplicates else ((entry, {}) for entry in entries)
    if resume:
        yield from resume(tasks)
    yield from workers.map(partial(_work, job), tasks, partial(_mourn, job))


def _work(job: Job[Any], task: Task) -> Report:
    return job(*task)


def _mourn(job: Job[Any], task: Task) -> Report:
    return job.reporter.failure(task[0], "the worker process died on this puzzle", **task[1])


def _noting_duplicates(entries: Iterable[Entry]) -> Iterator[Task]:
    first_with: dict[bytes, str | int] = {}
    for entry in entries:
        original = None
        with suppress(InputError):  # the job will report it
            key = fingerprint(entry.puzzle())
            original = first_with.get(key)
            first_with.setdefault(key, entry.id)
        yield entry, {"duplicate_of": original}
