"""The order in which links and files list the centres, the sides and the corners of cells."""

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from loopsat.authoring import FileReader, Position, Puzzle, Scheme

Dot = TypeVar("Dot")


def dot_rows(board: Puzzle[Any]) -> list[list[Position]]:
    """The centres, sides and corners that lie within the board, row by row."""
    rows, columns = (
        [n / 2 if n % 2 else n // 2 for n in range(2 * size - 1)]
        for size in (board.height, board.width)
    )
    return [[cast(Position, (row, column)) for column in columns] for row in rows]


def in_files(digits: Mapping[Dot, str]) -> Scheme[Dot]:
    """A file has a line for each row, and in it a digit or a full stop for each place."""
    dots = {digit: dot for dot, digit in digits.items()}

    def read(file: FileReader) -> Mapping[Position, Dot]:
        found: dict[Position, Dot] = {}
        for number, row in enumerate(dot_rows(file.board), 1):
            (marks,) = file.take(f"([.{''.join(dots)}]{{{len(row)}}})", f"row {number} of its dots")
            found |= {place: dots[mark] for place, mark in zip(row, marks) if mark in dots}
        return found

    def write(puzzle: Puzzle[Dot], _walls: object) -> list[str]:
        marks = {place: digits[dot] for place, dot in puzzle.clues.items()}
        return ["".join(marks.get(at, ".") for at in row) for row in dot_rows(puzzle)]

    return Scheme(read, write)
