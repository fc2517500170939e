"""Detour: one loop through every cell, turning as often in a region as its number says."""

from loopsat.authoring import (
    Genre,
    Notation,
    Number,
    Numbers,
    NumberTokens,
    Position,
    Quantity,
    Vocabulary,
    count,
)
from loopsat_models.full_loop import EVERY_CELL
from loopsat_models.regions import RegionNumbers


class Turns(RegionNumbers):
    rules = {"number": "A number says in how many cells of its region the loop turns."}
    complaint = "turns in this region: {found}, not {number}"

    def measure(self, board: Vocabulary, cell: Position, clue: Number) -> Quantity:
        return count(board.turns, board.region(cell))


class Detour(Genre[Number]):
    name, title = "detour", "Detour"
    parts = EVERY_CELL, Turns()
    example = "detour/6/6/88tnqi05v8kjg8g3g2g0g"
    usual_clue_share, usual_what_ifs, usual_region_size = 0.18, 3, 3.7
    notation = Notation(
        link_names=("detour",), link=Numbers(), pzprv3=NumberTokens("-"), penpa_tag="detour"
    )
