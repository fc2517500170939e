"""Composing boards with patches of ice or water."""

from itertools import product
from random import Random
from typing import Any

from loopsat.authoring import (
    Composer,
    Composition,
    Direction,
    Position,
    Puzzle,
    Solve,
    areas,
    cells_at,
    step,
)
from loopsat_models.doors import with_doors

SIZES = (1, 2), (1, 3), (2, 2), (2, 2), (2, 3), (2, 3), (3, 3), (1, 1)
SURPLUS = 1.25  # times its share, beyond which a board gets no more


class Patches(Composer):
    """A frame of cells that all have one clue, such as ice, laid in small rectangles."""

    may_be_symmetric = True

    def __init__(self, clue: object, share: float, are_apart: bool = False) -> None:
        self.clue, self.share, self._are_apart = clue, share, are_apart

    def shapes(self, puzzle: Puzzle[Any], site: Position) -> bool:
        return bool(puzzle.clues[site] == self.clue)

    def outline(self, puzzle: Puzzle[Any], random: Random, solve: Solve) -> Puzzle[Any]:
        """Start with one patch, since a board that must be filled may have no answer without."""
        if self.clue in puzzle.clues.values():
            return puzzle
        return self._with_a_patch(puzzle, random.choice(puzzle.cells()), random)

    def fuller(self, work: Composition, cell: Position) -> Puzzle[Any] | None:
        puzzle = work.puzzle
        if [*puzzle.clues.values()].count(self.clue) >= SURPLUS * self.share * len(puzzle.cells()):
            return None
        return self._with_a_patch(puzzle, cell, work.random)

    def _with_a_patch(self, puzzle: Puzzle[Any], cell: Position, random: Random) -> Puzzle[Any]:
        sides = random.sample(random.choice(SIZES), 2)
        starts = [at - random.randrange(length) for at, length in zip(cell, sides)]
        rows, columns = (range(start, start + length) for start, length in zip(starts, sides))
        cells = [*filter(puzzle.__contains__, product(rows, columns))]
        beside = (step(at, way) for at in cells for way in Direction)
        if self._are_apart and self.clue in map(puzzle.clues.get, (*cells, *beside)):
            return puzzle
        return puzzle.with_clues(dict.fromkeys(cells, self.clue))

    def lighter(self, work: Composition, cell: Position) -> Puzzle[Any] | None:
        patches = areas(at for at, clue in work.puzzle.clues.items() if clue == self.clue)
        patch = next((each for each in patches if cell in each), ())
        return work.puzzle.with_clues(
            dict.fromkeys(patch if self._are_apart else {cell} & {*patch})
        )


class PatchesWithDoors(Patches):
    may_be_symmetric = False

    def shapes(self, puzzle: Puzzle[Any], site: Position) -> bool:
        return super().shapes(puzzle, site) or not all(at in puzzle for at in cells_at(site))

    def outline(self, puzzle: Puzzle[Any], random: Random, solve: Solve) -> Puzzle[Any]:
        return super().outline(with_doors(puzzle, random), random, solve)
