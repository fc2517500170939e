"""The genre of a puzzle in a format that does not say it."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import Any

from loopsat.core.errors import InputError, quoted
from loopsat.core.puzzle import Puzzle
from loopsat.core.words import listed
from loopsat.formats.captions import mentions
from loopsat.modelling.genre import Genre
from loopsat.modelling.notation import Reading, clue_or_none
from loopsat.modelling.registry import all_genres

ADVICE = "name its genre with --genre"


def well_known_genres() -> list[Genre[Any]]:
    """The genres that a puzzle may be taken for, if nothing names its own."""
    return [genre for genre in all_genres() if genre.notation.well_known]


def _cell_named(message: str) -> list[int]:
    """The row and column of the first cell that a message names, if it names one."""
    return [int(number) for number in re.findall(r"[rc](\d+)", message)[:2]]


def could_be_meant(spelling: Reading[Any] | None, tokens: Collection[str]) -> bool:
    """Whether a genre that a caption names could be that of a board with these tokens.

    If the genre reads none of them, its name is just a title. Bare numbers rule out no genre.
    """
    if spelling is None or all(token.isdigit() or token == "?" for token in tokens):
        return True
    return any(clue_or_none(spelling, token) is not None for token in tokens)


def read_assumed(
    read: Callable[[Genre[Any]], Puzzle[Any]],
    captions: Sequence[str],
    is_possible: Callable[[Genre[Any]], bool] = lambda _: True,
) -> Puzzle[Any]:
    """Read a puzzle as the one well-known genre that fits it.

    Raises InputError if none or several fit, or if the `captions` name another that `is_possible`.
    """
    fits, errors = {}, []
    for genre in well_known_genres():
        try:
            fits[genre] = read(genre)
        except InputError as error:
            errors.append(str(error))
    if not fits:
        furthest = max(errors, key=_cell_named)  # the genre that got furthest is the likeliest
        # Too many rows for the size line may be no fault, but the regions of another genre.
        is_general = len(set(errors)) == 1 and "line says" not in furthest
        raise InputError(furthest if is_general else f"{furthest}; mend it, or {ADVICE}")
    named = {genre: name for text in captions for name, genre in mentions(text)}
    meant = [genre for genre in fits if genre in named] or list(fits)
    for other, name in named.items():
        if other not in meant and (other is None or is_possible(other)):
            raise InputError(f"the words {quoted(name)} may tell what this puzzle is; {ADVICE}")
    if len(meant) > 1:
        raise InputError(f"this could be {listed([g.name for g in meant], 'or')}; {ADVICE}")
    return fits[meant[0]]
