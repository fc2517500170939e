"""Ice Barn: a path from IN to OUT that follows every arrow, and slides over every patch of ice."""

import re
import string
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from loopsat.authoring import (
    DOWN,
    FALSE,
    LEFT,
    RIGHT,
    UP,
    Bits,
    Board,
    Direction,
    Drawing,
    FileReader,
    Genre,
    InputError,
    LinkReader,
    Look,
    Notation,
    Overlay,
    Position,
    Puzzle,
    Region,
    Rule,
    Scheme,
    Shape,
    Sites,
    Symbols,
    Tokens,
    Violation,
    Vocabulary,
    areas,
    cells_at,
    heading,
    side,
    stated,
)
from loopsat_models import doors
from loopsat_models.arrows import ARROWS_IN_PENPA, SIGNS
from loopsat_models.crossings import (
    CROSSINGS_ON_ICE,
    ICE,
    ICE_IN_PENPA,
    ICE_RULE,
    ice_shapes,
    level_sides,
    sliding,
    upright_sides,
)
from loopsat_models.patches import PatchesWithDoors

Clue = str | Direction
"""Ice in a cell, or an arrow across a side. On the border, one leads in and one out."""

PATCH = "patch of ice"


def _patches(puzzle: Puzzle[Clue]) -> list[Region]:
    return areas(cell for cell, clue in puzzle.clues.items() if clue == ICE)


class IceAndArrows(Symbols[Clue]):
    rules = {
        "arrow": "The path runs from IN to OUT, and through every arrow in that arrow's direction.",
        ICE: ICE_RULE,
        PATCH: "It visits every patch of ice.",
    }
    looks = {ICE: Look("░", ()), **{way: Look(SIGNS[way], ()) for way in Direction}}
    separable = ICE, PATCH
    sites = Sites.CELLS | Sites.INNER_SIDES | Sites.OUTER_SIDES
    placement = Overlay[Clue](dict.fromkeys(Direction, 1))
    composer = PatchesWithDoors(ICE, 0.36, are_apart=True)
    notation = Notation(
        grid=Tokens[Clue]({ICE: "i", **doors.ARROWS}),
        penpa=Tokens[Clue]({ICE: ICE_IN_PENPA, **ARROWS_IN_PENPA}),
    )

    def kind(self, clue: Clue) -> str:
        return ICE if clue == ICE else "arrow"

    def true_clues(self, puzzle: Puzzle[Clue], answer: Drawing, cell: Position) -> Sequence[Clue]:
        gap = cells_at(cell)
        return [heading(*each) for each in answer.steps if each in (gap, gap[::-1])]

    def speaks_of(self, name: str, board: Any, cell: Position, clue: Clue) -> bool:
        return clue == ICE

    def board_rules(self, board: Board[Clue]) -> Iterator[Rule]:
        for patch in _patches(board.puzzle):
            yield Rule(PATCH, patch[0], [[*map(board.visits, patch)]])

    def clue_rules(self, board: Board[Clue], cell: Position, clue: Clue) -> Iterator[Rule]:
        if not isinstance(clue, Direction):
            yield stated(board, ICE, cell, [sliding(Vocabulary(board.puzzle), cell)[1]])
        elif (line := board.between(*cells_at(cell))) != FALSE:
            yield Rule("arrow", cell, [(line,), (board.heads(*doors.step_across(cell, clue)),)])

    def check(self, puzzle: Puzzle[Clue], drawing: Drawing) -> Iterator[Violation]:
        for patch in _patches(puzzle):
            for cell in filter(drawing.turns, patch):
                yield Violation(ICE, cell, "the line cannot turn on ice")
            if not any(map(drawing.visits, patch)):
                yield Violation(PATCH, patch[0], "the path misses this patch of ice")
        for place in doors.arrows_of(puzzle):
            if cells_at(place) not in drawing.lines:
                yield Violation("arrow", place, "the path misses the arrow")

    def check_order(self, puzzle: Puzzle[Clue], route: Sequence[Position]) -> Iterator[Violation]:
        for a, b in pairwise(route):
            if puzzle.clues.get(place := side(a, heading(a, b))) == heading(b, a):
                yield Violation("arrow", place, "the path goes against the arrow")

    def doubts(self, puzzle: Puzzle[Clue]) -> Sequence[str]:
        doors.check_arrows(puzzle, "Ice Barn")
        return ()

    def draw_at(self, puzzle: Puzzle[Clue], place: Position) -> Sequence[Shape]:
        if isinstance(way := puzzle.clues[place], Direction):
            return doors.arrow_shapes(puzzle, place, way)
        return ice_shapes(puzzle, place)


_DIGITS = string.digits + string.ascii_lowercase
_WAYS = (UP, LEFT), (DOWN, RIGHT)  # across a level side and an upright one; in files, 1 and 2


class _Gaps:
    """A digit skips so many of some sides, and marks the next. A z only skips."""

    def __init__(self, count: int) -> None:
        self._left = count

    def read(self, body: str) -> Iterator[tuple[int, Sequence[bool | None]]]:
        for end, digit in enumerate(body, 1):
            if digit not in _DIGITS:
                raise InputError(f"the link has {digit!r} among its arrows")
            run = [*[None] * int(digit, 36), *[True] * (digit != "z")][: self._left]
            self._left -= len(run)
            yield end, run


def _read_link(link: LinkReader) -> Mapping[Position, Clue]:
    clues, sides = link.items(Bits[Clue](ICE), link.board.cells()), doors.inner_sides(link.board)
    for ways in _WAYS:
        clues |= {at: ways[not at[0] % 1] for at in link.items(_Gaps(len(sides)), sides)}
    return clues | doors.doors_in_link(link)


def _write_link(puzzle: Puzzle[Clue], _walls: str) -> str:
    body = Bits[Clue](ICE).write([*map(puzzle.clues.get, puzzle.cells())])
    for ways in _WAYS:
        marks = "".join(
            "x" if puzzle.clues.get(at) in ways else "." for at in doors.inner_sides(puzzle)
        )
        body += re.sub(r"\.{35}|\.{0,34}x|\.+", lambda run: _DIGITS[run[0].count(".")], marks)
    return "/".join([body, *doors.door_numbers(puzzle, in_file=False)])


def _read_file(file: FileReader) -> Mapping[Position, Clue]:
    board, in_and_out = file.board, doors.doors_in_file(file)
    clues = file.items("ice", Tokens[Clue]({ICE: "1"}), board.cells(), "[.0]")
    for index, sides in (1, upright_sides(board, outer=True)), (0, level_sides(board, outer=True)):
        arrows = Tokens[Clue]({_WAYS[0][index]: "1", _WAYS[1][index]: "2"})
        clues |= file.items("arrows", arrows, sides, "0")
    return clues | in_and_out


def _write_file(puzzle: Puzzle[Clue], _walls: object) -> Iterator[object]:
    yield from doors.door_numbers(puzzle, in_file=True)
    tokens = {None: "0", ICE: "1", UP: "1", LEFT: "1", DOWN: "2", RIGHT: "2"}
    sides = upright_sides(puzzle, outer=True), level_sides(puzzle, outer=True)
    for places in puzzle.cells(), *sides:
        yield {place: tokens[puzzle.clues.get(place)] for place in places}


class IceBarn(Genre[Clue]):
    name, title = "ice-barn", "Ice Barn"
    line = doors.FROM_IN_TO_OUT
    parts = IceAndArrows(), CROSSINGS_ON_ICE
    example = "icebarn/6/6/304o8s10zp576z4/7/22"
    usual_clue_share = 0.16
    notation = Notation(
        link_names=("icebarn",),
        link=Scheme(_read_link, _write_link),
        pzprv3=Scheme(_read_file, _write_file),
    )
