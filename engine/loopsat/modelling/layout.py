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
    """Where on a board a clue may stand. Join several with |.

    A side is a position such as (0, 1.5), and a corner one such as (0.5, 1.5). A part's methods are
    given it in place of a cell. Grids and JSON follow from the sites, but links and pzprv3 files
    need a `Scheme`. If only sides have clues, there can be just one kind, and its token must be
    "1".
    """

    CELLS = auto()
    INNER_SIDES = auto()
    OUTER_SIDES = auto()
    INNER_CORNERS = auto()

    @property
    def has_sides(self) -> bool:
        """Whether a clue may stand anywhere but in a cell."""
        return self is not Sites.CELLS

    def on(self, puzzle: Puzzle[Any]) -> Sequence[Position]:
        """These sites on a board, in reading order."""
        if not self.has_sides:
            return puzzle.cells()
        places = _places(self, puzzle.height, puzzle.width)
        if not puzzle.holes:
            return places
        is_site = any if Sites.OUTER_SIDES in self else all
        return [at for at in places if is_site(cell in puzzle for cell in cells_round(at))]

    def named(self, puzzle: Puzzle[Any], places: Iterable[Position | str]) -> list[Position]:
        """The sites that some positions, or names such as r1c1, stand for, in reading order."""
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
    """How clues are read off an answer, to generate and mend. This base class says they are not."""

    readable = occupies = overlays = looks_far = False
    mix: Mapping[Clue, float] = {}
    blocker: Clue | None = None


class Overlay(Placement[Clue]):
    """The placement of clues that only add constraints, as pearls do.

    `mix` has the clues to generate, each with its share in a good puzzle. Add `looks_far=True` if a
    clue can depend on more than the cells round it.
    """

    readable = overlays = True

    def __init__(self, mix: Mapping[Clue, float], *, looks_far: bool = False) -> None:
        self.mix, self.looks_far = mix, looks_far


class Occupancy(Placement[Clue]):
    """The placement of clues that also exempt their cells from a rule, as Yajilin's arrows do.

    `blocker` is the clue that says nothing more. `mix` and `looks_far` are as for `Overlay`. The
    generator moves clue cells about, so a rule of the whole board must find the free cells through
    `board.vacant()`, and must still keep the loop off each cell of `puzzle.clues`. In a hybrid,
    `overlays` is true if some other clues do not occupy their cells.
    """

    readable = occupies = True

    def __init__(
        self, blocker: Clue, *, mix: Mapping[Clue, float] | None = None, looks_far: bool = False
    ) -> None:
        self.blocker, self.mix, self.looks_far = blocker, mix or {}, looks_far


class Layout(Enum):
    """Whether a board has regions, and how its clues relate to them.

    - NO_REGIONS: there are none, as in Masyu.
    - CLUES_IN_REGIONS: a clue belongs to its cell, as in Moon-or-Sun.
    - CLUES_OF_REGIONS: a clue belongs to a region, and stands in its first cell, as in Country
      Road.
    - CLUES_BETWEEN_REGIONS: a clue fills a cell, which is a region by itself, as in Double Back.
    - REGIONS_ALONE: there are no clues, as in Entry-Exit.

    Every format and picture then handles `puzzle.regions`. Readers move clues and cut regions to
    fit the layout, but a `Puzzle` built in Python must fit it already. Give a region's rule the
    region's first cell as its place.
    """

    NO_REGIONS = auto()
    CLUES_IN_REGIONS = auto()
    CLUES_OF_REGIONS = auto()
    CLUES_BETWEEN_REGIONS = auto()
    REGIONS_ALONE = auto()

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
