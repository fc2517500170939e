"""The ways in which puzz.link spells a board's cells. A genre picks one and says what it means."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product, repeat, takewhile, zip_longest
from typing import Any, Generic, TypeVar, cast

from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import DOWN, LEFT, RIGHT, UP, Direction
from loopsat.core.puzzle import Clue

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
PZPR_DIRECTIONS = (None, UP, DOWN, LEFT, RIGHT)
_ARROW = "[0-4][0-9a-f.]|[5-9][0-9a-f]{2}|-[0-4][0-9a-f]{3}"
_START_OF_ARROW = "[0-4]|[5-9][0-9a-f]?|-(?:[0-4][0-9a-f]{0,2})?"

T = TypeVar("T")
Number = int | str
"""A number, or "?" for a clue that says nothing."""


def _foreign(character: str) -> InputError:
    return InputError(f"the link has {quoted(character)}, which means nothing in this genre")


def _unwritable(clue: object) -> InputError:
    return InputError(f"a link cannot hold the clue {quoted(clue)}")


@lru_cache(maxsize=1024)
def blank_runs(count: int, first: str) -> str:
    """Blank cells as letters, where `first` stands for one and z for the most."""
    letters = DIGITS[DIGITS.index(first) :]
    full, rest = divmod(count, len(letters))
    return "z" * full + (letters[rest - 1] if rest else "")


def _spelled(cells: Sequence[Clue | None], token: Callable[[Clue], str], first_blank: str) -> str:
    """A body with a token for each clue, and letters for the runs of blanks between them."""
    parts: list[str] = []
    blanks, token = 0, cache(token)
    for clue in cells:
        if clue is None:
            blanks += 1
        else:
            parts += blank_runs(blanks, first_blank), token(clue)
            blanks = 0
    return "".join(parts) + blank_runs(blanks, first_blank)


def _read_by_table(
    table: Mapping[str, Sequence[T]], body: str
) -> Iterator[tuple[int, Sequence[T]]]:
    """Read a body in which every character is a token."""
    known = list(takewhile(bool, map(table.get, body, repeat(()))))
    yield from enumerate(known, 1)
    if len(known) < len(body):
        raise _foreign(body[len(known)])


def _read_codes(
    body: str, code: str, clue: Callable[[str], T], first_blank: str, start: str = ""
) -> Iterator[tuple[int, Sequence[T | None]]]:
    """Read a body of codes for clues, and letters from `first_blank` on for runs of blanks.

    The pattern `code` matches a clue. The pattern `start` matches the beginning of one, and tells a
    link that is cut short from one with a foreign character.
    """
    at, token = 0, re.compile(f"({code})|[{first_blank}-z]")
    while at < len(body):
        if (match := token.match(body, at)) is None:
            if rest := re.sub(f"^(?:{start})", "", body[at : at + 9]):
                raise _foreign(rest[0])
            raise InputError(
                "the link ends in the middle of a clue; if it lost a final full stop, add it again"
            )
        at, blanks = match.end(), ord(match[0][0]) - ord(first_blank) + 1
        yield at, [clue(match[1])] if match[1] else [None] * blanks


class Letters(Generic[Clue]):
    """One character for each clue, and the letters from `first_blank` on for runs of blanks."""

    def __init__(self, letters: Mapping[Clue, str], first_blank: str) -> None:
        self._letters, self._first_blank = letters, first_blank
        runs = enumerate(DIGITS[DIGITS.index(first_blank) :], 1)
        self._cells: dict[str, Sequence[Clue | None]] = {letter: [None] * n for n, letter in runs}
        self._cells |= {letter: [clue] for clue, letter in letters.items()}

    def read(self, body: str) -> Iterator[tuple[int, Sequence[Clue | None]]]:
        return _read_by_table(self._cells, body)

    def write(self, cells: Sequence[Clue | None]) -> str:
        try:
            return _spelled(cells, self._letters.__getitem__, self._first_blank)
        except KeyError as error:
            raise _unwritable(error.args[0]) from None


class Codes(Generic[Clue]):
    """A code that matches a `pattern` for each clue. Runs of blanks are as in `Letters`."""

    def __init__(
        self,
        pattern: str,
        clue: Callable[[str], Clue],
        code: Callable[[Clue], str],
        first_blank: str,
    ) -> None:
        self._pattern, self._clue, self._code, self._first_blank = pattern, clue, code, first_blank

    def read(self, body: str) -> Iterator[tuple[int, Sequence[Clue | None]]]:
        return _read_codes(body, self._pattern, self._clue, self._first_blank)

    def write(self, cells: Sequence[Clue | None]) -> str:
        return _spelled(cells, self._checked_code, self._first_blank)

    def _checked_code(self, clue: Clue) -> str:
        code = self._code(clue)
        if not re.fullmatch(self._pattern, code) or self._clue(code) != clue:
            raise _unwritable(clue)
        return code


class _Packed(Generic[Clue]):
    """Several cells to a digit, the first of them the most significant."""

    def __init__(self, clues: Sequence[Clue], per_digit: int) -> None:
        groups = list(product((None, *clues), repeat=per_digit))
        self._clues, self._per_digit = clues, per_digit
        self._digit = dict(zip(groups, DIGITS))
        self._group = dict(zip(DIGITS, groups)) | dict(zip(DIGITS.upper(), groups))

    def read(self, body: str) -> Iterator[tuple[int, Sequence[Clue | None]]]:
        return _read_by_table(self._group, body)

    def write(self, cells: Sequence[Clue | None]) -> str:
        groups = zip_longest(*[iter(cells)] * self._per_digit)
        try:
            return "".join(map(self._digit.__getitem__, groups))
        except KeyError:
            raise _unwritable(next(c for c in cells if c not in (None, *self._clues))) from None


class Triples(_Packed[Clue]):
    """Three cells to a base-27 digit; each is blank or one of two clues."""

    def __init__(self, one: Clue, two: Clue) -> None:
        super().__init__((one, two), 3)


class Bits(_Packed[Clue]):
    """Five cells to a base-32 digit; each is blank or the one clue. It may be left out whole."""

    def __init__(self, clue: Clue) -> None:
        super().__init__((clue,), 5)


@dataclass(frozen=True)
class Numbers(Generic[Clue]):
    """A number up to 4095, or "?", for each clue. By default the number is the clue."""

    make: Callable[[Number], Clue] = lambda number: cast(Clue, number)
    number: Callable[[Clue], Number] = lambda clue: cast(Number, clue)

    def read(self, body: str) -> Iterator[tuple[int, Sequence[Clue | None]]]:
        code = r"[.0-9a-f]|-[0-9a-f]{2}|\+[0-9a-f]{3}"
        return _read_codes(body, code, self._clue, "g", "[-+][0-9a-f]*")

    def _clue(self, code: str) -> Clue:
        return self.make("?" if code == "." else int(code.lstrip("+-"), 16))

    def write(self, cells: Sequence[Clue | None]) -> str:
        return _spelled(cells, self._token, "g")

    def _token(self, clue: Clue) -> str:
        number = self.number(clue)
        if number == "?":
            return "."
        if not (isinstance(number, int) and 0 <= number < 16**3):
            raise _unwritable(number)
        digits = f"{number:x}"
        return {1: "", 2: "-", 3: "+"}[len(digits)] + digits


class SmallNumbers:
    """The numbers 0 to 4, each of which can take two blanks with it, and "?"."""

    _CELLS: dict[str, list[Number | None]] = {
        **{DIGITS[5 * gap + n]: [n, *[None] * gap] for gap in range(3) for n in range(5)},
        **{letter: [None] * run for run, letter in enumerate(DIGITS[16:], 1)},
        ".": ["?"],
    }
    # For each number, its characters with no, one and two blanks after it.
    _WITH_GAPS: dict[Number, str] = {n: DIGITS[n:15:5] for n in range(5)}

    def read(self, body: str) -> Iterator[tuple[int, Sequence[Number | None]]]:
        return _read_by_table(self._CELLS, body)

    def write(self, cells: Sequence[Number | None]) -> str:
        clues = [(index, clue) for index, clue in enumerate(cells) if clue is not None]
        parts, done = [], 0
        for (index, clue), following in zip(clues, [*(i for i, _ in clues[1:]), len(cells) + 2]):
            if index > done:
                parts.append(blank_runs(index - done, "g"))
            if digits := self._WITH_GAPS.get(clue):
                gap = min(following - index - 1, 2)
                parts.append(digits[gap])
            elif clue == "?":
                gap = 0
                parts.append(".")
            else:
                raise _unwritable(clue)
            done = index + 1 + gap
        return "".join(parts) + blank_runs(max(len(cells) - done, 0), "g")


@dataclass(frozen=True)
class ArrowNumbers(Generic[Clue]):
    """A direction and a number for each clue, either of which may be missing."""

    make: Callable[[int | None, Direction | None], Clue]
    parts: Callable[[Clue], tuple[int | None, Direction | None]]

    def read(self, body: str) -> Iterator[tuple[int, Sequence[Clue | None]]]:
        return _read_codes(body, _ARROW, self._clue, "a", _START_OF_ARROW)

    def _clue(self, code: str) -> Clue:
        direction, digits = int(code.lstrip("-")[0]) % 5, code.lstrip("-")[1:]
        return self.make(None if digits == "." else int(digits, 16), PZPR_DIRECTIONS[direction])

    def write(self, cells: Sequence[Clue | None]) -> str:
        return _spelled(cells, self._token, "a")

    def _token(self, clue: Clue) -> str:
        number, direction = self.parts(clue)
        code = PZPR_DIRECTIONS.index(direction)
        if number is None:
            return f"{code}."
        if not 0 <= number < 16**3:
            raise _unwritable(number)
        if number >= 16**2:
            return f"-{code}{number:03x}"
        return f"{code + 5}{number:02x}" if number >= 16 else f"{code}{number:x}"


@dataclass(frozen=True)
class ColouredArrows(Generic[Clue]):
    """Each clue is a digit that picks one of the `colours`, and then one of the `arrows`."""

    arrows: ArrowNumbers[Any]
    colours: Sequence[Any]
    make: Callable[[Any, Any], Clue]
    parts: Callable[[Clue], tuple[Any, Any]]

    def read(self, body: str) -> Iterator[tuple[int, Sequence[Clue | None]]]:
        colour = f"[0-{len(self.colours) - 1}]"
        code, start = f"{colour}(?:{_ARROW})", f"{colour}(?:{_START_OF_ARROW})?"
        return _read_codes(body, code, self._clue, "a", start)

    def _clue(self, code: str) -> Clue:
        return self.make(self.colours[int(code[0])], self.arrows._clue(code[1:]))

    def write(self, cells: Sequence[Clue | None]) -> str:
        return _spelled(cells, self._token, "a")

    def _token(self, clue: Clue) -> str:
        colour, arrow = self.parts(clue)
        return f"{self.colours.index(colour)}{self.arrows.write([arrow])}"
