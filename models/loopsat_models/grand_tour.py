"""Grand Tour: one loop through every grid point, of which some lines are given."""

from collections.abc import Iterator, Sequence

from loopsat.authoring import (
    DOWN,
    RIGHT,
    Claim,
    Clues,
    Genre,
    Look,
    Loop,
    Notation,
    Overlay,
    Position,
    Puzzle,
    Shape,
    Sites,
    Symbols,
    Tokens,
    Vocabulary,
    bar,
    cells_at,
)
from loopsat_models.full_loop import EVERY_POINT

GIVEN = "given line"


class GivenLines(Symbols[str], Clues[str]):
    rules = {GIVEN: "The given lines are part of the loop."}
    sites = Sites.INNER_SIDES | Sites.OUTER_SIDES
    draws_lines = True
    looks = {GIVEN: Look("■", ())}
    placement = Overlay({GIVEN: 1.0})
    notation = Notation(grid=Tokens({GIVEN: "1"}), penpa=Tokens({GIVEN: "wall"}))

    def claims(self, board: Vocabulary, cell: Position, clue: str) -> Iterator[Claim]:
        _, corner = cells_at(cell)
        line = board.line(corner, RIGHT if cell[0] % 1 else DOWN)
        yield GIVEN, line, "the loop must take the given line"

    def draw_at(self, puzzle: Puzzle[str], place: Position) -> Sequence[Shape]:
        return bar(place, 0.2)


class GrandTour(Genre[str]):
    name, title = "grand-tour", "Grand Tour"
    line = Loop(on_grid_lines=True)
    parts = EVERY_POINT, GivenLines()
    example = """
        grand-tour
        5 5
        - 1 4 - -
        - 1 4 2 -
        - - 1 12 -
        - - - - 2
        - 3 4 - 8
    """
    usual_side = 9  # a loop has an even length
    usual_clue_share = 0.17
