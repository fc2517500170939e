"""Grids of boards that have clues on sides.

If only sides have clues, each cell's token is the sum of the values of those that have one, and
that clue's own token is 1. Otherwise the grid is twice as fine, with a token for each side.
"""

from collections import Counter
from collections.abc import Mapping
from typing import Any, cast

from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import DOWN, LEFT, RIGHT, UP, Position, place_name, side
from loopsat.core.puzzle import Puzzle
from loopsat.formats.grid.rows import HOLE
from loopsat.formats.grid.table import Table
from loopsat.modelling.layout import Sites

SIDE_VALUES = {UP: 8, LEFT: 4, DOWN: 2, RIGHT: 1}
SIDES_IN_SUM = {
    str(total): [w for w, value in SIDE_VALUES.items() if total & value] for total in range(16)
}


def by_site(table: Table, sites: Sites) -> Table:
    """The board that a table spells, with each token at its cell or side."""
    if not sites.has_sides:
        return table
    if Sites.CELLS not in sites:
        holes = {cell: token for cell, token in table.tokens.items() if token == HOLE}
        sums = {cell: token for cell, token in table.tokens.items() if token != HOLE}
        for cell, token in sums.items():
            if token not in SIDES_IN_SUM:
                raise InputError(f"{place_name(cell)}: {quoted(token)} is no sum of sides, 0 to 15")
        marked = (side(cell, way) for cell, token in sums.items() for way in SIDES_IN_SUM[token])
        return table._replace(tokens=dict.fromkeys(marked, "1") | holes)
    margin = Sites.OUTER_SIDES in sites
    if not table.width % 2 or not table.height % 2:
        raise InputError(
            f"the grid is {table.width}x{table.height}, but with rows and columns for the sides, "
            "both numbers must be odd"
        )
    tokens = {}
    for (row, column), token in table.tokens.items():
        if (row - margin) % 2 and (column - margin) % 2 and Sites.INNER_CORNERS not in sites:
            raise InputError(f"row {row + 1} of the grid has {quoted(token)} on a corner of cells")
        halves = (n // 2 if n % 2 == 0 else n / 2 for n in (row - margin, column - margin))
        tokens[cast(Position, tuple(halves))] = token
    width, height = ((length + 1) // 2 - margin for length in (table.width, table.height))
    return Table(width, height, tokens, table.has_open_edges)


def as_table(puzzle: Puzzle[Any], tokens: Mapping[Position, str], sites: Sites) -> Table:
    """The table that spells a board: the inverse of `by_site`."""
    if not sites.has_sides:
        return Table(puzzle.width, puzzle.height, dict(tokens))
    if Sites.CELLS not in sites:
        sums: Counter[Position] = Counter()
        for way, value in SIDE_VALUES.items():
            sums.update({cell: value for cell in puzzle.cells() if side(cell, way) in tokens})
        holes = dict.fromkeys(puzzle.holes, HOLE)
        return Table(puzzle.width, puzzle.height, {at: str(n) for at, n in sums.items()} | holes)
    margin = Sites.OUTER_SIDES in sites
    fine = {(int(2 * r) + margin, int(2 * c) + margin): token for (r, c), token in tokens.items()}
    return Table(2 * (puzzle.width + margin) - 1, 2 * (puzzle.height + margin) - 1, fine)
