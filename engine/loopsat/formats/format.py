"""What describes a format, what its reader is given, and the stream of lines that it reads from."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from loopsat.core.errors import InputError
from loopsat.core.puzzle import GRAPH, Puzzle
from loopsat.modelling.genre import Genre
from loopsat.modelling.registry import genre_named, genre_of, in_usual_form


class Context(NamedTuple):
    """What a reader knows besides its text.

    `genre` is the user's --genre, and `rules` names the user's --rules files. `captions` are words
    that came with the text, such as a title or the name of its file.
    """

    genre: Genre[Any] | None = None
    captions: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()

    def full_genre(self, named: Genre[Any]) -> Genre[Any]:
        """The genre that a text names, with the variants and rules that the user adds to it."""
        genre = self.genre if self.genre and self.genre.varies(named) else named
        new = [name for name in self.rules if name not in genre.additions]
        if not new:
            return genre
        full_name = "+".join([genre.name, *new])
        if "@" in genre.name and genre is not self.genre:
            # The file could be meant for this puzzle, or only for others in the batch.
            raise InputError(
                f"it was stored under other rules than {new[0].partition('@')[0]}: leave that file "
                f"out, or add it with --genre {full_name}"
            )
        return genre_named(full_name)

    def apply_to(self, puzzle: Puzzle[Any]) -> Puzzle[Any]:
        """The puzzle under the user's variants and rules. If there are any, it loses a v: mark."""
        if puzzle.genre == GRAPH:
            raise InputError("this is a graph, which has no genre and takes no rules")
        puzzle, given = in_usual_form(puzzle), self.genre
        genre = self.full_genre(given or genre_named(puzzle.genre))
        variant = puzzle.variant and not (self.rules or (given and given.additions))
        named = in_usual_form(replace(puzzle, genre=genre.name, variant=variant))
        if not genre_named(named.genre).varies(genre_named(puzzle.genre)):
            raise InputError(
                f"this is a {puzzle.genre} puzzle, but its genre was given as {genre.name}"
            )
        genre_of(named)  # raises if the puzzle does not fit its new genre
        return named

    def link_genre(self, named: Genre[Any], link_name: str) -> Genre[Any]:
        """The genre by which to read the clues of a link or pzprv3 file that has this name.

        That is the genre it names, unless the user's variant has a spelling of its own under it.
        """
        genre = self.full_genre(named)
        has_own_spelling = genre.notation.link is not named.notation.link
        return genre if has_own_spelling and link_name in genre.notation.link_names else named


NO_CONTEXT = Context()


@dataclass(frozen=True, kw_only=True)
class Format:
    """One way to store a puzzle. `noun` is what messages call it.

    In a format of several lines, `pattern` matches the first line, and `rest` takes the others from
    the stream. In a format that fits within a line, `pattern` matches the whole text.
    """

    name: str
    noun: str
    pattern: re.Pattern[str]
    rest: Callable[[str, Lines], Iterable[str]] = lambda _first, _lines: ()
    read: Callable[[str, Context], Puzzle[Any]]
    write: Callable[[Puzzle[Any]], str] | None = None
    notation_field: str = "link"
    """The field of `Notation` that a genre needs in order to have this format, if any."""


class Piece(NamedTuple):
    """One puzzle's text, not yet read, or the `problem` that kept us from getting it.

    `line` is where it starts, and `part` counts from 1 if several start on that line. `format` is
    None if no format recognises the text. `entry_fields` are what its row in a spreadsheet says, by
    the names of the fields of `Entry`.
    """

    line: int
    text: str = ""
    format: Format | None = None
    problem: str | None = None
    part: int = 0
    entry_fields: Mapping[str, Any] = {}


def pieces_in_line(line: int, links: Sequence[tuple[str, Format]]) -> list[Piece]:
    """A piece for each link. They are numbered only if there are several."""
    first = 1 if len(links) > 1 else 0
    return [Piece(line, text, format, part=n) for n, (text, format) in enumerate(links, first)]


class Lines:
    """Numbered lines, which can be put back. None stands for a line over the limit."""

    def __init__(
        self, lines: Iterable[tuple[int, str | None]], begins_puzzle: Callable[[str], bool]
    ) -> None:
        self._fresh = iter(lines)
        self._returned: deque[tuple[int, str | None]] = deque()
        self.begins_puzzle = begins_puzzle

    def __iter__(self) -> Lines:
        return self

    def __next__(self) -> tuple[int, str | None]:
        return self._returned.popleft() if self._returned else next(self._fresh)

    def put_back(self, *lines: tuple[int, str | None]) -> None:
        self._returned.extendleft(reversed(lines))

    def until(self, ends: Callable[[str], object] = lambda _: False) -> Iterator[tuple[int, str]]:
        """The lines before the first that `ends` the text, or that is over the limit."""
        for number, line in self:
            if line is None or ends(line):
                self.put_back((number, line))
                return
            yield number, line

    def take(self) -> tuple[int, str]:
        """The next line, which the caller has already seen and put back."""
        return next(self.until())
