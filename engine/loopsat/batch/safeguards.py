"""The files that results must not replace."""

import json
import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TextIO

from loopsat.core.errors import InputError
from loopsat.core.files import refuse_if_input
from loopsat.formats.registry import begins_puzzle
from loopsat.formats.sources import Entry, entries
from loopsat.formats.workbook import SIGNATURE

RECORD_START = b'{"id": '
_TABLE_STARTS = (b"id,genre,width,height,verdict,", b"id,number,genre,width,height,")
# The first line of a formula, or the heading of a drawn board with the top of its frame.
_REPORT = re.compile(r".*(loopsat-export|\n +1 .*\n +(┌|\+-))".encode())
_ENTRIES_TO_TELL_BY = 20


def part_of(path: Path) -> Path:
    target = Path(os.path.realpath(path))  # `resolve` raises on a link that leads in a circle
    return target.with_name(target.name + ".part")


def refuse_to_write_into(
    sources: Iterable[str | os.PathLike[str] | None], *outputs: Path | None
) -> None:
    """Neither the outputs, nor their .part files, nor standard output may be part of the input."""
    names = [*filter(None, sources)]
    inputs = [Path(name).resolve() for name in filter(os.path.exists, names)]
    for path in filter(None, outputs):
        refuse_if_input(path, inputs)
        if path.is_file() and part_of(path) in inputs:
            raise InputError(f"the input {path}.part is where the results would go first")
        if "-" in names and (_is_open_as(sys.stdin, path) or _is_open_as(sys.stdin, part_of(path))):
            raise InputError(f"{path} is standard input: write the results somewhere else")
    if any(_is_open_as(sys.stdout, path) for path in inputs):
        raise InputError("standard output is an input file: write the results elsewhere")


def _is_open_as(stream: TextIO, path: Path) -> bool:
    with suppress(OSError):  # the stream need not be a file at all
        return path.is_file() and os.path.samestat(path.stat(), os.fstat(stream.fileno()))
    return False


def _start(path: Path) -> bytes:
    """Its first three lines."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return b"".join(file.readline(10_000_000) for _ in range(3)).removeprefix(
                    b"\xef\xbb\xbf"
                )
    return b""


def _is_our_table(start: bytes) -> bool:
    return start.replace(b'"', b"").startswith(_TABLE_STARTS)


def refuse_unless_a_table(path: Path) -> None:
    if path.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise InputError(f"--csv writes plain CSV, so {path} should end in .csv")
    if (start := _start(path)) and not _is_our_table(start):
        raise InputError(f"{path} is not a table that loopsat wrote: give --csv another file")


def holds_puzzles(path: Path, command: str = "") -> bool:
    """Whether it is a workbook, or mostly puzzles, and no report that a `command` may renew."""
    if not (start := _start(path)) or _is_our_table(start) or _REPORT.match(start):
        return False
    with suppress(ValueError, RecursionError):
        record = json.loads(start.splitlines()[0]) if start.startswith(RECORD_START) else {}
        if "verdict" in record:
            return record.get("command") == "generate" != command
    found = list(islice(entries([path], remark=lambda _: None), _ENTRIES_TO_TELL_BY))
    return start.startswith(SIGNATURE) or 2 * sum(map(_is_a_puzzle, found)) >= len(found)


def _is_a_puzzle(entry: Entry) -> bool:
    return bool(entry.title or begins_puzzle(entry.text.partition("\n")[0]) or _is_a_grid(entry))


def _is_a_grid(entry: Entry) -> bool:
    """A drawn board has rows too, but none that a grid could have."""
    return "\n" in entry.text and not any(sign in entry.text for sign in ("+-", "─", "│", "<svg"))


def refuse_if_puzzles(path: Path) -> None:
    if holds_puzzles(path):
        raise InputError(f"{path} holds puzzles, which would be lost: write to another file")
