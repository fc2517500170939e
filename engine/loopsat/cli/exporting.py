"""export, and reading a solver's model back."""

import re
import sys
from collections.abc import Sequence
from itertools import chain, islice
from pathlib import Path
from time import perf_counter
from typing import Any

import click

from loopsat.api import researching
from loopsat.api.how import Tuned, method_of
from loopsat.batch.reports import Report, Status
from loopsat.cli import options, wording
from loopsat.cli.console import printable
from loopsat.cli.session import Session
from loopsat.core.errors import InputError, LoopsatError, OutOfBudgetError
from loopsat.core.files import make_folder, refuse_unless_writable, refuse_unless_writable_in
from loopsat.formats.sources import Entry, entries
from loopsat.lab.exporting import Export, NoFirstAnswerError, refuse_unless_exportable
from loopsat.lab.header import ANSWER, QUESTIONS
from loopsat.lab.reading_back import ModelResult, read_model

SUFFIXES = {"dimacs": ".cnf", "cpsat": ".pb.txt"}


@click.command(epilog=options.INPUT_HELP)
@options.inputs()
@click.option(
    "--question",
    type=click.Choice(QUESTIONS),
    default=ANSWER,
    show_default=True,
    help="What the puzzle has if the formula is satisfiable.",
)
@options.timeout()
@options.method()
@options.switches()
@click.option(
    "--output",
    "-o",
    type=click.Path(),
    help="Write to this file instead of standard output. For several puzzles, a folder.",
)
@click.option(
    "--model",
    metavar="FILE",
    help="Read a solver's output (- for standard input) as an answer. INPUT is then the exported "
    "DIMACS file.",
)
@click.option("--json", "as_json", is_flag=True, help="With --model, print a JSON object.")
@click.option("--ascii", "ascii_only", is_flag=True, help="With --model, draw in plain ASCII.")
def export(
    sources: tuple[str, ...],
    genre: str | None,
    question: str,
    output: str | None,
    model: str | None,
    **settings: Any,
) -> Status:
    """Write a puzzle as DIMACS or as a CP-SAT model.

    \b
      loopsat export puzzle.txt --encoding distance -o puzzle.cnf
      cadical puzzle.cnf | loopsat export puzzle.cnf --model -

    --backend cpsat asks for the CP-SAT model. The status is 1 if a second answer is asked of a
    puzzle that has no first, or if a model holds several loops.
    """
    how: Any = options.take_method(settings)
    session = Session(output=Path(output) if output else None, **settings)
    session.refuse_to_write_into([*sources, model])
    if model is not None:
        return session.deliver(_model_reports(session, sources, model), lambda: 1)
    if session.as_json:
        raise InputError("--json goes with --model: a formula has no JSON form")
    refuse_unless_exportable(method_of(how, Tuned))

    found = entries(sources, genre)
    first = list(islice(found, 2))
    folder = bool(output and (len(first) > 1 or output.endswith("/") or Path(output).is_dir()))
    if len(first) > 1 and not folder:
        raise InputError("for several puzzles, name a folder with --output")
    if folder and session.output:
        refuse_unless_writable_in(make_folder(session.output))
    elif session.output:
        refuse_unless_writable(session.output)
    statuses = set()
    for number, entry in enumerate(chain(first, found), 1):
        try:
            formula = researching.export(entry.puzzle(), question, **how)
        except LoopsatError as error:
            click.echo(printable(f"error: {entry.place}: {error}"), err=True)
            statuses.add(_status_of(error))
            continue
        name = _file_name(number, entry, formula) if folder else ""
        _write(formula, session.output and session.output / name)
    return Status.worst(statuses)


def _status_of(error: LoopsatError) -> Status:
    statuses = {NoFirstAnswerError: Status.FAILED, OutOfBudgetError: Status.OUT_OF_TIME}
    return statuses.get(type(error), Status.BAD_INPUT)


def _file_name(number: int, entry: Entry, formula: Export) -> str:
    name = re.sub("[^A-Za-z0-9_-]+", "-", str(entry.id))[-60:].strip("-")
    return f"{number:04}-{name}{SUFFIXES[formula.format]}"


def _write(formula: Export, path: Path | None) -> None:
    if path is None:
        sys.stdout.write(formula.text)
        sys.stdout.flush()
        return
    formula.save(path)
    kind = "clauses" if formula.format == "dimacs" else "constraints"
    note = f"{path}: {formula.variables:,} variables, {formula.clauses:,} {kind}"
    if formula.cuts is not None:
        note += f", lazy cuts included ({formula.cuts})"
        note += "; a model may still hold several loops" if formula.satisfiable else ""
    click.echo(printable(note), err=True)


def _model_reports(session: Session, sources: Sequence[str], model: str) -> list[Report]:
    if len(sources) != 1 or sources[0] == model:
        raise InputError("with --model, give one other INPUT: the DIMACS file that was solved")
    started = perf_counter()
    result = read_model(sources[0], model)
    reporter = session.reporter(_must_be_one_loop, describe_model)
    return [reporter.report(sources[0], result, perf_counter() - started)]


def _must_be_one_loop(record: dict[str, Any]) -> Status:
    return Status.FAILED if record["verdict"] == "several-loops" else Status.OK


def describe_model(page: wording.Page, name: str | int, result: ModelResult) -> str:
    shown = result.solutions
    if result.verdict == "several-loops":
        shown = ()
        sentence = (
            f"Not an answer: the model holds {result.loops} loops, which a lazy encoding allows. "
            "To rule that out, export with an eager one, such as --encoding distance."
        )
    elif result.verdict == "unsatisfiable":
        meaning = "has no answer" if result.question == ANSWER else "has only this answer"
        sentence = (
            f"Unsatisfiable, says the solver: then the puzzle {meaning}. That is not checked, "
            "nor that the result belongs to this formula."
        )
    elif result.question == ANSWER:
        sentence = "The model is an answer: it passes the plain checker."
    else:
        sentence = "The model is a second answer: both pass the plain checker."
    return page.entry(name, result.puzzle, sentence, shown)
