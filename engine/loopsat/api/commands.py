"""run: any command, whole, just as the command line carries it out."""

from collections.abc import Callable
from dataclasses import dataclass, field
from importlib import import_module
from inspect import Parameter, signature
from pathlib import Path
from typing import Any

from loopsat.api.declaration import Command
from loopsat.batch.reports import Status
from loopsat.batch.safeguards import refuse_to_write_into
from loopsat.batch.session import Listener, Record, Session
from loopsat.core.errors import InputError, must_be_among, quoted
from loopsat.core.options import BATCHES, GENERAL, RESEARCH, Option
from loopsat.core.words import printable
from loopsat.display.terminal import Style
from loopsat.formats.sources import Source, sources_of
from loopsat.kernel.arrays import COMPILED
from loopsat.modelling.rules_file import paths_of

__all__ = [
    "BUILD",
    "COMMANDS",
    "SECTIONS",
    "Listener",
    "Option",
    "Run",
    "Status",
    "Style",
    "carry_out",
    "command_named",
    "printable",
    "run",
]

BUILD = "compiled kernel" if COMPILED else "pure Python"
SECTIONS = GENERAL, BATCHES, RESEARCH

# Each command with the module that has its run_NAME. Only that module is loaded.
COMMANDS = {
    **dict.fromkeys(("solve", "verify", "count", "sample"), "verdicts"),
    "generate": "boards",
    **dict.fromkeys(("genres", "convert"), "puzzles"),
    **dict.fromkeys(("check", "diagnose", "explain", "grade"), "reviews"),
    **dict.fromkeys(("certify", "audit"), "proofs"),
    "render": "pictures",
    "book": "books",
    "play": "pages",
    "edit": "desks",
    "export": "exports",
    "bench": "benchmarks",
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
    *inputs: object,
    on_record: Callable[[Record], object] | None = None,
    **options: Any,
) -> Run:
    """Carry out a whole command, with its batches, workers, files and resuming.

    The inputs are the command's arguments, puzzles, results, records, or lists of these. One bad
    puzzle gets a record. What would stop the command raises InputError, GenerationError or
    OutOfBudgetError.

    >>> done = loopsat.run("verify", "mashu/6/6/36001399300b", "mashu/6/6/36001399000b")
    >>> done.status, [record["verdict"] for record in done.records]
    (1, ['unique', 'multiple'])

    Keywords:
      on_record: It is given each record as it is made, and they are then not kept.
      Any long option of the command, with _ for -, as in per_page=4 or from_=path.
    """
    heard = _Collector(on_record)
    status = carry_out(command, heard, *sources_of(inputs), **options)
    return Run(int(status), heard.records, bytes(heard.output), heard.remarks)


def command_named(name: str) -> Command:
    must_be_among("command", name, COMMANDS)
    declared: Command = getattr(import_module(f"loopsat.api.{COMMANDS[name]}"), f"run_{name}")
    return declared


def carry_out(command: str, listener: Listener, *inputs: Source, **options: Any) -> Status:
    function, usage, shared, known = command_named(command)
    endless = ("timeout", "limit") if command == "count" else ("timeout",)  # None means no limit
    options = {k: value for k, value in options.items() if value is not None or k in endless}
    if unknown := options.keys() - known.keys():
        raise InputError(f"{command} has no keyword {quoted(min(unknown))}")
    for name in known.keys() - options.keys():
        if known[name].default is Parameter.empty:
            raise InputError(f"{command} needs the keyword {quoted(name)}")
    session = Session(command, listener, **{n: options.pop(n) for n in shared if n in options})
    if "output" in options:
        refuse_to_write_into(paths_of(session.rules), Path(options["output"]))
    try:
        signature(function).bind(session, *inputs, **options)
    except TypeError:
        raise InputError(f"{command} takes {usage}, but got {len(inputs)} arguments") from None
    function(session, *inputs, **options)
    return session.status
