"""Which runs a benchmark makes and in what order, and the making of them."""

import json
import os
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property, partial
from hashlib import blake2b
from itertools import islice, tee
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, TypeVar

from loopsat.batch.output import OutputFile
from loopsat.batch.workers import Workers
from loopsat.core.errors import InputError
from loopsat.core.puzzle import GRAPH, Puzzle
from loopsat.formats.registry import portable_text
from loopsat.lab.configurations import Configuration
from loopsat.lab.runs import (
    HEADER,
    LINE_STARTS,
    VERSION,
    BenchRun,
    as_run,
    is_table,
    line_of,
    read_runs,
)
from loopsat.lab.stopwatch import Measurement, Stopwatch, failure, versions

T = TypeVar("T")

MAX_TIMEOUT = 1_000_000
_STOPWATCH = Stopwatch()


class Trial(NamedTuple):
    """One run, yet to be made. `number` is the puzzle's place in the plan, from 1."""

    number: int
    repeat: int
    label: str
    method: Configuration
    puzzle: Puzzle[Any]
    timeout: float | None
    first: bool


def sampled(items: Sequence[T], size: int | None, seed: int) -> list[T]:
    """In their own order. With one seed, a larger sample includes a smaller one."""
    if size is not None and size < 1:
        raise InputError(f"a sample must have at least 1 puzzle, not {size}")
    random = Random(seed)
    ranked = sorted(range(len(items)), key=lambda _: random.random())
    return [items[index] for index in sorted(ranked[:size])]


@dataclass(frozen=True)
class BenchPlan:
    """`puzzles` come with their ids, and `methods` by their labels."""

    puzzles: Sequence[tuple[str | int, Puzzle[Any]]]
    methods: Mapping[str, Configuration]
    repeats: int
    timeout: float | None
    seed: int
    shuffle: bool = False
    first: bool = False

    def __post_init__(self) -> None:
        if not self.puzzles:
            raise InputError("there is no puzzle to run")
        if self.repeats < 1 or self.seed < 0:
            raise InputError("the repeats must be at least 1, and the seed cannot be negative")
        if self.timeout is not None and not 0 < self.timeout <= MAX_TIMEOUT:
            raise InputError(f"a timeout must be over 0 and at most {MAX_TIMEOUT:,} seconds")

    @property
    def size(self) -> int:
        return len(self.puzzles) * len(self.methods) * self.repeats

    def trials(self) -> Iterator[Trial]:
        """All methods meet a puzzle back to back, in shuffled order, so they share any drift in
        the machine's speed. Repeats are whole passes, so that they are far apart in time."""
        random = Random(self.seed)
        for repeat in range(1, self.repeats + 1):
            seed = Random(f"{self.seed}/{repeat}").getrandbits(30)
            for number, (_, puzzle) in enumerate(self.puzzles, 1):
                for label in sorted(self.methods, key=lambda _: random.random()):
                    method = self.methods[label]
                    shuffles = self.shuffle and method.can_shuffle
                    method = replace(method, seed=seed, shuffles=shuffles)
                    yield Trial(number, repeat, label, method, puzzle, self.timeout, self.first)

    def runs(self, workers: Workers, done: int = 0) -> Generator[BenchRun, None, None]:
        """Make the runs that follow the first `done`."""
        to_make, to_record = tee(islice(self.trials(), done, None))
        jobs = None if workers.scheduler else workers.jobs or os.cpu_count()
        bench = os.urandom(8)  # a cluster's workers outlive a benchmark
        try:
            for measurement in workers.map(partial(_measure, bench), to_make, _worker_died):
                yield self._run(next(to_record), measurement | {"jobs": jobs})
        finally:
            _STOPWATCH.close()

    def _run(self, trial: Trial, measurement: Measurement) -> BenchRun:
        puzzle = trial.puzzle
        return as_run(
            {
                "id": self.puzzles[trial.number - 1][0],
                "number": trial.number,
                "genre": puzzle.genre,
                "width": puzzle.width,
                "height": puzzle.height,
                "puzzle": _text_of(puzzle),
                "configuration": trial.label,
                "repeat": trial.repeat,
                **trial.method.to_json(),
                "presolve": trial.method.presolve,
                "solver_command": trial.method.command and trial.method.command.text,
                "shuffled": trial.method.shuffles,
                "run_seed": trial.method.seed,
                **self._settings,
                **measurement,
                "planned_runs": self.size,
                "plan": self._digest,
            }
        )

    @cached_property
    def _settings(self) -> dict[str, Any]:
        timeout = self.timeout and float(self.timeout)
        terms = {
            "timeout": timeout,
            "repeats": self.repeats,
            "seed": self.seed,
            "first": self.first,
        }
        return terms | versions()

    @cached_property
    def _digest(self) -> str:
        puzzles = [portable_text(puzzle) for _, puzzle in self.puzzles]
        methods = {label: method.to_json() for label, method in self.methods.items()}
        text = json.dumps([puzzles, methods, self._settings, self.shuffle])
        return blake2b(text.encode(), digest_size=8).hexdigest()

    def refuse_unless_started_by(self, earlier: Iterable[BenchRun]) -> None:
        places = (trial[:3] for trial in self.trials())
        for number, run in enumerate(earlier, 1):
            for name, value in self._settings.items():
                if run[name] != value:
                    raise InputError(
                        f"cannot resume: the output was made with {name} {run[name]}, not {value}"
                    )
            if run["plan"] != self._digest:
                raise InputError("cannot resume: the output is for other puzzles or configurations")
            if (run["number"], run["repeat"], run["configuration"]) != next(places, None):
                raise InputError(f"cannot resume: run {number} of the output is out of place")


def _text_of(puzzle: Puzzle[Any]) -> str:
    """A graph's own text is too long to stand in every run."""
    text = portable_text(puzzle)
    if puzzle.genre != GRAPH:
        return text
    return f"{text.splitlines()[0]} {blake2b(text.encode(), digest_size=8).hexdigest()}"


def _measure(bench: bytes, trial: Trial) -> Measurement:
    return _STOPWATCH.measure(
        bench, trial.label, trial.method, trial.puzzle, trial.timeout, trial.first
    )


def _worker_died(_trial: Trial) -> Measurement:
    return failure("the worker process died on this run")


def make_runs(
    plan: BenchPlan, workers: Workers, path: Path | None, resume: bool
) -> Generator[BenchRun, None, None]:
    """Every run of the plan, starting with those that `path` already has if we `resume`."""
    if path is None:
        if resume:
            raise InputError("to resume, name the output file to continue")
        yield from plan.runs(workers)
        return
    table = is_table(path)
    with OutputFile(path, resume) as file:
        lines = list(file.earlier_lines(*LINE_STARTS))
        earlier = list(read_runs(lines, f"cannot resume: {path}"))
        if any(run["version"] != VERSION for run in earlier):
            raise InputError(f"cannot resume: {path} has runs of an earlier loopsat; use --from")
        if lines and lines[0].startswith(HEADER.encode()) != table:
            raise InputError(f"cannot resume: {path} is not in the form that its name says")
        plan.refuse_unless_started_by(earlier)
        yield from earlier
        header = [HEADER] if table and not lines else []
        with closing(plan.runs(workers, len(earlier))) as runs:
            for run in runs:
                file.write("\n".join([*header, line_of(run, table)]))
                header = []
                yield run
