"""Options that several commands share, so that each means the same everywhere."""

import re
from collections.abc import Callable
from math import inf
from pathlib import Path
from typing import Any, TypeVar

import click

from loopsat.api.how import DEFAULT_TIMEOUT
from loopsat.formats.text import opened, text_lines, whole_text
from loopsat.modelling.registry import genre_named
from loopsat.solving.cardinality import CARDINALITIES
from loopsat.solving.encodings import ENCODINGS
from loopsat.solving.method import BACKENDS, JOININGS, PARITIES, SOLVERS, Method

F = TypeVar("F", bound=Callable[..., Any])

INPUT_HELP = (
    "INPUT is any mix of links (quote them), puzzle files, files of links or JSON lines, folders, "
    "and - for standard input. The format is detected."
)
FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)


def _together(*decorators: Callable[[F], F]) -> Callable[[F], F]:
    def apply(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def _known_genre(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    return name and genre_named(name).name


def _seconds(_context: click.Context, _option: click.Parameter, value: float) -> float | None:
    if not value > 0:
        raise click.BadParameter("give more than 0 seconds, or inf for no limit")
    return None if value == inf else value


def _read_size(
    _context: click.Context, _option: click.Parameter, text: str | None
) -> tuple[int, int] | None:
    if text is None:
        return None
    match = re.fullmatch(r"([0-9]{1,9})(?:\s*[x\u00d7]\s*([0-9]{1,9}))?", text.strip().lower())
    if match is None:
        raise click.BadParameter("write 10 for a square, or 12x8 for 12 wide and 8 high")
    return int(match[1]), int(match[2] or match[1])


def _read_drawing(
    _context: click.Context, _option: click.Parameter, source: str | None
) -> str | None:
    """Standard input is read here, once, since each puzzle and each worker needs the drawing."""
    if source != "-":
        return source
    with opened("-") as stream:
        return whole_text(text_lines(stream)) + "\n"


def number(name: str, words: str, default: int | None = None, least: int = 1) -> Callable[[F], F]:
    return click.option(
        name,
        type=click.IntRange(least),
        default=default,
        show_default=True,
        metavar="N",
        help=words,
    )


def seed(
    words: str = "The same seed gives the same boards.", default: int | None = None
) -> Callable[[F], F]:
    return number("--seed", words, default, least=0)


def size(default: int) -> Callable[[F], F]:
    return click.option(
        "--size",
        callback=_read_size,
        metavar="SIZE",
        help=f"10 for a square, or 12x8 for 12 wide and 8 high.  [default: {default}]",
    )


def answer(words: str) -> Callable[[F], F]:
    return click.option(
        "--answer",
        metavar="DRAWING",
        callback=_read_drawing,
        help=f"{words}: a file, a link, or - for standard input.",
    )


def timeout(default: float = DEFAULT_TIMEOUT, each: str = "puzzle") -> Callable[[F], F]:
    return click.option(
        "--timeout",
        type=float,
        default=default,
        show_default=True,
        callback=_seconds,
        metavar="SECONDS",
        help=f"Time allowed for each {each}; inf for no limit.",
    )


def genre() -> Callable[[F], F]:
    return click.option(
        "--genre",
        callback=_known_genre,
        metavar="NAME",
        help="The genre, where the input does not tell.",
    )


def inputs() -> Callable[[F], F]:
    argument = click.argument("sources", metavar="INPUT...", nargs=-1, required=True)
    return _together(argument, genre())


def method() -> Callable[[F], F]:
    return _together(
        click.option(
            "--backend",
            type=click.Choice(list(BACKENDS)),
            default="sat",
            show_default=True,
            help="python-sat, OR-Tools, or plain backtracking for small boards.",
        ),
        click.option(
            "--solver",
            metavar="NAME",
            help=f"For sat, a PySAT solver: {', '.join(SOLVERS)}. The first is the default.",
        ),
        click.option(
            "--encoding",
            metavar="NAME",
            help=f"How to enforce the single loop: {', '.join(ENCODINGS)}, or one that another "
            "package registers.  [default: lazy-cut on sat, circuit on cpsat, "
            "union-find on search]",
        ),
    )


def switches() -> Callable[[F], F]:
    return _together(
        click.option(
            "--joining",
            type=click.Choice(JOININGS),
            help="Join sub-loops where cuts are slow.  [default: on for a lazy encoding]",
        ),
        click.option(
            "--parity",
            type=click.Choice(PARITIES),
            help="Add inside/outside clauses.  [default: auto, once a board proves hard]",
        ),
        click.option(
            "--cardinality",
            metavar="NAME",
            help=f"How to state counts: {', '.join(CARDINALITIES)}. The first is the default.",
        ),
    )


def take_method(options: dict[str, Any]) -> dict[str, Any]:
    """Take out the options that say how to solve, and refuse a bad mix before any work starts."""
    chosen = {name: options.pop(name) for name in vars(Method()) if name in options}
    Method.choose(**chosen)
    return chosen | {"timeout": options.pop("timeout")}


def as_json() -> Callable[[F], F]:
    return click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


def output_file(words: str = "Write to this file instead of standard output.") -> Callable[[F], F]:
    return click.option("--output", "-o", type=FILE, help=words)


def appearance() -> Callable[[F], F]:
    return _together(
        as_json(),
        click.option("--brief", is_flag=True, help="Leave out the boards."),
        click.option("--ascii", "ascii_only", is_flag=True, help="Draw in plain ASCII."),
    )


def output() -> Callable[[F], F]:
    return _together(appearance(), output_file())


def batch() -> Callable[[F], F]:
    return _together(
        click.option(
            "--jobs",
            "-j",
            type=click.IntRange(0, 1024),
            default=1,
            show_default=True,
            metavar="N",
            help="Processes to work in; 0 for one a core.",
        ),
        click.option("--scheduler", metavar="ADDRESS", help="Work on this Dask cluster instead."),
    )


def resume() -> Callable[[F], F]:
    return click.option(
        "--resume", is_flag=True, help="Continue an interrupted --json --output file."
    )


def archive() -> Callable[[F], F]:
    """Everything for going through many puzzles."""
    return _together(
        batch(),
        resume(),
        click.option(
            "--csv",
            type=FILE,
            help="Also write a table of the results to this file.",
        ),
        click.option(
            "--duplicates", is_flag=True, help="Report repeats, turned and mirrored ones too."
        ),
    )
