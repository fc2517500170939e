"""Patterns: what solvers of a genre know by sight, drawn as a picture before and after."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from loopsat.core.geometry import SYMMETRIES, Position

LEVELS = ("easy", "medium", "hard", "expert")

ARROW, ANY = "=>", "."
SIGNS = {"-": 1, "|": 1, "x": -1, "*": 1, "#": -1}
"""A line, a gap with no line, a position on the loop, and a shaded cell, which is off it."""


class Picture(NamedTuple):
    """One orientation of a pattern. It is in half steps: positions have even rows and columns.

    `clues` has each clue's token and `names` each capital letter, in reading order.
    """

    clues: Mapping[Position, str]
    names: Mapping[Position, str]
    premises: Mapping[Position, int]
    conclusions: Mapping[Position, int]
    positions: frozenset[Position]


@dataclass(frozen=True)
class Pattern:
    """A technique that solvers know by sight. `explain` and `grade` turn and mirror it every way.

    Patterns with one `name` count as one technique. `level` is "easy" or "medium", and `cost` is
    what a use adds to a grade's score. `drawing` has the board before and after, side by side, with
    `=>` between them and the same positions in both. Each spot is two columns wide:

        .   .             . - .
          3               | 3
        .   .   .   =>    .   .   .
              3                 3 |
            .   .             . - .

    - `.` is a position, whatever is there. `*` is one on the loop, and `#` a shaded cell.
    - `-` and `|` are lines, and `x` is a gap with no line. The border counts as such a gap.
    - A clue is one character, as in a text grid. In `words`, `{0}` is the first clue.
    - A capital letter is a cell that is shaded unless it is on the loop. In `words`, `{A}` names
      it.

    With `needs_more_loop=True`, it applies only once the loop is known to pass somewhere else. A
    wrong pattern cannot change a verdict, but it ends `explain` and `grade` with an error.
    """

    name: str
    level: str
    cost: int
    words: str
    drawing: str
    needs_more_loop: bool = False

    def __post_init__(self) -> None:
        if self.level not in LEVELS[:2]:
            raise ValueError(f"the pattern {self.name} must be {LEVELS[0]} or {LEVELS[1]}")
        if self.drawing.count(ARROW) != 1:
            raise ValueError(f"the drawing of the pattern {self.name} needs one {ARROW}")


@cache
def pictures_of(pattern: Pattern) -> list[Picture]:
    """The pattern in each orientation that differs from the others."""
    rows = pattern.drawing.splitlines()
    middle = next(row.index(ARROW) for row in rows if ARROW in row)
    before = dict(_spots([row[:middle] for row in rows]))
    after = dict(_spots([row[middle + len(ARROW) :] for row in rows]))
    distinct: dict[object, Picture] = {}
    for symmetry in SYMMETRIES:
        old, new = (
            {symmetry.position(at, 1, 1): sign for at, sign in spots.items()}
            for spots in (before, after)
        )
        picture = Picture(
            {at: s for at, s in old.items() if s not in (*SIGNS, ANY) and not s.isupper()},
            {at: sign for at, sign in old.items() if sign.isupper()},
            {at: SIGNS[sign] for at, sign in old.items() if sign in SIGNS},
            {at: SIGNS[sign] for at, sign in new.items() if sign in SIGNS and old.get(at) != sign},
            frozenset(at for at in old if at[0] % 2 == at[1] % 2 == 0),
        )
        distinct.setdefault(_normal_form(picture), picture)
    return list(distinct.values())


def _spots(rows: list[str]) -> Iterator[tuple[Position, str]]:
    """Each sign with its spot. The origin is the first sign that is neither a gap nor a digit."""
    signs = [
        (r, c, sign) for r, row in enumerate(rows) for c, sign in enumerate(row) if sign != " "
    ]
    top, left, _ = next(each for each in signs if each[2] not in "-|x" and not each[2].isdigit())
    return (((row - top, (column - left) // 2), sign) for row, column, sign in signs)


def _normal_form(picture: Picture) -> object:
    """A key that is equal for pictures that differ only in where they lie."""
    parts = picture.clues, dict.fromkeys(picture.names), picture.premises, picture.conclusions
    top, left = min(at for part in parts for at in part)
    shifted = (frozenset((r - top, c - left, what) for (r, c), what in p.items()) for p in parts)
    return top % 2, left % 2, *shifted
