"""Simple Loop: one loop through all the white cells."""

from loopsat.authoring import Bits, Notation, Tokens
from loopsat_models.blocked import BLOCK, PENPA, RULES, BlockedGenre


class SimpleLoop(BlockedGenre):
    name = "simple-loop"
    title = "Simple Loop"
    rules = RULES
    example = "simpleloop/6/6/0g602o00"
    usual_clue_share = 0.17
    notation = Notation(
        link_names=("simpleloop",),
        link=Bits(BLOCK),
        grid=Tokens({BLOCK: "x X ■ █"}),
        stand_ins=dict.fromkeys("#*", BLOCK),
        pzprv3=Tokens({BLOCK: "*"}),
        penpa=PENPA,
        penpa_tag="simple loop",
    )
