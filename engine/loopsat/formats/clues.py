"""Tokens to clues and back."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import Position, Segment, place_name
from loopsat.core.puzzle import Puzzle
from loopsat.formats.spellings import NumberTokens
from loopsat.modelling.genre import Genre
from loopsat.modelling.layout import wall_name
from loopsat.modelling.notation import Reading, SharedSpelling, Spelling, clue_or_none
from loopsat.modelling.registry import check_clues

T = TypeVar("T")


def required(spelling: T | None, genre: Genre[Any], noun: str) -> T:
    """A genre's spelling for the format called `noun`. To have none is an InputError."""
    if spelling is None:
        raise InputError(f"{genre.title} cannot be read from or written as {noun}")
    return spelling


def for_board(spelling: Spelling[Any], board: Puzzle[Any]) -> Spelling[Any]:
    """The spelling, widened to any number if the board has large cells, which have more sides."""
    if not board.large_cells:
        return spelling
    numbers = NumberTokens("?"), lambda clue: isinstance(clue, int)
    return SharedSpelling([numbers, (spelling, lambda _: True)])


def read_clues(
    genre: Genre[Any], spelling: Reading[Any], tokens: Mapping[Position, str]
) -> dict[Position, Any]:
    meanings = {token: clue_or_none(spelling, token) for token in set(tokens.values())}
    if not (foreign := [cell for cell, token in tokens.items() if meanings[token] is None]):
        return {cell: meanings[token] for cell, token in tokens.items()}
    place, token = place_name(foreign[0]), tokens[foreign[0]]
    try:
        spelling.read(token)
    except InputError as cause:
        raise InputError(f"{place}: {cause}") from None
    raise InputError(f"{place}: {quoted(token)} is not a {genre.title} clue")


def laid_out(
    genre: Genre[Any], puzzle: Puzzle[Any], walls: Iterable[Segment] | None = None
) -> Puzzle[Any]:
    """A puzzle that has just been read, checked, with its clues and regions where the genre has
    them.

    A format that stores walls and not regions passes `walls`. The regions are found here, since in
    some genres clues divide them too.
    """
    if puzzle.large_cells and not genre.measures_large_cells:
        raise InputError(f"{genre.title} has no large cells")
    warnings = [*check_clues(genre, puzzle)]  # now, while the clues are where the user wrote them
    if genre.layout and walls is not None:
        puzzle = genre.layout.divided(puzzle, walls)
    puzzle = genre.layout.applied(puzzle)
    if puzzle.inner_walls and not genre.heeds_inner_walls:
        wall = wall_name(min(puzzle.inner_walls))
        warnings.append(f"{wall} is inside a region, and has no effect in {genre.title}")
    return replace(puzzle, warnings=(*puzzle.warnings, *warnings)) if warnings else puzzle


def write_clues(
    genre: Genre[Any], spelling: Spelling[Any], puzzle: Puzzle[Any], noun: str
) -> dict[Position, str]:
    tokens = {}
    for cell, clue in puzzle.clues.items():
        if (token := spelling.write(clue)) is None:
            raise InputError(
                f"{place_name(cell)}: {noun} cannot hold the clue {quoted(genre.label(clue))}"
            )
        tokens[cell] = token
    return tokens
