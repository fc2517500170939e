"""run: any command, whole, just as the command line carries it out."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from importlib import import_module
from inspect import signature
from os import PathLike
from pathlib import Path
from typing import Any

from loopsat.batch.reports import Status
from loopsat.batch.safeguards import refuse_to_write_into
from loopsat.batch.session import Listener, Record, Session
from loopsat.core.errors import InputError, quoted
from loopsat.core.graph_puzzle import GraphPuzzle, is_networkx, puzzle_or_graph
from loopsat.core.puzzle import Puzzle
from loopsat.core.words import printable
from loopsat.display.terminal import Style
from loopsat.formats.registry import portable_text, write_puzzle
from loopsat.formats.sources import Source
from loopsat.kernel.arrays import COMPILED
from loopsat.modelling.registry import genre_named
from loopsat.modelling.rules_file import load_rules, paths_of

__all__ = [
    "BUILD",
    "COMMANDS",
    "Listener",
    "Run",
    "Status",
    "Style",
    "carry_out",
    "printable",
    "run",
]

BUILD = "compiled kernel" if COMPILED else "pure Python"

_APPEARANCE = ("json", "brief", "ascii")
_WORKERS = ("jobs", "scheduler")
_ARCHIVE = (*_APPEARANCE, *_WORKERS, "output", "resume", "csv", "duplicates")

# Each command with the module of its function, run_NAME, and the options that its `Session` takes.
COMMANDS = {
    "solve": ("verdicts", _ARCHIVE),
    "verify": ("verdicts", _ARCHIVE),
    "count": ("verdicts", _ARCHIVE),
    "sample": ("verdicts", (*_APPEARANCE, *_WORKERS, "output")),
    "generate": ("boards", (*_APPEARANCE, *_WORKERS, "output", "resume")),
    "genres": ("puzzles", ("json",)),
    "check": ("reviews", (*_APPEARANCE, "output")),
    "diagnose": ("reviews", _ARCHIVE),
    "convert": ("puzzles", ("json", "output")),
    "explain": ("reviews", _ARCHIVE),
    "grade": ("reviews", _ARCHIVE),
    "certify": ("proofs", (*_APPEARANCE, *_WORKERS)),
    "audit": ("proofs", (*_APPEARANCE, *_WORKERS, "output")),
    "render": ("pictures", ()),
    "book": ("books", ("json", *_WORKERS)),
    "play": ("pages", _WORKERS),
    "edit": ("desks", ()),
    "export": ("exports", ("json", "ascii")),
    "bench": ("benchmarks", ("json", "output", "csv")),
}


@dataclass(frozen=True)
class Run:
    """A command's exit status, its JSON records, and its standard output and standard error."""

    status: int
    records: list[Record] = field(repr=False)
    output: bytes = field(repr=False)
    remarks: list[str] = field(repr=False)


class _Collector(Listener):
    def __init__(self, on_record: Callable[[Record], object] | None) -> None:
        self.records: list[Record] = []
        self.output = bytearray()
        self.remarks: list[str] = []
        self._on_record = on_record or self.records.append

    def record(self, record: Record) -> None:
        self._on_record(record)

    def write(self, output: str | bytes) -> None:
        self.output += output if isinstance(output, bytes) else output.encode(errors="replace")

    def remark(self, line: str) -> None:
        self.remarks.append(line)


def run(
    command: str,
    *inputs: Puzzle[Any] | Source | Iterable[Puzzle[Any] | Source],
    on_record: Callable[[Record], object] | None = None,
    **options: Any,
) -> Run:
    """Carry out a command. The keywords are its long options, as in `per_page=4` or `from_=path`.

    `on_record` is given each record as it is made, and they are then not kept.
    """
    heard = _Collector(on_record)
    status = carry_out(command, heard, *_sources(inputs), **options)
    return Run(int(status), heard.records, bytes(heard.output), heard.remarks)


def _sources(inputs: Iterable[object]) -> Iterator[Source]:
    for given in inputs:
        if isinstance(given, GraphPuzzle) or is_networkx(given):
            yield portable_text(puzzle_or_graph(given)) + "\n"
        elif isinstance(given, Puzzle):
            yield write_puzzle(given, "json")[0]
        elif isinstance(given, str | PathLike):
            yield given
        elif isinstance(given, Iterable):
            yield from _sources(given)
        else:
            raise InputError(f"expected a Puzzle, a link, a file or text, not {quoted(given)}")


def carry_out(command: str, listener: Listener, *inputs: Source, **options: Any) -> Status:
    if command not in COMMANDS:
        raise InputError(f"unknown command {quoted(command)}; use {', '.join(COMMANDS)}")
    endless = ("timeout", "limit") if command == "count" else ("timeout",)  # None means no limit
    options = {k: value for k, value in options.items() if value is not None or k in endless}
    files = paths_of(options.pop("rules", None))
    refuse_to_write_into(files, *(Path(options[k]) for k in ("output", "csv") if k in options))
    rules = load_rules(files)
    if "genre" in options:
        options["genre"] = genre_named(options["genre"]).name
    module, session_options = COMMANDS[command]
    function = getattr(import_module(f"loopsat.api.{module}"), f"run_{command}")
    shared = {name: options.pop(name) for name in (*session_options, "as_read") if name in options}
    shared |= {name: Path(shared[name]) for name in ("output", "csv") if name in shared}
    session = Session(command, listener, rules=rules, **shared)
    try:
        signature(function).bind(session, *inputs, **options)
    except TypeError as error:
        raise InputError(f"{command}: {error}") from None
    function(session, *inputs, **options)
    return session.status
