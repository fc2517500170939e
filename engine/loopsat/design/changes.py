"""How a puzzle differs from the setter's, and the places where it may not."""

from collections.abc import Collection, Mapping
from itertools import chain
from typing import Any

from loopsat.core.geometry import Position, Segment
from loopsat.core.puzzle import Puzzle
from loopsat.design.request import Request
from loopsat.modelling.layout import Layout
from loopsat.modelling.registry import genre_named, genre_of


class Locks:
    """The `sites` that a fix must leave as they are, with or without a clue.

    `barred` has the empty ones and their empty images under the symmetry, which get no new clue.
    """

    def __init__(self, request: Request, sites: Collection[Position]) -> None:
        puzzle = request.blank
        self._held = {at: puzzle.clues.get(home_of(puzzle, at)) for at in sites}
        self.sites = {home_of(puzzle, at) for at in sites}
        orbits = (request.orbit_of[at] for at in self.sites - puzzle.clues.keys())
        self.barred = frozenset(chain(*orbits)).difference(puzzle.clues)

    def hold_in(self, puzzle: Puzzle[Any]) -> bool:
        return all(puzzle.clues.get(home_of(puzzle, at)) == self._held[at] for at in self._held)


def home_of(puzzle: Puzzle[Any], site: Position) -> Position:
    """Where a site's clue stands, which may belong to a whole region or to a large cell."""
    is_shared = genre_named(puzzle.genre).layout is Layout.CLUES_OF_REGIONS
    areas = puzzle.regions if is_shared else puzzle.large_cells
    return areas.at(site)[0] if site in areas.number else site


def differences(
    old: Puzzle[Any], new: Puzzle[Any]
) -> tuple[dict[Position, Any], dict[Segment, bool]]:
    """The changed clues and walls. A wall that merely surrounds a new clue cell is no change."""
    cells = sorted({*old.clues, *new.clues})
    changes = {at: new.clues.get(at) for at in cells if old.clues.get(at) != new.clues.get(at)}
    implied = with_clues(old, changes) if genre_of(old).placement.occupies else old
    walls = set(new.walls)
    return changes, {at: at in walls for at in sorted(walls.symmetric_difference(implied.walls))}


def with_clues(puzzle: Puzzle[Any], changes: Mapping[Position, Any]) -> Puzzle[Any]:
    """As `Puzzle.with_clues`, but the walls follow where the genre walls its clues off."""
    return genre_named(puzzle.genre).layout.applied(puzzle.with_clues(changes))
