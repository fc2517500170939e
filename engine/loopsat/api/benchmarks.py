"""bench."""

import warnings
from collections.abc import Iterable, Sequence
from contextlib import closing
from math import inf
from pathlib import Path
from typing import Annotated, Any

from loopsat.api.declaration import READING, command
from loopsat.batch.reports import Status
from loopsat.batch.safeguards import refuse_if_puzzles, refuse_to_write_into
from loopsat.batch.session import Record, Session
from loopsat.batch.workers import Workers
from loopsat.core.errors import EngineError, InputError
from loopsat.core.files import (
    make_folder,
    refuse_if_input,
    refuse_unless_writable,
    refuse_unless_writable_in,
    save,
)
from loopsat.core.graph_puzzle import is_networkx, puzzle_or_graph
from loopsat.core.options import (
    BATCHES,
    NATURAL,
    POSITIVE,
    AsRead,
    GenreName,
    Jobs,
    Option,
    Scheduler,
    Timeout,
    options_in,
    verb,
)
from loopsat.core.puzzle import Puzzle
from loopsat.formats.registry import portable_text
from loopsat.formats.sources import Entry, Source, entries
from loopsat.lab.benchmark import Benchmark
from loopsat.lab.configurations import configure
from loopsat.lab.outside import command_of
from loopsat.lab.plan import BenchPlan, make_runs, sampled
from loopsat.lab.plots import require_matplotlib
from loopsat.lab.runs import line_of
from loopsat.modelling.rules_file import RulesFiles, load_rules
from loopsat.solving.keywords import Searching

TIMEOUT = 10.0
_VARIED = {
    name: Option(f"{option.words} {', '.join(option.choices)}".strip(), "LIST,...")
    for name, option in options_in(Searching).items()
    if name != "timeout"
}


class DisagreementError(EngineError):
    """Two configurations gave one puzzle different verdicts. `benchmark` has all the runs."""

    def __init__(self, benchmark: Benchmark) -> None:
        super().__init__("\n".join(["the configurations disagree:", *benchmark.disagreements]))
        self.benchmark = benchmark


@verb
def bench(
    puzzles: Puzzle[Any] | Source | Iterable[Puzzle[Any] | Source],
    *,
    sample: Annotated[int | None, Option("Take so many of the puzzles.", POSITIVE)] = None,
    seed: Annotated[int, Option("The same seed gives the same sample and order.", NATURAL)] = 0,
    repeats: Annotated[int, Option("Times to make each run.", POSITIVE)] = 1,
    first: Annotated[bool, Option("End each run at the first answer.")] = False,
    shuffle: Annotated[
        bool, Option("Rename the variables and reorder the clauses, anew in each repeat.")
    ] = False,
    timeout: Timeout = TIMEOUT,
    output: Annotated[
        Source | None, Option("Store the runs in this file: JSON lines, or CSV for NAME.csv.")
    ] = None,
    resume: Annotated[
        bool, Option("Continue an interrupted output file.", section=BATCHES)
    ] = False,
    genre: GenreName = None,
    as_read: AsRead = False,
    rules: RulesFiles = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    solver_command: Annotated[
        str | Iterable[str],
        Option("An outside DIMACS solver, as in 'cadical {cnf}'; or several.", "COMMAND..."),
    ] = (),
    **varied: Annotated[Any, _VARIED],
) -> Benchmark:
    """Verify each puzzle in every configuration, and compare.

    Each keyword from `backend` on takes one value, a list, or "all"; with none of them, every
    encoding is run. Different verdicts raise DisagreementError, and bad input InputError.

    >>> result = loopsat.bench("mashu/6/6/36001399300b", encoding=["lazy-cut", "distance"])
    >>> [run["verdict"] for run in result.runs]
    ['unique', 'unique']
    """
    inputs = [puzzle_or_graph(p) if is_networkx(p) else p for p in _listed(puzzles)]
    path = None if output is None else Path(output)
    if path:
        refuse_if_input(path, (source for source in inputs if not isinstance(source, Puzzle)))
        refuse_if_puzzles(path)
    settings = (
        genre,
        as_read,
        load_rules(rules),
        sample,
        seed,
        repeats,
        timeout,
        shuffle,
        first,
        solver_command,
    )
    plan, left_out = _plan(inputs, *settings, **varied)
    for reason in left_out:
        warnings.warn(f"left out: {reason}", stacklevel=3)
    benchmark = Benchmark(tuple(make_runs(plan, Workers(jobs, scheduler), path, resume)))
    if benchmark.disagreements:
        raise DisagreementError(benchmark)
    return benchmark


def _plan(
    inputs: Sequence[Puzzle[Any] | Source],
    genre: str | None = None,
    as_read: bool = False,
    rules: tuple[str, ...] = (),
    sample: int | None = None,
    seed: int = 0,
    repeats: int = 1,
    timeout: float | None = TIMEOUT,
    shuffle: bool = False,
    first: bool = False,
    solver_command: str | Iterable[str] = (),
    **varied: Any,
) -> tuple[BenchPlan, Sequence[str]]:
    """With the reasons for any combinations left out. A bad input is refused before the work."""
    asked = {name: _names(values) for name, values in varied.items()}
    asked["solver"] = [*asked.get("solver", ()), *map(command_of, _listed(solver_command))]
    methods, left_out = configure(asked)
    sources = [portable_text(given) if isinstance(given, Puzzle) else given for given in inputs]
    found = list(entries(sources, genre, as_read=as_read, rules=rules))
    for entry in found:
        if entry.problem is not None:  # a missing file, say, must not slip past a sample
            raise InputError(f"{entry.place}: {entry.problem}")
    puzzles = [(entry.id, _parsed(entry)) for entry in sampled(found, sample, seed)]
    limit = None if timeout == inf else timeout
    return BenchPlan(puzzles, methods, repeats, limit, seed, shuffle, first), left_out


def _parsed(entry: Entry) -> Puzzle[Any]:
    try:
        return entry.puzzle()
    except InputError as error:
        raise InputError(f"{entry.place}: {error}") from None


def _names(values: Any) -> list[Any]:
    """Spaces part names too."""
    return [n for v in _listed(values) for n in (v.split() if isinstance(v, str) else [v])]


def _listed(values: Any) -> list[Any]:
    if isinstance(values, Iterable) and not (isinstance(values, str) or is_networkx(values)):
        return list(values)
    return [] if values is None else [values]


@command(*READING, "json", "output", "csv", of=bench, usage="[INPUT]...")
def run_bench(
    session: Session,
    *sources: Source,
    plots: Annotated[
        Source | None, Option("Draw cactus.png and scatter.png in this folder.", "DIR")
    ] = None,
    from_: Annotated[
        Source | None, Option("Run nothing, and report on these stored runs.", "FILE")
    ] = None,
    **options: Any,
) -> None:
    """Compare encodings and solvers on the same puzzles.

    \b
      loopsat bench puzzles.jsonl --sample 50 --plots plots
      loopsat bench puzzles.jsonl --encoding lazy-cut,distance --solver minicard,cadical195

    A LIST is names with commas between, or all. Every combination is run; with no LIST, every
    encoding. --output stores the runs, as CSV for NAME.csv. The status is 1 if two configurations
    disagree on a verdict, or a run fails.
    """
    if bool(sources) == bool(from_):
        raise InputError("give either puzzles to run, or --from and a file of stored runs")
    session.refuse_to_write_into([*sources, from_])
    if session.csv:
        refuse_unless_writable(session.csv)
    if plots:
        require_matplotlib()
        refuse_to_write_into(sources, Path(plots))
    if from_ and options:
        raise InputError(f"--from runs nothing, so --{min(options)} would have no effect")
    benchmark = _loaded(session, from_) if from_ else _measured(session, sources, plots, **options)

    if session.json and not session.output:
        _remark_on(session, benchmark)
    else:
        session.listener.write(f"{benchmark!r}\n")
    for sentence in benchmark.disagreements:
        session.remark(f"DISAGREEMENT on {sentence}", Status.FAILED)
    if any(run["verdict"] == "error" for run in benchmark.runs):
        session.note(Status.FAILED)
    if session.csv:
        benchmark.write(session.csv, table=True)
    if plots:
        _draw(session, benchmark, make_folder(plots))


def _loaded(session: Session, stored: Source) -> Benchmark:
    benchmark = Benchmark.load(stored)
    if session.output:
        benchmark.save(session.output)
    for run in benchmark.runs:
        _tell(session, run)
    return benchmark


def _measured(
    session: Session,
    sources: Sequence[Source],
    plots: Source | None,
    resume: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    **options: Any,
) -> Benchmark:
    workers = Workers(jobs, scheduler)
    plan, left_out = _plan(sources, session.genre, session.as_read, session.rule_names, **options)
    if plots:
        refuse_unless_writable_in(make_folder(plots))
    for reason in left_out:
        session.remark(f"left out: {reason}")
    for name, puzzle in plan.puzzles:
        for warning in puzzle.warnings:
            session.remark(f"{name}: warning: {warning}")

    runs = []
    try:
        with (
            session.listener.progress(lambda: len(plan.puzzles) * plan.repeats),
            closing(make_runs(plan, workers, session.output, resume)) as made,
        ):
            for run in made:
                runs.append(run)
                session.listener.done = len(runs) // len(plan.methods)
                _tell(session, run)
    except KeyboardInterrupt:
        if runs:
            _remark_on(session, Benchmark(runs))
        raise
    return Benchmark(tuple(runs))


def _tell(session: Session, run: Record) -> None:
    session.listener.record(run)
    if session.json and not session.output:
        session.listener.write(line_of(run, table=False) + "\n")


def _remark_on(session: Session, benchmark: Benchmark) -> None:
    for line in repr(benchmark).splitlines():
        session.remark(line)


def _draw(session: Session, benchmark: Benchmark, folder: Path) -> None:
    figures = {"cactus.png": benchmark.cactus()}
    if len(benchmark.seconds) > 1:
        figures["scatter.png"] = benchmark.scatter()
    for name, figure in figures.items():
        save(folder / name, figure.png())
        session.remark(f"Drew {folder / name}")
