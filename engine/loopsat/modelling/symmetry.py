"""Turning and mirroring whole puzzles."""

from functools import partial

from loopsat.core.answer import Sketch
from loopsat.core.geometry import Symmetry
from loopsat.core.puzzle import Clue, Puzzle
from loopsat.core.regions import Regions
from loopsat.modelling.registry import genre_named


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
