"""A genre's patterns on one board: where they stand, and which of them apply."""

from collections import defaultdict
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
from loopsat.modelling.rules import FALSE

FREE = 0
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
    """Each picture with its template, whose offsets are from its first clue or named cell."""

    margin: int
    stride: int
    kinds: Mapping[Any, int]
    entries: Sequence[tuple[Pattern, Picture, Position, Template]]


@lru_cache(maxsize=64)
def _repertoire(genre: Genre[Any], columns: int) -> Repertoire:
    pictures = [
        (pattern, picture) for pattern in genre.patterns for picture in pictures_of(pattern)
    ]
    spots = [at for _, picture in pictures for part in picture for at in part]
    margin = 2 * max((abs(half_steps) for at in spots for half_steps in at), default=0) + 2
    stride, entries = 2 * columns + 2 * margin, []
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
        template = tuple(
            tuple(((r - top) * stride + c - left, what) for (r, c), what in part.items())
            for part in (clues, picture.premises, picture.conclusions)
        )
        entries.append((pattern, picture, first, (template[0], template[1], template[2])))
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
        self._model, self._kernel = model, kernel
        self._repertoire = margin, stride, _, _ = _repertoire(model.genre, model.grid.columns)
        literals = _literals_of_spots(model.grid, margin, stride) if model.genre.patterns else []
        levels = {pattern.level for pattern in model.genre.patterns}
        self._matchers = {level: Matcher(kernel, literals) for level in levels}

    def place(self, clues: Mapping[Position, Any], switches: Mapping[Position, int]) -> None:
        """Find where they stand among some clues, each of which may have a switch."""
        genre, (margin, stride, kind_of, entries) = self._model.genre, self._repertoire
        corner = (margin + genre.line.on_grid_lines) * (stride + 1)
        board, large = self._model.board, self._model.puzzle.large_cells.number
        cells = {at: FREE for at, shaded in board.shading.items() if shaded == -board.visits(at)}
        cells |= {
            cell: kind_of[clue]
            for cell, clue in clues.items()
            if clue in kind_of and cell not in large
        }
        kinds = {
            corner + 2 * (row * stride + column): kind for (row, column), kind in cells.items()
        }
        switched = {
            corner + 2 * (row * stride + column): s for (row, column), s in switches.items()
        }
        origins = defaultdict(list)
        for spot, kind in kinds.items():
            origins[kind].append(spot)
        for matcher in self._matchers.values():
            matcher.clear()
        for number, (pattern, _, _, template) in enumerate(entries):
            starts = origins[template[0][0][1]]
            self._matchers[pattern.level].place(number, template, starts, kinds, switched)

    def matches(self, level: str) -> list[Match]:
        """Those of one level that say something new."""
        (margin, stride, _, entries), found = self._repertoire, []
        for number, spot, premises, conclusions in self._applicable(level):
            pattern, picture, (top, left), _ = entries[number]
            row, column = divmod(spot, stride)
            origin = row - margin - top, column - margin - left
            match = Match(pattern, picture, origin, premises, conclusions)
            if pattern.needs_more_loop:
                if not (elsewhere := self._loop_outside(match)):
                    continue
                premises.append(elsewhere)
            found.append(match)
        return found

    def news(self, level: str) -> list[int]:
        """What the `matches` conclude."""
        found, entries = self._applicable(level), self._repertoire.entries
        if any(entries[number][0].needs_more_loop for number, _, _, _ in found):
            return [literal for match in self.matches(level) for literal in match.conclusions]
        return [literal for _, _, _, conclusions in found for literal in conclusions]

    def _applicable(self, level: str) -> list[tuple[int, int, list[int], list[int]]]:
        return self._matchers[level].applicable() if level in self._matchers else []

    def _loop_outside(self, match: Match) -> int:
        grid, value = self._model.grid, self._kernel.value
        within = {grid.node_at.get(match.place_of(spot)) for spot in match.picture.positions}
        return next((node for node in grid.nodes if value(node) > 0 and node not in within), 0)
