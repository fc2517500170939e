"""Slitherlink: one loop along the grid lines, using as many sides of a cell as its number says."""

from collections.abc import Iterator, Sequence

from loopsat.authoring import (
    Board,
    Count,
    Drawing,
    Genre,
    Loop,
    Measures,
    Notation,
    Number,
    Overlay,
    Position,
    Puzzle,
    Quantity,
    Rule,
    SmallNumbers,
    TathamGame,
    Tokens,
    Violation,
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

    # The plain case is written out, which makes `verify` twice as fast, and `generate` faster.

    def clue_rules(self, board: Board[Number], cell: Position, clue: Number) -> list[Rule]:
        if self.is_plain and isinstance(clue, int) and not board.puzzle.large_cells:
            return [Rule("number", cell, (), [Count(board.sides(cell), clue, clue)])]
        return super().clue_rules(board, cell, clue)

    def true_clues(
        self, puzzle: Puzzle[Number], answer: Drawing, cell: Position
    ) -> Sequence[Number]:
        if self.is_plain and not puzzle.large_cells:
            return [_sides_drawn(answer, cell)]
        return super().true_clues(puzzle, answer, cell)

    def check(self, puzzle: Puzzle[Number], drawing: Drawing) -> Iterator[Violation]:
        is_simple = self.is_plain and not puzzle.large_cells
        for cell, clue in puzzle.clues.items():
            if not is_simple or _sides_drawn(drawing, cell) != clue:
                yield from self.complaints(Vocabulary(puzzle), drawing, cell, clue)


def _sides_drawn(drawing: Drawing, cell: Position) -> int:
    """Each side joins the top-left or bottom-right corner to one of the other two."""
    (r, c), ends = cell, drawing.neighbours
    far = *ends.get(cell, ()), *ends.get((r + 1, c + 1), ())
    return far.count((r, c + 1)) + far.count((r + 1, c))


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
