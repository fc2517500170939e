"""Ice Barn: a path from IN to OUT that follows every arrow, and slides over every patch of ice."""

import re
import string
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from loopsat.authoring import (
    DOWN,
    FALSE,
    GREY,
    INK,
    LEFT,
    RIGHT,
    UP,
    Bits,
    Board,
    CrossingPath,
    Direction,
    Drawing,
    FileReader,
    Genre,
    InputError,
    LinkReader,
    Look,
    Notation,
    Position,
    Puzzle,
    Region,
    Rule,
    Scheme,
    Shape,
    Sites,
    Stroke,
    Symbols,
    Text,
    Tokens,
    Violation,
    Vocabulary,
    areas,
    cells_at,
    heading,
    place_name,
    pointer,
    side,
    stated,
    step,
    tile,
)
from loopsat_models.arrows import SIGNS
from loopsat_models.crossings import ICE, ICE_RULE, Crossings, level_sides, sliding, upright_sides

Clue = str | Direction
"""Ice in a cell, or an arrow across a side. On the border, one leads in and one out."""

Step = tuple[Position, Position]
PATCH = "patch of ice"


def _arrows(puzzle: Puzzle[Clue]) -> dict[Position, Step]:
    """Each as the step that it asks for."""
    arrows = ((at, way) for at, way in puzzle.clues.items() if isinstance(way, Direction))
    return {at: _step(at, way) for at, way in arrows}


def _step(place: Position, way: Direction) -> Step:
    a, b = cells_at(place)
    return (a, b) if way in (DOWN, RIGHT) else (b, a)


def _entrances(puzzle: Puzzle[Clue]) -> list[Position]:
    return [tail for tail, _ in _arrows(puzzle).values() if tail not in puzzle]


def _exits(puzzle: Puzzle[Clue]) -> list[Position]:
    return [head for _, head in _arrows(puzzle).values() if head not in puzzle]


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
    notation = Notation(
        grid=Tokens[Clue]({ICE: "i", UP: "u ^ ↑", DOWN: "d v ↓", LEFT: "l < ←", RIGHT: "r > →"})
    )

    def speaks_of(self, name: str, board: Any, cell: Position, clue: Clue) -> bool:
        return clue == ICE

    def board_rules(self, board: Board[Clue]) -> Iterator[Rule]:
        for patch in _patches(board.puzzle):
            yield Rule(PATCH, patch[0], [[*map(board.visits, patch)]])

    def clue_rules(self, board: Board[Clue], cell: Position, clue: Clue) -> Iterator[Rule]:
        if not isinstance(clue, Direction):
            yield stated(board, ICE, cell, [sliding(Vocabulary(board.puzzle), cell)[1]])
        elif (line := board.between(*cells_at(cell))) != FALSE:
            yield Rule("arrow", cell, [(line,), (board.heads(*_step(cell, clue)),)])

    def check(self, puzzle: Puzzle[Clue], drawing: Drawing) -> Iterator[Violation]:
        for patch in _patches(puzzle):
            for cell in filter(drawing.turns, patch):
                yield Violation(ICE, cell, "the line cannot turn on ice")
            if not any(map(drawing.visits, patch)):
                yield Violation(PATCH, patch[0], "the path misses this patch of ice")
        for place in _arrows(puzzle):
            if cells_at(place) not in drawing.lines:
                yield Violation("arrow", place, "the path misses the arrow")

    def check_order(self, puzzle: Puzzle[Clue], route: Sequence[Position]) -> Iterator[Violation]:
        for a, b in pairwise(route):
            if puzzle.clues.get(place := side(a, heading(a, b))) == heading(b, a):
                yield Violation("arrow", place, "the path goes against the arrow")

    def doubts(self, puzzle: Puzzle[Clue]) -> Sequence[str]:
        for place, clue in puzzle.clues.items():
            a, b = cells_at(place)
            if clue not in ((ICE,) if a == b else (heading(a, b), heading(b, a))):
                problem = "ice belongs in a cell, and an arrow across a side"
                raise InputError(f"{place_name(place)}: {problem}")
        for ends, way in (_entrances(puzzle), "into"), (_exits(puzzle), "out of"):
            if (found := len(ends)) != 1:
                raise InputError(f"an Ice Barn puzzle needs one arrow {way} the board, not {found}")
        return ()

    def draw_at(self, puzzle: Puzzle[Clue], place: Position) -> Sequence[Shape]:
        if not isinstance(way := puzzle.clues[place], Direction):
            banks = (way for way in Direction if puzzle.clues.get(step(place, way)) != ICE)
            ends = ((((x + y) / 2, (y + x) / 2), ((x - y) / 2, (y - x) / 2)) for y, x in banks)
            return [*tile(GREY), *(Stroke(points, 0.07) for points in ends)]
        shapes = pointer(way, INK, -0.33, 0.36, 0.22)
        for cell, word, sign in zip(_step(place, way), ("IN", "OUT"), (-1, 1)):
            if cell not in puzzle:  # beside the arrow, since there is little room beyond it
                down, right = (0.3 * sign * part for part in way)
                spot = (0.58, down) if down else (1.5 * right, -0.38)
                shapes.append(Text(spot, word, 0.3, bold=True))
        return shapes


# Links and files number the sides: the inner ones, upright and then level, and then the outer ones.


def _inner(board: Puzzle[Clue]) -> list[Position]:
    return upright_sides(board) + level_sides(board)


def _outer(board: Puzzle[Clue]) -> dict[Position, Direction]:
    """Each with the way out."""
    cells, ways = board.cells(), (UP, DOWN, LEFT, RIGHT)
    return {side(at, way): way for way in ways for at in cells if step(at, way) not in board}


def _in_and_out(board: Puzzle[Clue], numbers: Iterable[int]) -> dict[Position, Clue]:
    sides, (entrance, exit) = [*_outer(board).items()], numbers
    if entrance == exit or not (0 <= entrance < len(sides) and 0 <= exit < len(sides)):
        raise InputError("IN and OUT must be two different sides on the border")
    return {sides[entrance][0]: sides[entrance][1].opposite, sides[exit][0]: sides[exit][1]}


def _numbers(puzzle: Puzzle[Clue]) -> list[int]:
    """Those of IN and OUT among the outer sides."""
    sides = [(puzzle.clues.get(at), way) for at, way in _outer(puzzle).items()]
    return [
        [clue == (way if out else way.opposite) for clue, way in sides].index(True)
        for out in (0, 1)
    ]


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
    clues, sides = link.items(Bits[Clue](ICE), link.board.cells()), _inner(link.board)
    for ways in _WAYS:
        clues |= {at: ways[not at[0] % 1] for at in link.items(_Gaps(len(sides)), sides)}
    numbers = link.take("/([0-9]{1,9})/([0-9]{1,9})", "the places of IN and OUT")
    return clues | _in_and_out(link.board, map(int, numbers))


def _write_link(puzzle: Puzzle[Clue], _walls: str) -> str:
    body = Bits[Clue](ICE).write([*map(puzzle.clues.get, puzzle.cells())])
    for ways in _WAYS:
        marks = "".join("x" if puzzle.clues.get(at) in ways else "." for at in _inner(puzzle))
        body += re.sub(r"\.{35}|\.{0,34}x|\.+", lambda run: _DIGITS[run[0].count(".")], marks)
    return "/".join([body, *map(str, _numbers(puzzle))])


def _read_file(file: FileReader) -> Mapping[Position, Clue]:
    board = file.board
    lines = [file.take("([0-9]{1,9})", f"the place of {word}")[0] for word in ("IN", "OUT")]
    clues = file.items("ice", Tokens[Clue]({ICE: "1"}), board.cells(), "[.0]")
    for index, sides in (1, upright_sides(board, outer=True)), (0, level_sides(board, outer=True)):
        arrows = Tokens[Clue]({_WAYS[0][index]: "1", _WAYS[1][index]: "2"})
        clues |= file.items("arrows", arrows, sides, "0")
    return clues | _in_and_out(board, (int(line) - len(_inner(board)) for line in lines))


def _write_file(puzzle: Puzzle[Clue], _walls: object) -> Iterator[object]:
    yield from (str(len(_inner(puzzle)) + number) for number in _numbers(puzzle))
    tokens = {None: "0", ICE: "1", UP: "1", LEFT: "1", DOWN: "2", RIGHT: "2"}
    sides = upright_sides(puzzle, outer=True), level_sides(puzzle, outer=True)
    for places in puzzle.cells(), *sides:
        yield {place: tokens[puzzle.clues.get(place)] for place in places}


class IceBarn(Genre[Clue]):
    name, title = "ice-barn", "Ice Barn"
    line = CrossingPath(ends=lambda puzzle: _entrances(puzzle) + _exits(puzzle))
    parts = IceAndArrows(), Crossings(ICE, "ice")
    example = "icebarn/6/6/304o8s10zp576z4/7/22"
    usual_clue_share = 0.16
    notation = Notation(
        link_names=("icebarn",),
        link=Scheme(_read_link, _write_link),
        pzprv3=Scheme(_read_file, _write_file),
    )
