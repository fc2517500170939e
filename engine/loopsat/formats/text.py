"""Files and standard input as lines of text. This is the one place where bytes are decoded."""

import io
import json
import logging
import os
import re
import sys
from collections.abc import Iterable, Iterator

from loopsat.core.errors import InputError

MAX_LINE_LENGTH = 4_000_000
MAX_DOCUMENT_SIZE = 4_000_000
TOO_LARGE = f"the text of one puzzle is over the limit of {MAX_DOCUMENT_SIZE:,} characters"
SAMPLE_SIZE = 4_000_000  # the bytes that the encoding is told from

# It takes an empty text for one that it could not decode, and would print that.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def split_lines(text: str) -> Iterator[str | None]:
    """The lines of a text, just as `text_lines` would give them from a file."""
    for line in re.split("\r\n?|\n", text):
        yield None if len(line) > MAX_LINE_LENGTH and "\0" not in line else line.lstrip("\ufeff")


def opened(source: str | os.PathLike[str]) -> io.BufferedReader:
    """A file, or for "-" standard input, which outlives the stream."""
    file = io.FileIO(sys.stdin.fileno(), closefd=False) if source == "-" else io.FileIO(source)
    return io.BufferedReader(file, SAMPLE_SIZE)


def decoded(stream: io.BufferedReader) -> io.TextIOWrapper:
    sample = stream.peek()
    encoding: str | None = json.detect_encoding(sample)
    if not sample.isascii():  # the library takes as long to load as fifty puzzles take to verify
        from bs4 import UnicodeDammit

        # This takes the first encoding that fits. Statistical detectors misjudge grids of symbols.
        encoding = UnicodeDammit(sample, [str(encoding), "cp1252"]).original_encoding
    return io.TextIOWrapper(stream, encoding, "replace")


def text_lines(stream: io.BufferedReader) -> Iterator[str | None]:
    """The lines of a stream, without their endings. None stands for a line over the limit.

    If such a line has a NUL, it is no text and may never end: a lone NUL is then the last line.
    """
    text = decoded(stream)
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
            yield line.rstrip("\n").lstrip("\ufeff")


def whole_text(lines: Iterable[str | None]) -> str:
    """The lines of what must be one document, within its limit."""
    kept, length = [], 0
    for line in lines:
        if line is None or (length := length + len(line) + 1) > MAX_DOCUMENT_SIZE:
            raise InputError(TOO_LARGE)
        kept.append(line)
    return "\n".join(kept)
