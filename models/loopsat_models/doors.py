"""IN and OUT: the two arrows across the border, by which a path comes and goes."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from loopsat.authoring import (
    DOWN,
    INK,
    LEFT,
    RIGHT,
    UP,
    CrossingPath,
    Direction,
    FileReader,
    InputError,
    LinkReader,
    Position,
    Puzzle,
    Shape,
    Text,
    cells_at,
    heading,
    place_name,
    pointer,
    side,
)
from loopsat_models.crossings import level_sides, upright_sides

Step = tuple[Position, Position]

ARROWS: dict[Any, str] = {UP: "u ^ ↑", DOWN: "d v ↓", LEFT: "l < ←", RIGHT: "r > →"}


def arrows_of(puzzle: Puzzle[Any]) -> dict[Position, Step]:
    """The arrows by place, each as the step that it asks for."""
    arrows = ((at, way) for at, way in puzzle.clues.items() if isinstance(way, Direction))
    return {at: step_across(at, way) for at, way in arrows}


def step_across(place: Position, way: Direction) -> Step:
    a, b = cells_at(place)
    return (a, b) if way in (DOWN, RIGHT) else (b, a)


def _cells_off_board(puzzle: Puzzle[Any], end: int) -> list[Position]:
    return [each[end] for each in arrows_of(puzzle).values() if each[end] not in puzzle]


def _ends(puzzle: Puzzle[Any]) -> list[Position]:
    return _cells_off_board(puzzle, 0) + _cells_off_board(puzzle, 1)


FROM_IN_TO_OUT = CrossingPath(ends=_ends)


def check_arrows(puzzle: Puzzle[Any], title: str) -> None:
    for place, clue in puzzle.clues.items():
        a, b = cells_at(place)
        if isinstance(clue, Direction) if a == b else clue not in (heading(a, b), heading(b, a)):
            problem = "ice belongs in a cell, and an arrow across a side"
            raise InputError(f"{place_name(place)}: {problem}")
    for end, way in enumerate(("into", "out of")):
        if (found := len(_cells_off_board(puzzle, end))) != 1:
            raise InputError(f"an {title} puzzle needs one arrow {way} the board, not {found}")


def arrow_shapes(puzzle: Puzzle[Any], place: Position, way: Direction) -> Sequence[Shape]:
    shapes = pointer(way, INK, -0.33, 0.36, 0.22)
    for cell, word, sign in zip(step_across(place, way), ("IN", "OUT"), (-1, 1)):
        if cell not in puzzle:  # beside the arrow, since there is little room beyond it
            down, right = (0.3 * sign * part for part in way)
            spot = (0.58, down) if down else (1.5 * right, -0.38)
            shapes.append(Text(spot, word, 0.36))
    return shapes


# Links and files number the sides: the inner ones, upright and then level, and then the outer ones.


def inner_sides(board: Puzzle[Any]) -> list[Position]:
    return upright_sides(board) + level_sides(board)


def outer_sides(board: Puzzle[Any]) -> dict[Position, Direction]:
    """The sides on the border, each with the direction that leads off the board."""
    cells, ways = board.cells(), (UP, DOWN, LEFT, RIGHT)
    return {side(at, way): way for way in ways for at in cells if not board.ray(at, way)}


def _doors(board: Puzzle[Any], numbers: Iterable[int]) -> dict[Position, Any]:
    sides, (entrance, exit) = [*outer_sides(board).items()], numbers
    if entrance == exit or not (0 <= entrance < len(sides) and 0 <= exit < len(sides)):
        raise InputError("IN and OUT must be two different sides on the border")
    return {sides[entrance][0]: sides[entrance][1].opposite, sides[exit][0]: sides[exit][1]}


def doors_in_link(link: LinkReader) -> dict[Position, Any]:
    numbers = link.take("/([0-9]{1,9})/([0-9]{1,9})", "the places of IN and OUT")
    return _doors(link.board, map(int, numbers))


def doors_in_file(file: FileReader) -> dict[Position, Any]:
    lines = [file.take("([0-9]{1,9})", f"the place of {word}")[0] for word in ("IN", "OUT")]
    return _doors(file.board, (int(line) - len(inner_sides(file.board)) for line in lines))


def with_doors(puzzle: Puzzle[Any], random: Random) -> Puzzle[Any]:
    if _ends(puzzle):
        return puzzle
    return puzzle.with_clues(_doors(puzzle, random.sample(range(len(outer_sides(puzzle))), 2)))


def door_numbers(puzzle: Puzzle[Any], in_file: bool) -> list[str]:
    """The numbers of the sides that have IN and OUT. A link counts only the outer sides."""
    sides = [(puzzle.clues.get(at), way) for at, way in outer_sides(puzzle).items()]
    marks = ([clue == (way if out else way.opposite) for clue, way in sides] for out in (0, 1))
    return [str(each.index(True) + in_file * len(inner_sides(puzzle))) for each in marks]
