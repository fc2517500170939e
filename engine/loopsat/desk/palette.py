"""The clues that a setter can choose, and what keys do to them, all derived from their tokens."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import chain, filterfalse
from typing import Any

from loopsat.core.errors import InputError
from loopsat.core.geometry import DOWN, LEFT, RIGHT, SYMMETRIES, UP, Direction, Position, place_name
from loopsat.core.puzzle import Puzzle
from loopsat.formats.json_puzzle import spelling_of
from loopsat.formats.pieces import read_puzzle
from loopsat.modelling.genre import Genre
from loopsat.modelling.notation import clue_or_none
from loopsat.modelling.registry import check_clues

_DIGITS = re.compile("[0-9]+")
_SIGNS = {UP: "^", DOWN: "v", LEFT: "<", RIGHT: ">"}
MOST_DIGITS = 3


class Palette:
    """A genre's clues. `shapes` has one of each kind but plain numbers, whatever its number.

    `clues` has the plain numbers up to 9, and then the shapes.
    """

    def __init__(self, genre: Genre[Any]) -> None:
        self._genre, self._spelling = genre, spelling_of(genre)
        shapes: dict[object, Any] = {}
        for clue in sorted(filterfalse(self._is_a_number, self._known()), key=self._number):
            shapes.setdefault((genre.owner(clue), _DIGITS.sub("", self.token(clue))), clue)
        self.shapes = sorted(shapes.values(), key=lambda clue: "?" in genre.label(clue))
        self.clues = [*filter(self._is_a_number, self._read("0123456789")), *self.shapes]
        self.digits = [
            digit
            for digit in "0123456789"
            if (clue := self.typed(None, digit)) is not None and digit in genre.label(clue)
        ]

    def _is_a_number(self, clue: Any) -> bool:
        return self.token(clue).isdigit() and self._genre.label(clue)[0].isdigit()

    def _number(self, clue: Any) -> int:
        return int(number[0]) if (number := _DIGITS.search(self.token(clue))) else -1

    def _known(self) -> Iterator[Any]:
        genre, clues = self._genre, [*self._genre.placement.mix]
        for part in genre, *genre.parts:
            clues += [*getattr(part, "looks", ()), *getattr(part.notation.grid, "clues", ())]
        clues += read_puzzle(genre.base.example).clues.values() if genre.base.example else ()
        for clue in *clues, genre.placement.blocker, *self._read("?ABCDE"):
            if clue is not None and genre.is_clue(clue) and self._spelling.write(clue):
                yield from (genre.transformed(clue, symmetry) for symmetry in SYMMETRIES)

    def clue(self, token: str) -> Any:
        clue = clue_or_none(self._spelling, token)
        return clue if clue is not None and self._genre.is_clue(clue) else None

    def token(self, clue: Any) -> str:
        return "" if clue is None else self._spelling.write(clue) or str(clue)

    def _read(self, tokens: Iterable[str]) -> list[Any]:
        return [clue for clue in map(self.clue, tokens) if clue is not None]

    def typed(self, old: Any, keys: str) -> Any:
        """The clue that the latest keys make of the old one, or None.

        The longest suffix of the keys that means anything counts. A new shape keeps the old number.
        """
        was = self.token(old)
        ends = (keys[start:] for start in range(len(keys)))
        meanings = (self._digits(was, e) if e.isdigit() else _letters(was, e) for e in ends)
        return next(iter(self._read(chain(*meanings))), None)

    def chosen(self, old: Any, token: str) -> Any:
        """The clue for a click on the palette. It keeps the old clue's number, if it can."""
        number = self._number(old) if "?" not in token else -1
        clues = self._read([*(_numbered(token, str(number)) if number >= 0 else ()), token])
        owner = self._genre.owner
        return next((clue for clue in clues if owner(clue) is owner(clues[-1])), None)

    def _digits(self, was: str, digits: str) -> Iterator[str]:
        if len(digits) <= MOST_DIGITS and (digits == "0" or digits[0] != "0"):
            shapes = [*map(self.token, self.shapes)]
            shapes.sort(key=lambda shape: -SequenceMatcher(a=was, b=shape).ratio())
            tokens = [token for shape in (was, "", *shapes) for token in _numbered(shape, digits)]
            # A 1 may also stand for a white pearl, but only where it makes no number.
            yield from sorted(tokens, key=lambda token: digits not in self.token(self.clue(token)))

    def numbered(self, most: int) -> list[Any]:
        """Every clue that has a number up to `most`, or no number."""
        shapes = "", *map(self.token, self.shapes)
        tokens = (t for shape in shapes for n in range(most + 1) for t in _numbered(shape, str(n)))
        return [*dict.fromkeys([*self._read(tokens), *self.shapes])]

    def pointed(self, old: Any, way: Direction) -> Any:
        """A clue that has a direction is turned. Any other gains an arrow, or loses it again."""
        if (facing := _direction_in(old)) is not None:
            turn = next(each for each in SYMMETRIES if each.direction(facing) == way)
            return self._genre.transformed(old, turn)
        was, sign = self.token(old), _SIGNS[way]
        tokens = [was.replace(sign, "")] if sign in was else [was + sign, f"0{sign}{was}"]
        return next(iter(self._read([*tokens, sign, f"0{sign}"])), None)

    def fits(self, board: Puzzle[Any], site: Position, clue: Any) -> bool:
        """Whether a clue may stand on this kind of site: a cell, a side or a corner.

        It may not if the genre's complaint about a board with only this clue names the site.
        """
        try:
            if self._genre.sites.has_sides:
                check_clues(
                    self._genre, Puzzle(board.genre, board.width, board.height, {site: clue})
                )
        except InputError as error:
            return not str(error).startswith(place_name(site))
        return True


def _numbered(token: str, digits: str) -> list[str]:
    if re.search("[0-9?]", token):
        return [re.sub("[0-9?]+", digits, token)]
    return [token + digits, digits + token]


def _letters(was: str, letters: str) -> Iterator[str]:
    for text in letters, letters.swapcase():
        if (number := _DIGITS.search(was)) and text != "?":
            yield from (*_numbered(text, number[0]), was + text, was[:-1] + text)
        yield text


def _direction_in(value: Any) -> Direction | None:
    if isinstance(value, Direction):
        return value
    parts = value if isinstance(value, tuple) else ()
    return next(filter(None, map(_direction_in, parts)), None)


@lru_cache(maxsize=64)
def palette_of(genre: Genre[Any]) -> Palette:
    return Palette(genre)
