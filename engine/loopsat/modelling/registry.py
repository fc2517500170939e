"""Finding genres, ours and other packages' alike, through their entry points."""

import copyreg
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from itertools import chain
from typing import Any

from loopsat.core.answer import Sketch
from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import Position, place_name
from loopsat.core.puzzle import GRAPH, NO_GRAPH, Clue, Puzzle
from loopsat.modelling.genre import Genre
from loopsat.modelling.rules_file import FILE_NAME, rules_file_named
from loopsat.modelling.variation import Variant, varied


@cache
def registered(group: str) -> dict[str, EntryPoint]:
    """The entry points of a group, sorted by name.

    If two have one name, another package's wins over ours, and otherwise the first on the path.
    """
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
        if not genre.parts and type(genre).check is Genre.check:
            raise TypeError("it needs `parts`, or else a `check` of its own")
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
    own = (genre for genre in _loadable(names) if name in genre.notation.link_names)
    others = (f"{v.link_names[name]}+{v.name}" for v in all_variants() if name in v.link_names)
    return next(chain(own, map(genre_named, others)), None)


def genre_called(text: str) -> Genre[Any] | None:
    """As `find_genre`, but capitals, spaces and hyphens make no difference."""
    if "+" in text:
        with suppress(InputError):
            return genre_named(text)
        return None
    return find_genre(text) or genres_by_letters().get(_letters(text))


def _letters(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())


def genres_by_letters() -> dict[str, Genre[Any]]:
    """Under every name that a genre has, in lower case with nothing between the words."""
    return {
        _letters(name): genre
        for genre in all_genres()
        for name in (*genre.notation.link_names, genre.title, genre.name)
    }


def genre_named(name: str) -> Genre[Any]:
    """The genre of a name, in which variants, genres and loaded rules files may follow a +."""
    if not isinstance(name, str):
        raise unknown_genre(name)
    if name in _entry_points():
        return _load(name)
    if name in _VARIATIONS:
        return _VARIATIONS[name]
    first, *words = map(str.strip, name.split("+"))
    if (genre := genre_called(first)) is None:
        raise unknown_genre(first)
    return _variation(genre.base, [*genre.name.split("+")[1:], *words]) if words else genre


_VARIATIONS: dict[str, Genre[Any]] = {}
MAX_ADDITIONS = 16


def all_variants() -> Iterator[Variant]:
    return map(_variant, registered("loopsat.variants"))


@cache
def _variant(name: str) -> Variant:
    variant: Variant = registered("loopsat.variants")[name].load()
    return variant


def _variation(base: Genre[Any], words: Sequence[str]) -> Genre[Any]:
    if len(set(words)) > MAX_ADDITIONS:
        raise InputError(f"a genre can have up to {MAX_ADDITIONS} variants")
    known = {_letters(name): name for name in registered("loopsat.variants")}
    partners: dict[str, Genre[Any]] = {}
    variants: dict[str, Variant] = {}
    for word in words:
        if FILE_NAME.fullmatch(word):
            variant = rules_file_named(word).variant
            variants[variant.name] = variant
        elif name := known.get(_letters(word).replace("gray", "grey")):
            variants[name] = _variant(name)
        elif (partner := genre_called(word)) and not partner.additions:
            partners |= {} if partner is base else {partner.name: partner}
        else:
            raise InputError(
                f"unknown variant {quoted(word)}; loopsat knows {', '.join(known.values())}, and "
                "a second genre makes a hybrid"
            )
    if not (partners or variants):
        return base
    if (name := "+".join([base.name, *partners, *sorted(variants)])) not in _VARIATIONS:
        genre = varied(base, [*partners.values()], [variants[each] for each in sorted(variants)])
        copyreg.pickle(type(genre), lambda genre: (genre_named, (genre.name,)))
        _VARIATIONS[name] = genre
    return _VARIATIONS[name]


def _flag_variants(genre: Genre[Any]) -> dict[str, str]:
    """The variant that each flag stands for, if any does."""
    return {letter: v.name for v in all_variants() if (letter := v.flag_in(genre.base))}


def with_flags_named(puzzle: Puzzle[Clue]) -> Puzzle[Clue]:
    """With a variant in place of each flag that has one."""
    variants = _flag_variants(genre_named(puzzle.genre)) if puzzle.flags else {}
    name = "+".join([puzzle.genre, *(variants[flag] for flag in puzzle.flags & variants.keys())])
    return replace(puzzle, genre=genre_named(name).name, flags=puzzle.flags - variants.keys())


def in_usual_form(puzzle: Puzzle[Clue]) -> Puzzle[Clue]:
    """Write a puzzle's variants as flags if each has one, and otherwise its flags as variants."""
    if "+" not in puzzle.genre:
        return puzzle
    genre = genre_named((puzzle := with_flags_named(puzzle)).genre)
    letters = {name: letter for letter, name in _flag_variants(genre).items()}
    if not genre.additions <= letters.keys():
        return puzzle
    flags = puzzle.flags.union(map(letters.__getitem__, genre.additions))
    return replace(puzzle, genre=genre.base.name, flags=flags)


def under_base_rules(puzzle: Puzzle[Clue]) -> Puzzle[Clue]:
    """The same board without any variant. Its clues may then mean nothing."""
    return replace(with_flags_named(puzzle), genre=genre_named(puzzle.genre).base.name)


def unknown_genre(name: str) -> InputError:
    if name == GRAPH:
        return InputError(NO_GRAPH)
    return InputError(f"unknown genre {quoted(name)}; loopsat knows {', '.join(_entry_points())}")


def genre_of(puzzle: Puzzle[Clue]) -> Genre[Clue]:
    """The puzzle's genre, once it is clear that the genre understands all of the puzzle."""
    if puzzle.genre == GRAPH:
        from loopsat.modelling.hamiltonian import HamiltonianCycle

        return HamiltonianCycle()
    genre = genre_of_draft(puzzle)
    if puzzle.has_terrain:
        _check_terrain(genre, puzzle)
    check_clues(genre, puzzle)
    genre.layout.check(puzzle, genre.title)
    return genre


def genre_of_draft(puzzle: Puzzle[Clue]) -> Genre[Clue]:
    """As `genre_of`, for a board that may still lack something, such as its start."""
    genre = genre_named(puzzle.genre)
    if puzzle.flags and genre.additions:
        genre = genre_named(with_flags_named(puzzle).genre)
    if unknown := puzzle.flags.difference(genre.flags, genre.base.flags):
        raise InputError(f"{genre.title} has no rule flag {quoted(min(unknown))}")
    return genre


def is_a_puzzle(puzzle: Puzzle[Any]) -> bool:
    try:
        return bool(genre_of(puzzle))
    except InputError:
        return False


def check_clues(genre: Genre[Clue], puzzle: Puzzle[Clue]) -> Sequence[str]:
    """Refuse a foreign clue, and give any warnings about the rest."""
    kinds = dict(zip(map(id, clues := puzzle.clues.values()), clues)).values()
    for cell, clue in () if all(map(genre.is_clue, kinds)) else puzzle.clues.items():
        if not genre.is_clue(clue) and not _fits_a_large_cell(puzzle, cell):
            raise InputError(f"{place_name(cell)}: {quoted(clue)} is not a {genre.title} clue")
    genre.sites.check(puzzle, f"{genre.title} clue")
    return genre.doubts(puzzle)


def _fits_a_large_cell(puzzle: Puzzle[Any], cell: Position) -> bool:
    number = puzzle.clues[cell]
    return cell in puzzle.large_cells.number and type(number) is int and number >= 0


def _check_terrain(genre: Genre[Clue], puzzle: Puzzle[Clue]) -> None:
    if puzzle.large_cells and not genre.measures_large_cells:
        raise InputError(f"{genre.title} has no large cells")
    for first, *rest in puzzle.large_cells:
        for cell in puzzle.clues.keys() & rest:
            place, first_place = place_name(cell), place_name(first)
            raise InputError(
                f"{place}: a large cell's clue stands in its first cell, {first_place}"
            )
    marks = Sketch(puzzle.given.lines | puzzle.given.crosses)
    for violation in genre.line.misplaced(puzzle, marks):
        raise InputError(f"among the given lines, {violation}")


def without_idle_walls(puzzle: Puzzle[Clue]) -> Puzzle[Clue]:
    """The same problem, less any inner walls that its genre's rules take no notice of."""
    if not puzzle.inner_walls or genre_named(puzzle.genre).heeds_inner_walls:
        return puzzle
    return replace(puzzle, inner_walls=frozenset())
