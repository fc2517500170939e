"""The rules of genres in which every cell that the loop misses is shaded, with their checker.

Their shading needs no variables of its own: it is `board.vacant()`.
"""

from collections.abc import Collection, Iterator
from typing import Any

from loopsat.authoring import Board, Drawing, Position, Puzzle, Rule, Violation

CLUE_CELL = "clue cell"
FILLED = "loop or shade"
APART = "shaded cells apart"
OUTSIDE = "shading outside"

RULES = {
    CLUE_CELL: "A clue cell is neither shaded nor on the loop.",
    FILLED: "Every other cell is either on the loop or shaded.",
    APART: "Shaded cells do not share a side.",
    OUTSIDE: "Every shaded cell lies outside the loop.",
}


def rules(board: Board[Any], clue_cells: Collection[Position]) -> Iterator[Rule]:
    for cell in clue_cells:
        yield Rule(CLUE_CELL, cell, [(-board.visits(cell),)])
    shaded = board.shading
    yield Rule(APART, None, board.apart(shaded))
    if "o" in board.puzzle.flags:
        yield Rule(OUTSIDE, None, [(-here, -board.encloses(cell)) for cell, here in shaded.items()])


def check(
    puzzle: Puzzle[Any], drawing: Drawing, clue_cells: Collection[Position]
) -> Iterator[Violation]:
    shaded, visited = drawing.shaded, drawing.neighbours
    for cell in clue_cells:
        if cell in visited or cell in shaded:
            problem = "on the loop" if cell in visited else "shaded"
            yield Violation(CLUE_CELL, cell, f"a clue cell cannot be {problem}")
    for cell in sorted(set(puzzle.cells()).difference(visited, shaded, clue_cells)):
        yield Violation(FILLED, cell, "the cell is neither on the loop nor shaded")
    for cell in sorted(shaded):
        row, column = cell
        if cell in visited:
            yield Violation(FILLED, cell, "the loop runs through a shaded cell")
        if (row, column + 1) in shaded or (row + 1, column) in shaded:
            yield Violation(APART, cell, "this shaded cell shares a side with another")
        if "o" in puzzle.flags and cell not in visited and drawing.encloses(cell):
            yield Violation(OUTSIDE, cell, "this shaded cell is inside the loop")
