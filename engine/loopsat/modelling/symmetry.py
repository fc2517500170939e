"""Turning and mirroring whole puzzles."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from loopsat.core.answer import Drawing, Sketch
from loopsat.core.geometry import SYMMETRIES, Symmetry, segment
from loopsat.core.puzzle import Clue, Puzzle
from loopsat.core.regions import Regions
from loopsat.modelling.registry import genre_named, in_usual_form, without_idle_walls


def transformed(puzzle: Puzzle[Clue], symmetry: Symmetry) -> Puzzle[Clue]:
    genre, width, height = genre_named(puzzle.genre), puzzle.width, puzzle.height
    clues = {
        symmetry.position(cell, height, width): genre.transformed(clue, symmetry)
        for cell, clue in puzzle.clues.items()
    }
    size = (height, width) if symmetry.transpose else (width, height)
    cell = partial(symmetry.position, rows=height, columns=width)
    rows, columns = genre.line.extent(puzzle)
    point = partial(symmetry.position, rows=rows, columns=columns)
    lines, crosses = (
        frozenset((point(a), point(b)) for a, b in marks)
        for marks in (puzzle.given.lines, puzzle.given.crosses)
    )
    image = Puzzle(
        puzzle.genre,
        *size,
        clues,
        regions=Regions(map(cell, region) for region in puzzle.regions),
        inner_walls=frozenset((cell(a), cell(b)) for a, b in puzzle.inner_walls),
        holes=frozenset(map(cell, puzzle.holes)),
        large_cells=Regions(map(cell, large) for large in puzzle.large_cells),
        given=Sketch(lines, crosses=crosses),
        flags=puzzle.flags,
    )
    return genre.layout.applied(image)


def fingerprint(puzzle: Puzzle[Any]) -> bytes:
    """A digest that two puzzles share exactly if one is the other turned or mirrored."""
    from hashlib import blake2b

    posed = without_idle_walls(in_usual_form(puzzle))
    images = (transformed(posed, symmetry) for symmetry in _upright(posed))
    return blake2b(min(map(_problem, images)).encode(), digest_size=16).digest()


def _upright(puzzle: Puzzle[Any]) -> Sequence[Symmetry]:
    """Those that put the clues' centre of gravity first. Mostly that is just one."""
    if puzzle.regions or puzzle.large_cells or not puzzle.clues:  # their clues move within them
        return SYMMETRIES
    rows, columns = zip(*puzzle.clues)
    down = 2 * sum(rows) - len(rows) * (puzzle.height - 1)
    right = 2 * sum(columns) - len(rows) * (puzzle.width - 1)
    centres = [symmetry.position((down, right), 1, 1) for symmetry in SYMMETRIES]
    return [symmetry for symmetry, centre in zip(SYMMETRIES, centres) if centre == min(centres)]


def _problem(puzzle: Puzzle[Any]) -> str:
    sets: Any = puzzle.flags, puzzle.holes, puzzle.given.lines, puzzle.given.crosses
    board = puzzle.width, puzzle.height, puzzle.walls, puzzle.large_cells, *map(sorted, sets)
    return repr((puzzle.genre, puzzle.clues, board))


def line_fingerprint(answer: Drawing, rows: int, columns: int) -> bytes:
    """The same for a line, among so many rows and columns of positions."""
    from hashlib import blake2b

    def image(symmetry: Symmetry) -> str:
        moved = partial(symmetry.position, rows=rows, columns=columns)
        size = (columns, rows) if symmetry.transpose else (rows, columns)
        return repr((size, sorted(segment(moved(a), moved(b)) for a, b in answer.lines)))

    return blake2b(min(map(image, SYMMETRIES)).encode(), digest_size=16).digest()
