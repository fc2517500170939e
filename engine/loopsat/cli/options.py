"""How options are typed, and those that several commands share."""

import re
from collections.abc import Callable
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import Any

import click

from loopsat.api.options import DEFAULT_TIMEOUT, choices

Parameters = list[click.Parameter]

INPUT_HELP = (
    "INPUT is any mix of links (quote them), puzzle files, files of links or JSON lines, folders, "
    "and - for standard input. The format is detected."
)
FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)


class Paper(click.Choice[str]):
    """A name, or any size. The API judges it."""

    def __init__(self) -> None:
        super().__init__(choices("paper"))

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return f"[{'|'.join(self.choices)}|6x9in|148x210mm]"

    def convert(self, value: Any, param: object, ctx: object) -> str:
        return str(value)


def option(names: str, words: str, default: object = None, **settings: Any) -> click.Option:
    """The `default` is only shown, since the API applies it."""
    shown = "" if default is None else f"  [default: {default}]"
    return click.Option(names.split(), help=words + shown, **settings)


def flag(name: str, words: str) -> click.Option:
    return option(name, words, is_flag=True)


def number(name: str, words: str, default: int | None = None, least: int = 1) -> click.Option:
    return option(name, words, default, type=click.IntRange(least), metavar="N")


def choice(name: str, words: str, default: object = None, of: str = "") -> click.Option:
    kind = click.Choice(choices(of or name.removeprefix("--")), case_sensitive=False)
    return option(name, words, default, type=kind)


def parsed(
    name: str, metavar: str, parse: Callable[[str], object], words: str, default: object = None
) -> click.Option:
    def callback(_context: click.Context, _option: click.Parameter, text: str | None) -> object:
        return None if text is None else parse(text.strip().lower())

    return option(name, words, default, metavar=metavar, callback=callback)


def listed(name: str, metavar: str, words: str) -> click.Option:
    """Names with commas between, in one option or in several."""

    def callback(_context: click.Context, _option: click.Parameter, lists: list[str]) -> list[str]:
        return [name.strip() for names in lists for name in names.split(",") if name.strip()]

    return option(name, words, metavar=metavar, multiple=True, callback=callback)


def seconds(text: str) -> float | None:
    with suppress(ValueError):
        if (value := float(text)) > 0:
            return None if value == inf else value
    raise click.BadParameter("give more than 0 seconds, or inf for no limit")


def limit(text: str) -> int | None:
    with suppress(ValueError):
        if text == "inf" or int(text) >= 1:
            return None if text == "inf" else int(text)
    raise click.BadParameter("give a whole number of at least 1, or inf")


def pixels(text: str) -> float:
    if match := re.fullmatch(r"([0-9]{0,9}\.?[0-9]{1,9}) ?(px|mm|pt)?", text):
        return float(match[1]) * {"mm": 96 / 25.4, "pt": 96 / 72}.get(match[2], 1)
    raise click.BadParameter("write a length such as 40 (pixels), 8mm or 1.5pt")


def span(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", text):
        return int(match[1]), int(match[2] or match[1])
    raise click.BadParameter("write 5 for one step, or 5-12 for a range")


def inputs(metavar: str = "INPUT...", required: bool = True) -> Parameters:
    return [click.Argument(["inputs"], required, metavar=metavar, nargs=-1), GENRE, RULES, AS_READ]


def size(default: int) -> click.Option:
    words = "10 for a square, or 12x8 for 12 wide and 8 high."
    return option("--size", words, default, metavar="SIZE")


def answer(words: str) -> click.Option:
    words += ": a file, a link, or - for standard input."
    return option("--answer", words, metavar="DRAWING")


def timeout(default: float = DEFAULT_TIMEOUT, each: str = "puzzle") -> click.Option:
    words = f"Time allowed for each {each}; inf for no limit."
    return parsed("--timeout", "SECONDS", seconds, words, f"{default:g}")


def output(words: str = "Write to this file instead of standard output.") -> click.Option:
    return option("--output -o", words, type=FILE)


CERTIFY = option(
    "--certify",
    "Also write each board's certificate into DIR, or else into ./certificates.",
    type=FOLDER,
    is_flag=False,
    flag_value="certificates",
    metavar="[DIR]",
)
GENRE = option("--genre", "The genre, where the input does not tell.", metavar="NAME")
RULES = option(
    "--rules", "Run this file for a setter's own rules.", metavar="FILE.py", multiple=True
)
AS_READ = flag("--as-read", "Take a doubtful input in the way that its error describes.")
JSON = flag("--json", "Print one JSON object a line.")
RESUME = flag("--resume", "Continue an interrupted --json --output file.")

METHOD: Parameters = [
    choice("--backend", "python-sat, OR-Tools, or plain backtracking for small boards.", "sat"),
    option(
        "--solver",
        f"For sat, a PySAT solver: {', '.join(choices('solver'))}. The first is the default.",
        metavar="NAME",
    ),
    option(
        "--encoding",
        f"How to enforce the single loop: {', '.join(choices('encoding'))}, or one that another "
        "package registers.",
        "lazy-cut on sat, circuit on cpsat, union-find on search",
        metavar="NAME",
    ),
]
AIDS = {
    "--anchors": "Tell the encoding where the rules put the loop.",
    "--squares": "Rule out loops round one square in advance.",
    "--widening": "Now and then, cut round a sub-loop's surroundings too.",
    "--phases": "Reset the solver's phases in the first rounds.",
    "--bipartite": "Count the two sides of a bipartite graph.",
}
SWITCHES: Parameters = [
    choice(
        "--joining",
        "Join sub-loops by 2-opt: once cuts are slow, or always.",
        "on for a lazy encoding",
    ),
    choice("--parity", "Add inside/outside clauses.", "auto, once a board proves hard"),
    option(
        "--cardinality",
        f"How to state counts: {', '.join(choices('cardinality'))}. The first is the default.",
        metavar="NAME",
    ),
]
AID_SWITCHES: Parameters = [choice(name, words, "on", "switch") for name, words in AIDS.items()]
PRESOLVE = choice(
    "--presolve",
    "First fix what no answer can change.",
    "on if the kernel is compiled",
    "switch",
)
APPEARANCE: Parameters = [
    JSON,
    flag("--brief", "Leave out the boards."),
    flag("--ascii", "Draw in plain ASCII."),
]
WORKERS: Parameters = [
    option(
        "--jobs -j",
        "Processes to work in; 0 for one a core.",
        "one, and one a core once the work proves long",
        type=click.IntRange(0, 1024),
        metavar="N",
    ),
    option("--scheduler", "Work on this Dask cluster instead.", metavar="ADDRESS"),
]
ARCHIVE: Parameters = [
    *APPEARANCE,
    output(),
    *WORKERS,
    RESUME,
    option("--csv", "Also write a table of the results to this file.", type=FILE),
    flag("--duplicates", "Report repeated boards and answers, turned and mirrored ones too."),
]
