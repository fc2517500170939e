"""Composing Onsen: loops that are cut into equal stretches, and regions round those."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from random import Random
from typing import Any

from loopsat.authoring import (
    Composer,
    Composition,
    Direction,
    Layout,
    Number,
    Position,
    Puzzle,
    Sketch,
    Solve,
    Vocabulary,
    heading,
    step,
)
from loopsat_models.pins import is_number

CELLS_OF_A_LOOP = 22
STAYS = 2, 3, 3, 4, 4, 5
DIVISIONS = 150  # of one board round its loops, of which the tightest is kept
SWEEPS, BULGE_CHANCE = 30, 0.15


class OnsenComposer(Composer):
    def shapes(self, puzzle: Puzzle[Number], site: Position) -> bool:
        return is_number(puzzle.clues[site])

    def outline(self, puzzle: Puzzle[Number], random: Random, solve: Solve) -> Puzzle[Number]:
        if puzzle.clues or not (loops := _loops(puzzle, random)):
            return puzzle
        divisions = (_division(puzzle, loops, random) for _ in range(DIVISIONS))
        names, clues = min(divisions, key=lambda each: _slack_corners(loops, each[0]))
        gaps = (gap for loop in loops for gap in pairwise([*loop, loop[0]]))
        sketch = Sketch(frozenset((min(gap), max(gap)) for gap in gaps))
        return replace(_with_regions(puzzle, names), clues=clues, sketch=sketch)

    def shifted(self, work: Composition, cell: Position) -> Puzzle[Number] | None:
        """Move a cell to a neighbouring region, with its loop's other cells in the old region."""
        (puzzle, answer, random, _), names = work, work.puzzle.regions.number
        strands = getattr(answer, "strands", ())
        loop = next((each.loop for each in strands if cell in each.loop), [cell])
        moved = [at for at in loop if names[at] == names[cell]]
        beside = (step(at, way) for at in moved for way in Direction)
        options = {names[at] for at in beside if at in puzzle}.difference(map(names.get, loop))
        name = random.choice([*sorted(options), *[None] * answer.visits(cell)] or [names[cell]])
        return _with_regions(puzzle, {**names, **dict.fromkeys(moved, name)})

    def fuller(self, work: Composition, cell: Position) -> Puzzle[Number] | None:
        """Move the circle of the loop through a cell to that cell."""
        for strand in getattr(work.answer, "strands", ()):
            if cell in strand.loop:
                (circle,) = Vocabulary(work.puzzle).pins.keys() & strand.loop
                return work.puzzle.with_clues({circle: None} | {cell: work.puzzle.clues[circle]})
        return None


def _loops(puzzle: Puzzle[Any], random: Random) -> list[list[Position]]:
    """Random loops. Each starts as a square, then bulges and flips corners while it has room."""
    free, loops = {*puzzle.cells()}, list[list[Position]]()
    for row, column in random.choices(puzzle.cells(), k=9 * len(free)):
        square = [(row, column), (row, column + 1), (row + 1, column + 1), (row + 1, column)]
        if free.issuperset(square) and len(loops) <= len(puzzle.cells()) // CELLS_OF_A_LOOP:
            loops.append(square)
            free.difference_update(square)
    for loop in random.choices(loops, k=SWEEPS * len(free)) if loops else ():
        loop.append(loop.pop(0))
        (a, b, c, *_), way = loop, random.choice(heading(*loop[:2]).across)
        bulge, corner = (step(a, way), step(b, way)), _opposite(a, b, c)
        if corner in free:
            loop[1], free = corner, free ^ {corner, b}
        elif free.issuperset(bulge) and random.random() < BULGE_CHANCE:
            loop[1:1], free = bulge, free.difference(bulge)
    return loops


def _division(
    puzzle: Puzzle[Any], loops: Sequence[list[Position]], random: Random
) -> tuple[Mapping[Position, Hashable], dict[Position, Number]]:
    """The name of each cell's region, and the circles."""
    names: dict[Position, Hashable] = {}
    clues: dict[Position, Number] = {}
    for loop in loops:
        fitting = [stay for stay in STAYS if len(loop) % stay == 0]
        stay = clues[random.choice(loop)] = random.choice(fitting)
        start = random.randrange(stay)
        names |= {cell: (loop[0], k // stay) for k, cell in enumerate(loop[start:] + loop[:start])}
    return _joined(spread(puzzle, names, random), random), clues


def _slack_corners(loops: Sequence[list[Position]], names: Mapping[Position, Hashable]) -> int:
    """How many corners a loop could flip, through a free cell of the same region."""
    taken = {*chain(*loops)}
    corners = (each for loop in loops for each in zip(loop[-1:] + loop, loop, loop[1:] + loop[:1]))
    opposites = ((b, _opposite(a, b, c)) for a, b, c in corners)
    return sum(other not in taken and names.get(other) == names[b] for b, other in opposites)


def _opposite(a: Position, b: Position, c: Position) -> Position:
    """The fourth cell of the square in which a line turns at b. If it goes straight, b itself."""
    return a[0] + c[0] - b[0], a[1] + c[1] - b[1]


def _joined(names: Mapping[Position, Any], random: Random) -> Mapping[Position, Any]:
    """Merge some neighbouring regions that belong to different loops."""
    partners: dict[Any, Any] = {}
    for cell in random.sample(sorted(names), len(names)):
        one, other = names[cell], names.get(step(cell, random.choice([*Direction])), names[cell])
        if one[0] != other[0] and partners.keys().isdisjoint((one, other)):
            partners |= {one: one, other: one}
    return {cell: partners.get(name, name) for cell, name in names.items()}


def spread(
    puzzle: Puzzle[Any], names: Mapping[Position, Hashable], random: Random
) -> dict[Position, Hashable]:
    """Grow some named areas over the board: each cell with no name takes that of a neighbour."""
    named = dict(names)
    queue = random.sample(sorted(named), len(named))
    for cell in queue:
        for other in (step(cell, way) for way in Direction):
            if other in puzzle and other not in named:
                named[other] = named[cell]
                queue.append(other)
    return named


def _with_regions(puzzle: Puzzle[Any], names: Mapping[Position, Hashable]) -> Puzzle[Any]:
    gaps = Vocabulary(puzzle).pairs(puzzle.cells(), 0, 1)
    walls = ((a, b) for a, b in gaps if names.get(a) != names.get(b))
    return Layout.CLUES_IN_REGIONS.divided(puzzle, walls)
