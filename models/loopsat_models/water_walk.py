"""Water Walk: one loop, which never wades through more than two cells of water in a row."""

from collections.abc import Iterator
from itertools import combinations

from loopsat.authoring import Claim, Genre, Number, Position, Vocabulary
from loopsat_models.full_loop import EVERY_CELL, FULL_LOOP
from loopsat_models.walks import NUMBER_RULE, Walks

WATER = "water"


class WaterWalks(Walks):
    rules = {
        WATER: "Grey cells are water. The loop never passes more than two of them in a row.",
        "number": NUMBER_RULE,
    }
    wet, wet_share = WATER, 0.42

    def claims(self, board: Vocabulary, cell: Position, clue: Number) -> Iterator[Claim]:
        yield from super().claims(board, cell, clue)
        wet = (at for at in board.neighbours(cell) if clue == board.clues.get(at) == WATER)
        for one, other in combinations(wet, 2):
            is_deep = board.between(one, cell) & board.between(cell, other)
            yield WATER, ~is_deep, "the loop passes three cells of water in a row"


class WaterWalk(Genre[Number]):
    name, title = "water-walk", "Water Walk"
    parts = WaterWalks(), EVERY_CELL
    flags = {"f": FULL_LOOP}
    example = "waterwalk/6/6/dmocfn00o1j3q7l3h"
    usual_clue_share = 0.5
    notation = WaterWalks().spelled("waterwalk")
