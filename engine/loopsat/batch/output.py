"""Writing results, as lines or as CSV, so that nothing finished is lost or half overwritten."""

import csv
import io
import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, Self

from loopsat.core.errors import InputError
from loopsat.core.files import refuse_if_input, refuse_unless_writable, writing
from loopsat.formats.sheet import FORMULA_STARTS

RECORD_START = b'{"id": '


def is_torn(line: bytes, starts: Iterable[bytes]) -> bool:
    return not line.endswith(b"\n") and any(line.startswith(s[: len(line)]) for s in starts)


def part_of(path: Path) -> Path:
    target = Path(os.path.realpath(path))  # `resolve` raises on a link that leads in a circle
    return target.with_name(target.name + ".part")


def refuse_to_write_into(
    sources: Iterable[str | os.PathLike[str] | None], *outputs: Path | None
) -> None:
    """Neither the outputs, nor their .part files, nor standard output may be part of the input."""
    inputs = [Path(name).resolve() for name in filter(os.path.exists, filter(None, sources))]
    for path in filter(None, outputs):
        refuse_if_input(path, inputs)
        if path.is_file() and part_of(path) in inputs:
            raise InputError(f"the input {path}.part is where the results would go first")
    with suppress(OSError):  # standard output need not be a file at all
        written = os.fstat(sys.stdout.fileno())
        if any(path.is_file() and os.path.samestat(path.stat(), written) for path in inputs):
            raise InputError("standard output is an input file: write the results elsewhere")


class OutputFile:
    """Each line reaches the disk as it is written. If the file exists already, the lines go to
    NAME.part, which replaces it only when the run is complete.

    To resume, go through `earlier_lines` or `earlier_records` before writing. Until then the file
    is untouched.
    """

    def __init__(self, path: Path, resume: bool = False) -> None:
        refuse_unless_writable(path)
        exists = path.is_file()
        self._name = path
        self._target = self._path = path.resolve() if exists else path
        part = part_of(path)
        if exists and (not resume or part.is_file()):
            self._path = part
        self._resuming = resume and exists
        self._kept_bytes: int | None = None
        with writing(path):
            self._file: BinaryIO = (
                self._path.open("r+b") if self._resuming else self._path.open("wb")
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> None:
        if error is None:
            with writing(self._name), self._file:
                self._drop_torn_line()
        else:
            with suppress(OSError):  # closing tries a failed write again
                self._file.close()
        if self._path == self._target:
            return
        if not self._path.stat().st_size:
            self._path.unlink()  # having nothing to write is no reason to empty a file
        elif error is None:
            self._path.chmod(self._target.stat().st_mode)
            self._path.replace(self._target)
        else:
            error.add_note(f"{self._name} is as it was; the results so far are in {self._path}")

    def earlier_lines(self, *starts: bytes) -> Iterator[bytes]:
        """All but a torn last line, which is one that begins like one of `starts`."""
        kept = 0
        for line in self._file if self._resuming else ():
            if is_torn(line, starts):
                self._kept_bytes = kept
                return
            kept += len(line)
            yield line

    def earlier_records(self) -> Iterator[dict[str, Any]]:
        for number, line in enumerate(self.earlier_lines(RECORD_START), 1):
            try:
                record = json.loads(line) if line.startswith(RECORD_START) else {}
            except (ValueError, RecursionError):
                record = {}
            if "verdict" not in record:
                raise InputError(f"cannot resume: {self._path}:{number} is not a record of loopsat")
            yield record

    def _drop_torn_line(self) -> None:
        if self._kept_bytes is not None:
            self._file.seek(self._kept_bytes)
            self._file.truncate()
            self._kept_bytes = None

    def write(self, text: str) -> None:
        with writing(self._name):
            self._drop_torn_line()
            self._file.write(text.encode(errors="replace") + b"\n")
            self._file.flush()


COLUMNS = (
    "id",
    "genre",
    "width",
    "height",
    "verdict",
    "count",
    "exact",
    "level",
    "score",
    "duplicate_of",
    "puzzle",
    "warnings",
    "error",
    "seconds",
    "title",
    "author",
    "same_answer_as",
)


def csv_header(columns: Iterable[str]) -> str:
    return "\ufeff" + ",".join(columns)  # without the mark, Excel does not take it for UTF-8


HEADER = csv_header(COLUMNS)


def csv_row(record: Mapping[str, Any]) -> str:
    fields = {**record, **(record.get("rating") or {})}
    return csv_line(map(fields.get, COLUMNS))


def csv_line(values: Iterable[object]) -> str:
    # All text is quoted, since a spreadsheet may also split at semicolons or tabs.
    csv.writer(line := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC).writerow(map(_cell, values))
    return line.getvalue().removesuffix("\r\n")


def _cell(value: object) -> object:
    if isinstance(value, list):
        value = "; ".join(value)
    if isinstance(value, str) and value.lstrip().startswith(FORMULA_STARTS):
        return "'" + value  # or a spreadsheet would run it as a formula
    return value
