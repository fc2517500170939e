"""What a format tells the registry, and the stream of lines that it takes its text from."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from loopsat.core.errors import InputError
from loopsat.core.puzzle import GRAPH, Puzzle
from loopsat.modelling.genre import Genre
from loopsat.modelling.registry import genre_named, genre_of, in_usual_form


class Context(NamedTuple):
    """The `genre` and the `rules` files that the user gave, and the `captions` round a text."""

    genre: Genre[Any] | None = None
    captions: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()

    def resolved(self, named: Genre[Any]) -> Genre[Any]:
        """The genre that a text names, with whatever the user adds to it."""
        genre = self.genre if self.genre and self.genre.varies(named) else named
        new = [name for name in self.rules if name not in genre.additions]
        if new and "@" in genre.name and genre is not self.genre:
            # The file could be meant for this puzzle, or only for others in the batch.
            raise InputError(
                f"it was stored under other rules than {new[0].partition('@')[0]}: leave that file "
                f"out, or add it with --genre {'+'.join([genre.name, *new])}"
            )
        return genre_named("+".join([genre.name, *new])) if new else genre

    def applied(self, puzzle: Puzzle[Any]) -> Puzzle[Any]:
        """The puzzle under the variants and rules that the user names, which settles a mark v:."""
        if puzzle.genre == GRAPH:
            raise InputError("this is a graph, which has no genre and takes no rules")
        puzzle, given = in_usual_form(puzzle), self.genre
        genre = self.resolved(given or genre_named(puzzle.genre))
        variant = puzzle.variant and not (self.rules or (given and given.additions))
        named = in_usual_form(replace(puzzle, genre=genre.name, variant=variant))
        if not genre_named(named.genre).varies(genre_named(puzzle.genre)):
            raise InputError(
                f"this is a {puzzle.genre} puzzle, but its genre was given as {genre.name}"
            )
        genre_of(named)
        return named

    def speller(self, named: Genre[Any], word: str) -> Genre[Any]:
        """Whose clues a link has that begins with a word. A variant may spell its own."""
        genre = self.resolved(named)
        has_others = genre.notation.link is not named.notation.link
        return genre if has_others and word in genre.notation.link_names else named


NO_CONTEXT = Context()


@dataclass(frozen=True, kw_only=True)
class Format:
    """A format of several lines has a `pattern` for the first, and takes the `rest` from a stream.
    Any other fits within a line, and its pattern matches the whole text.
    """

    name: str
    noun: str
    pattern: re.Pattern[str]
    rest: Callable[[str, Lines], Iterable[str]] = lambda _first, _lines: ()
    read: Callable[[str, Context], Puzzle[Any]]
    write: Callable[[Puzzle[Any]], str] | None = None
    spelling: str = "link"
    """The field of `Notation` that a genre needs in order to have this format, if any."""


class Piece(NamedTuple):
    """One puzzle's text, not yet read, or the `problem` that kept us from it.

    `line` is where it starts, and `part` counts from 1 where several start there. Text that no
    format recognises has no `format`. `about` is what its row or record says of it.
    """

    line: int
    text: str = ""
    format: Format | None = None
    problem: str | None = None
    part: int = 0
    about: Mapping[str, Any] = {}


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
        """The line that a format has just recognised."""
        return next(self.until())
