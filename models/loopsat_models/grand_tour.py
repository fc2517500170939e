"""Grand Tour: one loop through every grid point, of which some lines are given."""

from collections.abc import Iterator, Sequence

from loopsat.authoring import (
    DOWN,
    RIGHT,
    Board,
    Drawing,
    Genre,
    Loop,
    Notation,
    Overlay,
    Position,
    Puzzle,
    Rule,
    Shape,
    Sites,
    Tokens,
    Violation,
    cells_at,
)
from loopsat_models.full_loop import FULL_LOOP, check_all_visited, grid_points, visit_all
from loopsat_models.sides import bar

GIVEN = "given line"


class GrandTour(Genre[str]):
    name = "grand-tour"
    title = "Grand Tour"
    line = Loop(on_grid_lines=True)
    sites = Sites.INNER_SIDES | Sites.OUTER_SIDES
    rules = {
        FULL_LOOP: "The loop visits every grid point.",
        GIVEN: "The given lines are part of the loop.",
    }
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
    placement = Overlay({GIVEN: 1.0})
    notation = Notation(grid=Tokens({GIVEN: "1"}))

    def board_rules(self, board: Board[str]) -> Iterator[Rule]:
        yield visit_all(board, board.positions())

    def clue_rules(self, board: Board[str], cell: Position, clue: str) -> Iterator[Rule]:
        _, corner = cells_at(cell)
        yield Rule(GIVEN, cell, [(board.line(corner, RIGHT if cell[0] % 1 else DOWN),)])

    def check(self, puzzle: Puzzle[str], drawing: Drawing) -> Iterator[Violation]:
        for place in puzzle.clues:
            if not self.true_clues(puzzle, drawing, place):
                yield Violation(GIVEN, place, "the loop must take the given line")
        yield from check_all_visited(drawing, grid_points(puzzle))

    def true_clues(self, puzzle: Puzzle[str], answer: Drawing, cell: Position) -> Sequence[str]:
        (top, left), (bottom, right) = cells_at(cell)
        return [GIVEN] if ((bottom, right), (top + 1, left + 1)) in answer.lines else []

    def is_clue(self, clue: object) -> bool:
        return clue == GIVEN

    def label(self, clue: str) -> str:
        return "■"

    def draw_at(self, puzzle: Puzzle[str], place: Position) -> Sequence[Shape]:
        return bar(place, 0.2)
