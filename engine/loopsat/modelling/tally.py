"""How many of some arcs the line has taken so far, handed on from position to position."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from loopsat.core.geometry import Position, beside
from loopsat.modelling.graph import CrossingGrid, Lattice
from loopsat.modelling.rules import FALSE, TRUE, Clause

Arc = tuple[Position, Position]
"""A step from one position to the next."""

Levels = list[dict[Position, int]]


class Tally:
    """`levels[n]` has a literal for each position: on coming there, at least n arcs are taken.

    Where the line may cross, `levels` is for the line along the row, and `uprights` for the line
    along the column.
    """

    def __init__(
        self,
        grid: Lattice,
        arcs: Mapping[Arc, int],
        start: Position | None,
        counted: Collection[Arc],
        within: Collection[Position],
    ) -> None:
        self.counted, self._grid, self._start = counted, grid, start
        self.levels = [dict.fromkeys(within, TRUE)]
        self.uprights = [*self.levels] if isinstance(grid, CrossingGrid) else self.levels
        # For each way into a position: the neighbour, the literal which says that the way is not
        # taken, whether that literal is of an arc or of a line, and whether the step is counted.
        self._ways_in: dict[Position, list[tuple[Position, int, bool, bool]]] = {}
        for at in within:
            ways = self._ways_in[at] = []
            for other, line in zip(beside(at), grid.exits[at]):
                if other not in self.levels[0] and other != start:
                    continue
                is_counted = (other, at) in counted
                if not (is_counted or (at, other) in counted or start in (at, other)):
                    ways.append((other, -line, False, False))  # the direction does not matter
                elif at != start:
                    ways.append((other, -arcs[other, at], True, is_counted))

    def variables(self) -> Iterator[int]:
        return (
            variable for axis in self._axes for level in axis[1:] for variable in level.values()
        )

    @property
    def _axes(self) -> Sequence[Levels]:
        return [self.levels] if self.uprights is self.levels else [self.levels, self.uprights]

    def _along(self, one: Position, other: Position) -> Levels:
        return self.uprights if one[1] == other[1] else self.levels

    def clauses(self, number: int, at: Position) -> list[Clause]:
        """A plain step copies a level from the position before; a counted arc, the level below."""
        clauses: list[Clause] = []
        own = [axis[number][at] for axis in self._axes]
        for here, axis in zip(own, self._axes):
            clauses += (-here, axis[number - 1][at]), (-here, self._grid.node_at[at])
        if at == self._start:
            clauses.append((-own[0],))
        for line in self._grid.exits[at] if own[1:] else ():  # without all four, it is no crossing
            clauses += (line, -own[0], own[1]), (line, own[0], -own[1])
        for other, not_taken, is_arc, is_counted in self._ways_in[at]:
            axis, earlier = self._along(at, other), number - is_counted
            here, before = axis[number][at], axis[earlier].get(other, FALSE if earlier else TRUE)
            clauses.append((not_taken, -before, here))
            if is_arc:
                clauses.append((not_taken, before, -here))
        return clauses

    def undirected_clauses(self) -> Iterator[tuple[Arc, Clause]]:
        """Redundant clauses: whichever way a line runs, a tally changes along it by one at most."""
        for at, ways in self._ways_in.items():
            for other, _, is_arc, _ in ways:
                if is_arc and other != self._start:
                    drawn, drop = self._grid.line(at, other), (at, other) in self.counted
                    axis = self._along(at, other)
                    for level, higher in zip(axis[1:], axis[1 + drop :]):
                        yield (at, other), (-drawn, -higher[other], level[at])


class TallyClauses(Sequence[Clause]):
    """The clauses of one level at one position, made on demand, as a large board has millions."""

    __slots__ = "_at", "_number", "_tally"

    def __init__(self, tally: Tally, number: int, at: Position) -> None:
        self._tally, self._number, self._at = tally, number, at

    def __iter__(self) -> Iterator[Clause]:
        return iter(self._tally.clauses(self._number, self._at))

    def __len__(self) -> int:
        return len(self._tally.clauses(self._number, self._at))

    def __getitem__(self, index: Any) -> Any:
        return self._tally.clauses(self._number, self._at)[index]
