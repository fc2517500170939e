"""The clues of Slalom, and the gates and numbers that they make."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from loopsat.authoring import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Board,
    Direction,
    Position,
    Puzzle,
    Region,
    areas,
    heading,
    step,
)


class Mark(StrEnum):
    START = "start"
    LEVEL = "level gate"
    UPRIGHT = "upright gate"


class Post(NamedTuple):
    """A black cell. Its number belongs to a gate that ends there: the one it points to, if any."""

    number: int | None = None
    direction: Direction | None = None


START, LEVEL, UPRIGHT = Mark
BLACK_CELL, ACROSS = "black cell", "dotted line"
ALONG = {LEVEL: (LEFT, RIGHT), UPRIGHT: (UP, DOWN)}
Clue = Mark | Post
Gate = Region


def starts_of(puzzle: Puzzle[Clue]) -> list[Position]:
    return [cell for cell, clue in puzzle.clues.items() if clue is START]


def ways_along(puzzle: Puzzle[Clue], cell: Position) -> Sequence[Direction]:
    """The two ways that a gate runs, if the cell has one."""
    clue = puzzle.clues.get(cell)
    return ALONG.get(clue, ()) if isinstance(clue, Mark) else ()


class Course(NamedTuple):
    """`arcs` lead into gates. `numbered` has, for a post, the gates that take its number."""

    gates: Sequence[Gate]
    white: Collection[Position]
    arcs: Collection[tuple[Position, Position]]
    numbered: Mapping[Position, Sequence[tuple[Gate, int]]]

    def is_past(self, board: Board[Clue], cell: Position, number: int) -> int:
        """On its way from the start to a cell, the loop has come to so many gates."""

        def words(gates: int) -> tuple[str, str]:
            return f"past gate {gates}", f"not past gate {gates}"

        return board.has_taken(cell, number, self.arcs, words, self.white)


@lru_cache(maxsize=4)
def course_of(puzzle: Puzzle[Clue]) -> Course:
    clues = puzzle.clues
    cells = [cell for cell in clues if ways_along(puzzle, cell)]
    gates = areas(
        cells, lambda a, b: clues[a] is clues[b] and heading(a, b) in ways_along(puzzle, a)
    )
    offers: dict[Gate, dict[Position, int]] = {gate: {} for gate in gates}
    for gate in gates:
        for end, way in zip((gate[0], gate[-1]), ways_along(puzzle, gate[0])):
            post = clues.get(at := step(end, way))
            if isinstance(post, Post) and post.number and post.direction in (None, way.opposite):
                offers[gate][at] = post.number
    numbered: dict[Position, list[tuple[Gate, int]]] = {}
    for gate, number in _numbers({g: [*offer.values()] for g, offer in offers.items()}).items():
        for cell in (at for at, offered in offers[gate].items() if offered == number):
            numbered.setdefault(cell, []).append((gate, number))
    white = dict.fromkeys(at for at in puzzle.cells() if not isinstance(clues.get(at), Post))
    arcs = {(step(at, way), at) for at in cells for way in Direction}
    return Course(gates, white, arcs, numbered)


def _numbers(offers: Mapping[Gate, Sequence[int]]) -> dict[Gate, int]:
    """Which gate has which of the numbers at its ends, as puzz.link decides it.

    A gate takes a number that both its ends have. Failing that, it takes its only offer if no other
    gate has just that one, or else the only one of its offers that is made to no other gate. But
    puzz.link does not count the rivals for the last number.
    """
    pairs = ((gate, ends) for gate, ends in offers.items() if len(ends) == 2)
    taken = {gate: one for gate, (one, other) in pairs if one == other}
    while True:
        used = set(taken.values())
        left = {
            g: [n for n in ends if n not in used] for g, ends in offers.items() if g not in taken
        }
        only = {gate: numbers[0] for gate, numbers in left.items() if len(numbers) == 1}
        rivals, offered = Counter(only.values()), Counter(n for ends in left.values() for n in ends)
        new = {gate: n for gate, n in only.items() if rivals[n] == 1 or n >= len(offers)}
        for gate, numbers in () if new else left.items():
            if len(own := [n for n in numbers if offered[n] == 1 and n < len(offers)]) == 1:
                new[gate] = own[0]
        if not new:
            return taken
        taken |= new
