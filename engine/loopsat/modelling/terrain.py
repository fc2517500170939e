"""Terrain: a board's holes, large cells, and given lines and crosses, in any genre."""

from collections.abc import Iterator, Sequence
from typing import Any

from loopsat.core.answer import Drawing
from loopsat.core.geometry import (
    Direction,
    Position,
    Segment,
    cell_sides,
    flanks,
    place_name,
    positions,
    segment,
    step,
)
from loopsat.core.puzzle import Puzzle
from loopsat.modelling.graph import Lattice
from loopsat.modelling.rules import Rule, Violation

HOLE, LARGE_CELL, GIVEN_LINE, GIVEN_CROSS = "hole", "large cell", "given line", "given cross"
RULES = {
    HOLE: "A hatched cell is no part of the board.",
    LARGE_CELL: "No line runs within a large cell. Its number counts the unit sides round it.",
    GIVEN_LINE: "The given lines are part of the answer.",
    GIVEN_CROSS: "No line runs through a given cross.",
}


def rules_in_force(puzzle: Puzzle[Any]) -> dict[str, str]:
    features = puzzle.holes, puzzle.large_cells, puzzle.given.lines, puzzle.given.crosses
    return {name: RULES[name] for name, feature in zip(RULES, features) if feature}


def missing_gaps(puzzle: Puzzle[Any], on_grid_lines: bool) -> dict[Segment, str]:
    """Where the rectangle has room for a line but the board has none, and by which rule."""
    if not on_grid_lines:
        return {segment(at, step(at, way)): HOLE for at in puzzle.holes for way in Direction}
    large, gaps = puzzle.large_cells.number, {}
    for side in (side for cell in (*puzzle.holes, *large) for side in cell_sides(cell)):
        one, other = flanks(side)
        if one not in puzzle and other not in puzzle:
            gaps[side] = HOLE
        elif large.get(one, -1) == large.get(other):
            gaps[side] = LARGE_CELL
    return gaps


def line_positions(puzzle: Puzzle[Any], on_grid_lines: bool) -> Sequence[Position]:
    """The positions that the line can visit, row by row."""
    if not on_grid_lines:
        return puzzle.cells()
    if not puzzle.has_terrain:
        return positions(puzzle.height + 1, puzzle.width + 1)
    sides = {side for cell in puzzle.cells() for side in cell_sides(cell)}
    return sorted({end for side in sides - missing_gaps(puzzle, True).keys() for end in side})


def constraints(puzzle: Puzzle[Any], grid: Lattice, on_grid_lines: bool) -> Iterator[Rule]:
    absent = grid.node_at.keys() - line_positions(puzzle, on_grid_lines)
    yield Rule(HOLE, None, [(-grid.node_at[at],) for at in sorted(absent)])
    for gap, name in sorted(missing_gaps(puzzle, on_grid_lines).items()):
        yield Rule(name, None, [(-grid.line(*gap),)])
    for gap in sorted(puzzle.given.lines):
        yield Rule(GIVEN_LINE, gap[0], [(grid.line(*gap),)])
    for gap in sorted(puzzle.given.crosses):
        yield Rule(GIVEN_CROSS, gap[0], [(-grid.line(*gap),)])


def check(puzzle: Puzzle[Any], drawing: Drawing, on_grid_lines: bool) -> Iterator[Violation]:
    large = puzzle.large_cells.number
    for line in sorted(drawing.lines):
        cells = flanks(line) if on_grid_lines else line
        if (all if on_grid_lines else any)(cell not in puzzle for cell in cells):
            if not puzzle.holes.isdisjoint(cells):  # or else it is the stub of a path
                yield Violation(HOLE, line[0], "the line runs over a hole")
        elif large.get(cells[0], -1) == large.get(cells[1]):
            yield Violation(LARGE_CELL, line[0], "the line runs within a large cell")
    for start, end in sorted(puzzle.given.lines - drawing.lines):
        yield Violation(GIVEN_LINE, start, f"the given line to {place_name(end)} is missing")
    for start, end in sorted(puzzle.given.crosses & drawing.lines):
        yield Violation(GIVEN_CROSS, start, f"the line to {place_name(end)} runs through a cross")
