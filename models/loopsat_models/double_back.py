"""Double Back: one loop through all the white cells, which visits every region twice."""

from loopsat.authoring import Bits, Genre, Layout, Notation, Tokens
from loopsat_models.blocked import BLOCK, EVERY_WHITE_CELL, PENPA, BlackCells, Block
from loopsat_models.regions import Visits


class _BlackCells(BlackCells):
    layout = Layout.CLUES_BETWEEN_REGIONS
    clues_stand_alone = False
    notation = Notation(grid=Tokens({BLOCK: "# ■ █"}), penpa=PENPA)


class DoubleBack(Genre[Block]):
    name, title = "double-back", "Double Back"
    parts = _BlackCells(), EVERY_WHITE_CELL, Visits(2)
    example = "doubleback/6/6/k5vjlpgt1po8g00g0000"
    usual_clue_share, usual_what_ifs, usual_region_size = 0.05, 2, 3
    notation = Notation(
        link_names=("doubleback",),
        link=Bits(BLOCK),
        pzprv3=Tokens({BLOCK: "*"}),
        penpa_tag="double back",
    )
