"""Tapa-Like Loop: a clue lists the lengths of the loop's visits to the eight cells round it."""

import re
import string
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, reduce
from itertools import starmap

from loopsat.authoring import (
    CLUE_CELL,
    TRUE,
    Board,
    Codes,
    Drawing,
    Genre,
    InputError,
    Notation,
    Overlay,
    Part,
    Position,
    Puzzle,
    Rule,
    Shape,
    Text,
    Violation,
    areas,
)

Lengths = str
"""A digit for each visit in rising order, and then a ? for each of unknown length."""

RING = (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)
_COMMON = "2 3 4 5 6 7 8 12 13 14 15 22 23 24 25 33 34 35"
_RARE = "1 11 16 17 26 44 112 113 115 122 123 124 133 134 222 223 224 233"


class _LengthTokens:
    """A clue's numbers, which are read in any order."""

    def __init__(self, separator: str, unknown: str, prefix: str = "") -> None:
        self._separator, self._unknown, self._prefix = separator, unknown, prefix

    def read(self, token: str) -> Lengths | None:
        token = token.removeprefix(self._prefix)
        digits = token.split(self._separator) if self._separator else list(token)
        clue = "".join(sorted("?" if digit == self._unknown else digit for digit in digits))
        return clue if len(clue) == len(digits) and re.fullmatch("0|[1-8?]{1,4}", clue) else None

    def write(self, clue: Lengths) -> str:
        token = self._separator.join(clue).replace("?", self._unknown)
        return self._prefix * (len(clue) > 1) + token


class RingVisits(Part[Lengths]):
    rules = {
        CLUE_CELL: "The loop enters no clue cell.",
        "clue": "A clue has a number for each visit of the loop to the eight cells round it, which "
        "counts the cells of that visit. A ? is any number but 0, though a lone ? may be 0.",
    }
    separable = ("clue",)
    placement = Overlay(dict.fromkeys(_COMMON.split(), 0.045) | dict.fromkeys(_RARE.split(), 0.01))
    notation = Notation(grid=_LengthTokens("", "?"), penpa=_LengthTokens("", "?", "list:"))

    def blocks(self, clue: Lengths) -> bool:
        return True

    def clue_rules(self, board: Board[Lengths], cell: Position, clue: Lengths) -> Iterator[Rule]:
        yield Rule(CLUE_CELL, cell, [(-board.visits(cell),)])
        ring = [(cell[0] + row, cell[1] + column) for row, column in RING]
        literals = [*map(board.between, ring, ring[1:] + ring[:1]), *map(board.visits, ring[::2])]
        clauses = ([sign * literals[index] for index, sign in signs] for signs in _clauses(clue))
        yield Rule("clue", cell, [clause for clause in clauses if TRUE not in clause])

    def check(self, puzzle: Puzzle[Lengths], drawing: Drawing) -> Iterator[Violation]:
        for cell, clue in puzzle.clues.items():
            visits = _visits(drawing, cell)
            if drawing.visits(cell):
                yield Violation(CLUE_CELL, cell, "a clue cell cannot be on the loop")
            elif not visits:
                yield Violation("clue", cell, "the loop cannot just circle a clue")
            elif len(visits) != len(clue) or not Counter(clue.strip("?")) <= Counter(visits):
                found, wanted = " ".join(visits), " ".join(clue)
                yield Violation("clue", cell, f"the visits round it are {found}, not {wanted}")

    def true_clues(self, puzzle: Puzzle[Lengths], answer: Drawing, cell: Position) -> list[Lengths]:
        return [visits] if not answer.visits(cell) and (visits := _visits(answer, cell)) else []

    def is_clue(self, clue: object) -> bool:
        is_spelled = isinstance(clue, str) and re.fullmatch("0|[1-8?]{1,4}", clue)
        return bool(is_spelled) and list(str(clue)) == sorted(str(clue))

    def draw(self, clue: Lengths) -> Sequence[Shape]:
        return in_a_cluster(clue)


def in_a_cluster(numbers: Sequence[str]) -> list[Shape]:
    size, spots = _LOOKS[len(numbers) - 1]
    return [Text(spot, number, size) for spot, number in zip(spots, numbers)]


_LOOKS = (
    (0.6, [(0.0, 0.0)]),
    (0.46, [(-0.19, -0.17), (0.19, 0.17)]),
    (0.38, [(-0.23, -0.19), (0.23, -0.19), (0, 0.2)]),
    (0.34, [(0, -0.27), (-0.27, 0), (0.27, 0), (0, 0.27)]),
)


def _visits(drawing: Drawing, cell: Position) -> Lengths:
    """As on puzz.link, a loop that never leaves the eight makes no visit, and fits no clue."""
    around = {(cell[0] + row, cell[1] + column) for row, column in RING}
    visits = areas(filter(drawing.visits, around), lambda a, b: b in drawing.neighbours[a])
    if len(visits) == 1 and all(around.issuperset(drawing.neighbours[at]) for at in visits[0]):
        return ""
    return "".join(sorted(str(len(visit)) for visit in visits)) or "0"


# The constraints are about twelve literals: the eight lines of the ring, clockwise from its top
# left corner, and its four corners. The cell between two corners is visited only along the ring.

Signs = Sequence[tuple[int, int]]
"""A clause, as the index and the sign of each of its literals."""


@cache
def _ring_states() -> dict[int, Lengths]:
    """Each possible value of the twelve literals, as bits, with the visits that it makes."""
    states = {}
    for bits in range(1 << 12):
        lines = [bits >> index & 1 for index in range(8)]
        visited = [lines[index - 1] | lines[index] for index in range(8)]
        corners = [bits >> index & 1 for index in range(8, 12)]
        if all(map(int.__ge__, corners, visited[::2])):
            visited[::2] = corners
            starts = [index for index in range(8) if visited[index] and not lines[index - 1]]
            lengths = (str((lines * 2)[start:].index(0) + 1) for start in starts)
            states[bits] = "".join(sorted(lengths)) if bits else "0"
    return states


@cache
def _clauses(clue: Lengths) -> list[Signs]:
    """A clause against each state that misses the clue, shortened to rule out as many as it can.

    A set of states is an integer, with a bit for each.
    """
    known = re.compile(".*".join(["", *clue.strip("?"), ""]))
    fitting = (
        b for b, found in _ring_states().items() if len(found) == len(clue) and known.match(found)
    )
    allowed = sum(1 << bits for bits in fitting)
    clauses: list[Signs] = [[(line, -1), (8 + (line + 1) // 2 % 4, 1)] for line in range(8)]
    settled = allowed
    for bits in _ring_states():
        if not settled >> bits & 1:
            kept = [(index, bits >> index & 1) for index in range(12)]
            for item in kept[::-1]:
                if not _agreeing(fewer := [other for other in kept if other != item]) & allowed:
                    kept = fewer
            settled |= _agreeing(kept)
            clauses.append([(index, -1 if value else 1) for index, value in kept])
    return clauses


def _agreeing(values: Iterable[tuple[int, int]]) -> int:
    return reduce(int.__and__, starmap(_with_value, values), (1 << 4096) - 1)


@cache
def _with_value(index: int, value: int) -> int:
    return sum(1 << bits for bits in range(1 << 12) if bits >> index & 1 == value)


# In a link, several numbers are the digits of one, with 0 for a ?.

_CODES = {2: ("", 8, 360), 3: ("+", 7, 36), 4: ("-", 6, 36)}  # a prefix, the base and an offset


def _from_code(code: str) -> Lengths:
    if len(code) == 1:
        return code.replace(".", "?")
    size = {"+": 3, "-": 4}.get(code[0], 2)
    _, base, offset = _CODES[size]
    if not 0 <= (number := int(code[-2:], 36) - offset) < base**size:
        raise InputError(f"the link has {code!r}, which stands for no clue")
    return "".join(sorted(str(number // base**place % base or "?") for place in range(size)))


def _code(clue: Lengths) -> str:
    if len(clue) == 1:
        return clue.replace("?", ".")
    prefix, base, offset = _CODES[len(clue)]
    digits = enumerate(reversed(clue.replace("?", "0")))
    number = offset + sum(int(digit) * base**place for place, digit in digits)
    base_36 = string.digits + string.ascii_lowercase
    return prefix + "".join(base_36[n % 36] for n in divmod(number, 36))


class TapaLikeLoop(Genre[Lengths]):
    name, title = "tapa-like-loop", "Tapa-Like Loop"
    parts = (RingVisits(),)
    example = "tapaloop/6/6/h3taig5j2i7m"
    usual_clue_share, usual_what_ifs = 0.12, 2
    notation = Notation(
        link_names=("tapaloop",),
        link=Codes(r"[0-8.]|[a-f][0-9a-z]|[+-][0-9a-z]{2}", _from_code, _code, first_blank="g"),
        pzprv3=_LengthTokens(",", "-"),
        pzprv3_notes="after",
    )
