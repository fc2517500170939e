"""generate."""

from collections.abc import Iterator
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import Any

import click

from loopsat.batch.generating import earlier_board, generate_run, new_seed
from loopsat.batch.reports import Report, Status, must_pass
from loopsat.batch.resuming import earlier_report, examining
from loopsat.cli import options, wording
from loopsat.cli.console import printable
from loopsat.cli.session import Session
from loopsat.core.errors import GenerationError
from loopsat.core.words import counted
from loopsat.deduction.grading import BASES, LEVELS
from loopsat.formats.registry import portable_text
from loopsat.generation.asking import DEFAULT_SIDE, request_for
from loopsat.generation.generator import Generated
from loopsat.generation.request import CLUE_SYMMETRIES
from loopsat.solving.method import Method
from loopsat.solving.verdict import Result

DEFAULT_EFFORT = 10


def _read_share(
    _context: click.Context, _option: click.Parameter, text: str | None
) -> float | None:
    if text is None:
        return None
    with suppress(ValueError):
        share = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        if 0 <= share <= 1:
            return share
    raise click.BadParameter("give a share of the cells, such as 0.25 or 25%")


@click.command()
@click.argument("genre")
@options.size(DEFAULT_SIDE)
@options.seed("The same seed gives the same boards. Without it, one is picked and shown.")
@options.number("--count", "Boards to make.", default=1)
@click.option("--difficulty", type=click.Choice(list(LEVELS)), help="The level, as grade gives it.")
@click.option(
    "--basis",
    type=click.Choice(BASES),
    help="What to rate by.  [default: deduction with --difficulty, or else clue-density]",
)
@click.option(
    "--clues", metavar="SHARE", callback=_read_share, help="The share of cells that are clues."
)
@click.option("--symmetry", type=click.Choice(list(CLUE_SYMMETRIES)), help="Of the clues' places.")
@click.option(
    "--effort",
    type=click.IntRange(min=0),
    default=0,
    is_flag=False,
    flag_value=DEFAULT_EFFORT,
    metavar="[N]",
    help=f"Search longer for fewer clues. Without a number, {DEFAULT_EFFORT}.",
)
@click.option(
    "--flags", default="", metavar="LETTERS", help="Optional rules, as `loopsat genres` lists them."
)
@click.option(
    "--only",
    multiple=True,
    metavar="KIND",
    callback=lambda _context, _option, values: ",".join(values) or (),
    help="Use only these clues, such as black, white or 1,2,3.",
)
@click.option("--unknowns", is_flag=True, help="Show ? for each number that is not needed.")
@options.answer("Find clues that force this loop")
@click.option(
    "--certify",
    "certificates",
    type=options.FOLDER,
    is_flag=False,
    flag_value="certificates",
    metavar="[DIR]",
    help="Also write each board's certificate into DIR, or else into ./certificates.",
)
@options.timeout(default=inf)
@options.method()
@options.switches()
@options.output()
@options.batch()
@options.resume()
def generate(
    genre: str, seed: int | None, count: int, certificates: Path | None, **settings: Any
) -> Status:
    """Make new puzzles of a GENRE, each proven unique."""
    how = options.take_method(settings)
    timeout = how.pop("timeout")
    wishes = {name: settings.pop(name) for name in settings.keys() - Session.__annotations__}
    request = request_for(genre, Method.choose(**how), **wishes)
    session = Session(**settings)
    session.refuse_to_write_into([wishes["answer"]])
    if (
        session.output
        and session.output.suffix == ".jsonl"
        and not (session.as_json or session.brief)
    ):
        click.echo("warning: without --json, the output will hold boards to look at", err=True)
    reporter = session.reporter(must_pass, _describe)

    def reports() -> Iterator[Report]:
        made = {}
        for number, record in enumerate(session.earlier_records(), 1):
            with examining(number):
                report = earlier_report(reporter, record)
                made[record["seed"]] = earlier_board(record, request, bool(certificates))
            yield report
        first = seed if seed is not None else next(iter(made), None)
        if first is None:
            click.echo(f"seed: {(first := new_seed())}", err=True)
        run = generate_run(request, first, count, timeout, session.workers, made, certificates)
        try:
            for board in run:
                yield reporter.report(f"{board.puzzle.genre}-{board.seed}", board, board.seconds)
        except GenerationError as error:
            if error.evidence and not session.resume:
                yield reporter.report("your answer", error.evidence, 0)
            raise

    return session.deliver(reports(), lambda: count)


def _describe(page: wording.Page, name: str | int, board: Result) -> str:
    if isinstance(board, Generated):
        return _describe_generated(page, name, board)
    sentence = "Your loop is on the left. Even with these clues, the other one fits as well."
    return "" if page.brief else page.entry(name, board.puzzle, sentence, board.solutions)


def _describe_generated(page: wording.Page, name: str | int, board: Generated) -> str:
    link = portable_text(board.puzzle)
    if page.brief:
        return link
    clues, rating = counted(len(board.puzzle.clues), "clue"), board.rating
    sentence = (
        f"Proven unique, with {clues}, from seed {board.seed}. "
        f"Level by {rating.basis}: {rating.level}."
    )
    if board.certificate:
        sentence += f" Certificate: {printable(board.certificate)}"
    return page.entry(name, board.puzzle, f"{sentence}\n{link}")
