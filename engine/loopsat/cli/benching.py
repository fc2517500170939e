"""bench."""

import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from loopsat.api.researching import DEFAULT_BENCH_TIMEOUT, chosen_puzzles
from loopsat.batch.output import refuse_to_write_into
from loopsat.batch.reports import Status
from loopsat.cli import options
from loopsat.cli.console import Progress, printable
from loopsat.cli.session import Session
from loopsat.core.errors import InputError
from loopsat.core.files import make_folder, refuse_unless_writable, refuse_unless_writable_in, save
from loopsat.lab.benchmark import Benchmark
from loopsat.lab.configurations import configure
from loopsat.lab.plots import require_matplotlib
from loopsat.lab.runs import line_of

VARIED = {
    "encoding": "Single-loop encodings, each on its own back end unless --backend is given.",
    "backend": "Back ends.",
    "solver": "PySAT solvers, for the back end sat.",
    "joining": "Whether lazy encodings join sub-loops: on, off.",
    "parity": "Inside/outside clauses: auto, on, off.",
    "cardinality": "Cardinality encodings.",
}
WITH_STORED = ("stored", "plots", "csv", "output", "as_json")


def _split(_context: click.Context, _option: click.Parameter, lists: Sequence[str]) -> list[str]:
    return [name for names in lists for name in names.replace(",", " ").split()]


def _varied(command: Callable[..., Status]) -> Callable[..., Status]:
    for name, words in reversed(VARIED.items()):
        option = click.option(
            f"--{name}", metavar="LIST", multiple=True, callback=_split, help=words
        )
        command = option(command)
    return command


@click.command(epilog=options.INPUT_HELP)
@click.argument("sources", metavar="INPUT...", nargs=-1)
@options.genre()
@_varied
@options.number("--sample", "Take N of the puzzles.")
@options.seed("The same seed gives the same sample and order.", default=0)
@options.number("--repeats", "Times to make each run.", default=1)
@options.timeout(DEFAULT_BENCH_TIMEOUT, each="run")
@options.output_file("Store the runs in this file: JSON lines, or CSV for NAME.csv.")
@click.option("--resume", is_flag=True, help="Continue an interrupted --output file.")
@click.option(
    "--csv", type=options.FILE, help="Also write the runs to this file as CSV, at the end."
)
@click.option("--json", "as_json", is_flag=True, help="Print the runs, one JSON object a line.")
@click.option(
    "--plots",
    type=options.FOLDER,
    help="Draw cactus.png and scatter.png in this folder.",
)
@click.option(
    "--from", "stored", type=options.FILE, help="Run nothing, and report on these stored runs."
)
@options.batch()
def bench(
    sources: tuple[str, ...], stored: Path | None, plots: Path | None, **given: Any
) -> Status:
    """Compare encodings and solvers on the same puzzles.

    \b
      loopsat bench puzzles.jsonl --sample 50 --plots plots
      loopsat bench puzzles.jsonl --encoding lazy-cut,distance --solver minicard,cadical195

    A LIST is names with commas between, or all. Every combination is run; with no LIST, every
    encoding. The status is 1 if two configurations disagree on a verdict, or a run fails.
    """
    session = Session(
        **{name: given[name] for name in ("as_json", "output", "csv", "jobs", "scheduler")}
    )
    if bool(sources) == bool(stored):
        raise InputError("give either puzzles to run, or --from and a file of stored runs")
    session.refuse_to_write_into([*sources, stored])
    if session.csv:
        refuse_unless_writable(session.csv)
    if plots:
        require_matplotlib()
        refuse_to_write_into(sources, plots)
    benchmark = _load(stored, session) if stored else _run(sources, plots, session, given)

    printing_runs = session.as_json and not session.output
    click.echo(repr(benchmark), err=printing_runs)
    for sentence in benchmark.disagreements:
        click.echo(f"DISAGREEMENT on {sentence}", err=True)
    if session.csv:
        benchmark.write(session.csv, table=True)
    if plots:
        _draw(benchmark, plots)
    failed = any(run["verdict"] == "error" for run in benchmark.runs)
    return Status.FAILED if failed or benchmark.disagreements else Status.OK


def _load(stored: Path, session: Session) -> Benchmark:
    context = click.get_current_context()
    for name in context.params.keys() - {*WITH_STORED, "sources"}:
        if context.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE:
            raise InputError(f"--from runs nothing, so --{name} would have no effect")
    benchmark = Benchmark.load(stored)
    if session.output:
        benchmark.save(session.output)
    elif session.as_json:
        click.echo("\n".join(line_of(run, table=False) for run in benchmark.runs))
    return benchmark


def _run(
    sources: Sequence[str], plots: Path | None, session: Session, given: dict[str, Any]
) -> Benchmark:
    from loopsat.lab.plan import Plan
    from loopsat.lab.running import carry_out

    methods, left_out = configure({name: given[name] for name in VARIED})
    puzzles = chosen_puzzles(sources, given["genre"], given["sample"], given["seed"])
    plan = Plan(puzzles, methods, given["repeats"], given["timeout"], given["seed"])
    if plots:
        refuse_unless_writable_in(make_folder(plots))
    for reason in left_out:
        click.echo(printable(f"left out: {reason}"), err=True)
    for name, puzzle in puzzles:
        for warning in puzzle.warnings:
            click.echo(printable(f"{name}: warning: {warning}"), err=True)

    runs = []
    try:
        with (
            Progress(lambda: len(puzzles) * plan.repeats) as progress,
            closing(carry_out(plan, session.workers, session.output, given["resume"])) as made,
        ):
            for run in made:
                runs.append(run)
                progress.done = len(runs) // len(methods)
                if session.as_json and not session.output:
                    progress.print(line_of(run, table=False), sys.stdout)
    except KeyboardInterrupt:
        if runs:
            click.echo(repr(Benchmark(runs)), err=True)
        raise
    return Benchmark(tuple(runs))


def _draw(benchmark: Benchmark, folder: Path) -> None:
    make_folder(folder)
    figures = {"cactus.png": benchmark.cactus()}
    if len(benchmark.seconds) > 1:
        figures["scatter.png"] = benchmark.scatter()
    for name, figure in figures.items():
        save(folder / name, figure.png())
        click.echo(printable(f"Drew {folder / name}"), err=True)
