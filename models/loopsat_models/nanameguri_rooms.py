"""The rooms of Nanameguri, which walls and diagonals make; and composing them round a loop."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from enum import StrEnum
from random import Random

from loopsat.authoring import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Composer,
    Composition,
    Direction,
    Layout,
    Position,
    Puzzle,
    Sketch,
    Solve,
    Vocabulary,
    heading,
    step,
)
from loopsat_models.onsen_composer import spread


class Diagonal(StrEnum):
    FALLING = "falling diagonal"
    RISING = "rising diagonal"


FALLING, RISING = Diagonal
HALVES = {FALLING: ((LEFT, DOWN), (UP, RIGHT)), RISING: ((LEFT, UP), (DOWN, RIGHT))}

Side = tuple[Position, Direction]
"""The quarter of a cell that lies along one of its sides."""


def rooms_of(board: Vocabulary, clues: Mapping[Position, object]) -> list[list[Side]]:
    """The rooms that the walls and diagonals make, each as a list of quarter cells."""
    walls, rooms = {*board.walls}, []
    unseen = dict.fromkeys((cell, way) for cell in board.cells for way in Direction)
    for first in [*unseen]:
        room = [first] if unseen.pop(first, True) is None else []
        for cell, way in room:
            clue, beyond = clues.get(cell), step(cell, way)
            halves = HALVES[clue] if isinstance(clue, Diagonal) else [Direction]
            joined = [(cell, each) for half in halves if way in half for each in half]
            if (min(cell, beyond), max(cell, beyond)) not in walls:
                joined.append((beyond, way.opposite))
            room += [each for each in joined if unseen.pop(each, True) is None]
        rooms += [room] * bool(room)
    return rooms


STRETCHES = 2, 3, 3, 4, 4, 5

Names = dict[Side, Hashable]


class NanameguriComposer(Composer):
    share = 0.16

    def outline(self, puzzle: Puzzle[Diagonal], random: Random, solve: Solve) -> Puzzle[Diagonal]:
        """Each stretch of a loop becomes a room."""
        if puzzle.clues or puzzle.walls or (answer := solve(puzzle)) is None:
            return puzzle
        numbers = (n for n in range(len(answer.loop)) for _ in range(random.choice(STRETCHES)))
        rooms = spread(puzzle, dict(zip(answer.loop, numbers)), random)
        names = {(cell, way): rooms.get(cell) for cell in puzzle.cells() for way in Direction}
        return replace(_with_rooms(puzzle, names), sketch=Sketch(answer.lines))

    def fuller(self, work: Composition, cell: Position) -> Puzzle[Diagonal] | None:
        """Where the loop turns, the outer half of the cell joins the room beyond."""
        outer = [way for way in Direction if not work.answer.has_line(cell, way)]
        if not work.answer.turns(cell):
            outer = [*work.random.choice([*HALVES[FALLING], *HALVES[RISING]])]
        return _handed_over(work, cell, outer)

    def shifted(self, work: Composition, cell: Position) -> Puzzle[Diagonal] | None:
        if work.random.random() < 0.25:
            alone = {(cell, way): None for way in Direction}
            return _with_rooms(work.puzzle, _names(work.puzzle) | alone)
        return _handed_over(work, cell, [*Direction])


def _handed_over(
    work: Composition, cell: Position, ways: list[Direction]
) -> Puzzle[Diagonal] | None:
    names, way = _names(work.puzzle), work.random.choice(ways)
    if (beyond := (step(cell, way), way.opposite)) not in names:
        return None
    rest = names[cell, next((each for each in Direction if each not in ways), way)]
    new = {(cell, each): names[beyond] if each in ways else rest for each in Direction}
    return _with_rooms(work.puzzle, names | new)


def _names(puzzle: Puzzle[Diagonal]) -> Names:
    rooms = rooms_of(Vocabulary(puzzle), puzzle.clues)
    return {side: number for number, room in enumerate(rooms) for side in room}


def _with_rooms(puzzle: Puzzle[Diagonal], names: Mapping[Side, Hashable]) -> Puzzle[Diagonal]:
    clues = {
        cell: FALLING if names[cell, UP] == names[cell, RIGHT] else RISING
        for cell in puzzle.cells()
        if names[cell, UP] != names[cell, DOWN]
    }
    gaps = Vocabulary(puzzle).pairs(puzzle.cells(), 0, 1)
    walls = ((a, b) for a, b in gaps if names[a, heading(a, b)] != names[b, heading(b, a)])
    return Layout.CLUES_IN_REGIONS.divided(replace(puzzle, clues=clues), walls)
