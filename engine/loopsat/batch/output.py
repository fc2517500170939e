"""Writing results as lines, so that nothing finished is lost or half overwritten."""

import filecmp
import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from shutil import copy2
from typing import Any, BinaryIO, Self

from loopsat.batch.safeguards import RECORD_START, holds_puzzles, part_of
from loopsat.core.errors import InputError
from loopsat.core.files import refuse_unless_writable, writing


def is_torn(line: bytes, starts: Iterable[bytes]) -> bool:
    return not line.endswith(b"\n") and any(line.startswith(s[: len(line)]) for s in starts)


class OutputFile:
    """Each line reaches the disk as it is written. If the file exists already, the lines go to
    NAME.part, which replaces it only when the run is complete.

    To resume, go through `earlier_lines` or `earlier_records` before writing. Until then the file
    is untouched. An earlier NAME.part is in the way, unless we resume or `restart` it.
    """

    def __init__(self, path: Path, resume: bool = False, restart: bool = False) -> None:
        refuse_unless_writable(path)
        exists = path.is_file()
        self.name = path
        self._target = self._path = path.resolve() if exists else path
        part = part_of(path)
        if exists and part.is_file() and part.stat().st_size and not (resume or restart):
            raise InputError(
                f"{part} has the results of an unfinished run: go on with --resume, or move it away"
            )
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
            with writing(self.name), self._file:
                self._drop_torn_line()
        else:
            with suppress(OSError):  # closing tries a failed write again
                self._file.close()
        if not self.replaces:
            return
        if not self._path.stat().st_size:
            self._path.unlink()  # having nothing to write is no reason to empty a file
        elif error is None:
            self._path.chmod(self._target.stat().st_mode)
            self._path.replace(self._target)
        else:
            error.add_note(f"{self.name} is as it was; the results so far are in {self._path}")

    @property
    def replaces(self) -> bool:
        return self._path != self._target

    def discard(self) -> None:
        self._file.truncate(0)
        self._kept_bytes = None

    def set_aside(self, command: str) -> Path | None:
        """Copy the file that is to be replaced, if puzzles would be lost with it."""
        old = self._target
        if filecmp.cmp(old, self._path, shallow=False) or not holds_puzzles(old, command):
            return None
        names = (old.with_name(f"{old.name}.{number}.bak") for number in count(1))
        with writing(copy := next(name for name in names if not name.exists())):
            copy2(old, copy)
        return copy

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
        with writing(self.name):
            self._drop_torn_line()
            self._file.write(text.encode(errors="replace") + b"\n")
            self._file.flush()
