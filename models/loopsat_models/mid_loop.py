"""Mid-Loop: every dot is the middle of a straight stretch of the loop."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import cast

from loopsat.authoring import (
    INK,
    Board,
    Circle,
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
    Rule,
    Scheme,
    Sites,
    Symbols,
    Tokens,
    Violation,
    cells_at,
    heading,
    is_side,
)
from loopsat_models.full_loop import EVERY_CELL, FULL_LOOP
from loopsat_models.runs import Run, axes, equally_long, run_length

DOT = "dot"


class Dots(Symbols[str]):
    rules = {
        DOT: "The loop goes straight through every dot, and equally far on both sides of it before "
        "it turns.",
    }
    separable = (DOT,)
    sites = Sites.CELLS | Sites.INNER_SIDES
    looks = {DOT: Look("●", [Circle((0, 0), 0.19, INK)])}
    placement = Overlay({DOT: 1.0}, looks_far=True)
    notation = Notation(grid=Tokens({DOT: "o O ● •"}))

    def clue_rules(self, board: Board[str], cell: Position, clue: str) -> Iterator[Rule]:
        if is_side(cell):
            a, b = cells_at(cell)
            passed = board.between(a, b)
            pairs = [(Run(board, a, heading(b, a)), Run(board, b, heading(a, b)))]
        else:
            passed, pairs = board.visits(cell), axes(board, cell)
        yield Rule(DOT, cell, [(passed,), *(c for pair in pairs for c in equally_long(*pair, []))])

    def check(self, puzzle: Puzzle[str], drawing: Drawing) -> Iterator[Violation]:
        for place in puzzle.clues:
            if not (lengths := _halves(drawing, place)):
                yield Violation(DOT, place, "the loop must go straight through the dot")
            elif lengths[0] != lengths[1]:
                yield Violation(DOT, place, "the dot is not the middle of its straight stretch")

    def true_clues(self, puzzle: Puzzle[str], answer: Drawing, cell: Position) -> Sequence[str]:
        return [DOT] if len(set(_halves(answer, cell))) == 1 else []


def _halves(drawing: Drawing, place: Position) -> list[int]:
    """How far the loop goes straight each way from a place, if it goes straight through it."""
    if (ends := cells_at(place)) in drawing.lines:
        return [run_length(drawing, a, heading(a, b)) for a, b in (ends, ends[::-1])]
    ways = drawing.exits(place) if drawing.goes_straight(place) else []
    return [run_length(drawing, place, way) for way in ways]


# Links and files list the centres, the sides and the corners within the board, row by row.


def _rows(board: Puzzle[str]) -> list[list[Position]]:
    rows, columns = (
        [n / 2 if n % 2 else n // 2 for n in range(2 * size - 1)]
        for size in (board.height, board.width)
    )
    return [[cast(Position, (row, column)) for column in columns] for row in rows]


class _Codes:
    """An odd hex digit is a dot and half as many blanks. An even one is a white dot."""

    def read(self, body: str) -> Iterator[tuple[int, Sequence[str | None]]]:
        for end, digit in enumerate(body, 1):
            if digit in "13579bdf":
                yield end, [DOT, *[None] * (int(digit, 16) // 2)]
            elif "g" <= digit <= "z":
                yield end, [None] * (int(digit, 36) - 15)
            else:
                raise InputError(f"the link has {digit!r}, which means nothing in this genre")


def _read_link(link: LinkReader) -> Mapping[Position, str]:
    return link.items(_Codes(), [place for row in _rows(link.board) for place in row])


def _write_link(puzzle: Puzzle[str], _walls: str) -> str:
    marks = "".join(_write_file(puzzle, ()))

    def digit(run: re.Match[str]) -> str:
        if run[0][0] == ".":
            return chr(ord("f") + len(run[0]))
        return "f" if run.end() == len(marks) else f"{2 * len(run[0]) - 1:x}"

    return re.sub(r"2\.{0,7}|\.{1,20}", digit, marks)


def _read_file(file: FileReader) -> Mapping[Position, str]:
    dots: dict[Position, str] = {}
    for number, row in enumerate(_rows(file.board), 1):
        (marks,) = file.take(f"([.2]{{{len(row)}}})", f"row {number} of its dots")
        dots |= {place: DOT for place, mark in zip(row, marks) if mark == "2"}
    return dots


def _write_file(puzzle: Puzzle[str], _walls: object) -> list[str]:
    return ["".join("2" if at in puzzle.clues else "." for at in row) for row in _rows(puzzle)]


class MidLoop(Genre[str]):
    name, title = "mid-loop", "Mid-Loop"
    parts = Dots(), EVERY_CELL
    flags = {"f": FULL_LOOP}
    example = "midloop/6/6/hfzofnfpbfqfqf"
    usual_clue_share, usual_what_ifs = 0.07, 3
    notation = Notation(
        link_names=("midloop",),
        link=Scheme(_read_link, _write_link),
        pzprv3=Scheme(_read_file, _write_file),
    )
