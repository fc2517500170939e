"""Files and standard input as lines of text. This is the one place where bytes are decoded."""

import os
import re
import sys
from collections.abc import Iterator

from loopsat.core.errors import InputError

MAX_FILE_SIZE = 500_000_000
MAX_LINE_LENGTH = 4_000_000
MAX_DOCUMENT_SIZE = 4_000_000
ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be ascii cp1252"


def contents(source: str | os.PathLike[str]) -> bytes:
    """The bytes of a file, or of standard input for "-"."""
    with open(sys.stdin.fileno() if source == "-" else source, "rb", closefd=source != "-") as file:
        data = file.read(MAX_FILE_SIZE + 1)
    if len(data) > MAX_FILE_SIZE:
        raise InputError(f"the file is over the limit of {MAX_FILE_SIZE:,} bytes")
    return data


def decoded(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, max_bytes=MAX_FILE_SIZE, include_encodings=ENCODINGS.split())
    if not found["encoding"]:
        raise InputError("this is not a text file")
    return data.decode(found["encoding"], "replace")


def split_lines(text: str) -> Iterator[str | None]:
    """The lines without their endings. None stands for a line over the limit."""
    # Files joined end to end have a byte order mark wherever one of them began.
    for line in re.split("\r\n?|\n", text.replace("\0", "").rstrip("\r\n")):
        yield None if len(line) > MAX_LINE_LENGTH else line.lstrip("\ufeff")


def within_limit(text: str) -> str:
    if len(text) > MAX_DOCUMENT_SIZE:
        raise InputError(f"the text of one puzzle is over {MAX_DOCUMENT_SIZE:,} characters long")
    return text


def document_in(source: str | os.PathLike[str]) -> str:
    """The whole text of a file that holds one puzzle or answer."""
    return re.sub("\r\n?", "\n", within_limit(decoded(contents(source))).lstrip("\ufeff")) + "\n"
