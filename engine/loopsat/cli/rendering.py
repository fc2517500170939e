"""render."""

import re
import sys
from itertools import chain, islice
from pathlib import Path
from typing import Any

import click

from loopsat.batch.reports import Status
from loopsat.cli import options
from loopsat.core.errors import InputError
from loopsat.formats.sources import entries


def _pixels(_context: click.Context, _option: click.Parameter, text: str | None) -> float | None:
    if text is None:
        return None
    match = re.fullmatch(r"([0-9]{0,9}\.?[0-9]{1,9}) ?(px|mm|pt)?", text.strip().lower())
    if match is None:
        raise click.BadParameter("write a length such as 40 (pixels), 8mm or 1.5pt")
    return float(match[1]) * {"mm": 96 / 25.4, "pt": 96 / 72}.get(match[2], 1)


def _span(
    _context: click.Context, _option: click.Parameter, text: str | None
) -> tuple[int, int] | None:
    if text is None:
        return None
    match = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", text.strip())
    if match is None:
        raise click.BadParameter("write 5 for one step, or 5-12 for a range")
    return int(match[1]), int(match[2] or match[1])


@click.command(epilog=options.INPUT_HELP)
@options.inputs()
@click.option(
    "--show",
    type=click.Choice(["puzzle", "answer", "both", "check", "diagnosis", "steps"]),
    help="What to draw. A puzzle with several answers gets two.  [default: puzzle]",
)
@click.option("--steps", callback=_span, metavar="FIRST-LAST", help="Show only these steps.")
@options.output_file()
@click.option(
    "--to",
    type=click.Choice(["svg", "png", "pdf"], case_sensitive=False),
    help="The format, where the file's name does not tell.  [default: svg]",
)
@click.option(
    "--cell", callback=_pixels, metavar="LENGTH", help="A cell's side: 40 (pixels), 8mm or 24pt."
)
@click.option(
    "--line", callback=_pixels, metavar="LENGTH", help="The loop's weight; the grid follows it."
)
@click.option("--title", default="", help="The title of the book or picture.")
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    show_default=True,
    help="For a book, or steps in a PDF.",
)
@click.option("--per-page", type=int, metavar="N", help="Puzzles on each page of a book.")
@click.option(
    "--font",
    type=click.Path(path_type=Path),
    help="A TrueType font, for titles in PNG and PDF that go beyond Western European letters.",
)
@options.timeout()
@options.method()
def render(
    sources: tuple[str, ...],
    genre: str | None,
    show: str | None,
    steps: tuple[int, int] | None,
    output: Path | None,
    to: str | None,
    **settings: Any,
) -> Status:
    """Draw puzzles as SVG, PNG or PDF, or make a book of them.

    Several puzzles in a PDF make a book, with the rules and the answers. It takes only puzzles
    that are unique; others are named and left out. With {n} in the name of the output, each
    puzzle gets a file of its own.
    """
    from loopsat.cli.render_run import NUMBER, RenderRun  # no other command needs to draw
    from loopsat.pictures.printing import Printer, format_for

    show = show or ("steps" if steps else "puzzle")
    if steps and show != "steps":
        raise InputError("--steps goes with --show steps")
    how = options.take_method(settings)
    printer = Printer(format_for(output, to), **settings)
    apart = NUMBER in str(output)
    bookish = printer.to == "pdf" and show == "puzzle" and not apart
    if settings["per_page"] and not bookish:
        raise InputError("--per-page is for a book: one PDF, without --show")
    if output is None and printer.to != "svg" and sys.stdout.isatty():
        raise InputError(f"a terminal cannot show {printer.to.upper()}: give --output a file")

    run = RenderRun(printer, show, steps, how, sources)
    rest = entries(sources, genre)
    first = list(islice(rest, 2))
    found, several = chain(first, rest), len(first) > 1
    if output and apart:
        run.files(found, output)
    elif bookish and (several or settings["per_page"]):
        run.book(found, output)
    else:
        run.picture(found, output, named=several)
    return Status.worst(run.statuses)
