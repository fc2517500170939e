"""Mid-Loop: every dot is the middle of a straight stretch of the loop."""

import re
from collections.abc import Iterator, Mapping, Sequence

from loopsat.authoring import (
    DOWN,
    INK,
    RIGHT,
    Circle,
    Claim,
    Clues,
    Genre,
    InputError,
    LinkReader,
    Look,
    Notation,
    Overlay,
    Position,
    Puzzle,
    Scheme,
    Sites,
    Symbols,
    Tokens,
    Vocabulary,
    cells_at,
    heading,
    is_side,
)
from loopsat_models.dots import dot_rows, in_files
from loopsat_models.full_loop import EVERY_CELL, FULL_LOOP

DOT = "dot"
_IN_FILES = in_files({DOT: "2"})


class Dots(Symbols[str], Clues[str]):
    rules = {
        DOT: "The loop goes straight through every dot, and equally far on both sides of it before "
        "it turns.",
    }
    sites = Sites.CELLS | Sites.INNER_SIDES
    looks = {DOT: Look("●", [Circle((0, 0), 0.19, INK)])}
    placement = Overlay({DOT: 1.0}, looks_far=True)
    notation = Notation(grid=Tokens({DOT: "o O ● •"}), penpa=Tokens({DOT: "circle_SS:2 circle:2"}))

    def claims(self, board: Vocabulary, cell: Position, clue: str) -> Iterator[Claim]:
        first, last = cells_at(cell)
        passed = board.between(first, last) if is_side(cell) else board.visits(cell)
        yield DOT, passed, "the loop must go straight through the dot"
        for way in [heading(first, last)] if is_side(cell) else (RIGHT, DOWN):
            halves = board.run(first, way.opposite) == board.run(last, way)
            yield DOT, halves, "the dot must be the middle of a straight stretch"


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
    return link.items(_Codes(), [place for row in dot_rows(link.board) for place in row])


def _write_link(puzzle: Puzzle[str], _walls: str) -> str:
    marks = "".join(_IN_FILES.write(puzzle, ()))

    def digit(run: re.Match[str]) -> str:
        if run[0][0] == ".":
            return chr(ord("f") + len(run[0]))
        return "f" if run.end() == len(marks) else f"{2 * len(run[0]) - 1:x}"

    return re.sub(r"2\.{0,7}|\.{1,20}", digit, marks)


class MidLoop(Genre[str]):
    name, title = "mid-loop", "Mid-Loop"
    parts = Dots(), EVERY_CELL
    flags = {"f": FULL_LOOP}
    example = "midloop/6/6/hfzofnfpbfqfqf"
    usual_clue_share, usual_what_ifs = 0.07, 3
    notation = Notation(
        link_names=("midloop",),
        link=Scheme(_read_link, _write_link),
        pzprv3=_IN_FILES,
        penpa_tag="midloop",
    )
