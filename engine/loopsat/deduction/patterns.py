"""A genre's patterns on one board: where they stand, and which of them apply."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from loopsat.core.errors import InputError
from loopsat.core.geometry import Position
from loopsat.kernel.matcher import Matcher, Template
from loopsat.kernel.reasoner import Reasoner
from loopsat.modelling.genre import Genre
from loopsat.modelling.graph import Lattice
from loopsat.modelling.model import Model
from loopsat.modelling.pattern import Pattern, Picture, pictures_of
from loopsat.modelling.rules import FALSE, TRUE

FREE = -1
"""The kind of a cell that is shaded unless it is on the loop. Clues are numbered from 1."""


class Match(NamedTuple):
    """`origin` is the spot, in half steps, at which the picture's (0, 0) lies on the board."""

    pattern: Pattern
    picture: Picture
    origin: Position
    premises: list[int]
    conclusions: list[int]

    def place_of(self, spot: Position) -> Position:
        """The position at a spot of the picture, or the cell that has its centre there."""
        return (self.origin[0] + spot[0]) // 2, (self.origin[1] + spot[1]) // 2


class Repertoire(NamedTuple):
    """A genre's patterns, compiled for boards of one width.

    `entries` has, by level, each picture with its template for the kernel. A template's offsets are
    from the picture's first clue or named cell.
    """

    margin: int
    stride: int
    kinds: Mapping[Any, int]
    entries: Mapping[str, Sequence[tuple[Pattern, Picture, Position, Template]]]


@lru_cache(maxsize=64)
def _repertoire(genre: Genre[Any], columns: int) -> Repertoire:
    pictures = [
        (pattern, picture) for pattern in genre.patterns for picture in pictures_of(pattern)
    ]
    spots = [at for _, picture in pictures for part in picture for at in part]
    margin = 2 * max((abs(half_steps) for at in spots for half_steps in at), default=0) + 2
    stride = 2 * columns + 2 * margin
    entries: dict[str, list[tuple[Pattern, Picture, Position, Template]]] = {}
    tokens = sorted({token for _, picture in pictures for token in picture.clues.values()})
    spelling = genre.notation.grid
    kinds = {spelling and spelling.read(token): kind for kind, token in enumerate(tokens, 1)}
    for pattern, picture in pictures:
        clues = {at: tokens.index(token) + 1 for at, token in picture.clues.items()}
        clues |= dict.fromkeys(picture.names, FREE)
        if None in kinds or not (clues and picture.conclusions):
            raise InputError(
                f"each pattern of {genre.name} needs a clue or a named cell, clues that its grids "
                "can hold, and a new mark after the arrow"
            )
        top, left = first = next(iter(clues))
        within = dict.fromkeys(picture.positions if pattern.needs_more_loop else (), 0)
        a, b, c, d = (
            tuple(((r - top) * stride + c - left, what) for (r, c), what in part.items())
            for part in (clues, picture.premises, picture.conclusions, within)
        )
        entries.setdefault(pattern.level, []).append((pattern, picture, first, (a, b, c, d)))
    return Repertoire(margin, stride, kinds, entries)


@lru_cache(maxsize=64)
def _literals_of_spots(grid: Lattice, margin: int, stride: int) -> list[int]:
    literals = [FALSE] * stride * (2 * grid.rows + 2 * margin)
    for (row, column), node in grid.node_at.items():
        spot = (2 * row + margin) * stride + 2 * column + margin
        _, down, _, right = grid.exits[row, column]
        literals[spot], literals[spot + 1], literals[spot + stride] = node, right, down
    return literals


class Patterns:
    def __init__(self, model: Model[Any], kernel: Reasoner) -> None:
        self._model = model
        self._repertoire = margin, stride, _, entries = _repertoire(model.genre, model.grid.columns)
        literals = _literals_of_spots(model.grid, margin, stride) if entries else []
        self.matchers = {
            level: Matcher(kernel, literals, [template for *_, template in own])
            for level, own in entries.items()
        }
        board = model.board
        self._free = {at: FREE for at, lit in board.shading.items() if lit == -board.visits(at)}

    def place(self, clues: Mapping[Position, Any], switches: Mapping[Position, int]) -> None:
        """Find where the patterns stand among some clues, each of which may have a switch."""
        genre, (margin, stride, kind_of, _) = self._model.genre, self._repertoire
        corner = (margin + genre.line.on_grid_lines) * (stride + 1)
        large = self._model.puzzle.large_cells.number
        known = {at: kind_of[c] for at, c in clues.items() if c in kind_of and at not in large}
        kinds, switched = (
            {corner + 2 * (row * stride + column): value for (row, column), value in each.items()}
            for each in (self._free | known, {at: switches.get(at, TRUE) for at in known})
        )
        for matcher in self.matchers.values():
            matcher.place(kinds, switched)

    def matches(self, level: str) -> list[Match]:
        """The matches of one level's patterns that say something new."""
        (margin, stride, _, entries), found = self._repertoire, []
        applicable = self.matchers[level].applicable() if level in entries else []
        for number, spot, premises, conclusions in applicable:
            pattern, picture, (top, left), _ = entries[level][number]
            row, column = divmod(spot, stride)
            origin = row - margin - top, column - margin - left
            found.append(Match(pattern, picture, origin, premises, conclusions))
        return found
