"""Onsen: a loop for each circle, which spends equally long in every region that it visits."""

from collections.abc import Iterator, Mapping, Sequence

from loopsat.authoring import (
    Cases,
    Claim,
    Genre,
    Layout,
    Loops,
    Measures,
    Notation,
    Number,
    Numbers,
    NumberTokens,
    Overlay,
    Position,
    Puzzle,
    Quantity,
    Region,
    Shape,
    Vocabulary,
    any_of,
    count,
    place_name,
    rule,
)
from loopsat_models.circles import CircledNumbers, in_a_circle
from loopsat_models.onsen_composer import OnsenComposer
from loopsat_models.pins import is_number, kept_apart

CIRCLE = "circle"


def _pins(puzzle: Puzzle[Number]) -> Mapping[Position, str]:
    circles = (cell for cell, clue in puzzle.clues.items() if is_number(clue))
    return {cell: f"the circle at {place_name(cell)}" for cell in circles}


def _stay(board: Vocabulary, circle: Position, region: Region) -> Quantity:
    return count(board.belongs(cell, circle) for cell in region)


class OnsenCircles(Measures[Number]):
    rules = {
        CIRCLE: "Every loop passes exactly one circle, and visits no region twice. Every circle is "
        "on a loop.",
        "number": "A loop has equally many cells in each region that it visits. A number in its "
        "circle says how many.",
    }
    inseparable = (CIRCLE,)
    complaint = "its loop has {found} cells in this region, not {number}"
    least = 1
    layout = Layout.CLUES_IN_REGIONS
    heeds_inner_walls = True
    clues_stand_alone = False
    placement, composer = Overlay[Number]({}), OnsenComposer()
    notation = Notation(grid=NumberTokens("?"), penpa=CircledNumbers())

    def measure(self, board: Vocabulary, cell: Position, clue: Number) -> Quantity:
        return _stay(board, cell, board.region(cell))

    def claims(self, board: Vocabulary, cell: Position, clue: Number) -> Iterator[Claim]:
        yield CIRCLE, board.visits(cell), "a loop must pass this circle"
        yield CIRCLE, kept_apart(board, cell), "its loop passes another circle"
        number = self.number(clue) if self.is_plain else None
        for region in board.regions:
            where, stay = f"the region at {place_name(region[0])}", _stay(board, cell, region)
            ways = [(a, b) for wall in board.walls for a, b in (wall, wall[::-1]) if a in region]
            crossings = count(board.between(a, b) & board.belongs(a, cell) for a, b in ways)
            yield CIRCLE, crossings <= 2, f"its loop visits {where} twice"
            if cell not in region:
                is_equal = (
                    stay.among((0, number))
                    if number
                    else (stay == 0) | (stay == self.measure(board, cell, clue))
                )
                yield "number", is_equal, f"its loop has the wrong number of cells in {where}"

    def draw(self, clue: Number) -> Sequence[Shape]:
        return in_a_circle(clue)


@rule("Every region is visited by some loop.", complaint="no loop visits this region")
def region(board: Vocabulary) -> Cases:
    for cells in board.regions:
        yield cells[0], any_of(board.visits(cell) for cell in cells)


class Onsen(Genre[Number]):
    name, title = "onsen", "Onsen"
    line = Loops(pins=_pins)
    parts = OnsenCircles(), region
    example = "onsen/6/6/iimef6fnucthzh2h4p"
    usual_clue_share, usual_region_size = 0.04, 4.5
    notation = Notation(
        link_names=("onsen",),
        link=Numbers(),
        pzprv3=NumberTokens("-"),
        pzprv3_notes="none",
        penpa_tag="onsen",
    )
