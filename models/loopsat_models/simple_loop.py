"""Simple Loop: one loop through all the white cells."""

from loopsat.authoring import Bits, Genre, Notation, Tokens
from loopsat_models.blocked import BLOCK, EVERY_WHITE_CELL, BlackCells, Block


class SimpleLoop(Genre[Block]):
    name, title = "simple-loop", "Simple Loop"
    parts = BlackCells(), EVERY_WHITE_CELL
    example = "simpleloop/6/6/0g602o00"
    usual_clue_share = 0.17
    notation = Notation(
        link_names=("simpleloop",),
        link=Bits(BLOCK),
        pzprv3=Tokens({BLOCK: "*"}),
        penpa_tag="simple loop",
    )
