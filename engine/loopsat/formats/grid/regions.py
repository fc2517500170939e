"""Regions as a grid in which equal names mean one region."""

from collections.abc import Sequence

from loopsat.core.errors import InputError
from loopsat.core.geometry import Position, place_name, positions
from loopsat.core.regions import Regions
from loopsat.formats.grid.rows import BLANKS, HOLE, is_gap, rough_cells, stated_size
from loopsat.formats.grid.table import Table, read_table


def clue_and_region_rows(rows: Sequence[str]) -> tuple[list[str], list[str]] | None:
    """The rows cut in two, if they could be a grid of clues above a grid of regions."""
    filled = [row for row in rows if not is_gap(row)]
    if any(not BLANKS.isdisjoint(rough_cells(row)) for row in filled):
        filled = [row for row in filled if any(rough_cells(row))]  # empty rows are only spacing
    size = stated_size(filled[0]) if filled else None
    if size and len(filled) == 1 + 2 * size[0]:
        return filled[: 1 + size[0]], [filled[0], *filled[1 + size[0] :]]
    is_sized = size and len(filled) > 1 and len(rough_cells(filled[1])) != 2
    if len(filled) % 2 or is_sized:
        return None
    upper, lower = filled[: len(filled) // 2], filled[len(filled) // 2 :]
    blanks = sum(cell in BLANKS for row in lower for cell in rough_cells(row))
    return None if blanks > 1 else (upper, lower)  # one blank is a slip, but more are clue rows


def read_names(rows: Sequence[str]) -> Table:
    """Read a grid of regions. Every cell has a name, so empty rows and last columns are spacing."""
    rows = [row for row in rows if any(rough_cells(row))] or rows
    try:
        table = read_table(rows)
    except InputError as error:
        raise InputError(f"in the regions, {error}") from None
    if not stated_size(rows[0]):
        width = max((column + 1 for _, column in table.tokens), default=1)
        table = table._replace(width=width, has_open_edges=False)
    for cell in positions(table.height, table.width):
        if cell not in table.tokens:
            raise InputError(f"{place_name(cell)} is in no region")
    return table


def with_regions(clues: Table, rows: Sequence[str]) -> tuple[Table, Regions]:
    """The clues and the regions in `rows`. The regions also settle where open edges of the clues
    lie.
    """
    names = read_names(rows)
    if clues.has_open_edges and all(column < names.width for _, column in clues.tokens):
        clues = clues._replace(width=min(clues.width, names.width), has_open_edges=False)
    if (names.width, names.height) != (clues.width, clues.height):
        raise InputError(
            f"the regions are {names.width}x{names.height}, "
            f"but the clues are {clues.width}x{clues.height}"
        )
    holes = {at: HOLE for table in (clues, names) for at, t in table.tokens.items() if t == HOLE}
    regions = Regions.by_name({at: name for at, name in names.tokens.items() if at not in holes})
    return clues._replace(tokens=holes | clues.tokens), regions


def large_cells_and_holes(clues: Table, rows: Sequence[str]) -> tuple[Regions, set[Position]]:
    """Read an [areas] grid in which equal names make a large cell. Other cells may be blank."""
    names = read_table(rows)
    if (names.width, names.height) != (clues.width, clues.height):
        raise InputError("the grid of large cells must be as large as that of the clues")
    holes = {at for at, name in names.tokens.items() if name == HOLE}
    return Regions.by_name({at: n for at, n in names.tokens.items() if at not in holes}), holes
