"""A board and its clues."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from itertools import starmap
from types import MappingProxyType
from typing import Any, Generic, TypeVar

from loopsat.core.answer import Sketch
from loopsat.core.errors import InputError
from loopsat.core.geometry import Direction, Position, Segment, place_name, positions, segment
from loopsat.core.preview import Previewed, Printed
from loopsat.core.regions import Regions

MAX_SIDE = 200

GRAPH = "hamiltonian-cycle"
"""The `genre` of a `GraphPuzzle`."""
NO_GRAPH = "a graph is no board: it goes only to solve, verify, count, sample, export and bench"

Clue = TypeVar("Clue")


def check_size(width: int, height: int) -> None:
    """Refuse a board that is too large. Readers call this before they build anything."""
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise InputError(
            f"a board of {width}x{height} is outside the limits: each side must be 1 to {MAX_SIDE}"
        )


@dataclass(frozen=True)
class Puzzle(Previewed, Printed, Generic[Clue]):
    """An immutable puzzle. Two are equal if they pose the same problem.

    `regions`, where the genre has them, are lists of cells that together cover the board.
    `inner_walls` are pairs of neighbouring cells in one region with a wall between them. `holes`
    are no part of the board, `large_cells` are merged ones, and `given` has the lines and crosses
    that are drawn already. `flags` holds the letters of the optional rules in force.

    The fields after `flags` come along from the source and take no part in comparisons. `doubts`
    are the warnings that could change a verdict. A puzzle with doubts gets a verdict only if the
    user accepts it `as_read`.
    """

    genre: str
    width: int
    height: int
    clues: Mapping[Position, Clue] = field(default_factory=dict)
    _: KW_ONLY
    regions: Regions = Regions()  # noqa: RUF009
    inner_walls: frozenset[Segment] = frozenset()
    holes: frozenset[Position] = frozenset()
    large_cells: Regions = Regions()  # noqa: RUF009
    given: Sketch = Sketch()  # noqa: RUF009
    flags: frozenset[str] = frozenset()
    display_flags: frozenset[str] = field(default=frozenset(), compare=False)
    variant: bool = field(default=False, compare=False)
    title: str = field(default="", compare=False)
    author: str = field(default="", compare=False)
    sketch: Sketch = field(default=Sketch(), compare=False, repr=False)
    warnings: tuple[str, ...] = field(default=(), compare=False, repr=False)
    doubts: tuple[str, ...] = field(default=(), compare=False, repr=False)
    as_read: bool = field(default=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        check_size(self.width, self.height)
        self._check_places(self.clues)
        object.__setattr__(self, "clues", MappingProxyType(dict(sorted(self.clues.items()))))
        object.__setattr__(self, "flags", frozenset(self.flags))
        object.__setattr__(self, "inner_walls", frozenset(starmap(segment, self.inner_walls)))
        if not isinstance(self.regions, Regions):
            object.__setattr__(self, "regions", Regions(self.regions))
        object.__setattr__(self, "holes", frozenset(self.holes))
        if self.large_cells or not isinstance(self.large_cells, Regions):
            merged = (cells for cells in map(set, self.large_cells) if len(cells) > 1)
            object.__setattr__(self, "large_cells", Regions(merged))
        if self.given:
            self._normalise_given()
        if self.has_terrain:
            self._check_terrain()
        if self.regions and (odd := self.regions.number.keys() ^ set(self.cells())):
            problem = "in no region" if min(odd) in self else "in a region, but off the board"
            raise InputError(f"{place_name(min(odd))} is {problem}")

    def _check_places(self, places: Iterable[Position]) -> None:
        for place in places:
            if not (-1 < place[0] < self.height and -1 < place[1] < self.width):
                raise InputError(f"the clue at {place_name(place)} is off the board")
            if self.holes and place in self.holes:
                raise InputError(f"{place_name(place)} is a hole, so it cannot have a clue")

    def _normalise_given(self) -> None:
        if self.given.shaded or self.given.unshaded:
            raise InputError("only lines and crosses can be given, and no shading")
        lines = frozenset(starmap(segment, self.given.lines))
        crosses = frozenset(starmap(segment, self.given.crosses))
        object.__setattr__(self, "given", Sketch(lines, crosses=crosses))

    def _check_terrain(self) -> None:
        if outside := self.holes.difference(positions(self.height, self.width)):
            raise InputError(f"the hole at {place_name(min(outside))} is off the board")
        if stray := self.large_cells.number.keys() - self.cells():
            raise InputError(f"{place_name(min(stray))} is in a large cell, but off the board")
        if not self.cells():
            raise InputError("the board is nothing but holes")

    def __hash__(self) -> int:
        board = self.genre, self.width, self.height, self.regions, self.inner_walls
        return hash((board, *self.clues.items(), self.flags))

    def __getstate__(self) -> dict[str, Any]:
        return {f.name: getattr(self, f.name) for f in fields(self)} | {"clues": dict(self.clues)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state, clues=MappingProxyType(state["clues"]))

    def __contains__(self, cell: Position) -> bool:
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width and cell not in self.holes

    @property
    def has_terrain(self) -> bool:
        """Whether the board has holes, large cells, or given lines or crosses."""
        return bool(self.holes or self.large_cells or self.given)

    @property
    def walls(self) -> list[Segment]:
        """The pairs of neighbouring cells with a wall between them, inner walls included."""
        return sorted([*self.regions.walls, *self.inner_walls])

    def cells(self) -> Sequence[Position]:
        """The cells that are not holes, row by row."""
        return self._without_holes(positions(self.height, self.width))

    def _without_holes(self, cells: Sequence[Position]) -> Sequence[Position]:
        return [cell for cell in cells if cell not in self.holes] if self.holes else cells

    def ray(self, cell: Position, direction: Direction) -> Sequence[Position]:
        """The cells seen from a place on or off the board, nearest first, up to the far edge."""
        (row, column), (down, right), width = cell, direction, self.width
        cells = positions(self.height, width)
        if down:
            line, at = cells[column::width] if 0 <= column < width else (), row
        else:
            line, at = cells[row * width : (row + 1) * width] if row >= 0 else (), column
        if at < 0:  # a slice would count from the far end
            return self._without_holes(line) if down + right > 0 else ()
        return self._without_holes(line[at + 1 :] if down + right > 0 else line[:at][::-1])

    def with_clues(self, changes: Mapping[Position, Clue | None]) -> Puzzle[Clue]:
        """A copy with some clues set, or removed where the value is None."""
        clues = self.clues.copy()  # type: ignore[attr-defined]
        for place, clue in changes.items():
            clues[place] = clue
            if clue is None:
                del clues[place]
        if new := clues.keys() - self.clues.keys():
            self._check_places(sorted(new))
            clues = dict(sorted(clues.items()))
        other = object.__new__(type(self))  # the rest needs no second check
        other.__setstate__({**vars(self), "clues": clues})
        return other


def with_doubts(puzzle: Puzzle[Clue], *doubts: str) -> Puzzle[Clue]:
    """The puzzle with more doubts. Each is a warning too, to be shown if it is taken as read."""
    if not (new := [doubt for doubt in doubts if doubt not in puzzle.doubts]):
        return puzzle
    return replace(puzzle, doubts=(*puzzle.doubts, *new), warnings=(*puzzle.warnings, *new))


def must_be_beyond_doubt(puzzle: Puzzle[Any]) -> None:
    if puzzle.doubts and not puzzle.as_read:
        reading = f"{puzzle.width}x{puzzle.height} {puzzle.genre}"
        advice = f"To judge it as the {reading} that was read, add --as-read"
        if puzzle.variant:
            advice = f"Name it with --genre, as in masyu+total, or give --rules. {advice}"
        raise InputError(f"{'; '.join(puzzle.doubts)}. {advice}")


def must_be_a_puzzle(given: object) -> None:
    if not isinstance(given, Puzzle):
        raise InputError(
            f"expected a Puzzle, not {type(given).__name__}: use load or load_all, "
            "or a result's .puzzle"
        )
    if given.genre == GRAPH:
        raise InputError(NO_GRAPH)
