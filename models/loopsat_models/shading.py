"""Shading: every cell that the loop misses is shaded, unless a clue blocks it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from loopsat.authoring import (
    CLUE_CELL,
    GREY,
    Board,
    Cases,
    Drawing,
    Fact,
    Label,
    Measures,
    Notation,
    Number,
    Occupancy,
    Part,
    Pattern,
    Position,
    Puzzle,
    Rule,
    Shape,
    Tokens,
    Violation,
    Vocabulary,
    numeral,
    place_name,
    rule,
    tile,
)

FILLED, APART, OUTSIDE = "loop or shade", "shaded cells apart", "shading outside"

PATTERNS = (
    Pattern(
        "dead-end", "easy", 1,
        "{A} has at most two ways out, so to shade {B} would leave it a dead end",
        """
          x              x
        x A   B   =>   x A   *
        """,
    ),
    Pattern(
        "corridor", "easy", 1,
        "{A} lies in a corridor, so to shade {B} would leave it a dead end",
        """
        x            x
        A   B   =>   A   *
        x            x
        """,
    ),
)  # fmt: skip


class Shading(Part[Any]):
    """A cell is shaded exactly if it is vacant, so shading needs no variables of its own."""

    rules: Mapping[str, str] = {
        CLUE_CELL: "A clue cell is neither shaded nor on the loop.",
        FILLED: "Every other cell is either on the loop or shaded.",
    }
    fills_board = True
    notation: Notation[Any] = Notation(shading=True)

    def repeats(self, other: Part[Any]) -> bool:
        return isinstance(other, Shading)

    def shading(self, board: Board[Any]) -> Mapping[Position, int]:
        return board.vacant()

    def board_rules(self, board: Board[Any]) -> Iterator[Rule]:
        for cell in Vocabulary(board.puzzle).genre.blocked(board.puzzle):
            yield Rule(CLUE_CELL, cell, [(-board.visits(cell),)])

    def check(self, puzzle: Puzzle[Any], drawing: Drawing) -> Iterator[Violation]:
        shaded, visited = drawing.shaded, drawing.neighbours
        clue_cells = Vocabulary(puzzle).genre.blocked(puzzle)
        for cell in clue_cells:
            if cell in visited or cell in shaded:
                problem = "on the loop" if cell in visited else "shaded"
                yield Violation(CLUE_CELL, cell, f"a clue cell cannot be {problem}")
        for cell in sorted(set(puzzle.cells()).difference(visited, shaded, clue_cells)):
            yield Violation(FILLED, cell, "the cell is neither on the loop nor shaded")
        for cell in sorted(shaded.intersection(visited)):
            yield Violation(FILLED, cell, "the loop runs through a shaded cell")


class _Apart(Part[Any]):
    rules = {APART: "Shaded cells do not share a side."}
    patterns = PATTERNS

    def board_rules(self, board: Board[Any]) -> Iterator[Rule]:
        yield Rule(APART, None, board.apart(board.shading))

    def check(self, puzzle: Puzzle[Any], drawing: Drawing) -> Iterator[Violation]:
        for row, column in sorted(shaded := drawing.shaded):
            if (row, column + 1) in shaded or (row + 1, column) in shaded:
                yield Violation(APART, (row, column), "this shaded cell shares a side with another")

    def wording(
        self, puzzle: Puzzle[Any], rule: Label, known: Sequence[Fact], news: Sequence[Fact]
    ) -> str | None:
        if rule[0] != APART or not known:
            return None
        return f"{place_name(known[0].at[0])} is shaded, so no cell next to it is"


SHADED_APART = _Apart()


@rule(
    "Every shaded cell lies outside the loop.",
    complaint="this shaded cell is inside the loop",
    placed=False,
)
def shading_outside(board: Vocabulary) -> Cases:
    for cell in board.cells:
        yield cell, ~(board.shaded(cell) & board.encloses(cell))


class ShadedCount(Measures[Number]):
    """A number in a clue cell. A subclass says among which cells it counts the shaded ones."""

    complaint = "the {number} has {found} shaded next to it"
    placement = Occupancy[Number]("?", mix={0: 0.55, 1: 0.3, 2: 0.1, 3: 0.04, 4: 0.01})

    @cached_property
    def notation(self) -> Notation[Number]:  # type: ignore[override]
        digits: dict[Number, str] = {n: str(n) for n in range(int(self.most) + 1)}
        penpa = Tokens(digits | {"?": "? cell:grey cell:dark"})
        return Notation(grid=Tokens(digits | {"?": "? x"}), penpa=penpa)

    def draw(self, clue: Number) -> Sequence[Shape]:
        return tile(GREY) + numeral(str(clue))
