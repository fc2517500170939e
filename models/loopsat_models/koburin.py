"""Koburin: Yajilin's loop and shading, with numbers that count the shaded cells next to them."""

from loopsat.authoring import (
    Genre,
    Notation,
    Number,
    NumberTokens,
    Position,
    Quantity,
    SmallNumbers,
    Vocabulary,
    count,
)
from loopsat_models.shading import OUTSIDE, SHADED_APART, ShadedCount, Shading, shading_outside

DIAGONALS = "diagonal neighbours"


class Neighbours(ShadedCount):
    rules = {
        "number": "A number counts the shaded cells that share a side with it.",
        DIAGONALS: "A number also counts the shaded cells that touch it at a corner.",
    }
    most = 4

    def measure(self, board: Vocabulary, cell: Position, clue: Number) -> Quantity:
        return count(board.shaded, (board.around if "m" in board.flags else board.neighbours)(cell))


class Koburin(Genre[Number]):
    name, title = "koburin", "Koburin"
    parts = Shading(), SHADED_APART, shading_outside, Neighbours()
    flags = {"m": DIAGONALS, "o": OUTSIDE}
    example = "koburin/6/6/gchdjclambg"
    usual_clue_share, usual_what_ifs = 0.14, 3
    notation = Notation(
        link_names=("koburin",),
        link=SmallNumbers(),
        display_flags="b",
        pzprv3=NumberTokens("-"),
        pzprv3_flags={"o": "o", "m": "m", "b": "b"},
    )
