"""play."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import click

from loopsat.api.playing import DEALT_COUNT, DEALT_SIZE, TOO_MANY, deal, prepare
from loopsat.batch.output import refuse_to_write_into
from loopsat.batch.reports import Job, Report, Reporter, Status, must_pass, own_name
from loopsat.batch.running import run_batch
from loopsat.cli import options
from loopsat.cli.console import printable
from loopsat.cli.session import Session
from loopsat.core.errors import InputError
from loopsat.core.files import refuse_unless_writable
from loopsat.deduction.explaining import Explanation
from loopsat.deduction.grading import LEVELS
from loopsat.formats.registry import portable_text
from loopsat.formats.sources import Entry, entries
from loopsat.modelling.registry import find_genre, genre_named
from loopsat.playing.limits import MAX_BOARDS


@click.command(epilog=options.INPUT_HELP)
@click.argument("sources", metavar="GENRE | INPUT...", nargs=-1, required=True)
@options.genre()
@options.size(DEALT_SIZE)
@options.seed()
@click.option(
    "--count",
    type=click.IntRange(1, MAX_BOARDS),
    metavar="N",
    help=f"Boards to make.  [default: {DEALT_COUNT}]",
)
@click.option("--difficulty", type=click.Choice(list(LEVELS)), help="The level, as grade gives it.")
@options.output_file("Write the page to this file instead of opening it.")
@options.timeout()
@options.method()
@options.batch()
def play(
    sources: tuple[str, ...], genre: str | None, output: Path | None, **settings: Any
) -> Status:
    """Play fresh boards of a GENRE, or given puzzles, in a browser.

    --size, --seed, --count and --difficulty are for fresh boards. The page is one file that works
    offline. The status is 1 if a puzzle has several answers, which the page then says, or none, in
    which case it is left out.
    """
    from loopsat.playing.page import open_in_browser, write_page

    how = options.take_method(settings)
    if output:
        refuse_unless_writable(output)
    wishes = {name: settings.pop(name) for name in ("size", "seed", "count", "difficulty")}
    if dealt_genre := _genre_to_deal(sources, genre):
        wishes["size"] = wishes["size"] or (DEALT_SIZE, DEALT_SIZE)
        dealt = deal(dealt_genre, **wishes, **settings, **how)
        chosen = [Entry(name, name, portable_text(puzzle)) for name, puzzle in dealt]
    elif given := [name for name, value in wishes.items() if value is not None]:
        raise InputError(f"--{given[0]} is for fresh boards, not for given puzzles")
    else:
        refuse_to_write_into(sources, output)
        chosen = list(islice(entries(sources, genre), MAX_BOARDS + 1))
    if len(chosen) > MAX_BOARDS:
        raise InputError(TOO_MANY)

    session = Session(**settings)
    boards: list[str] = []
    job = Job(partial(prepare, **how), Reporter("play", must_pass, _board))
    reports = _collecting(boards, run_batch(job, chosen, session.workers))
    status = session.deliver(reports, lambda: len(chosen))
    if not boards:
        click.echo("loopsat: there is no puzzle to play, so no page was written", err=True)
        return status
    page = write_page(boards, output)
    click.echo(f"The page is {printable(page)}", err=True)
    if output is None and not open_in_browser(page):
        click.echo("No browser could be started: open that file in one.", err=True)
    return status


def _genre_to_deal(sources: Sequence[str], option: str | None) -> str | None:
    """A lone word is a genre, unless no genre and some file has that name."""
    word = sources[0]
    if len(sources) > 1 or not re.fullmatch(r"[A-Za-z][A-Za-z-]*", word):
        return None
    if os.path.lexists(word) and not find_genre(word.lower()):
        return None
    name = genre_named(word).name
    if option not in (None, name):
        raise InputError(f"--genre {option} does not agree with {name}")
    return name


def _board(name: str | int, explanation: Explanation) -> str:
    from loopsat.playing.boards import board_json

    return board_json(own_name(name), explanation)


def _collecting(boards: list[str], reports: Iterable[Report]) -> Iterator[Report]:
    """Move each report's text to the page, and warn of every puzzle that is not unique."""
    from loopsat.playing.boards import DOUBTS

    for record, text, status in reports:
        if record["verdict"] == "none":
            record["warnings"].append("this puzzle has no answer, so it is left out")
        elif text:
            boards.append(text)
            record["warnings"] += filter(None, [DOUBTS.get(record["verdict"])])
        yield Report(record, "", status)
