"""Digests by which a board or an answer is known again, even turned or mirrored.

Users keep them, so they rest only on what is stored: a genre's name, and its clues as spelled.
"""

import json
from collections.abc import Sequence
from hashlib import blake2b
from typing import Any

from loopsat.core.answer import Drawing
from loopsat.core.geometry import SYMMETRIES, Symmetry
from loopsat.core.puzzle import Puzzle
from loopsat.formats.json_puzzle import clue_tokens
from loopsat.modelling.registry import in_usual_form, without_idle_walls
from loopsat.modelling.symmetry import transformed


def board_fingerprint(puzzle: Puzzle[Any]) -> str:
    posed = without_idle_walls(in_usual_form(puzzle))
    return _digest(
        min(_board_text(transformed(posed, symmetry)) for symmetry in _upright_symmetries(posed))
    )


def _upright_symmetries(puzzle: Puzzle[Any]) -> Sequence[Symmetry]:
    """The symmetries that bring the clues' centre of gravity nearest the top, and then the left.

    Usually that is just one, which saves spelling out the board in all eight ways.
    """
    # When the board turns, the clue of a region or a large cell moves to another of its cells.
    if puzzle.regions or puzzle.large_cells or not puzzle.clues:
        return SYMMETRIES
    rows, columns = zip(*puzzle.clues)
    down = 2 * sum(rows) - len(rows) * (puzzle.height - 1)
    right = 2 * sum(columns) - len(rows) * (puzzle.width - 1)
    centres = [symmetry.position((down, right), 1, 1) for symmetry in SYMMETRIES]
    return [symmetry for symmetry, centre in zip(SYMMETRIES, centres) if centre == min(centres)]


def _board_text(puzzle: Puzzle[Any]) -> str:
    tokens = clue_tokens(puzzle)
    clues = sorted((int(2 * row), int(2 * column), text) for (row, column), text in tokens.items())
    sets: Any = puzzle.flags, puzzle.holes, puzzle.given.lines, puzzle.given.crosses
    board = puzzle.width, puzzle.height, puzzle.walls, puzzle.large_cells, *map(sorted, sets)
    return json.dumps([puzzle.genre, clues, board])


def answer_fingerprint(answer: Drawing, rows: int, columns: int) -> str:
    """A digest of an answer's lines, on a board with so many rows and columns of positions."""
    middles = [(r0 + r1, c0 + c1) for (r0, c0), (r1, c1) in answer.lines]  # at twice the scale

    def image(symmetry: Symmetry) -> tuple[object, ...]:
        size = (columns, rows) if symmetry.transpose else (rows, columns)
        return size, sorted(
            [symmetry.position(at, 2 * rows - 1, 2 * columns - 1) for at in middles]
        )

    return _digest(json.dumps(min(map(image, SYMMETRIES))))


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=16).hexdigest()
