"""export and bench."""

import warnings
from collections.abc import Iterable, Sequence
from math import inf
from pathlib import Path
from typing import Any, Unpack

from loopsat.api.how import Tuned, means
from loopsat.batch.workers import Workers
from loopsat.core.errors import EngineError, InputError
from loopsat.core.files import refuse_if_input
from loopsat.core.puzzle import Puzzle, must_be_a_puzzle
from loopsat.formats.registry import portable_text
from loopsat.formats.sources import Entry, Source, entries
from loopsat.lab.benchmark import Benchmark
from loopsat.lab.configurations import configure
from loopsat.lab.exporting import Export, export_puzzle
from loopsat.lab.header import ANSWER

DEFAULT_BENCH_TIMEOUT = 10.0


class DisagreementError(EngineError):
    """Two configurations gave one puzzle different verdicts. `benchmark` has all the runs."""

    def __init__(self, benchmark: Benchmark) -> None:
        super().__init__("\n".join(["the configurations disagree:", *benchmark.disagreements]))
        self.benchmark = benchmark


def export(puzzle: Puzzle[Any], question: str = ANSWER, **how: Unpack[Tuned]) -> Export:
    """Whether a puzzle has an `answer`, or a `second-answer`, as DIMACS or as a CP-SAT model."""
    must_be_a_puzzle(puzzle)
    return export_puzzle(puzzle, question, *means(how, Tuned))


def bench(
    puzzles: Puzzle[Any] | Source | Iterable[Puzzle[Any] | Source],
    *,
    genre: str | None = None,
    sample: int | None = None,
    seed: int = 0,
    repeats: int = 1,
    timeout: float | None = DEFAULT_BENCH_TIMEOUT,
    output: Source | None = None,
    resume: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    **varied: Any,
) -> Benchmark:
    """Verify each puzzle in every configuration, and compare.

    `varied` are the keywords that say how to solve, each with one value, a list, or "all".
    """
    from loopsat.lab.plan import Plan
    from loopsat.lab.running import carry_out

    inputs = _listed(puzzles)
    path = None if output is None else Path(output)
    if path:
        refuse_if_input(path, (source for source in inputs if not isinstance(source, Puzzle)))
    methods, left_out = configure({name: _listed(values) for name, values in varied.items()})
    for reason in left_out:
        warnings.warn(f"left out: {reason}", stacklevel=2)
    timeout = None if timeout == inf else timeout
    plan = Plan(chosen_puzzles(inputs, genre, sample, seed), methods, repeats, timeout, seed)
    benchmark = Benchmark(tuple(carry_out(plan, Workers(jobs, scheduler), path, resume)))
    if benchmark.disagreements:
        raise DisagreementError(benchmark)
    return benchmark


def chosen_puzzles(
    inputs: Sequence[Puzzle[Any] | Source], genre: str | None, sample: int | None, seed: int
) -> list[tuple[str | int, Puzzle[Any]]]:
    """The sample, with ids. A bad input is refused now, rather than hours into the work."""
    from loopsat.lab.plan import sampled

    sources = [portable_text(given) if isinstance(given, Puzzle) else given for given in inputs]
    found = list(entries(sources, genre))
    for entry in found:
        if entry.problem is not None:  # a missing file, say, must not slip past a sample
            raise InputError(f"{entry.place}: {entry.problem}")
    return [(entry.id, _parsed(entry)) for entry in sampled(found, sample, seed)]


def _parsed(entry: Entry) -> Puzzle[Any]:
    try:
        return entry.puzzle()
    except InputError as error:
        raise InputError(f"{entry.place}: {error}") from None


def _listed(values: Any) -> list[Any]:
    if isinstance(values, Iterable) and not isinstance(values, str):
        return list(values)
    return [] if values is None else [values]
