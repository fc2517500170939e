"""What is drawn on a board: a finished `Answer`, or a `Sketch` that may be anything."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, pairwise
from typing import Any

from loopsat.core.geometry import DIRECTIONS, Direction, Position, Segment, segment, step
from loopsat.core.preview import Printed


class Drawing(ABC):
    """Lines and shading, with the questions that a plain checker asks of them."""

    lines: frozenset[Segment]
    shaded: frozenset[Position]

    @property
    @abstractmethod
    def neighbours(self) -> Mapping[Position, Sequence[Position]]:
        """For each position that has a line, the positions its lines lead to."""

    @property
    def steps(self) -> Sequence[tuple[Position, Position]]:
        """Each move from a position to the next, in order. Empty unless there is a direction."""
        return ()

    def visits(self, position: Position) -> bool:
        return position in self.neighbours

    def exits(self, position: Position) -> list[Direction]:
        row, column = position
        return [DIRECTIONS[r - row, c - column] for r, c in self.neighbours.get(position, ())]

    def has_line(self, position: Position, direction: Direction) -> bool:
        return step(position, direction) in self.neighbours.get(position, ())

    def goes_straight(self, position: Position) -> bool:
        ends = self.neighbours.get(position, ())
        return len(ends) == 2 and (ends[0][0] == ends[1][0] or ends[0][1] == ends[1][1])

    def turns(self, position: Position) -> bool:
        ends = self.neighbours.get(position, ())
        return len(ends) == 2 and ends[0][0] != ends[1][0] and ends[0][1] != ends[1][1]

    def encloses(self, position: Position) -> bool:
        """Whether the square below and right of a position is inside the lines.

        For a position off the loop, that is whether the position itself is inside.
        """
        row, column = position
        return sum(self.has_line((row, c), Direction.DOWN) for c in range(column + 1)) % 2 == 1


@dataclass(frozen=True)
class Answer(Drawing, Printed):
    """One closed loop in order of travel, with a crossing listed twice, and any shaded cells.

    The loop is stored from its top-left position, clockwise, so equal drawings compare equal.
    `puzzle` is set once the plain checker has passed the answer, and gives it a size to print at.
    """

    loop: tuple[Position, ...]
    shaded: frozenset[Position] = frozenset()
    puzzle: Any = field(default=None, init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        loop = tuple(self.loop)
        if len(loop) > 2:
            start = loop.index(min(loop))
            loop = loop[start:] + loop[:start]
            if loop[-1] < loop[1]:
                loop = loop[:1] + loop[:0:-1]
        object.__setattr__(self, "loop", loop)
        object.__setattr__(self, "shaded", frozenset(self.shaded))

    @cached_property
    def lines(self) -> frozenset[Segment]:  # type: ignore[override]
        steps = zip(self.loop, self.loop[1:] + self.loop[:1])
        return frozenset([(a, b) if a < b else (b, a) for a, b in steps])

    @cached_property
    def neighbours(self) -> Mapping[Position, Sequence[Position]]:
        loop = self.loop
        neighbours = dict(zip(loop, zip(loop[-1:] + loop[:-1], loop[1:] + loop[:1])))
        if len(neighbours) < max(len(loop), 3):  # the loop passes some position twice
            return Sketch(self.lines).neighbours
        return neighbours

    def to_json(self) -> dict[str, Any]:
        return {"loop": _as_lists(self.loop), "shaded": _as_lists(sorted(self.shaded))}


class Tour(Answer):
    """An answer whose loop has a direction, or a start, so its order is kept as it is given."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "loop", tuple(self.loop))

    @property
    def steps(self) -> Sequence[tuple[Position, Position]]:
        # A Trail has one line fewer, so this leaves out its step from the goal back to the start.
        return list(pairwise(self.loop + self.loop[:1]))[: len(self.lines)]


class Trail(Tour):
    """An open line. Its `path` runs from the start to the goal, with a crossing listed twice."""

    @property
    def path(self) -> tuple[Position, ...]:
        return self.loop

    @cached_property
    def lines(self) -> frozenset[Segment]:  # type: ignore[override]
        return frozenset(segment(a, b) for a, b in pairwise(self.path))

    @cached_property
    def neighbours(self) -> Mapping[Position, Sequence[Position]]:
        return Sketch(self.lines).neighbours

    def to_json(self) -> dict[str, Any]:
        return {"path": _as_lists(self.path), "shaded": _as_lists(sorted(self.shaded))}


@dataclass(frozen=True)
class Strands(Answer):
    """Several loops or paths, each an answer by itself. `loop` has the positions of them all."""

    strands: tuple[Answer, ...] = ()

    @classmethod
    def of(cls, strands: Iterable[Answer], shaded: Iterable[Position] = ()) -> Strands:
        ordered = tuple(sorted(strands, key=lambda strand: strand.loop))
        return cls(tuple(chain(*(each.loop for each in ordered))), frozenset(shaded), ordered)

    def __post_init__(self) -> None:
        """Here `loop` is not one loop, so it must not be put in the standard order."""

    @cached_property
    def lines(self) -> frozenset[Segment]:  # type: ignore[override]
        return frozenset(chain(*(strand.lines for strand in self.strands)))

    @cached_property
    def neighbours(self) -> Mapping[Position, Sequence[Position]]:
        return Sketch(self.lines).neighbours

    def to_json(self) -> dict[str, Any]:
        strands = [strand.to_json() for strand in self.strands]
        for strand in strands:
            del strand["shaded"]
        return {"strands": strands, "shaded": _as_lists(sorted(self.shaded))}


@dataclass(frozen=True)
class Sketch(Drawing):
    """Whatever someone drew. `crosses` and `unshaded` are their notes of what is ruled out."""

    lines: frozenset[Segment] = frozenset()
    shaded: frozenset[Position] = frozenset()
    crosses: frozenset[Segment] = frozenset()
    unshaded: frozenset[Position] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.lines or self.shaded or self.crosses or self.unshaded)

    @cached_property
    def neighbours(self) -> Mapping[Position, Sequence[Position]]:
        neighbours: dict[Position, list[Position]] = {}
        for a, b in sorted(self.lines):
            neighbours.setdefault(a, []).append(b)
            neighbours.setdefault(b, []).append(a)
        return neighbours


def _as_lists(positions: Iterable[Position]) -> list[list[int]]:
    return [list(position) for position in positions]


def answer_from_json(solution: Mapping[str, Any]) -> Answer:
    """The answer whose `to_json` gave this, without its shading."""
    if "strands" in solution:
        return Strands.of(map(answer_from_json, solution["strands"]))
    kind, route = (Tour, solution["loop"]) if "loop" in solution else (Trail, solution["path"])
    return kind(tuple(map(tuple, route)))


def as_sketch(drawing: Drawing) -> Sketch:
    return drawing if isinstance(drawing, Sketch) else Sketch(drawing.lines, drawing.shaded)


def disputed(one: Drawing, other: Drawing) -> list[Position]:
    """The positions at which two drawings differ."""
    ends = {end for line in one.lines ^ other.lines for end in line}
    return sorted(ends | (one.shaded ^ other.shaded))
