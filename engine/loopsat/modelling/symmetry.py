"""Turning and mirroring whole puzzles."""

from typing import Any

from loopsat.core.answer import Answer
from loopsat.core.geometry import SYMMETRIES, Symmetry
from loopsat.core.puzzle import Clue, Puzzle
from loopsat.core.regions import Regions
from loopsat.modelling.registry import genre_named, without_idle_walls


def transformed(puzzle: Puzzle[Clue], symmetry: Symmetry) -> Puzzle[Clue]:
    genre, width, height = genre_named(puzzle.genre), puzzle.width, puzzle.height
    clues = {
        symmetry.position(cell, height, width): genre.transformed(clue, symmetry)
        for cell, clue in puzzle.clues.items()
    }
    size = (height, width) if symmetry.transpose else (width, height)
    regions = Regions(
        [symmetry.position(cell, height, width) for cell in region] for region in puzzle.regions
    )
    walls = frozenset(
        (symmetry.position(a, height, width), symmetry.position(b, height, width))
        for a, b in puzzle.inner_walls
    )
    return genre.layout.applied(
        Puzzle(puzzle.genre, *size, clues, regions=regions, inner_walls=walls, flags=puzzle.flags)
    )


def fingerprint(puzzle: Puzzle[Any]) -> bytes:
    """A digest that two puzzles share exactly if one is the other turned or mirrored."""
    from hashlib import blake2b

    posed = without_idle_walls(puzzle)
    images = (transformed(posed, symmetry) for symmetry in SYMMETRIES)
    text = min(
        repr((p.genre, p.width, p.height, sorted(p.flags), p.clues, p.walls)) for p in images
    )
    return blake2b(text.encode(), digest_size=16).digest()


def line_fingerprint(answer: Answer, rows: int, columns: int) -> bytes:
    """The same for a line, among so many rows and columns of positions."""
    from hashlib import blake2b

    def image(symmetry: Symmetry) -> str:
        moved = type(answer)(tuple(symmetry.position(at, rows, columns) for at in answer.loop))
        size = (columns, rows) if symmetry.transpose else (rows, columns)
        return repr((size, sorted(moved.lines)))

    return blake2b(min(map(image, SYMMETRIES)).encode(), digest_size=16).digest()
