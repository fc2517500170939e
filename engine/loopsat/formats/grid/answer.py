"""Answers as grids: the exits of each cell, or for a loop along grid lines, the cells inside."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from loopsat.core.answer import Drawing, Sketch
from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Direction,
    Position,
    Segment,
    outline,
    place_name,
    segment,
    step,
)
from loopsat.core.puzzle import Puzzle
from loopsat.formats.grid.rows import BLANKS, HOLE, rough_cells, stated_size
from loopsat.formats.grid.sides import SIDE_VALUES, SIDES_IN_SUM
from loopsat.formats.grid.table import read_table
from loopsat.modelling.genre import Genre
from loopsat.modelling.notation import clue_or_none

_EXITS = {"n": UP, "s": DOWN, "e": RIGHT, "w": LEFT}
_BOXES = dict(zip("─│┌┐└┘╭╮╰╯", ["ew", "ns", *["se", "sw", "ne", "nw"] * 2]))
_FILLED = frozenset("xX■█")

_Ways = Mapping[Position, Sequence[Direction]]


def looks_like_an_answer(tokens: Sequence[str]) -> bool:
    """Whether some tokens are all marks of shading, or at least half are exits such as `ne`."""
    pairs = sum(len(_exits(token)) in (2, 4) for token in tokens)
    return bool(tokens) and (2 * pairs >= len(tokens) or _FILLED.issuperset(tokens))


def is_answer_to(grid: Sequence[str], rows: Sequence[str]) -> bool:
    """Whether rows with no heading are the answer to the grid above them, or another puzzle."""
    clues, marks = _rough_tokens(grid), _rough_tokens(rows)
    if _FILLED.issuperset(marks):  # x can be a clue too, but not in a genre that has only numbers
        return bool(marks and clues) and all(clue.isdigit() for clue in clues)
    if clues and all(len(_exits(clue)) > 1 for clue in clues):  # given pieces, as in Pipelink
        return all(_exits(cell) for row in _without_size(rows) for cell in rough_cells(row))
    return looks_like_an_answer(marks)


def _without_size(rows: Sequence[str]) -> Sequence[str]:
    return rows[1:] if stated_size(rows[0]) else rows


def _rough_tokens(rows: Sequence[str]) -> list[str]:
    cells = (cell for row in _without_size(rows) for cell in rough_cells(row))
    return [cell for cell in cells if cell and cell not in BLANKS]


def _exits(token: str) -> list[Direction]:
    """The directions that a token such as `ne` or └ names. Any other token names none."""
    letters = _BOXES.get(token, token).lower()
    fits = len(set(letters)) == len(letters) and set(letters) <= set(_EXITS)
    return [_EXITS[letter] for letter in letters] if fits else []


def read_answer_grid(
    genre: Genre[Any], puzzle: Puzzle[Any], lines: Sequence[str], one_sided: bool = False
) -> Sketch:
    """The drawing in an answer grid. With `one_sided`, one of a line's two cells may omit it."""
    table = read_table(lines)
    if (table.width, table.height) != (puzzle.width, puzzle.height):
        raise InputError(
            f"the answer is {table.width}x{table.height}, "
            f"but the puzzle is {puzzle.width}x{puzzle.height}"
        )
    for cell in (at for at in puzzle.holes if table.tokens.get(at) == HOLE):
        del table.tokens[cell]
    if genre.line.on_grid_lines:
        return Sketch(_along_sides(puzzle, table.tokens, one_sided))
    exits, shaded, stubs = {}, set(), genre.line.stubs(puzzle)
    for cell, token in table.tokens.items():
        if ways := _exits(token):
            exits[cell] = [way for way in ways if segment(cell, step(cell, way)) not in stubs]
        elif _repeats_the_clue(genre, puzzle, cell, token):
            continue
        elif token in _FILLED:
            shaded.add(cell)
        else:
            raise InputError(f"{place_name(cell)}: {quoted(token)} is not exits such as 'ne'")
    _check_agreement(puzzle, exits, may_leave=False, one_sided=one_sided)
    found = frozenset(segment(cell, step(cell, way)) for cell in exits for way in exits[cell])
    return Sketch(found, frozenset(shaded if genre.notation.shading else ()))


def _repeats_the_clue(genre: Genre[Any], puzzle: Puzzle[Any], cell: Position, token: str) -> bool:
    spelling = genre.notation.grid
    clue = spelling and clue_or_none(spelling, token)
    return clue is not None and clue == puzzle.clues.get(cell)


def _check_agreement(puzzle: Puzzle[Any], ways: _Ways, may_leave: bool, one_sided: bool) -> None:
    """Refuse a line that only one of its cells shows. A guess could turn a wrong answer right."""
    for cell in ways:
        for way in ways[cell]:
            if (other := step(cell, way)) not in puzzle:
                if not may_leave:
                    raise InputError(f"{place_name(cell)}: the line leaves the board")
            elif not one_sided and way.opposite not in ways.get(other, ()):
                raise InputError(
                    f"{place_name(cell)} and {place_name(other)} disagree on the line between them"
                )


def _side(cell: Position, way: Direction) -> Segment:
    """The grid line on that side of a cell."""
    return outline(segment(cell, step(cell, way)))


def _boundary(cells: Sequence[Position]) -> frozenset[Segment]:
    sides = Counter(_side(cell, way) for cell in cells for way in Direction)
    return frozenset(side for side, count in sides.items() if count == 1)


def _along_sides(
    puzzle: Puzzle[Any], tokens: Mapping[Position, str], one_sided: bool
) -> frozenset[Segment]:
    """A loop along grid lines, from an x in each cell inside it, or each cell's sum of sides."""
    if _FILLED.issuperset(tokens.values()):
        return _boundary(list(tokens))
    sides = {}
    for cell, token in tokens.items():
        if token not in _FILLED and token not in SIDES_IN_SUM:
            raise InputError(f"{place_name(cell)}: {quoted(token)} is neither x (inside) nor -")
        if token not in _FILLED:
            sides[cell] = SIDES_IN_SUM[token]
    if len(sides) < len(tokens):
        raise InputError(f"{place_name(min(sides))}: the answer mixes numbers with x (inside)")
    _check_agreement(puzzle, sides, may_leave=True, one_sided=one_sided)
    return frozenset(_side(cell, way) for cell in sides for way in sides[cell])


def answer_tokens(genre: Genre[Any], puzzle: Puzzle[Any], sketch: Drawing) -> dict[Position, str]:
    if not genre.line.on_grid_lines:
        exits = {
            cell: "".join(letter for letter, way in _EXITS.items() if sketch.has_line(cell, way))
            for cell in sketch.neighbours
        }
        return dict.fromkeys(sketch.shaded, "x") | exits
    inside = [cell for cell in puzzle.cells() if sketch.encloses(cell)]
    if _boundary(inside) == sketch.lines:
        return dict.fromkeys(inside, "x")
    values = {  # an unfinished line has no inside
        cell: sum(n for way, n in SIDE_VALUES.items() if _side(cell, way) in sketch.lines)
        for cell in puzzle.cells()
    }
    return {cell: str(value) for cell, value in values.items() if value}
