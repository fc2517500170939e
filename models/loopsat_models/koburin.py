"""Koburin: Yajilin's loop and shading, with numbers that count the shaded cells next to them."""

from collections.abc import Iterator, Mapping, Sequence

from loopsat.authoring import (
    GREY,
    Board,
    Direction,
    Drawing,
    Genre,
    Notation,
    Number,
    Occupancy,
    Position,
    Puzzle,
    Rule,
    Shape,
    SmallNumbers,
    Tokens,
    Violation,
    exactly,
    numeral,
    step,
    tile,
)
from loopsat_models import shading
from loopsat_models.shading_patterns import PATTERNS

DIAGONALS = "diagonal neighbours"
DIGITS: dict[Number, str] = {number: str(number) for number in range(5)}


class Koburin(Genre[Number]):
    name = "koburin"
    title = "Koburin"
    rules = {
        **shading.RULES,
        "number": "A number counts the shaded cells that share a side with it.",
        DIAGONALS: "A number also counts the shaded cells that touch it at a corner.",
    }
    flags = {"m": DIAGONALS, "o": shading.OUTSIDE}
    example = "koburin/6/6/gchdjclambg"
    patterns = PATTERNS
    usual_clue_share = 0.14
    usual_what_ifs = 3
    placement = Occupancy[Number]("?", mix={0: 0.55, 1: 0.3, 2: 0.1, 3: 0.04, 4: 0.01})
    notation = Notation(
        link_names=("koburin",),
        link=SmallNumbers(),
        display_flags="b",
        shading=True,
        grid=Tokens(DIGITS | {"?": "? x"}),
        pzprv3=Tokens(DIGITS | {"?": "-"}),
        pzprv3_flags={"o": "o", "m": "m", "b": "b"},
        penpa=Tokens(DIGITS | {"?": "? cell:grey cell:dark"}),
    )

    def shading(self, board: Board[Number]) -> Mapping[Position, int]:
        return board.vacant()

    def board_rules(self, board: Board[Number]) -> Iterator[Rule]:
        return shading.rules(board, board.puzzle.clues)

    def clue_rules(self, board: Board[Number], cell: Position, clue: Number) -> Iterator[Rule]:
        if isinstance(clue, int):
            around = [step(cell, direction) for direction in Direction]
            if "m" in board.puzzle.flags:
                around += [(cell[0] + r, cell[1] + c) for r in (-1, 1) for c in (-1, 1)]
            yield Rule("number", cell, counts=[exactly(clue, [*map(board.shaded, around)])])

    def check(self, puzzle: Puzzle[Number], drawing: Drawing) -> Iterator[Violation]:
        yield from shading.check(puzzle, drawing, puzzle.clues)
        for cell, number in puzzle.clues.items():
            if number not in ("?", seen := _shaded_beside(puzzle, drawing, cell)):
                yield Violation("number", cell, f"the {number} has {seen} shaded next to it")

    def true_clues(
        self, puzzle: Puzzle[Number], answer: Drawing, cell: Position
    ) -> Sequence[Number]:
        seen = _shaded_beside(puzzle, answer, cell)
        return [seen] if self.is_clue(seen) else []

    def is_clue(self, clue: object) -> bool:
        return clue == "?" or (type(clue) is int and 0 <= clue <= 4)

    def label(self, clue: Number) -> str:
        return str(clue)

    def draw(self, clue: Number) -> Sequence[Shape]:
        return tile(GREY) + numeral(str(clue))


def _shaded_beside(puzzle: Puzzle[Number], drawing: Drawing, cell: Position) -> int:
    row, column = cell
    steps = (1, 2) if "m" in puzzle.flags else (1,)
    return sum(
        (r, c) in drawing.shaded and abs(r - row) + abs(c - column) in steps
        for r in range(row - 1, row + 2)
        for c in range(column - 1, column + 2)
    )
