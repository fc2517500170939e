"""Finding genres, ours and other packages' alike, through the entry-point group."""

from functools import cache
from typing import Any

from loopsat.core import plugins
from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import place_name
from loopsat.core.puzzle import Clue, Puzzle
from loopsat.modelling.genre import Genre


def _entry_points() -> dict[str, str]:
    return plugins.registered("loopsat.genres")


@cache
def _load(name: str) -> Genre[Any]:
    try:
        genre: Genre[Any] = plugins.load(_entry_points()[name])()
    except (ImportError, AttributeError, ValueError) as error:
        raise InputError(f"the genre {name} is installed, but cannot be loaded: {error}") from error
    return genre


def all_genres() -> list[Genre[Any]]:
    return [_load(name) for name in _entry_points()]


def find_genre(name: str) -> Genre[Any] | None:
    """The genre with this name, or with this name in links."""
    if name in _entry_points():
        return _load(name)
    # Loading a genre takes time, so try the likeliest first.
    names = sorted(_entry_points(), key=lambda known: known[:2] != name[:2])
    return next((genre for genre in map(_load, names) if name in genre.notation.link_names), None)


def genre_named(name: str) -> Genre[Any]:
    genre = find_genre(name.strip().lower())
    if genre is None:
        raise unknown_genre(name)
    return genre


def unknown_genre(name: str) -> InputError:
    return InputError(f"unknown genre {quoted(name)}; loopsat knows {', '.join(_entry_points())}")


def genre_of(puzzle: Puzzle[Clue]) -> Genre[Clue]:
    """The puzzle's genre, once it is clear that the genre understands all of the puzzle."""
    genre = genre_named(puzzle.genre)
    if unknown := puzzle.flags.difference(genre.flags):
        raise InputError(f"{genre.title} has no rule flag {quoted(min(unknown))}")
    check_clues(genre, puzzle)
    genre.layout.check(puzzle, genre.title)
    return genre


def check_clues(genre: Genre[Clue], puzzle: Puzzle[Clue]) -> None:
    for cell, clue in puzzle.clues.items():
        if not genre.is_clue(clue):
            raise InputError(f"{place_name(cell)}: {quoted(clue)} is not a {genre.title} clue")
