"""Ice Walk: one loop, which slides straight over ice and crosses only there."""

from collections.abc import Iterator

from loopsat.authoring import Claim, CrossingLoop, Genre, Number, Position, Vocabulary
from loopsat_models.crossings import CROSSINGS_ON_ICE, ICE, ICE_RULE, sliding
from loopsat_models.full_loop import EVERY_CELL, FULL_LOOP
from loopsat_models.walks import NUMBER_RULE, Walks


class IceWalks(Walks):
    rules = {ICE: ICE_RULE, "number": NUMBER_RULE}
    wet, wet_share = ICE, 0.36

    def claims(self, board: Vocabulary, cell: Position, clue: Number) -> Iterator[Claim]:
        yield from [sliding(board, cell)] if clue == ICE else super().claims(board, cell, clue)


class IceWalk(Genre[Number]):
    name, title = "ice-walk", "Ice Walk"
    line = CrossingLoop()
    parts = IceWalks(), CROSSINGS_ON_ICE, EVERY_CELL
    flags = {"f": FULL_LOOP}
    example = "icewalk/6/6/3jpou0006q6u6l6"
    usual_clue_share = 0.45
    notation = IceWalks().spelled("icewalk")
