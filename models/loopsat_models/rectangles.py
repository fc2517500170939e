"""The rule that every loop is a rectangle."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, pairwise, product
from typing import Any

from loopsat.authoring import (
    DOWN,
    FALSE,
    RIGHT,
    TRUE,
    Board,
    Clause,
    Direction,
    Drawing,
    Fact,
    Label,
    Part,
    Position,
    Puzzle,
    Rule,
    Violation,
    Vocabulary,
    place_name,
)

RECTANGLE = "rectangle"
_LITERALS = 4  # for each two lines that may face each other, times the length of their row

Row = Sequence[Position]


class Rectangles(Part[Any]):
    """Encoded by pairs: each line faces a parallel one, on the opposite side of its rectangle."""

    rules = {RECTANGLE: "Every loop is a rectangle."}

    def repeats(self, other: Part[Any]) -> bool:
        return isinstance(other, Rectangles)

    def board_rules(self, board: Board[Any]) -> Iterator[Rule]:
        height, width = board.puzzle.height, board.puzzle.width
        board.expect(_LITERALS * height * width * (height**2 + width**2) // 2)
        rows = [[(row, column) for column in range(width)] for row in range(height)]
        yield from _opposite_sides(board, rows, DOWN)
        yield from _opposite_sides(board, [*zip(*rows)], RIGHT)

    def check(self, puzzle: Puzzle[Any], drawing: Drawing) -> Iterator[Violation]:
        for piece in sorted(map(sorted, Vocabulary(puzzle).genre.line.pieces(puzzle, drawing))):
            rows, columns = (range(min(each), max(each) + 1) for each in zip(*piece))
            if {*piece} != {*product(rows, columns)} - {*product(rows[1:-1], columns[1:-1])}:
                yield Violation(RECTANGLE, piece[0], "this loop is no rectangle")

    def wording(
        self, puzzle: Puzzle[Any], rule: Label, known: Sequence[Fact], news: Sequence[Fact]
    ) -> str | None:
        is_ruled_out = rule[0] == RECTANGLE and news[0].kind == "no line"
        return "no rectangle that still fits has a side here" if is_ruled_out else None


def _opposite_sides(board: Board[Any], rows: Sequence[Row], way: Direction) -> Iterator[Rule]:
    """Each line from one row to the next faces another line between the same two rows."""
    before: dict[tuple[int, int], int] = {}
    for row, following in pairwise(rows):
        options: list[list[int]] = [[] for _ in row]
        for ends in combinations(range(len(row)), 2):
            first, last = ends
            near, far = row[first : last + 1], following[first : last + 1]
            words = (
                f"on a rectangle, {'beside' if way is DOWN else 'above'} {place_name(row[last])}"
            )
            define = partial(_facing, board, way, near, far, before.get(ends, FALSE))
            before[ends] = board.statement(row[first], words, f"not {words}", define, carried=True)
            options[first].append(before[ends])
            options[last].append(before[ends])
        for cell, own in zip(row, options):
            yield Rule(RECTANGLE, cell, [(-board.line(cell, way), *own)])


def _facing(
    board: Board[Any], way: Direction, near: Row, far: Row, before: int, faces: int
) -> list[Clause]:
    """Two lines that face each other go on together, or else are joined."""
    clauses: list[Clause] = []
    joins = [[board.between(*gap) for gap in pairwise(row)] for row in (near, far)]
    for end in 0, -1:
        back, line, on = (board.line(near[end], way, distance) for distance in (-1, 0, 1))
        clauses += (-faces, line), (-faces, -back, before), (-before, -line, faces)
        for onward, join in zip((back, on), joins):
            clauses += [(-faces, onward, each) for each in join]
    return [clause for clause in clauses if TRUE not in clause]
