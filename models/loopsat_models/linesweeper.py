"""Linesweeper: a number counts the cells round it that the loop visits."""

from loopsat.authoring import (
    CLUE_CELL,
    Genre,
    Measures,
    Notation,
    Number,
    Overlay,
    Position,
    Quantity,
    Tokens,
    Vocabulary,
    count,
)

_TOKENS = Tokens[Number]({n: str(n) for n in range(9)} | {"?": "?"})


class VisitedNeighbours(Measures[Number]):
    rules = {
        CLUE_CELL: "The loop enters no clue cell.",
        "number": "A number says how many of the eight cells round it the loop visits.",
    }
    complaint = "the {number} has {found} visited cells round it"
    most = 8
    placement = Overlay[Number]({2: 0.03, 3: 0.15, 4: 0.12, 5: 0.25, 6: 0.15, 7: 0.2, 8: 0.1})
    notation = Notation(grid=_TOKENS, penpa=_TOKENS)

    def measure(self, board: Vocabulary, cell: Position, clue: Number) -> Quantity:
        return count(board.visits, board.around(cell))


class Linesweeper(Genre[Number]):
    name, title = "linesweeper", "Linesweeper"
    parts = (VisitedNeighbours(),)
    example = """
        linesweeper
        - - - - - -
        - - - - - 3
        - - 8 - - -
        5 - - - - 3
        - - 8 - - -
        - - - - - -
    """
    usual_clue_share, usual_what_ifs = 0.17, 3
