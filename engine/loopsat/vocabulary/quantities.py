"""Quantities that follow the line, or the shape of some cells."""

import operator
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations

from loopsat.core.answer import Drawing
from loopsat.core.geometry import Direction, Position, heading, step
from loopsat.core.regions import areas
from loopsat.modelling.rules import FALSE, TRUE, Rule
from loopsat.vocabulary.encoder import Clauses, Encoder, unit
from loopsat.vocabulary.expressions import (
    Among,
    Combination,
    Ordinal,
    Quantity,
    Total,
    Truth,
    as_position,
)

LITERALS_AHEAD = 100  # for each position and each number, roughly

Level = Mapping[tuple[Position, Direction], int]


class RunLength(Ordinal):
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

    def lines(self, encoder: Encoder, length: int) -> list[int]:
        return [encoder.board.line(self._start, self._way, far) for far in range(length)]

    def at_least(self, encoder: Encoder, least: int, holds: bool) -> Clauses:
        lines = self.lines(encoder, least)
        return [(line,) for line in lines] if holds else [tuple(-line for line in lines)]

    def __eq__(self, other: object) -> Truth:  # type: ignore[override]
        return _EqualRuns(self, other) if isinstance(other, RunLength) else super().__eq__(other)

    __hash__ = object.__hash__


class _EqualRuns(Among):
    """Two runs are equal: if one has its first n lines, the other has its nth line too."""

    def __init__(self, one: RunLength, other: RunLength) -> None:
        super().__init__(Combination(operator.eq, one, other), bool)
        self._runs = one, other

    def state(self, encoder: Encoder) -> None:
        encoder.clauses += self.clauses(encoder)

    def clauses(self, encoder: Encoder) -> Clauses:
        one, other = (run.lines(encoder, run.values[-1]) for run in self._runs)
        return [
            (*(-line for line in long[: far + 1]), *short[far : far + 1])
            for long, short in ((one, other), (other, one))
            for far in range(min(len(long), len(short) + 1))
        ]


class Groups(Total):
    """The number of groups, joined by their sides, that the cells with a true member form."""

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
    """Counts the positions at which a truth holds, from a stop up to and including the next."""

    def __init__(
        self, counted: Mapping[Position, Truth], stops: Mapping[Position, Truth], crosses: bool
    ) -> None:
        self.counted, self.stops, self._crosses = counted, stops, crosses
        self._levels: list[Level] = []

    def __call__(self, position: Position, way: Direction) -> Quantity:
        return _CountAhead(self, as_position(position), Direction(way))

    @cached_property
    def most(self) -> int:
        return len(self.counted) * (1 + self._crosses)

    def at_least(self, encoder: Encoder, least: int) -> Level:
        """For each exit of each position: it is drawn, and the count is at least `least`."""
        while len(self._levels) < least:
            self._add_level(encoder)
        return self._levels[least - 1]

    def _add_level(self, encoder: Encoder) -> None:
        board, levels = encoder.board, self._levels
        board.expect(LITERALS_AHEAD * len(self.counted))
        counts, stops = (
            {at: encoder.literal(truth.clauses(encoder)) for at, truth in truths.items()}
            for truths in (self.counted, self.stops)
        )
        steps = [(at, way) for at in counts for way in Direction if step(at, way) in counts]
        levels.append({each: board.new_variable() for each in steps})
        for (at, way), shown in levels[-1].items():
            line, there = board.line(at, way), step(at, way)
            count, stop = counts[there], stops[there]
            as_many = self._onward(encoder, levels[-1], there, way)
            clauses = [(-shown, line), (-shown, count, *as_many)]
            clauses += [(shown, -line, stop, -onward) for onward in as_many]
            if len(levels) == 1:
                clauses += (-shown, count, -stop), (shown, -line, -count)
            else:
                one_fewer = self._onward(encoder, levels[-2], there, way)
                clauses += (-shown, -stop), (-shown, *one_fewer)
                clauses += [(shown, -line, -count, stop, -onward) for onward in one_fewer]
            needed = [clause for clause in clauses if TRUE not in clause]
            board.variables.definitions.append(Rule(encoder.name, at, needed))

    def _onward(self, encoder: Encoder, level: Level, at: Position, way: Direction) -> list[int]:
        """The literal of each line that may lead on. At a crossing, only the straight one does."""
        turning = [level[at, side] for side in way.across if (at, side) in level]
        if self._crosses:
            turning = [-encoder.any_of([encoder.board.line(at, way), -each]) for each in turning]
        return [level[at, way], *turning] if (at, way) in level else turning


class _CountAhead(Ordinal):
    """The count of an `Ahead` from one start. It is 0 if that is no stop, or has no such line."""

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
