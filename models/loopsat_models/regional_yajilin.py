"""Regional Yajilin: Yajilin's loop and shading, with numbers that count within regions."""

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
from loopsat_models.regions import RegionNumbers
from loopsat_models.shading import FILLED, OUTSIDE, SHADED_APART, Shading, shading_outside


class _Shading(Shading):
    rules = {FILLED: "Every cell, with or without a number, is either on the loop or shaded."}


class Shaded(RegionNumbers):
    rules = {"number": "A number says how many cells of its region are shaded."}
    complaint = "shaded cells in this region: {found}, not {number}"

    def measure(self, board: Vocabulary, cell: Position, clue: Number) -> Quantity:
        return count(board.shaded, board.region(cell))


class RegionalYajilin(Genre[Number]):
    name, title = "regional-yajilin", "Regional Yajilin"
    parts = _Shading(), SHADED_APART, Shaded(), shading_outside
    flags = {"o": OUTSIDE}
    example = "yajilin-regions/6/6/jj5c4q1964hs10h22i"
    usual_clue_share, usual_what_ifs, usual_region_size = 0.19, 5, 5.5
    notation = Notation(
        link_names=("yajilin-regions", "yajirin-regions"),
        link=Numbers(),
        pzprv3=NumberTokens("-"),
        pzprv3_walls=False,
        penpa_tag="regional yajilin",
    )
