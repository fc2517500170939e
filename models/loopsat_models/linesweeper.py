"""Linesweeper: a number counts the cells round it that the loop visits."""

from collections.abc import Iterator, Sequence
from itertools import product

from loopsat.authoring import (
    Board,
    Drawing,
    Genre,
    Notation,
    Number,
    Overlay,
    Position,
    Puzzle,
    Rule,
    Tokens,
    Violation,
    exactly,
)

DIGITS: dict[Number, str] = {number: str(number) for number in range(9)}


class Linesweeper(Genre[Number]):
    name = "linesweeper"
    title = "Linesweeper"
    rules = {
        "clue cell": "The loop enters no clue cell.",
        "number": "A number says how many of the eight cells round it the loop visits.",
    }
    example = """
        linesweeper
        6 6
        - - - - - -
        - - - - - 3
        - - 8 - - -
        5 - - - - 3
        - - 8 - - -
        - - - - - -
    """
    usual_clue_share = 0.17
    usual_what_ifs = 3
    placement = Overlay[Number]({2: 0.03, 3: 0.15, 4: 0.12, 5: 0.25, 6: 0.15, 7: 0.2, 8: 0.1})
    notation = Notation(grid=Tokens(DIGITS | {"?": "?"}))

    def clue_rules(self, board: Board[Number], cell: Position, clue: Number) -> Iterator[Rule]:
        yield Rule("clue cell", cell, [(-board.visits(cell),)])
        if isinstance(clue, int):
            row, column = cell
            around = [(row + r, column + c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]
            yield Rule("number", cell, counts=[exactly(clue, [*map(board.visits, around)])])

    def check(self, puzzle: Puzzle[Number], drawing: Drawing) -> Iterator[Violation]:
        for cell, number in puzzle.clues.items():
            if drawing.visits(cell):
                yield Violation("clue cell", cell, "a clue cell cannot be on the loop")
            elif number not in ("?", seen := _visited_round(drawing, cell)):
                yield Violation("number", cell, f"the {number} has {seen} visited cells round it")

    def true_clues(
        self, puzzle: Puzzle[Number], answer: Drawing, cell: Position
    ) -> Sequence[Number]:
        return [] if answer.visits(cell) else [_visited_round(answer, cell)]

    def is_clue(self, clue: object) -> bool:
        return clue == "?" or (type(clue) is int and clue in DIGITS)

    def label(self, clue: Number) -> str:
        return str(clue)


def _visited_round(drawing: Drawing, cell: Position) -> int:
    """Of a cell that is itself off the loop."""
    rows, columns = (range(middle - 1, middle + 2) for middle in cell)
    return sum(map(drawing.visits, product(rows, columns)))
