"""What solvers know of a region that the loop visits so many times. Each visit has two ends."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from loopsat.authoring import (
    Board,
    Finding,
    Position,
    Region,
    Tactic,
    Value,
    Vocabulary,
    place_name,
)

REGION = "region"


class Exits(NamedTuple):
    """A cell's lines `within` its region, each with the cell beyond, and those `across` walls."""

    within: Sequence[tuple[int, Position]]
    across: Sequence[int]


@lru_cache(maxsize=4)
def _exits(board: Board[Any]) -> dict[Position, Exits]:
    walls, exits, neighbours = {*board.puzzle.walls}, {}, Vocabulary(board.puzzle).neighbours
    for cell in board.puzzle.cells():
        within, across = [], []
        for other in neighbours(cell):
            if (min(cell, other), max(cell, other)) in walls:
                across.append(board.between(cell, other))
            else:
                within.append((board.between(cell, other), other))
        exits[cell] = Exits(within, across)
    return exits


class Room:
    """One region, with what is known of it."""

    def __init__(self, board: Board[Any], value: Value, cells: Region) -> None:
        self.cells, self.exits, self.value, self.visits = cells, _exits(board), value, board.visits
        self.name = f"the region at {place_name(cells[0])}"
        self.visited = [cell for cell in cells if value(board.visits(cell)) > 0]

    def is_open(self) -> bool:
        exits, value = self.exits, self.value
        return not all(
            all(value(line) for line, _ in exits[cell].within)
            and all(map(value, exits[cell].across))
            for cell in self.cells
        )

    def reach(self, start: Position, without: int = 0) -> Iterator[Position]:
        """The cells that the loop could reach from `start` within the region, nearest first."""
        cells, seen = [start], {start}
        for cell in cells:
            yield cell
            for line, other in self.exits[cell].within:
                if other not in seen and line != without and self.value(line) >= 0:
                    cells.append(other)
                    seen.add(other)

    def fence(self, cells: Collection[Position]) -> list[int]:
        """The crosses that part some cells from the rest of the region."""
        ways = (way for cell in cells for way in self.exits[cell].within)
        return [-line for line, other in ways if other not in cells and self.value(line) < 0]

    def finding(self, words: str, premises: Sequence[int], conclusions: Sequence[int]) -> Finding:
        return Finding(words, [(REGION, self.cells[0])], premises, conclusions, self.cells)


def _one_piece(room: Room) -> Iterator[Finding]:
    """The cells of a region that is visited once are joined within it."""
    if not room.visited:
        return
    first, once = room.visited[0], f"the loop visits {room.name} only once"
    home = dict.fromkeys(room.reach(first))
    if lost := [-room.visits(cell) for cell in room.cells if cell not in home]:
        words = f"{once}, and within it cannot get from {place_name(first)} to all its cells"
        yield room.finding(words, [room.visits(first), *room.fence(home)], lost)
    for cell in home if room.visited[1:] else ():
        for line, other in room.exits[cell].within:
            if cell > other or room.value(line) or other in room.reach(cell, without=line):
                continue
            side = dict.fromkeys(room.reach(first, without=line))
            if beyond := [at for at in room.visited if at in home and at not in side]:
                ends = room.visits(first), room.visits(beyond[0])
                words = f"{once}, so within it the cells on both sides of this gap must be joined"
                yield room.finding(words, [*ends, *room.fence(side)], [line])


def _ends_known(times: int, room: Room) -> Iterator[Finding]:
    """A visited cell is an end if it has a line across a wall, or too few ways within."""
    ends: list[Position] = []
    premises: list[int] = []
    spare: list[int] = []
    for cell in room.cells:
        within, across = room.exits[cell]
        drawn = [line for line in across if room.value(line) > 0]
        closed = room.fence([cell])
        needed = 2 - len(within) + len(closed) if cell in room.visited else 0
        ends += [cell] * max(needed, len(drawn))
        premises += [room.visits(cell), *closed] if needed > len(drawn) else drawn
        if needed <= len(drawn):
            spare += (-line for line in across if line not in drawn)
    if len(ends) == 2 * times:
        *most, last = map(place_name, dict.fromkeys(ends))
        places = f"{', '.join(most)} and {last}" if most else last
        words = f"the loop must enter and leave {room.name} at {places}, so it does nowhere else"
        yield room.finding(words, premises, spare)


def _ends_scarce(times: int, room: Room) -> Iterator[Finding]:
    """A line within a region leaves each of its two cells one line fewer to cross a wall with."""
    most, tight, premises = 0, set(), []
    for cell in room.cells:
        within, across = room.exits[cell]
        drawn = [line for line, _ in within if room.value(line) > 0]
        closed = [-line for line in across if room.value(line) < 0]
        most += min(2 - len(drawn), len(across) - len(closed))
        if 2 - len(drawn) <= len(across) - len(closed):
            tight.add(cell)
        premises += drawn if cell in tight else closed
    lines = [
        -line
        for cell in room.cells
        for line, other in room.exits[cell].within
        if cell < other and not room.value(line) and most - len(tight & {cell, other}) < 2 * times
    ]
    words = (
        f"one more line within {room.name} would leave too few to enter and leave it {times} times"
    )
    yield room.finding(words, [*dict.fromkeys(premises)], lines)


def _in_each_room(
    find: Callable[[Room], Iterator[Finding]], board: Board[Any], value: Value
) -> Iterator[Finding]:
    line = Vocabulary(board.puzzle).genre.line
    regions = board.puzzle.regions if line.has_inside else ()
    rooms = (Room(board, value, region) for region in regions)
    return (finding for room in rooms if room.is_open() for finding in find(room))


def visit_tactics(times: int, is_optional: bool) -> list[Tactic]:
    def tactic(name: str, cost: int, find: Callable[[Room], Iterator[Finding]]) -> Tactic:
        return Tactic(name, "easy", cost, partial(_in_each_room, find))

    tactics = [tactic("one-piece", 1, _one_piece)] * (times == 1)
    tactics.append(tactic("ends-known", 1, partial(_ends_known, times)))
    if times > 1 and not is_optional:
        tactics.append(tactic("ends-scarce", 2, partial(_ends_scarce, times)))
    return tactics
