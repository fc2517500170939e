"""export."""

import re
from collections.abc import Sequence
from itertools import chain, islice
from pathlib import Path
from time import perf_counter
from typing import Annotated, Any, Unpack

from loopsat.api.declaration import READING, command
from loopsat.api.verdicts import Instance
from loopsat.batch.reports import Status
from loopsat.batch.safeguards import refuse_if_puzzles
from loopsat.batch.session import Record, Session
from loopsat.core.errors import InputError, LoopsatError, OutOfBudgetError
from loopsat.core.files import make_folder, refuse_unless_writable, refuse_unless_writable_in
from loopsat.core.graph_puzzle import puzzle_or_graph
from loopsat.core.options import Option, verb
from loopsat.display.sentences import Presentation
from loopsat.formats.sources import Entry, Source
from loopsat.lab.export import Export, NoFirstAnswerError, export_puzzle, refuse_unless_exportable
from loopsat.lab.header import ANSWER, QUESTIONS
from loopsat.lab.solver_output import ModelResult, read_model
from loopsat.solving.keywords import Searching, budget_of, method_of

SUFFIXES = {"dimacs": ".cnf", "cpsat": ".pb.txt"}
STATUSES = {NoFirstAnswerError: Status.FAILED, OutOfBudgetError: Status.OUT_OF_TIME}


@verb
def export(
    puzzle: Instance,
    question: Annotated[
        str, Option("What the puzzle has if the formula is satisfiable.", QUESTIONS)
    ] = ANSWER,
    **how: Unpack[Searching],
) -> Export:
    """A puzzle or a graph as DIMACS, or with the back end cpsat as a CP-SAT model.

    An encoding that cannot be written down, or a second answer where there is no first, raises
    InputError. Running out of time raises OutOfBudgetError.

    >>> formula = loopsat.export(loopsat.load("mashu/6/6/36001399300b"), encoding="distance")
    >>> formula.save("puzzle.cnf")
    """
    method = method_of({"presolve": "off", **how})
    return export_puzzle(puzzle_or_graph(puzzle), question, method, budget_of(how))


@command(*READING, "json", "ascii", of=export)
def run_export(
    session: Session,
    *sources: Source,
    output: Annotated[
        Source | None,
        Option("Write to this file; for several puzzles, into this folder.", "PATH", short="-o"),
    ] = None,
    model: Annotated[
        Source | None,
        Option(
            "Read a solver's output, or -, as an answer. INPUT is then the DIMACS file.", "OUTPUT"
        ),
    ] = None,
    **how: Any,
) -> None:
    """Write a puzzle as DIMACS or as a CP-SAT model.

    \b
      loopsat export puzzle.txt --encoding distance -o puzzle.cnf
      cadical puzzle.cnf | loopsat export puzzle.cnf --model -

    --backend cpsat asks for the CP-SAT model, and --json and --ascii go with --model. The status is
    1 if a second answer is asked of a puzzle that has no first, or if a model holds several loops.
    """
    method = method_of(how)
    path = session.output = None if output is None else Path(output)
    session.refuse_to_write_into([*sources, model])
    if model is not None:
        _report_on_model(session, sources, model)
        return
    if session.json:
        raise InputError("--json goes with --model: a formula has no JSON form")
    refuse_unless_exportable(method)

    found = session.entries(sources)
    first = list(islice(found, 2))
    if len(first) > 1 and not path:
        raise InputError("for several puzzles, name a folder with --output")
    is_folder = path and (len(first) > 1 or str(output).endswith("/") or path.is_dir())
    if path and is_folder:
        refuse_unless_writable_in(make_folder(path))
    elif path:
        refuse_unless_writable(path)
        refuse_if_puzzles(path)
    for number, entry in enumerate(chain(first, found), 1):
        try:
            formula = export(puzzle := entry.puzzle(), **how)
        except LoopsatError as error:
            status = STATUSES.get(type(error), Status.BAD_INPUT)
            session.remark(f"error: {entry.place}: {error}", status)
            continue
        for warning in puzzle.warnings:
            session.remark(f"{entry.id}: warning: {warning}")
        if path:
            _save(
                session, formula, path / _file_name(number, entry, formula) if is_folder else path
            )
        else:
            session.listener.write(formula.text)


def _file_name(number: int, entry: Entry, formula: Export) -> str:
    name = re.sub("[^A-Za-z0-9_-]+", "-", str(entry.id))[-60:].strip("-")
    return f"{number:04}-{name}{SUFFIXES[formula.format]}"


def _save(session: Session, formula: Export, path: Path) -> None:
    formula.save(path)
    kind = "clauses" if formula.format == "dimacs" else "constraints"
    note = f"{path}: {formula.variables:,} variables, {formula.clauses:,} {kind}"
    if formula.cuts is not None:
        note += f", lazy cuts included ({formula.cuts})"
        note += "; a model may still hold several loops" if formula.satisfiable else ""
    session.remark(note)


def _report_on_model(session: Session, sources: Sequence[Source], model: Source) -> None:
    if len(sources) != 1 or sources[0] == model:
        raise InputError("with --model, give one other INPUT: the DIMACS file that was solved")
    started = perf_counter()
    result = read_model(sources[0], model)
    reporter = session.reporter(_must_be_one_loop, _describe_model)
    session.deliver([reporter.report(str(sources[0]), result, perf_counter() - started)], lambda: 1)


def _must_be_one_loop(record: Record) -> Status:
    return Status.FAILED if record["verdict"] == "several-loops" else Status.OK


def _describe_model(page: Presentation, name: str | int, result: ModelResult) -> str:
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
