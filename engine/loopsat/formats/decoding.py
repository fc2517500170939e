"""Bytes to lines of text, however the file was saved."""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator

from loopsat.core.errors import InputError

MAX_LINE_LENGTH = 4_000_000
MAX_DOCUMENT_SIZE = 4_000_000
TOO_LARGE = f"the text of one puzzle is over the limit of {MAX_DOCUMENT_SIZE:,} characters"


def split_lines(text: str) -> Iterator[str | None]:
    """The lines of a text, just as `text_lines` would give them from a file."""
    for line in re.split("\r\n?|\n", text) if "\r" in text else text.split("\n"):
        yield None if len(line) > MAX_LINE_LENGTH and "\0" not in line else line.lstrip("\ufeff")


def opened(source: str | os.PathLike[str]) -> io.BufferedReader:
    """A file, or for "-" standard input, which outlives the stream."""
    return open(sys.stdin.fileno() if source == "-" else source, "rb", closefd=source != "-")


def text_lines(stream: io.BufferedReader) -> Iterator[str | None]:
    """The lines of a stream, without their endings. None stands for a line over the limit.

    If such a line has a NUL, it is no text and may never end: a lone NUL is then the last line.
    """
    encoding = _encoding(stream.peek(4)[:4])
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    text = io.TextIOWrapper(stream, encoding, errors)
    while line := text.readline(MAX_LINE_LENGTH + 1):
        if len(line) > MAX_LINE_LENGTH and not line.endswith("\n"):
            if "\0" not in line:
                yield None
            while line and "\0" not in line and not line.endswith("\n"):
                line = text.readline(MAX_LINE_LENGTH)
            if "\0" in line:
                yield "\0"
                return
        else:
            # Files joined end to end have a byte order mark wherever one of them began.
            yield _as_windows_text_if_needed(line).rstrip("\n").lstrip("\ufeff")


def whole_text(lines: Iterable[str | None]) -> str:
    """The lines of what must be one document, within its limit."""
    kept, length = [], 0
    for line in lines:
        if line is None or (length := length + len(line) + 1) > MAX_DOCUMENT_SIZE:
            raise InputError(TOO_LARGE)
        kept.append(line)
    return "\n".join(kept)


def _encoding(start: bytes) -> str:
    if start in (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE):
        return "utf-32"
    if start[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return "utf-16"
    if len(start) == 4 and start.count(0) == 2 and start[1] == start[3] == 0:
        return "utf-16-le"
    if len(start) == 4 and start.count(0) == 2 and start[0] == start[2] == 0:
        return "utf-16-be"
    return "utf-8"


def _as_windows_text_if_needed(line: str) -> str:
    if not line.isascii():
        try:
            line.encode()
        except UnicodeEncodeError:
            return line.encode(errors="surrogateescape").decode("cp1252", "replace")
    return line
