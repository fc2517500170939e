"""The blocks of a pzprv3 file, each of which has a token for each of some places, row by row."""

import re
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, product
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from loopsat.core.answer import Sketch, as_sketch
from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import DOWN, RIGHT, Direction, Position, Segment, place_name, step
from loopsat.core.puzzle import Puzzle
from loopsat.formats.clues import read_clues
from loopsat.modelling.genre import Genre
from loopsat.modelling.layout import Sites
from loopsat.modelling.notation import Reading, Scheme

T = TypeVar("T")
_STARTS_WITH_WORD = re.compile(r"(?![udlr]\b)[^\W\d_]")  # a lone u, d, l or r is a direction


class FileBlock(NamedTuple):
    """The layout of one block. `tokens` are those that it allows, with the blank first.

    If it has a `direction`, each token is about the gap that leads that way from its place.
    """

    name: str
    places: Sequence[Position]
    tokens: tuple[str, ...]
    direction: Direction | None = None


def answer_blocks(genre: Genre[Any], board: Puzzle[Any], colours: bool) -> Iterator[FileBlock]:
    """The blocks that hold a player's drawing, in the order that the genre's files have."""
    notation, notes, marks = genre.notation, ("0", "1", "2"), ("0", "1", "-1")
    lines = [
        FileBlock(name, _gaps(genre, genre.line.extent(board), way), marks, way)
        for name, way in (("horizontal lines", RIGHT), ("vertical lines", DOWN))
    ]
    if notation.shading:
        yield FileBlock("shading", board.cells(), (".", "#", "+"))
    if (genre.line.on_grid_lines and colours) or notation.pzprv3_notes == "before":
        yield FileBlock("cell colours", board.cells(), notes)
    yield from lines[::-1] if genre.line.on_grid_lines else lines
    has_regions = genre.layout and notation.pzprv3_walls and not isinstance(notation.pzprv3, Scheme)
    if (has_regions and not notation.pzprv3_notes) or notation.pzprv3_notes == "after":
        yield FileBlock("cell notes", board.cells(), notes)


def wall_blocks(genre: Genre[Any], board: Puzzle[Any]) -> Iterator[FileBlock]:
    for name, way in ("upright walls", RIGHT), ("level walls", DOWN):
        yield FileBlock(name, _gaps(genre, (board.height, board.width), way), ("0", "1"), way)


def _gaps(genre: Genre[Any], extent: tuple[int, int], way: Direction) -> list[Position]:
    """The positions from which a gap leads that way."""
    beyond = genre.notation.pzprv3_border or Sites.OUTER_SIDES in genre.sites
    rows, columns = (
        range(-beyond, n - 1 + beyond) if along else range(n) for n, along in zip(extent, way)
    )
    return [*product(rows, columns)]


class FileReader:
    """Reads the blocks of a file in turn, and removes them from `lines`.

    `board` is a blank puzzle of the file's size, and `version` is the N of its header `pzprv3.N`.
    """

    def __init__(
        self, genre: Genre[Any], board: Puzzle[Any], lines: deque[str], version: str
    ) -> None:
        self._genre, self.board, self._lines, self.version = genre, board, lines, version
        self.walls: frozenset[Segment] | None = None

    def take(self, pattern: str, what: str) -> Sequence[str]:
        """The groups of a pattern that the next line must match."""
        if not self._lines:
            raise InputError(f"the pzprv3 file ends before {what}")
        if (match := re.fullmatch(pattern, line := self._lines.popleft())) is None:
            raise InputError(f"the pzprv3 file has {quoted(line)} in place of {what}")
        return match.groups()

    def items(
        self, name: str, spelling: Reading[T], places: Sequence[Position], blank: str = r"\."
    ) -> dict[Position, T]:
        """Read the next block as a clue for each place. Tokens that match `blank` are left out."""
        tokens = self.tokens(name, places).items()
        filled = {at: token for at, token in tokens if not re.fullmatch(blank, token)}
        return read_clues(self._genre, spelling, filled)

    def take_walls(self) -> None:
        """Read the walls of the regions into `walls`."""
        walls = self.sketch(wall_blocks(self._genre, self.board)).lines
        self.walls = frozenset(filter(self._is_on_board, walls))

    def tokens(self, name: str, places: Sequence[Position]) -> dict[Position, str]:
        found: dict[Position, str] = {}
        for number, (_, group) in enumerate(groupby(places, itemgetter(0)), 1):
            if not self._lines:
                raise InputError(f"the pzprv3 file ends before row {number} of its {name}")
            row, tokens = list(group), self._lines.popleft().split()
            if len(tokens) != len(row):
                raise InputError(
                    f"row {number} of the {name} has {len(tokens)} entries, not {len(row)}"
                )
            found.update(zip(row, tokens))
        return found

    def sketch(self, blocks: Iterator[FileBlock]) -> Sketch:
        """Read the blocks of a drawing. The file may stop before any of them."""
        segments: dict[str, set[Segment]] = {"1": set(), "-1": set()}
        cells: dict[str, set[Position]] = {"#": set(), "+": set()}
        for block in blocks:
            if not self._lines or _STARTS_WITH_WORD.match(self._lines[0]):
                break
            for at, token in self.tokens(block.name, block.places).items():
                if self._genre.line.is_directed:  # a player may note the direction, as in 1r
                    token = token.rstrip("udlr") or "0"
                if token not in block.tokens:
                    raise InputError(f"{place_name(at)} of the {block.name} has {quoted(token)}")
                if block.direction and token in segments:
                    segments[token].add((at, step(at, block.direction)))
                elif token in cells:
                    cells[token].add(at)
        crosses = (gap for gap in segments["-1"] if self._is_on_board(gap))
        return Sketch(
            frozenset(segments["1"]),
            frozenset(cells["#"]),
            frozenset(crosses),
            frozenset(cells["+"]),
        )

    def _is_on_board(self, gap: Segment) -> bool:
        return self._genre.line.on_grid_lines or all(end in self.board for end in gap)


def drawn_blocks(genre: Genre[Any], puzzle: Puzzle[Any]) -> Iterator[Mapping[Position, str]]:
    sketch = puzzle.sketch and as_sketch(genre.line.with_stubs(puzzle, puzzle.sketch))
    return (block_tokens(block, sketch) for block in answer_blocks(genre, puzzle, colours=True))


def block_tokens(block: FileBlock, sketch: Sketch) -> dict[Position, str]:
    """The token that shows the sketch at each place of a block."""

    def token(at: Position) -> str:
        if block.direction:
            segment = at, step(at, block.direction)
            return "1" if segment in sketch.lines else "-1" if segment in sketch.crosses else "0"
        if block.name == "shading":
            return "#" if at in sketch.shaded else "+" if at in sketch.unshaded else "."
        return block.tokens[0]

    return {at: token(at) for at in block.places}


def rows_of(block: Mapping[Position, str]) -> list[str]:
    rows = groupby(block.items(), lambda item: item[0][0])
    return ["".join(f"{token} " for _, token in row) for _, row in rows]
