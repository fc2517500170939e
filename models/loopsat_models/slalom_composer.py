"""Composing Slalom: gates between black cells, some of them with their numbers."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random

from loopsat.authoring import (
    Composer,
    Composition,
    Direction,
    Position,
    Puzzle,
    Sketch,
    Solve,
    step,
)
from loopsat_models.slalom_course import (
    ALONG,
    LEVEL,
    START,
    UPRIGHT,
    Clue,
    Gate,
    Post,
    course_of,
    starts_of,
    ways_along,
)

LENGTHS = 1, 1, 2, 2, 2, 3, 3, 4
GATES_FOR_A_NUMBER = 3.5

Changes = Mapping[Position, Clue | None]


class SlalomComposer(Composer):
    share, cover, is_thinned = 0.34, 0.54, True

    def outline(self, puzzle: Puzzle[Clue], random: Random, solve: Solve) -> Puzzle[Clue]:
        return puzzle.with_clues(
            {} if starts_of(puzzle) else {random.choice(puzzle.cells()): START}
        )

    def fuller(self, work: Composition, cell: Position) -> Puzzle[Clue] | None:
        puzzle, random = work.puzzle, work.random
        mark, length = random.choice((LEVEL, UPRIGHT)), random.choice(LENGTHS)
        way, first = ALONG[mark][1], -random.randrange(length)
        before, *cells, after = (
            step(cell, way, far) for far in range(first - 1, first + length + 1)
        )
        posts = [at for at in (before, after) if at in puzzle]
        is_free = all(at in puzzle and at not in puzzle.clues for at in cells)
        if not (is_free and all(isinstance(puzzle.clues.get(at, Post()), Post) for at in posts)):
            return None
        new = dict.fromkeys((at for at in posts if at not in puzzle.clues), Post())
        return _renumbered(work, {**dict.fromkeys(cells, mark), **new})

    def lighter(self, work: Composition, cell: Position) -> Puzzle[Clue] | None:
        """Remove a black cell. A gate that ends there must then reach another, or the border."""
        puzzle = work.puzzle
        held = [gate for gate in course_of(puzzle).gates if cell in _posts(puzzle, gate)]
        if not isinstance(puzzle.clues.get(cell), Post) or held[1:]:
            return None
        if not held:
            return puzzle.with_clues({cell: None})
        beyond = step(cell, _posts(puzzle, held[0])[cell].opposite)
        is_held = beyond not in puzzle or isinstance(puzzle.clues.get(beyond), Post)
        return _renumbered(work, {cell: puzzle.clues[held[0][0]]}) if is_held else None

    def shifted(self, work: Composition, cell: Position) -> Puzzle[Clue] | None:
        """Remove a gate beside the cell, or else make the cell black."""
        near = {cell, *(step(cell, way) for way in Direction)}
        gates = [gate for gate in course_of(work.puzzle).gates if not near.isdisjoint(gate)]
        if gates and work.random.random() < 0.5:
            return _renumbered(work, dict.fromkeys(work.random.choice(gates)))
        return None if cell in work.puzzle.clues else _renumbered(work, {cell: Post()})


def _posts(puzzle: Puzzle[Clue], gate: Gate) -> dict[Position, Direction]:
    """The black cells at a gate's ends, each with the direction from it to the gate."""
    ends = zip((gate[0], gate[-1]), ways_along(puzzle, gate[0]))
    beyond = {step(end, way): way.opposite for end, way in ends}
    return {at: way for at, way in beyond.items() if isinstance(puzzle.clues.get(at), Post)}


def _renumbered(work: Composition, changes: Changes) -> Puzzle[Clue] | None:
    """The gates that had numbers keep them true, and others get one until there are enough."""
    old = {gate for gates in course_of(work.puzzle).numbered.values() for gate, _ in gates}
    posts = (at for at, clue in work.puzzle.clues.items() if isinstance(clue, Post))
    puzzle = work.puzzle.with_clues({**dict.fromkeys(posts, Post()), **changes})
    if (answer := work.solve(puzzle)) is None:
        return None
    gate_at = {cell: gate for gate in course_of(puzzle).gates for cell in gate}
    order = [gate_at[cell] for cell in answer.loop if cell in gate_at]
    chosen = sorted(work.random.sample(order, len(order)), key=lambda gate: gate not in old)
    numbers: dict[Position, Clue] = {}
    for gate in chosen[: max(len(old), round(len(order) / GATES_FOR_A_NUMBER))]:
        own = {at: Post(order.index(gate) + 1, way) for at, way in _posts(puzzle, gate).items()}
        numbers = own | numbers
    return replace(puzzle.with_clues(numbers), sketch=Sketch(answer.lines))
