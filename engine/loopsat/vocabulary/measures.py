"""Quantities that follow the line, or the shape of some cells."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import combinations

from loopsat.core.answer import Drawing
from loopsat.core.geometry import Direction, Position, heading, step
from loopsat.core.regions import areas
from loopsat.modelling.rules import FALSE, TRUE
from loopsat.vocabulary.encoder import Clauses, Encoder, unit
from loopsat.vocabulary.expressions import Ordinal, Quantity, Total, Truth, as_position


class Run(Ordinal):
    """The steps that the line goes straight on from a position. It has `room` for so many."""

    def __init__(self, start: Position, way: Direction, room: int) -> None:
        self._start, self._way, self._room = start, way, room

    @property
    def values(self) -> Sequence[int]:
        return range(self._room + 1)

    def value(self, drawing: Drawing) -> int:
        at, length = self._start, 0
        while length < self._room and drawing.has_line(at, self._way):
            at, length = step(at, self._way), length + 1
        return length

    def at_least(self, encoder: Encoder, least: int, holds: bool) -> Clauses:
        lines = [encoder.board.line(self._start, self._way, far) for far in range(least)]
        return [(line,) for line in lines] if holds else [tuple(-line for line in lines)]


class Groups(Total):
    """Into how many groups, joined by their sides, the cells fall of which a truth holds."""

    def __init__(self, members: Mapping[Position, Truth]) -> None:
        self._members = members
        self._literals: list[int] = []

    @property
    def values(self) -> Sequence[int]:
        return range(len(self._members) + 1)

    def value(self, drawing: Drawing) -> int:
        return len(areas(at for at, truth in self._members.items() if truth.holds(drawing)))

    def literals(self, encoder: Encoder) -> list[int]:
        """Vertex elimination, after Rankooh and Rintanen (AAAI 2022).

        Cells are taken away one by one, and each hands its links on to its neighbours. So the last
        cell of a group is the only one to have no link when its turn comes.
        """
        self._literals = self._literals or [*self._last_cells(encoder)]
        return self._literals

    def _last_cells(self, encoder: Encoder) -> Iterator[int]:
        members = {at: encoder.literal(each.clauses(encoder)) for at, each in self._members.items()}
        members = {at: literal for at, literal in members.items() if literal != FALSE}
        ways: dict[Position, dict[Position, list[int]]] = {at: {} for at in members}
        for at, member in members.items():
            for other in filter(members.__contains__, (step(at, way) for way in Direction)):
                ways[at][other] = [-encoder.any_of([-member, -members[other]])]
        while ways:
            at = min(ways, key=lambda each: len(ways[each]))
            links = {other: encoder.any_of(options) for other, options in ways.pop(at).items()}
            for other in links:
                del ways[other][at]
            for one, other in combinations(links, 2):
                through = -encoder.any_of([-links[one], -links[other]])
                ways[one].setdefault(other, []).append(through)
                ways[other].setdefault(one, []).append(through)
            yield -encoder.any_of([-members[at], *links.values()])


class Ahead:
    """From each stop along the line to the next, that one included: how often a truth holds."""

    def __init__(
        self, counted: Mapping[Position, Truth], stops: Mapping[Position, Truth], crosses: bool
    ) -> None:
        self.counted, self.stops, self._crosses = counted, stops, crosses
        self._levels: list[dict[tuple[Position, Direction], int]] = []

    def __call__(self, position: Position, way: Direction) -> Quantity:
        return _Stretch(self, as_position(position), Direction(way))

    @cached_property
    def most(self) -> int:
        return len(self.counted) * (1 + self._crosses)

    def at_least(self, encoder: Encoder, least: int) -> Mapping[tuple[Position, Direction], int]:
        """For each line out of each position: it is drawn, and leads on to so many."""
        if least < len(self._levels):
            return self._levels[least]
        board = encoder.board

        @cache
        def literals(at: Position) -> tuple[int, int]:
            counted, stop = self.counted[at], self.stops[at]
            return encoder.literal(counted.clauses(encoder)), encoder.literal(stop.clauses(encoder))

        lines = {(at, way): board.line(at, way) for at in self.counted for way in Direction}
        self._levels = self._levels or [lines]
        steps = [(at, way) for at, way in lines if step(at, way) in self.counted]
        while len(self._levels) <= least:
            fewer, level = self._levels[-1], {each: board.new_variable() for each in steps}
            is_first = len(self._levels) == 1
            for (at, way), variable in level.items():
                inner, there = Encoder(board, encoder.name, at), step(at, way)
                counts, stops = literals(there)
                as_many, one_fewer = (
                    -inner.any_of([stops, -self._onward(inner, each, there, way)])
                    for each in (level, fewer)
                )
                with_it = -inner.any_of([-counts, FALSE if is_first else -one_fewer])
                leads_on = -inner.any_of([-lines[at, way], -inner.any_of([with_it, as_many])])
                inner.define(variable, unit(leads_on), unit(-leads_on))
            self._levels.append(level)
        return self._levels[least]

    def _onward(
        self,
        encoder: Encoder,
        level: Mapping[tuple[Position, Direction], int],
        at: Position,
        way: Direction,
    ) -> int:
        """By whichever line leads on. At a crossing, that is the straight one."""
        may_turn = -encoder.board.line(at, way) if self._crosses else TRUE
        turned = encoder.any_of(level.get((at, side), FALSE) for side in way.across)
        return encoder.any_of([level.get((at, way), FALSE), -encoder.any_of([-may_turn, -turned])])


class _Stretch(Ordinal):
    """It is 0 where no line leaves that way, or the start is no stop."""

    def __init__(self, ahead: Ahead, start: Position, way: Direction) -> None:
        self._ahead, self._start, self._way = ahead, start, way

    @property
    def values(self) -> Sequence[int]:
        return range(self._ahead.most + 1 if self._start in self._ahead.stops else 1)

    def value(self, drawing: Drawing) -> int:
        counted, stops, at, way = self._ahead.counted, self._ahead.stops, self._start, self._way
        total, seen = 0, set()
        is_going = at in stops and stops[at].holds(drawing)
        while is_going and drawing.has_line(at, way) and (at, way) not in seen:
            seen.add((at, way))  # a drawing with branches could lead round for ever
            if (at := step(at, way)) not in counted:
                break
            total, is_going = total + counted[at].holds(drawing), not stops[at].holds(drawing)
            exits = [heading(at, other) for other in drawing.neighbours[at]]
            way = next((each for each in (way, *way.across) if each in exits), way)
        return total

    def at_least(self, encoder: Encoder, least: int, holds: bool) -> Clauses:
        leads_on = self._ahead.at_least(encoder, least).get((self._start, self._way), FALSE)
        is_stop = encoder.literal(self._ahead.stops[self._start].clauses(encoder))
        if holds:
            return unit(is_stop) + unit(leads_on)
        return encoder.either([unit(-is_stop), unit(-leads_on)])
