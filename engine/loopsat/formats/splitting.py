"""Cutting a stream of lines into pieces, each the text of one puzzle, without reading them."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from loopsat.core.errors import InputError
from loopsat.formats.decoding import MAX_DOCUMENT_SIZE, MAX_LINE_LENGTH, TOO_LARGE
from loopsat.formats.grid_layout import Block, blocks
from loopsat.formats.json_puzzle import parse_object
from loopsat.formats.line_kinds import is_comment, is_gap, is_row_beside, is_row_of_names
from loopsat.formats.link import read_link
from loopsat.formats.one_liners import puzzles_in_line
from loopsat.formats.pzprv3 import HEADER, TRAILER, UNREAD_PARTS, read_pzprv3

_JSON_STRING = re.compile(r'"(?>(?:[^"\\]++|\\.)*)"?')
_JSON_MEMBER = re.compile(r'\s*(?:[][{},\d-]|"|null|true|false|$)')
_JSON_KEY = re.compile(r'\s*"[^"]*"\s*:')


class Piece(NamedTuple):
    """`line` is where it starts, and `part` counts from 1 where a line holds several."""

    line: int
    text: str = ""
    problem: str | None = None
    part: int = 0
    record: dict[str, Any] | None = None
    grid: Block | None = None


class _Lines:
    """Numbered lines, which can be put back."""

    def __init__(self, lines: Iterable[str | None]) -> None:
        self._fresh = enumerate(lines, 1)
        self.returned: deque[tuple[int, str | None]] = deque()

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> tuple[int, str | None]:
        return self.returned.popleft() if self.returned else next(self._fresh)

    def peek(self) -> str:
        if (ahead := next(self, None)) is None:
            return ""
        self.returned.appendleft(ahead)
        return ahead[1] or ""

    def text(self) -> Iterator[tuple[int, str]]:
        """The lines up to one that no document can hold, or that begins a pzprv3 file."""
        for number, line in self:
            if line is None or "\0" in line or _starts_pzprv3(line):
                self.returned.appendleft((number, line))
                return
            yield number, line


def pieces(lines: Iterable[str | None]) -> Iterator[Piece]:
    stream = _Lines(lines)
    for number, line in stream:
        if line is None:
            yield Piece(number, problem=f"the line is over {MAX_LINE_LENGTH:,} characters long")
        elif "\0" in line:
            yield Piece(number, problem="this is not a text file")
            return
        elif (text := line.strip()).startswith("{"):
            yield from _json(number, text, stream)
        elif is_gap(line) or (is_comment(line) and not _begins_grid(line, stream.peek())):
            continue
        elif found := puzzles_in_line(text):
            for part, puzzle in enumerate(found, len(found) > 1):
                yield Piece(number, puzzle, part=part)
        elif _starts_pzprv3(line):
            yield from _pzprv3(number, text, stream)
        else:
            stream.returned.appendleft((number, line))
            yield from _grids(stream)


def _begins_grid(comment: str, below: str) -> bool:
    return is_row_beside(comment, below) or is_row_of_names(comment, "", below)


def _starts_pzprv3(line: str) -> bool:
    text = line.strip()
    return text == "v:" or HEADER.fullmatch(text) is not None


def _stands_alone(line: str) -> bool:
    return line.lstrip().startswith("{") or (not is_comment(line) and bool(puzzles_in_line(line)))


def _depth(line: str) -> int:
    bare = _JSON_STRING.sub("", line)
    return bare.count("{") - bare.count("}")


def _json(first: int, text: str, stream: _Lines) -> Iterator[Piece]:
    """An object on one line, or spread over those that follow."""
    lines, length = [text], len(text)
    piece = _json_piece(first, text)
    for line in _members(text, stream) if piece.problem else ():
        if length <= MAX_DOCUMENT_SIZE:
            lines.append(line)
            if (length := length + len(line) + 1) > MAX_DOCUMENT_SIZE:
                yield Piece(first, problem=TOO_LARGE)
    if length <= MAX_DOCUMENT_SIZE:
        yield _json_piece(first, "\n".join(lines).rstrip()) if lines[1:] else piece


def _json_piece(first: int, text: str) -> Piece:
    try:
        return Piece(first, text, record=parse_object(text))
    except InputError as error:
        return Piece(first, problem=str(error))


def _members(start: str, stream: _Lines) -> Iterator[str]:
    """The rest of an object. If `start` is only a bad line, the next puzzle must not be eaten."""
    depth, keyed = _depth(start), False
    for number, line in stream.text() if depth > 0 else ():
        keyed = keyed or _JSON_KEY.match(line) is not None
        alone = _stands_alone(line) and not _JSON_KEY.match(line)
        nested = keyed and (line[:1].isspace() or line.strip() == "{")
        if not _JSON_MEMBER.match(line) or (alone and not nested):
            stream.returned.appendleft((number, line))
            return
        yield line
        if (depth := depth + _depth(line)) <= 0:
            return


def _pzprv3(first: int, text: str, stream: _Lines) -> Iterator[Piece]:
    lines = [text]
    if text == "v:" and (header := next(stream, None)):
        if header[1] and HEADER.fullmatch(header[1].strip()):
            lines.append(header[1])
        else:
            stream.returned.appendleft(header)
    length = depth = 0
    unread = False
    for number, line in stream.text():
        if unread and is_gap(lines[-1]) and not (TRAILER.match(line) or is_gap(line)):
            stream.returned.appendleft((number, line))  # or it would be skipped with that part
            break
        unread = unread or line.startswith(UNREAD_PARTS)
        if depth <= 0 and not TRAILER.match(line) and _stands_alone(line):
            # Old files end in a link to the same puzzle, on the original host.
            if not line.startswith("http://") or not _is_link_to(line, lines):
                stream.returned.appendleft((number, line))
            break
        if depth > 0 or TRAILER.match(line):
            depth += _depth(line)
        if length <= MAX_DOCUMENT_SIZE:
            lines.append("" if re.match(r"\s*#\s*\w\w", line) else line)
            if (length := length + len(line) + 1) > MAX_DOCUMENT_SIZE:
                yield Piece(first, problem=TOO_LARGE)
    if length <= MAX_DOCUMENT_SIZE:
        yield Piece(first, "\n".join(lines).rstrip())


def _is_link_to(link: str, lines: list[str]) -> bool:
    try:
        return read_link(link) == read_pzprv3("\n".join(lines))
    except InputError:
        return False


def _grids(stream: _Lines) -> Iterator[Piece]:
    def loose_lines() -> Iterator[tuple[int, str]]:
        for number, line in stream.text():
            if _stands_alone(line):
                stream.returned.appendleft((number, line))
                return
            yield number, line

    for block in blocks(loose_lines()):
        if block.too_large:
            yield Piece(block.source[0][0], problem=TOO_LARGE)
        elif block.is_grid and (block.filled or "\t" not in block.rows[0] or block.height > 2):
            text = "\n".join(line for _, line in block.source)
            yield Piece(block.source[0][0], text, grid=block)
        else:
            yield from (Piece(n, line.strip()) for n, line in block.source if line.strip())
