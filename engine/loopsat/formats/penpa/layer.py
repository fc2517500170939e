"""The marks in one layer of a Penpa+ drawing, by the cells and lines of the board."""

import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from itertools import pairwise, product
from typing import Any, NamedTuple

from loopsat.core.answer import Sketch
from loopsat.core.errors import InputError
from loopsat.core.geometry import Position, Segment, cells_round, flanks, is_side, place_name
from loopsat.core.puzzle import Puzzle
from loopsat.formats.penpa.data import (
    BLACK,
    BLUE,
    CENTRE,
    CROSS,
    DARK_GREY,
    GREEN,
    GREY,
    LIGHT_GREY,
    LIST_MODE,
    Points,
    line_table,
)
from loopsat.formats.penpa.figures import CROSS_OF_ARROWS, FIGURES, arrow_suffix, figure_token
from loopsat.modelling.genre import Genre

_FILLS = {BLACK: "black", DARK_GREY: "dark", GREY: "grey", LIGHT_GREY: "grey"}
_WALL_STYLES = (2, 3, 4, 5, 6, 8, 9, 21)  # the solid lines that are bolder than the grid
_GIVEN_STYLES = (2, 3, 21, CROSS)  # black, green and thick lines
_WHITE_STYLES, _BLACK_STYLE = (1, 6, 8, 10), 2  # of a shape
_INKS = {1: "black", 4: "white"}  # by the style of a number
_DISCS = {6: "circle:1", 7: "circle:2"}  # the styles of a number that draw a circle behind it


class Appearance(NamedTuple):
    """What a solver sees at a site. A `number` that is empty was typed as a space."""

    fill: str = ""
    symbol: str = ""
    number: str | None = None
    disc: str = ""
    ink: str = ""
    is_tiny: bool = False
    """Whether its symbol is of the smallest size."""
    is_list: bool = False
    """Whether each character of its number stands apart."""

    def tokens(self) -> Iterator[str]:
        """The tokens that could spell it, the fullest first.

        A token is `cell:FILL`, `SHAPE:STYLE` and a number, or some of them, joined by +.
        """
        shape, _, style = self.symbol.partition(":")
        plain = f"{shape}:1" if style in map(str, _WHITE_STYLES) else self.symbol
        symbols = [self.symbol, plain] if self.symbol else [self.disc, ""]
        if self.is_tiny:
            symbols.insert(0, plain.replace(":", "_SS:"))
        fills = [f"cell:{self.fill}", ""] if self.fill else [""]
        numbers = [f"list:{self.number}", self.number] if self.is_list else [self.number]
        for symbol, fill, number in product(symbols, fills, numbers):
            if token := "+".join(filter(None, (fill, symbol, number))):
                yield token
        if self.number == "" and not self.symbol:
            yield "?"

    @property
    def hides_its_number(self) -> bool:
        if self.symbol.startswith("tri:"):  # a triangle's cell is both black and white
            return False
        ground = {"1": "white", "2": "black"}.get(self.symbol[-1:]) or self.fill or "white"
        return bool(self.number) and self.ink == ground


class PenpaLayer:
    """The problem or the answer of a drawing.

    `marks` has a table for each kind of mark, keyed by the indices of points. `colours` has the
    same form, and gives any custom colours. Methods name a mark by its table's `name` and its
    `key`.
    """

    def __init__(
        self, marks: dict[str, Any], colours: dict[str, Any], points: Points, board: Puzzle[Any]
    ) -> None:
        self.marks, self._colours, self._points, self._board = marks, colours, points, board

    def table(self, name: str) -> dict[str, Any]:
        table = self.marks.get(name) or {}
        if not isinstance(table, dict):
            raise InputError(f"the {name} marks of the Penpa+ link are damaged")
        return table

    def cell(self, name: str, key: str) -> Position | None:
        """The cell of the board in which a mark stands, if any."""
        if len(indices := _indices(key)) != 1:
            return None
        if name == "numberS":
            indices[0] = indices[0] // 4 - self._points.rows * self._points.columns
        kind, cell = self._points.locate(indices[0])
        return cell if kind == CENTRE and cell in self._board else None

    def site(self, name: str, key: str, sites: Container[Position]) -> Position | None:
        """Where a mark stands: a cell, or for a symbol, a side or corner among the `sites`."""
        indices = _indices(key.removesuffix("E"))
        if name == "symbol" and len(indices) == 1 and indices[0] < self._points.point_count:
            place = self._points.place(indices[0])
            return place if place in sites and is_side(place) else self.cell(name, key)
        return self.cell(name, key)

    def figure(self, name: str, key: str) -> tuple[Position, str] | None:
        """The cell within which a line stays, and what it shows there."""
        ends = {*map(self._points.place, _indices(key))}
        for token, (table, styles, offsets) in FIGURES.items():
            if name.removeprefix("free") == table and self.table(name)[key] in styles:
                for row, column in cells_round(min(ends)) if len(ends) == 2 else ():
                    is_it = ends == {(row + down, column + right) for down, right in offsets}
                    if is_it and (row, column) in self._board:
                        return (row, column), token
        return None

    def figures(self) -> dict[Position, str]:
        found: dict[Position, list[str]] = {}
        for name in "line", "freeline", "lineE", "freelineE", "wall":
            for cell, token in filter(None, (self.figure(name, key) for key in self.table(name))):
                found.setdefault(cell, []).append(token)
        return {cell: figure_token(tokens) for cell, tokens in found.items()}

    def segments(self, key: str, on_grid_lines: bool) -> list[Segment]:
        """The unit lines that a mark runs along, or none if it is aslant or leaves the board."""
        if not (line := self._points.line_at(_indices(key), on_grid_lines)):
            return []
        (top, left), (bottom, right) = line
        rows, columns = self._board.height + on_grid_lines, self._board.width + on_grid_lines
        inside = 0 <= top <= bottom < rows and 0 <= left <= right < columns
        if not inside or (top != bottom and left != right):
            return []
        return list(
            pairwise((r, c) for r in range(top, bottom + 1) for c in range(left, right + 1))
        )

    def walls(self, name: str, key: str) -> list[Segment]:
        """The pairs of cells that an edge runs between. One of a pair may be off the board."""
        if name != "deletelineE" and self.table(name)[key] not in _WALL_STYLES:
            return []
        return [flanks(line) for line in self.segments(key, on_grid_lines=True)]

    def all_walls(self) -> set[Segment]:
        marks = ((name, key) for name in ("lineE", "freelineE") for key in self.table(name))
        return {wall for mark in marks for wall in self.walls(*mark)}

    def is_given(self, name: str, key: str, on_grid_lines: bool) -> bool:
        """Whether a mark is a plain line or a cross, where the answer's line could run."""
        return (
            name == line_table(on_grid_lines)
            and self.table(name)[key] in _GIVEN_STYLES
            and bool(self.segments(key, on_grid_lines))
        )

    def given(self, on_grid_lines: bool) -> Sketch:
        name = line_table(on_grid_lines)
        keys = [key for key in self.table(name) if self.is_given(name, key, on_grid_lines)]
        return self._lines_and_crosses(keys, on_grid_lines)

    def _lines_and_crosses(self, keys: Iterable[str], on_grid_lines: bool) -> Sketch:
        styles = self.table(line_table(on_grid_lines))
        lines: set[Segment] = set()
        crosses: set[Segment] = set()
        for key in keys:
            is_cross = styles[key] == CROSS or "," not in key
            (crosses if is_cross else lines).update(self.segments(key, on_grid_lines))
        return Sketch(frozenset(lines), crosses=frozenset(crosses))

    def appearances(
        self, small_numbers: bool, sites: Container[Position] = ()
    ) -> tuple[dict[Position, Appearance], list[str]]:
        """What stands in each cell or at one of some other `sites`, and doubts."""
        appearances: dict[Position, Appearance] = {}
        doubts = []
        for name in "surface", "number", *(["numberS"] if small_numbers else []), "symbol":
            for key, mark in self.table(name).items():
                if (cell := self.site(name, key, sites)) is None:
                    continue
                if name != "surface" and not (isinstance(mark, list) and len(mark) >= 2):
                    raise InputError(f"{place_name(cell)}: the {name} is damaged")
                if name != "surface" and mark[0] == "":  # an empty text, which nobody can see
                    continue
                seen, tone = appearances.get(cell, Appearance()), self._tone(name, key)
                if name == "symbol" and tone not in (None, "black", "white"):
                    doubts.append(f"{place_name(cell)}: ignored the symbol's custom colour")
                if name == "surface":
                    appearances[cell] = _with_fill(seen, mark, tone)
                elif name == "symbol":
                    appearances[cell] = _with_symbol(seen, mark, tone)
                else:
                    appearances[cell] = _with_number(seen, mark, tone)
        return dict(sorted(appearances.items())), doubts

    def _tone(self, name: str, key: str) -> str | None:
        """A mark's custom colour as black, dark, grey, white or coloured, if it has one."""
        table = self._colours.get(name)
        colour = table.get(key) if isinstance(table, dict) else None
        if not isinstance(colour, str):
            return None
        if re.fullmatch("#[0-9a-fA-F]{6}(?:[fF]{2})?", colour):
            levels = list(bytes.fromhex(colour[1:7]))
        elif match := re.fullmatch(r"rgba?\((\d{1,3}), *(\d{1,3}), *(\d{1,3})(?:, *1)?\)", colour):
            levels = [*map(int, match.groups())]
        else:
            return "coloured"
        if max(levels) - min(levels) > 40:
            return "coloured"
        return ("black", "dark", "grey", "white")[sum(max(levels) > n for n in (50, 110, 240))]

    def sketch(self, genre: Genre[Any]) -> tuple[Sketch, int]:
        """The layer as a drawn answer, and how many of its marks that leaves out."""
        on_grid_lines = genre.line.on_grid_lines
        others = line_table(not on_grid_lines), "freeline", "freelineE", "number", "symbol"
        ignored = sum(len(self.table(name)) for name in others)
        keys = self.table(line_table(on_grid_lines))
        ignored += sum(not self.segments(key, on_grid_lines) for key in keys)
        drawn = self._lines_and_crosses(keys, on_grid_lines)
        shaded: set[Position] = set()
        unshaded: set[Position] = set()
        for key, colour in self.table("surface").items() if genre.notation.shading else ():
            if (cell := self.cell("surface", key)) and colour in (GREEN, *_FILLS):
                (unshaded if colour == GREEN else shaded).add(cell)
            else:
                ignored += 1
        return replace(drawn, shaded=frozenset(shaded), unshaded=frozenset(unshaded)), ignored

    def spots(self, key: Any) -> list[tuple[float, float]]:
        """Where the points of a mark lie, with the middle of r1c1 at (0, 0)."""
        indices = (
            [i for i in key if type(i) is int] if isinstance(key, list) else _indices(str(key))
        )
        count = self._points.point_count
        return [self._points.place(i // 4 - count // 4 if i >= count else i) for i in indices]

    def is_off_the_board(self, key: Any) -> bool:
        extents = zip(zip(*self.spots(key)), (self._board.height, self._board.width))
        return any(max(along) < -0.5 or min(along) > length - 0.5 for along, length in extents)


def _indices(key: str) -> list[int]:
    return [*map(int, key.split(","))] if re.fullmatch("[0-9]{1,9}(,[0-9]{1,9})?", key) else []


def _with_fill(seen: Appearance, colour: Any, tone: str | None) -> Appearance:
    fills = _FILLS | {BLUE: "blue"}
    fill = tone or (fills.get(colour, "") if type(colour) is int else "")
    return seen._replace(fill=fill) if fill in fills.values() else seen


def _with_number(seen: Appearance, mark: list[Any], tone: str | None) -> Appearance:
    text, style = str(mark[0]).strip(), mark[1] if type(mark[1]) is int else 0
    if text and seen.number:
        text = f"{seen.number} {text}"  # no genre reads two numbers, so this will be refused
    elif "_" in text and mark[3:] and mark[3] not in (None, "", "R"):
        text += " turned"
    ink = _INKS.get(style, "")
    return seen._replace(
        number=text or seen.number or "",
        disc=_DISCS.get(style, ""),
        ink=ink and (tone or ink),
        is_list=mark[2:3] == [LIST_MODE] and len(text) > 1,
    )


def _with_symbol(seen: Appearance, mark: list[Any], tone: str | None) -> Appearance:
    style, shape = mark[0], str(mark[1])
    if suffix := arrow_suffix(shape, style):
        return seen._replace(number=(seen.number or "") + suffix)
    if shape == "arrow_cross" and isinstance(style, list) and 1 not in style[4:]:
        style = "".join(way for way, is_drawn in zip(CROSS_OF_ARROWS, style) if is_drawn == 1)
    if shape.startswith(("circle_", "square_")) and style in (*_WHITE_STYLES[:3], _BLACK_STYLE):
        style = {"black": _BLACK_STYLE, "white": 1}.get(tone or "", style)
    if (shape, style) == ("square_LL", _BLACK_STYLE):  # it fills the cell
        return seen._replace(fill="black")
    symbol = f"{re.sub('_(LL|L|M|S|SS)$', '', shape)}:{style}"
    return seen._replace(symbol=symbol, is_tiny=shape.endswith("_SS"))
