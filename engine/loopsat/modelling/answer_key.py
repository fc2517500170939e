"""Answer keys: what a contestant types of some marked rows or columns, in place of a drawing."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, groupby
from operator import xor
from typing import Annotated, Any, NamedTuple

from loopsat.core.answer import Drawing
from loopsat.core.errors import InputError, must_be_among, quoted
from loopsat.core.geometry import DOWN, RIGHT, Position
from loopsat.core.options import Option
from loopsat.core.puzzle import Puzzle, must_be_a_puzzle
from loopsat.modelling.registry import genre_named
from loopsat.modelling.terrain import line_positions

KINDS = "longest", "segments", "inside", "cells"

KeyKind = Annotated[
    str | None,
    Option(
        "Give a contest's answer key. For each marked row or column it has the longest segment, "
        "all segments, the runs inside the loop, or a letter for each cell.",
        KINDS,
    ),
]
Marked = Annotated[
    str | Iterable[str],
    Option(
        "The rows and columns of the key, as in r3,c5. By default, two rows that are solved late.",
        "ROW,...",
    ),
]


class Lane(NamedTuple):
    """A row or a column. Rows sort first."""

    is_column: bool
    number: int  # from 0

    def __str__(self) -> str:
        return f"{'rc'[self.is_column]}{self.number + 1}"


class Marking(NamedTuple):
    """The kind of key, and its rows and columns. With no `lanes`, they are yet to be chosen."""

    kind: str
    lanes: tuple[Lane, ...] = ()

    def extent(self, puzzle: Puzzle[Any]) -> tuple[int, int]:
        """How many rows and columns there are to mark: of cells, or of the line's positions."""
        line = genre_named(puzzle.genre).line
        return (puzzle.height, puzzle.width) if self.kind == "inside" else line.extent(puzzle)

    def check(self, puzzle: Puzzle[Any]) -> None:
        must_be_a_puzzle(puzzle)
        if self.kind == "inside" and not (genre := genre_named(puzzle.genre)).line.has_inside:
            raise InputError(f"the line of {genre.title} has no inside: use another kind of key")
        for lane in self.lanes:
            if lane.number >= (most := self.extent(puzzle)[lane.is_column]):
                last = Lane(lane.is_column, most - 1)
                raise InputError(f"{lane} cannot be marked, as the board ends at {last}")

    def entry(self, puzzle: Puzzle[Any], drawing: Drawing, lane: Lane) -> str:
        line, length = genre_named(puzzle.genre).line, self.extent(puzzle)[not lane.is_column]
        places = [(k, lane.number) if lane.is_column else (lane.number, k) for k in range(length)]
        along, across = (DOWN, RIGHT) if lane.is_column else (RIGHT, DOWN)
        if self.kind == "cells":
            on_board = line_positions(puzzle, line.on_grid_lines)
            whole = line.with_stubs(puzzle, drawing)
            return "".join(_letter(whole, at) for at in sorted({*places}.intersection(on_board)))
        if self.kind == "inside":
            enclosed = accumulate((drawing.has_line(at, across) for at in places), xor)
            free = (
                at in puzzle and (line.on_grid_lines or not drawing.visits(at)) for at in places
            )
            lengths = _runs(map(all, zip(enclosed, free)))
        else:
            lengths = _runs(drawing.has_line(at, along) for at in places)
        return (
            str(max(lengths)) if self.kind == "longest" else "".join(str(n % 10) for n in lengths)
        )

    def instruction(self, puzzle: Puzzle[Any]) -> str:
        """What the contestants are told."""
        line = genre_named(puzzle.genre).line
        place = "dot" if line.on_grid_lines else "point" if line.on_points else "cell"
        unit = f"in steps from one {place} to the next"
        digits = "Of a length over 9, enter only the last digit. Enter 0 if there is none."
        more = ", + where it crosses" if line.crosses else ", O where it ends" * line.is_open
        task = {
            "longest": f"the length of the longest segment of line that runs along it, {unit}. "
            "Enter 0 if there is none.",
            "segments": f"the length of each segment of line that runs along it, {unit}. {digits}",
            "inside": "the length of each run of cells that lie inside the loop"
            f"{'' if line.on_grid_lines else ' and not on it'}. {digits}",
            "cells": f"a letter for each {place}: L where the line turns, I where it goes "
            f"straight{more}, and X where it does not pass.",
        }
        return (
            f"For each marked row or column, enter {task[self.kind]} Read in the direction of the "
            "arrow. Take rows before columns, each in order, with commas between."
        )


class AnswerKey(NamedTuple):
    marking: Marking
    entries: tuple[str, ...]

    def __str__(self) -> str:
        return ",".join(self.entries)

    def to_json(self) -> dict[str, Any]:
        kind, lanes = self.marking
        return {"kind": kind, "marked": [*map(str, lanes)], "text": str(self)}


def marking_of(kind: str | None, marked: str | Iterable[str]) -> Marking | None:
    must_be_among("kind of key", kind, KINDS)
    if (lanes := lanes_named(marked)) and kind is None:
        raise InputError(f"marked rows need a kind of key: {', '.join(KINDS)}")
    return None if kind is None else Marking(kind, lanes)


def lanes_named(marked: str | Iterable[str]) -> tuple[Lane, ...]:
    is_list = isinstance(marked, Iterable) and not isinstance(marked, str)
    lanes = set()
    for name in " ".join(map(str, marked if is_list else [marked])).replace(",", " ").split():
        if not (match := re.fullmatch("([rc])([1-9][0-9]{0,8})", name.lower())):
            raise InputError(f"mark a row as r3 and a column as c5, not as {quoted(name)}")
        lanes.add(Lane(match[1] == "c", int(match[2]) - 1))
    return tuple(sorted(lanes))


def _runs(truths: Iterable[bool]) -> Sequence[int]:
    return [len([*run]) for is_true, run in groupby(truths) if is_true] or [0]


def _letter(drawing: Drawing, at: Position) -> str:
    if drawing.turns(at) or drawing.goes_straight(at):
        return "L" if drawing.turns(at) else "I"
    return {0: "X", 4: "+"}.get(len(drawing.exits(at)), "O")
