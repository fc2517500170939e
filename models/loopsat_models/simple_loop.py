"""Simple Loop: one loop through all the white cells."""

from collections.abc import Sequence

from loopsat.authoring import Bits, Drawing, Notation, Occupancy, Position, Puzzle, Tokens
from loopsat_models.blocked import BLOCK, PENPA, RULES, Block, BlockedGenre


class SimpleLoop(BlockedGenre):
    name = "simple-loop"
    title = "Simple Loop"
    rules = RULES
    example = "simpleloop/6/6/0g602o00"
    usual_clue_share = 0.17
    placement = Occupancy(BLOCK)
    notation = Notation(
        link_names=("simpleloop",),
        link=Bits(BLOCK),
        grid=Tokens({BLOCK: "x X ■ █"}),
        stand_ins=dict.fromkeys("#*", BLOCK),
        pzprv3=Tokens({BLOCK: "*"}),
        penpa=PENPA,
        penpa_tag="simple loop",
    )

    def true_clues(self, puzzle: Puzzle[Block], answer: Drawing, cell: Position) -> Sequence[Block]:
        return [] if answer.visits(cell) else [BLOCK]
