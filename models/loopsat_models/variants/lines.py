"""Variants that add a rule about the line, or about the cells that it misses."""

from typing import Any

from loopsat.authoring import (
    DOWN,
    RIGHT,
    Cases,
    Genre,
    InputError,
    Parts,
    Vocabulary,
    any_of,
    count,
    rule,
    variant,
)
from loopsat_models.full_loop import FULL_LOOP, FullLoop
from loopsat_models.shading import OUTSIDE, shading_outside


@variant(flag_rule=FULL_LOOP)
def full(genre: Genre[Any]) -> Parts:
    """The line visits every position that it may."""
    places = "grid point" if genre.line.on_grid_lines else "cell that it may enter"
    new = FullLoop(f"The {genre.line.noun} visits every {places}.")
    return [*(part for part in genre.parts if not part.repeats(new)), new]


@rule("No straight run is longer than two segments.", complaint="this straight run is too long")
def short_runs(board: Vocabulary) -> Cases:
    for position in board.positions:
        for way in DOWN, RIGHT:
            yield position, board.run(position, way) <= 2


@variant()
def short(genre: Genre[Any]) -> Parts:
    """No straight run is longer than two segments."""
    return [*genre.parts, short_runs]


@rule(
    "The cells that the line misses are joined by their sides into one group, or there are none.",
    complaint="the cells that the line misses are not all joined",
)
def missed_cells_joined(board: Vocabulary) -> Cases:
    missed = {cell: ~board.visits(cell) for cell in board.cells}
    yield None, board.groups(missed.__getitem__) <= 1
    # Redundant, but it is what a person notices first: a missed cell cannot be alone.
    several = count(missed.values()) > 1
    for cell in board.cells:
        has_company = any_of(missed[at] for at in board.neighbours(cell))
        yield cell, (missed[cell] & several).implies(has_company)


@variant()
def connected(genre: Genre[Any]) -> Parts:
    """The cells that the line misses form one group."""
    if genre.line.on_grid_lines:
        raise InputError("its line runs along the sides of cells, and so misses them all")
    return [*genre.parts, missed_cells_joined]


@variant(flag_rule=OUTSIDE)
def outside(genre: Genre[Any]) -> Parts:
    """Every shaded cell is outside the loop."""
    if not genre.notation.shading:
        raise InputError("it has no shaded cells")
    return [*dict.fromkeys([*genre.parts, shading_outside])]
