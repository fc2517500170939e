"""Finding genres, ours and other packages' alike, through their entry points."""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import place_name
from loopsat.core.puzzle import GRAPH, NO_GRAPH, Clue, Puzzle
from loopsat.modelling.genre import Genre


@cache
def registered(group: str) -> dict[str, EntryPoint]:
    """By name, in order. Of two with one name, ours loses; or else the later on the path does."""
    points: dict[str, EntryPoint] = {}
    for point in entry_points(group=group):
        rival = points.get(point.name)
        if rival is None or (_is_ours(rival) and not _is_ours(point)):
            points[point.name] = point
    return dict(sorted(points.items()))


def _is_ours(point: EntryPoint) -> bool:
    return point.module.startswith(("loopsat.", "loopsat_models."))


def _entry_points() -> dict[str, EntryPoint]:
    return registered("loopsat.genres")


@cache
def _load(name: str) -> Genre[Any]:
    try:
        genre: Genre[Any] = _entry_points()[name].load()()
    except Exception as error:  # another package's code may raise anything
        raise InputError(f"the genre {name} is installed, but cannot be loaded: {error}") from error
    return genre


def all_genres() -> list[Genre[Any]]:
    return list(_loadable(_entry_points()))


def _loadable(names: Iterable[str]) -> Iterator[Genre[Any]]:
    """One broken package must not stop work in the other genres."""
    for name in names:
        try:
            yield _load(name)
        except InputError as error:
            warnings.warn(f"warning: {error}", stacklevel=1)


def find_genre(name: str) -> Genre[Any] | None:
    """The genre with this name, or with this name in links."""
    if name in (points := _entry_points()):
        return _load(name)
    # Loading a genre takes time, so the likeliest goes first, but after those of other packages.
    names = sorted(points, key=lambda known: (_is_ours(points[known]), known[:2] != name[:2]))
    return next((genre for genre in _loadable(names) if name in genre.notation.link_names), None)


def genre_called(text: str) -> Genre[Any] | None:
    """As `find_genre`, but capitals, spaces and hyphens make no difference."""
    return find_genre(text) or genres_by_letters().get(re.sub(r"[\s_-]", "", text.lower()))


def genres_by_letters() -> dict[str, Genre[Any]]:
    """Under every name that a genre has, in lower case with nothing between the words."""
    return {
        re.sub(r"[\s_-]", "", name.lower()): genre
        for genre in all_genres()
        for name in (*genre.notation.link_names, genre.title, genre.name)
    }


def genre_named(name: str) -> Genre[Any]:
    genre = genre_called(name) if isinstance(name, str) else None
    if genre is None:
        raise unknown_genre(name)
    return genre


def unknown_genre(name: str) -> InputError:
    if name == GRAPH:
        return InputError(NO_GRAPH)
    return InputError(f"unknown genre {quoted(name)}; loopsat knows {', '.join(_entry_points())}")


def genre_of(puzzle: Puzzle[Clue]) -> Genre[Clue]:
    """The puzzle's genre, once it is clear that the genre understands all of the puzzle."""
    if puzzle.genre == GRAPH:
        from loopsat.modelling.hamiltonian import HamiltonianCycle

        return HamiltonianCycle()
    genre = genre_named(puzzle.genre)
    if unknown := puzzle.flags.difference(genre.flags):
        raise InputError(f"{genre.title} has no rule flag {quoted(min(unknown))}")
    check_clues(genre, puzzle)
    genre.layout.check(puzzle, genre.title)
    return genre


def check_clues(genre: Genre[Clue], puzzle: Puzzle[Clue]) -> Sequence[str]:
    """Refuse a foreign clue, and give any warnings about the rest."""
    for cell, clue in puzzle.clues.items():
        if not genre.is_clue(clue):
            raise InputError(f"{place_name(cell)}: {quoted(clue)} is not a {genre.title} clue")
    genre.sites.check(puzzle, genre.title)
    return genre.doubts(puzzle)


def without_idle_walls(puzzle: Puzzle[Clue]) -> Puzzle[Clue]:
    """The same problem, less any inner walls that its genre's rules take no notice of."""
    if not puzzle.inner_walls or genre_named(puzzle.genre).heeds_inner_walls:
        return puzzle
    return replace(puzzle, inner_walls=frozenset())
