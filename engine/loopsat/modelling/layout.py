"""Where a genre's clues sit: on cells or sides, and how they stand to regions and to an answer."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from enum import Enum, Flag, auto
from functools import lru_cache
from itertools import chain, filterfalse
from typing import Any, Generic

from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import (
    Direction,
    Position,
    Segment,
    cells_round,
    place_name,
    positions,
    segment,
    side,
)
from loopsat.core.puzzle import Clue, Puzzle
from loopsat.core.regions import Regions, areas


class Sites(Flag):
    """Where on a board a clue may stand."""

    CELLS = auto()
    INNER_SIDES = auto()
    OUTER_SIDES = auto()
    INNER_CORNERS = auto()

    @property
    def has_sides(self) -> bool:
        return self is not Sites.CELLS

    def on(self, puzzle: Puzzle[Any]) -> Sequence[Position]:
        """In reading order."""
        if not self.has_sides:
            return puzzle.cells()
        places = _places(self, puzzle.height, puzzle.width)
        if not puzzle.holes:
            return places
        is_site = any if Sites.OUTER_SIDES in self else all
        return [at for at in places if is_site(cell in puzzle for cell in cells_round(at))]

    def named(self, puzzle: Puzzle[Any], places: Iterable[Position | str]) -> list[Position]:
        """From positions, or names such as r1c1, in reading order."""
        known: dict[Any, Position] = {k: at for at in self.on(puzzle) for k in (at, place_name(at))}
        given = places.split(",") if isinstance(places, str) else places
        keys = [at.strip().lower() if isinstance(at, str) else (*at,) for at in given]
        for key in filterfalse(known.__contains__, keys):
            raise InputError(f"{quoted(key)} is no place for a clue on this board")
        return sorted({known[key] for key in keys})

    def check(self, puzzle: Puzzle[Any], noun: str) -> None:
        if not self.has_sides and {*map(type, chain.from_iterable(puzzle.clues))} <= {int}:
            return
        for place in puzzle.clues.keys() - self.on(puzzle):
            raise InputError(f"{place_name(place)}: a {noun} cannot stand there")


@lru_cache(maxsize=16)
def _places(sites: Sites, height: int, width: int) -> Sequence[Position]:
    cells = positions(height, width)
    sides = Counter(side(cell, direction) for cell in cells for direction in Direction)
    kinds = {1: Sites.OUTER_SIDES, 2: Sites.INNER_SIDES}
    chosen = [place for place, cells_beside in sides.items() if kinds[cells_beside] in sites]
    if Sites.INNER_CORNERS in sites:
        corners = positions(height - 1, width - 1)
        chosen += [side(side(cell, Direction.DOWN), Direction.RIGHT) for cell in corners]
    return tuple(sorted([*chosen, *(cells if Sites.CELLS in sites else ())]))


class Placement(Generic[Clue]):
    """How clues can be read off an answer, to generate and mend puzzles. With this one, they can't.

    A clue that `looks_far` depends on its whole row and column, and not just on the cells round it.
    """

    readable = occupies = overlays = looks_far = False
    mix: Mapping[Clue, float] = {}
    blocker: Clue | None = None


class Overlay(Placement[Clue]):
    """Clues lie on the answer, as pearls do. `mix` has the ones to generate, with their shares."""

    readable = overlays = True

    def __init__(self, mix: Mapping[Clue, float], *, looks_far: bool = False) -> None:
        self.mix, self.looks_far = mix, looks_far


class Occupancy(Placement[Clue]):
    """Clues occupy their cells, as arrows do. `blocker` is the one that says nothing more.

    In a hybrid, there may be `overlays` too.
    """

    readable = occupies = True

    def __init__(
        self, blocker: Clue, *, mix: Mapping[Clue, float] | None = None, looks_far: bool = False
    ) -> None:
        self.blocker, self.mix, self.looks_far = blocker, mix or {}, looks_far


class Layout(Enum):
    """How clues stand to regions. A puzzle has one layout, however it was written."""

    NO_REGIONS = auto()
    CLUES_IN_REGIONS = auto()
    """A clue belongs to its cell."""
    CLUES_OF_REGIONS = auto()
    """A clue belongs to a whole region, and stands in its first cell."""
    CLUES_BETWEEN_REGIONS = auto()
    """A clue's cell is no part of the regions round it, but a region by itself."""
    REGIONS_ALONE = auto()
    """There are no clues but the regions."""

    def __bool__(self) -> bool:
        """Whether there are regions."""
        return self is not Layout.NO_REGIONS

    def applied(self, puzzle: Puzzle[Clue]) -> Puzzle[Clue]:
        """The same puzzle, laid out in this way."""
        if puzzle.large_cells:
            puzzle = _in_first_cells(puzzle, puzzle.large_cells, "large cell")
        if self is Layout.CLUES_OF_REGIONS:
            return _in_first_cells(puzzle, puzzle.regions, "region")
        if self is Layout.CLUES_BETWEEN_REGIONS:
            return self.divided(puzzle, puzzle.walls)
        return puzzle

    def divided(self, puzzle: Puzzle[Clue], walls: Iterable[Segment]) -> Puzzle[Clue]:
        """The puzzle with the regions that these walls make. Walls that divide nothing stay."""
        walls = frozenset(walls)
        alone = puzzle.clues if self is Layout.CLUES_BETWEEN_REGIONS else {}
        rest = (cell for cell in puzzle.cells() if cell not in alone)
        regions = Regions([*areas(rest, lambda a, b: segment(a, b) not in walls), *zip(alone)])
        return replace(puzzle, regions=regions, inner_walls=walls.difference(regions.walls))

    def check(self, puzzle: Puzzle[Any], title: str) -> None:
        if bool(self) != bool(puzzle.regions):
            raise InputError(f"a {title} puzzle {'needs' if self else 'has no'} regions")
        if puzzle.inner_walls:
            self.check_inner_walls(puzzle)
        for cell in filter(puzzle.regions.number.__contains__, puzzle.clues) if self else ():
            region = puzzle.regions.at(cell)
            if self is Layout.CLUES_OF_REGIONS and cell != region[0]:
                place, first = place_name(cell), place_name(region[0])
                raise InputError(f"{place}: a region's clue must stand in its first cell, {first}")
            if self is Layout.CLUES_BETWEEN_REGIONS and len(region) > 1:
                raise InputError(f"{place_name(cell)}: a clue's cell must be a region by itself")

    def check_inner_walls(self, puzzle: Puzzle[Any]) -> None:
        number = self.divided(puzzle, puzzle.walls).regions.number if self else {}
        for a, b in sorted(puzzle.inner_walls):
            if abs(a[0] - b[0]) + abs(a[1] - b[1]) != 1 or number.get(a, -1) != number.get(b):
                raise InputError(
                    f"an inner wall needs one region on both sides, unlike {wall_name((a, b))}"
                )


def _in_first_cells(puzzle: Puzzle[Clue], areas: Regions, noun: str) -> Puzzle[Clue]:
    origins: dict[Position, Position] = {}
    for cell in puzzle.clues:
        first = areas.at(cell)[0] if cell in areas.number else cell
        if (other := origins.setdefault(first, cell)) != cell:
            raise InputError(
                f"{place_name(cell)}: its {noun} has another clue, at {place_name(other)}"
            )
    return replace(puzzle, clues={first: puzzle.clues[cell] for first, cell in origins.items()})


def wall_name(wall: Segment) -> str:
    return f"the wall between {place_name(wall[0])} and {place_name(wall[1])}"
