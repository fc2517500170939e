"""Castle Wall: the loop encloses the white clues but not the black, and arrows count its steps."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from loopsat.authoring import (
    CLUE_CELL,
    GREY,
    INK,
    PAPER,
    UP,
    Claim,
    ColouredArrows,
    Direction,
    Drawing,
    Genre,
    GridArrows,
    Measures,
    Notation,
    Overlay,
    PenpaArrows,
    Position,
    Puzzle,
    Pzprv3Arrows,
    Quantity,
    Shape,
    Symmetry,
    Vocabulary,
    count,
    frame,
    tile,
)
from loopsat_models.arrows import NUMBERS, Arrow, is_arrow

Colour = Literal["grey", "white", "black"]
COLOURS: tuple[Colour, ...] = ("grey", "white", "black")


class Wall(NamedTuple):
    colour: Colour = "grey"
    arrow: Arrow = Arrow()


class _GridWalls:
    """An arrow, then o for white or x for black. Either part may be left out."""

    _ARROWS = GridArrows(NUMBERS)
    _LETTERS: dict[Colour, str] = {"white": "o", "black": "x", "grey": ""}

    def read(self, token: str) -> Wall | None:
        colour = next(c for c, letter in self._LETTERS.items() if token.lower().endswith(letter))
        rest = token.lower().removesuffix(self._LETTERS[colour])
        arrow = None if rest == "x" else self._ARROWS.read(rest or "?")
        return arrow and Wall(colour, arrow)

    def write(self, clue: Wall) -> str:
        arrow = self._ARROWS.write(clue.arrow) if clue.arrow != Arrow() else ""
        return f"{arrow}{self._LETTERS[clue.colour]}" or "?"


class _Pzprv3Walls:
    """An arrow, then the colour's number. The player's tick on a clue adds 4 to that."""

    _ARROWS = Pzprv3Arrows(NUMBERS)

    def read(self, token: str) -> Wall | None:
        arrow_token, _, colour = token.rpartition(",")
        arrow = self._ARROWS.read(arrow_token) if colour in list("012456") else None
        return arrow and Wall(COLOURS[int(colour) % 4], arrow)

    def write(self, clue: Wall) -> str:
        return f"{self._ARROWS.write(clue.arrow)},{COLOURS.index(clue.colour)}"


class _PenpaWalls:
    """The colour of the cell, then any arrow. An arrow on a plain cell is white."""

    _ARROWS = PenpaArrows(NUMBERS)
    _CELLS: dict[str, Colour] = {f"cell:{c}": c for c in COLOURS} | {"cell:dark": "black"}

    def read(self, token: str) -> Wall | None:
        cell, _, rest = token.partition("+")
        if cell not in self._CELLS:
            cell, rest = "cell:white", token
        arrow = self._ARROWS.read(rest or "?")
        return arrow and Wall(self._CELLS[cell], arrow)

    def write(self, clue: Wall) -> str:
        arrow = f"+{self._ARROWS.write(clue.arrow)}" if clue.arrow != Arrow() else ""
        return f"cell:{clue.colour}{arrow}"


class Walls(Measures[Wall]):
    name = "arrow"
    rules = {
        CLUE_CELL: "The loop enters no clue cell.",
        "white clue": "A white clue lies inside the loop.",
        "black clue": "A black clue lies outside the loop. A grey one may lie on either side.",
        "arrow": "A number counts the steps that the loop makes along the line of its arrow, "
        "past other clues, up to the edge of the board.",
    }
    complaint = "the arrow says {number} but sees {found}"
    placement = Overlay({Wall("white"): 0.47, Wall("black"): 0.53}, looks_far=True)
    notation = Notation(grid=_GridWalls(), penpa=_PenpaWalls())

    def claims(self, board: Vocabulary, cell: Position, clue: Wall) -> Iterator[Claim]:
        if clue.colour == "white":
            yield "white clue", board.encloses(cell), "a white clue must be inside the loop"
        elif clue.colour == "black":
            yield "black clue", ~board.encloses(cell), "a black clue must be outside the loop"

    def number(self, clue: Wall) -> int | None:
        return clue.arrow.number

    def renumbered(self, clue: Wall, number: int) -> Wall:
        return Wall(clue.colour, Arrow(number, clue.arrow.direction or UP))

    def measure(self, board: Vocabulary, cell: Position, clue: Wall) -> Quantity:
        way = clue.arrow.direction
        assert way
        return count(board.lines(board.ray(cell, way), way))

    def readings(self, puzzle: Puzzle[Wall], answer: Drawing, cell: Position) -> Sequence[Wall]:
        if answer.visits(cell):
            return []
        colour: Colour = "white" if answer.encloses(cell) else "black"
        board, views = Vocabulary(puzzle), []
        for direction in Direction:
            if (room := len(puzzle.ray(cell, direction)) - 1) > 0:
                seen = self.measure(board, cell, Wall(colour, Arrow(0, direction))).value(answer)
                views.append((-abs(seen - 0.4 * room) / (room + 2), seen, direction))
        return [*(Wall(colour, Arrow(seen, way)) for _, seen, way in sorted(views)), Wall(colour)]

    def kind(self, clue: Wall) -> str:
        return clue.colour

    def restated(self, clue: Wall, truths: Sequence[Wall]) -> Wall | None:
        return next((wall for wall in truths if wall.arrow.direction == clue.arrow.direction), None)

    def transformed(self, clue: Wall, symmetry: Symmetry) -> Wall:
        return Wall(clue.colour, symmetry.clue(clue.arrow))

    def is_clue(self, clue: object) -> bool:
        return isinstance(clue, Wall) and clue.colour in COLOURS and is_arrow(clue.arrow)

    def label(self, clue: Wall) -> str:
        square = {"grey": "", "white": "□", "black": "■"}[clue.colour]
        return square + clue.arrow.label() if clue.arrow != Arrow() else square or "?"

    def draw(self, clue: Wall) -> Sequence[Shape]:
        fill, ink = {"grey": (GREY, INK), "white": (PAPER, INK), "black": (INK, PAPER)}[clue.colour]
        return [*tile(fill), *frame(), *(clue.arrow.shapes(ink) if clue.arrow != Arrow() else ())]


class CastleWall(Genre[Wall]):
    name, title = "castle-wall", "Castle Wall"
    parts = (Walls(),)
    example = "castle/6/6/b241222b242k221b141f10.g"
    usual_clue_share = 0.20
    notation = Notation(
        link_names=("castle",),
        link=ColouredArrows(NUMBERS, COLOURS, Wall, lambda wall: wall),
        pzprv3=_Pzprv3Walls(),
        penpa_tag="castlewall",
    )
