"""Clues on the sides of cells."""

from typing import Any

from loopsat.authoring import DOWN, RIGHT, Position, Puzzle, Shape, Stroke, side


def upright_sides(board: Puzzle[Any], outer: bool = False) -> list[Position]:
    """Row by row, with or without those on the border."""
    columns = range(-outer, board.width - 1 + outer)
    return [side((row, column), RIGHT) for row in range(board.height) for column in columns]


def level_sides(board: Puzzle[Any], outer: bool = False) -> list[Position]:
    rows = range(-outer, board.height - 1 + outer)
    return [side((row, column), DOWN) for row in rows for column in range(board.width)]


def bar(place: Position, weight: float) -> list[Shape]:
    """A stroke along a side, from end to end."""
    x, y = (0.5, 0) if place[0] % 1 else (0, 0.5)
    return [Stroke(((-x, -y), (x, y)), weight)]
