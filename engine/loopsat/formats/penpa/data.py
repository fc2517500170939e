"""What Penpa+ readers and writers share: the packing of a link, and the numbering of points."""

import base64
import re
import zlib
from collections.abc import Iterable
from itertools import pairwise
from math import floor
from typing import NamedTuple, cast
from urllib.parse import unquote

from loopsat.core.errors import InputError
from loopsat.core.geometry import Direction, Position, Segment, segment, step

NOUN = "a Penpa+ link"
MAX_UNPACKED_SIZE = 8_000_000
BOX, WALL = "cell:white", "wall"  # the tokens of bold lines round a cell, and of one on a side
CROSS = 98  # the style of a line that is drawn as a cross
LIST_MODE = "4"  # the mode of a number whose characters stand apart, as Tapa's do
DARK_GREY, GREEN, LIGHT_GREY, BLACK, BLUE, GREY = 1, 2, 3, 4, 5, 8  # the colours of surfaces

# Each key is shortened to "z" and one character.
_CODES = (
    "9=qa Q=pu_q A=pu_a G=grid M=edit_mode S=surface L=line E=lineE W=wall C=cage N=number "
    "Y=symbol P=special B=board R=command_redo U=command_undo 8=command_replay 1=numberS "
    "F=freeline 2=freelineE T=thermo 3=arrows D=direction 0=squareframe 5=polygon "
    "4=deletelineE 6=killercages 7=nobulbthermo _=__a"
)
_LONG = {f"z{pair[0]}": f'"{pair[2:]}"' for pair in _CODES.split()} | {"zO": "null", "zZ": "z"}
_SHORT = re.compile("|".join(_LONG))


def unpack(data: str) -> str:
    data = unquote(data).rstrip("=.")
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        standard = data.replace("-", "+").replace("_", "/")
        packed = base64.b64decode(standard + "=" * (-len(data) % 4), validate=True)
        text = inflater.decompress(packed, MAX_UNPACKED_SIZE + 1)
    except (ValueError, zlib.error):
        raise InputError("the data of the Penpa+ link is damaged or cut short") from None
    if len(text) > MAX_UNPACKED_SIZE:
        raise InputError(f"the Penpa+ link unpacks to over {MAX_UNPACKED_SIZE:,} bytes")
    if not inflater.eof:
        raise InputError("the data of the Penpa+ link is cut short")
    return _SHORT.sub(lambda match: _LONG[match[0]], text.decode(errors="replace"))


def pack(text: str) -> str:
    # Penpa+ reads keys in full too, so only what looks like a short key needs escaping.
    escaped = _SHORT.sub(lambda match: "zZ" + match[0][1], text).encode(errors="replace")
    return base64.b64encode(zlib.compress(escaped, 9, -zlib.MAX_WBITS)).decode()


CENTRE, CORNER, BELOW, BESIDE = range(4)


class Points(NamedTuple):
    """Penpa+'s numbering of the points of a sheet, which has two spare cells all round the board.

    First come the centres of the cells, row by row. Then, in the same order, come their lower right
    corners, their lower sides, their right sides, and four places in each for small numbers. `top`
    and `left` are the row and column of the sheet at which r1c1 lies.
    """

    columns: int
    rows: int
    top: int = 2
    left: int = 2

    def number(self, kind: int, cell: Position) -> int:
        return (kind * self.rows + cell[0] + self.top) * self.columns + cell[1] + self.left

    def at(self, place: tuple[float, float]) -> int:
        """The index of the point at a cell's centre, on a side or at a corner."""
        row, column = place
        kind = ((CENTRE, BESIDE), (BELOW, CORNER))[bool(row % 1)][bool(column % 1)]
        return self.number(kind, (floor(row), floor(column)))

    def place(self, index: int) -> Position:
        """The inverse of `at`."""
        kind, (row, column) = self.locate(index)
        down = 0.5 if kind in (CORNER, BELOW) else 0
        right = 0.5 if kind in (CORNER, BESIDE) else 0
        return cast(Position, (row + down, column + right))

    def small_number(self, cell: Position, corner: int = 0) -> int:
        return 4 * self.number(CORNER, cell) + corner

    @property
    def point_count(self) -> int:
        """How many points there are, without the places for small numbers."""
        return 4 * self.rows * self.columns

    def locate(self, index: int) -> tuple[int, Position]:
        """The kind of a point, and its cell: the inverse of `number`."""
        kind, rest = divmod(index, self.rows * self.columns)
        return kind, (rest // self.columns - self.top, rest % self.columns - self.left)

    def _middle_index(self, line: Segment, on_grid_lines: bool) -> int:
        (row, column), (other_row, _) = line
        if not on_grid_lines:
            return self.number(BESIDE if row == other_row else BELOW, (row, column))
        if row == other_row:
            return self.number(BELOW, (row - 1, column))
        return self.number(BESIDE, (row, column - 1))

    def key(self, line: Segment, on_grid_lines: bool, is_cross: bool = False) -> str:
        """A line's key in its table: the indices of its ends, or of its middle for a cross."""
        if is_cross:
            return str(self._middle_index(line, on_grid_lines))
        if on_grid_lines:  # a grid point is the lower right corner of the cell above and left of it
            return ",".join(str(self.number(CORNER, (r - 1, c - 1))) for r, c in line)
        return ",".join(str(self.number(CENTRE, cell)) for cell in line)

    def line_at(self, indices: list[int], on_grid_lines: bool) -> Segment | None:
        """The line with these two ends or this middle, which may be long or off the board."""
        places = [self.locate(index) for index in sorted(indices)]
        end_kind = CORNER if on_grid_lines else CENTRE
        if len(places) == 2 and all(kind == end_kind for kind, _ in places):
            a, b = ((r + on_grid_lines, c + on_grid_lines) for _, (r, c) in places)
            return a, b
        if len(places) != 1 or places[0][0] not in (BELOW, BESIDE):
            return None
        kind, (r, c) = places[0]
        if on_grid_lines:
            return (r + 1, c) if kind == BELOW else (r, c + 1), (r + 1, c + 1)
        return (r, c), (r + 1, c) if kind == BELOW else (r, c + 1)


def line_table(on_grid_lines: bool) -> str:
    """The name of the table of a layer that has the loop's lines."""
    return "lineE" if on_grid_lines else "line"


def cell_list(points: Points, cells: Iterable[Position]) -> list[int]:
    """A board's cells as a link lists them: each index as its difference from the one before."""
    indices = [points.number(CENTRE, cell) for cell in cells]
    return [index - before for before, index in pairwise([0, *indices])]


def walls_round(cell: Position) -> list[Segment]:
    return [segment(cell, step(cell, direction)) for direction in Direction]
