"""Yajilin: one loop through all the cells that are neither clues nor shaded."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from math import comb, log

from loopsat.authoring import (
    GREY,
    UP,
    Direction,
    Drawing,
    Fact,
    Genre,
    GridArrows,
    KanpenArrows,
    Label,
    Measures,
    Notation,
    Occupancy,
    PenpaArrows,
    Position,
    Puzzle,
    Pzprv3Arrows,
    Quantity,
    Shape,
    Vocabulary,
    count,
    place_name,
    tile,
)
from loopsat_models.arrows import NUMBERS, Arrow, is_arrow
from loopsat_models.shading import OUTSIDE, SHADED_APART, Shading, shading_outside


class Arrows(Measures[Arrow]):
    name = "arrow"
    rules = {
        name: "A number counts the shaded cells in the direction of its arrow, past other clues, "
        "up to the edge of the board."
    }
    complaint = "the arrow says {number} but sees {found}"
    placement = Occupancy(Arrow(), mix={Arrow(n, UP): 0.5**n for n in range(10)}, looks_far=True)
    notation = Notation(
        grid=GridArrows(NUMBERS), stand_ins=dict.fromkeys("#*", Arrow()), penpa=PenpaArrows(NUMBERS)
    )

    def measure(self, board: Vocabulary, cell: Position, clue: Arrow) -> Quantity:
        assert clue.direction
        return count(board.shaded, board.ray(cell, clue.direction))

    def readings(self, puzzle: Puzzle[Arrow], answer: Drawing, cell: Position) -> Iterable[Arrow]:
        views = []
        for direction, ray in _rays(puzzle.width, puzzle.height, cell):
            shaded, free = len(ray & answer.shaded), len(ray) - len(puzzle.clues.keys() & ray)
            if free:  # else the arrow would say nothing
                views.append((-_surprise(shaded, free), shaded, direction))
        return [Arrow(shaded, direction) for _, shaded, direction in sorted(views)]

    def kind(self, clue: Arrow) -> str:
        return str(clue.number)

    def restated(self, clue: Arrow, truths: Sequence[Arrow]) -> Arrow | None:
        blind = clue._replace(number=0) if clue.direction else clue
        return next((truth for truth in truths if truth.direction == clue.direction), blind)

    def wording(
        self, puzzle: Puzzle[Arrow], rule: Label, known: Sequence[Fact], news: Sequence[Fact]
    ) -> str | None:
        name, cell = rule
        if self.is_plain and name == self.name and cell and puzzle.clues[cell].number == 0:
            return f"the 0 at {place_name(cell)} clears its ray"
        return None

    def is_clue(self, clue: object) -> bool:
        return is_arrow(clue)

    def label(self, clue: Arrow) -> str:
        return clue.label()

    def draw(self, clue: Arrow) -> Sequence[Shape]:
        return tile(GREY) + clue.shapes()


class Yajilin(Genre[Arrow]):
    name, title = "yajilin", "Yajilin"
    parts = Shading(), SHADED_APART, shading_outside, Arrows()
    flags = {"o": OUTSIDE}
    example = "yajilin/6/6/20d21b42i40c21l11"
    usual_clue_share, usual_what_ifs = 0.11, 2
    notation = Notation(
        link_names=("yajilin", "yajirin"),
        link=NUMBERS,
        display_flags="b",
        well_known=True,
        pzprv3=Pzprv3Arrows(NUMBERS),
        penpa_tag="yajilin",
        kanpen=KanpenArrows[Arrow](NUMBERS),
    )


@lru_cache(maxsize=2048)
def _rays(width: int, height: int, cell: Position) -> list[tuple[Direction, frozenset[Position]]]:
    return [
        (way, frozenset(Puzzle(Yajilin.name, width, height).ray(cell, way))) for way in Direction
    ]


@cache
def _surprise(shaded: int, free: int) -> float:
    """How unlikely a count is if one free cell in six is shaded, divided by the ray's length.

    Without the division the longest ray would always win, though it tells a solver next to nothing.
    """
    chance = comb(free, shaded) * (1 / 6) ** shaded * (5 / 6) ** (free - shaded)
    return -log(chance) / (free + 6)
