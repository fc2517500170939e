"""Slitherlink: one loop along the grid lines, using as many sides of a cell as its number says."""

from loopsat.authoring import (
    Genre,
    Loop,
    Measures,
    Notation,
    Number,
    Overlay,
    Position,
    Quantity,
    SmallNumbers,
    TathamGame,
    Tokens,
    Vocabulary,
    count,
)
from loopsat_models.full_loop import EVERY_POINT, FULL_LOOP
from loopsat_models.slitherlink_patterns import PATTERNS

DIGITS: dict[Number, str] = {number: str(number) for number in range(5)}
TOKENS = Tokens(DIGITS | {"?": "?"})


class Sides(Measures[Number]):
    rules = {"number": "A number says how many of its cell's four sides are on the loop."}
    complaint = "the {number} has {found} of its sides on the loop"
    most = 4
    measures_large_cells = True
    patterns = PATTERNS
    placement = Overlay[Number]({0: 0.1, 1: 0.23, 2: 0.44, 3: 0.23})
    notation = Notation(grid=TOKENS, penpa=TOKENS)

    def measure(self, board: Vocabulary, cell: Position, clue: Number) -> Quantity:
        return count(board.sides(cell))


class Slitherlink(Genre[Number]):
    name, title = "slitherlink", "Slitherlink"
    line = Loop(on_grid_lines=True)
    parts = Sides(), EVERY_POINT
    flags = {"f": FULL_LOOP}
    example = "slither/6/6/8dibdgddg1c362c7a"
    usual_clue_share = 0.41
    notation = Notation(
        link_names=("slither", "slitherlink"),
        link=SmallNumbers(),
        well_known=True,
        pzprv3=Tokens(DIGITS | {"?": "-"}),
        penpa_tag="slitherlink",
        kanpen=Tokens[Number](DIGITS),
        tatham=TathamGame("loopy", Tokens(DIGITS), 3, "(t0)?(d[enth])?", suffix="t0"),
    )
