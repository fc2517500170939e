"""What Slalom solvers see in the rooms that gates and black cells make."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from loopsat.authoring import (
    FALSE,
    Board,
    Direction,
    Finding,
    Label,
    Position,
    Tactic,
    Value,
    areas,
    step,
)
from loopsat_models.slalom_course import (
    ACROSS,
    START,
    Course,
    Gate,
    course_of,
    starts_of,
    ways_along,
)


def _next_gate(board: Board[Any], value: Value) -> Iterator[Finding]:
    """Between two gates whose numbers follow each other, the loop passes no other gate."""
    course, (start,) = course_of(board.puzzle), starts_of(board.puzzle)
    stops: dict[int, tuple[Gate, str, Label]] = {
        number: (gate, f"gate {number}", ("number", post))
        for post, gates in course.numbered.items()
        for gate, number in gates
        if number <= len(course.gates)
    }
    if stops:
        stops[0] = stops[len(course.gates) + 1] = (start,), "the start", (START, start)
    for number in sorted(stops.keys() & {later - 1 for later in stops}):
        (one, first, label), (other, second, other_label) = stops[number], stops[number + 1]
        leg = _Leg(board, value, course, number, one, other)
        if found := leg.narrows():
            words = f"from {first} the loop goes on to {second}, and can get there only this way"
            yield Finding(words, [label, other_label], *found)


class _Leg:
    """The part of the loop between two gates whose numbers follow each other."""

    def __init__(
        self, board: Board[Any], value: Value, course: Course, number: int, one: Gate, other: Gate
    ) -> None:
        self._board, self._value, self._one, self._other = board, value, one, other
        self._course, self._number = course, number
        self._closed = {*starts_of(board.puzzle), *(at for gate in course.gates for at in gate)}

    def narrows(self) -> tuple[list[int], list[int], list[Position]] | None:
        """The steps that the leg must take: the premises, their lines and arcs, and the room."""
        board, value = self._board, self._value
        came_from, _ = self._search(FALSE)
        route = [at for at in self._other if at in came_from][:1]
        while route and (before := came_from[route[0]]):
            route.insert(0, before)
        premises: list[int] = []
        lines, arcs = [], []
        for a, b in pairwise(route):
            if value(board.heads(a, b)) <= 0:
                side, obstacles = self._search(board.between(a, b))
                if side.keys().isdisjoint(self._other):
                    premises += obstacles
                    lines.append(board.between(a, b))
                    arcs.append(board.heads(a, b))
        return ([*dict.fromkeys(premises)], lines + arcs, [*came_from]) if arcs else None

    def _search(self, without: int) -> tuple[dict[Position, Position | None], list[int]]:
        """The cells that the leg can reach, each with the one before; and its obstacles."""
        came_from: dict[Position, Position | None] = dict.fromkeys(self._one)
        blocked = []
        for cell in (queue := [*self._one]):
            for beside in (step(cell, way) for way in Direction):
                line = self._board.between(cell, beside)
                is_closed = beside in self._closed and beside not in self._other
                if beside in came_from or line in (without, FALSE) or is_closed:
                    continue
                if obstacle := self._obstacle(line, beside):
                    blocked.append((beside, obstacle))
                else:
                    came_from[beside] = cell
                    queue += [beside] * (beside not in self._other)
        return came_from, [obstacle for cell, obstacle in blocked if cell not in came_from]

    def _obstacle(self, line: int, cell: Position) -> int:
        """The true literal that keeps this leg from a cell: a cross or a tally. If none, 0."""
        literals = [-line]
        if cell not in self._other and cell in self._course.white:
            shown, more = (
                self._course.is_past(self._board, cell, self._number + k) for k in (0, 1)
            )
            literals += -shown, more
        return next((literal for literal in literals if self._value(literal) > 0), 0)


class Fence(NamedTuple):
    """Gaps in a row, from one corner to another, of which it is known how many are lines."""

    gaps: Sequence[int]
    lines: int
    gate: Gate | None = None


Fences = Mapping[int, Sequence[tuple[int, Fence]]]
"""For each face of the grid, the fences that begin there, with their far faces."""


def _fences(board: Board[Any], value: Value) -> Fences:
    found = [Fence([line], value(line) > 0) for line in board.grid.lines.values() if value(line)]
    for gate in course_of(board.puzzle).gates:
        across = ways_along(board.puzzle, gate[0])[0].across
        sides = ([board.line(cell, way) for cell in gate] for way in across)
        found += (Fence(side, 1, gate) for side in sides if not all(map(value, side)))
    fences = defaultdict(list)
    for fence in found:
        ends: set[int] = set()
        for line in fence.gaps:
            ends ^= {*board.faces(line)}
        if len(ends) == 2:
            one, other = ends
            fences[one].append((other, fence))
            fences[other].append((one, fence))
    return fences


def _routes(fences: Fences, start: int) -> dict[int, list[Fence]]:
    """The fewest fences that lead from a face to each that they can."""
    routes: dict[int, list[Fence]] = {start: []}
    for face in (queue := [start]):
        for other, fence in fences.get(face, ()):
            if other not in routes:
                routes[other] = [*routes[face], fence]
                queue.append(other)
    return routes


def _gate_parity(board: Board[Any], value: Value) -> Iterator[Finding]:
    """The loop crosses the edge of any area an even number of times, and each gate just once."""
    fences = _fences(board, value)
    group: dict[int, int] = {}
    for face in fences:
        if face not in group:
            group |= dict.fromkeys(_routes(fences, face), face)
    for line in board.grid.lines.values():
        one, other = board.faces(line)
        if not value(line) and group.get(one, -1) == group.get(other):
            route = _routes(fences, one)[other]
            if any(fence.gate for fence in route) and all(line not in f.gaps for f in route):
                yield _last_way_in(board, value, route, line)


def _last_way_in(board: Board[Any], value: Value, route: Sequence[Fence], line: int) -> Finding:
    gates = [fence.gate for fence in route if fence.gate]
    rules: list[Label] = [("gate", gate[0]) for gate in gates]
    rules += ((ACROSS, cell) for gate in gates for cell in gate)
    known = [gap * value(gap) for fence in route if not fence.gate for gap in fence.gaps]
    edge = {line, *(gap for fence in route for gap in fence.gaps)}
    sides = areas(board.puzzle.cells(), lambda a, b: board.between(a, b) not in edge)
    crossings = sum(fence.lines for fence in route)
    words = (
        "the loop crosses the edge of the marked area an even number of times. With one for each "
        f"gate on that edge it has {crossings} so far, and one gap is left"
    )
    return Finding(words, rules, known, [line if crossings % 2 else -line], min(sides, key=len))


TACTICS = (
    Tactic("next-gate", "easy", 2, _next_gate),
    Tactic("gate-parity", "medium", 6, _gate_parity),
)
