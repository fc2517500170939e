"""Kurarin: one loop through all the unshaded cells. Dots say whether most round them are shaded."""

import operator
from collections.abc import Iterator, Mapping
from enum import StrEnum
from itertools import chain

from loopsat.authoring import (
    INK,
    PAPER,
    Circle,
    Claim,
    Clues,
    Codes,
    Genre,
    LinkReader,
    Look,
    Notation,
    Numbers,
    Overlay,
    Position,
    Puzzle,
    Scheme,
    Sites,
    Symbols,
    Tokens,
    Vocabulary,
    cells_round,
    count,
)
from loopsat_models.dots import dot_rows, in_files
from loopsat_models.shading import FILLED, Shading


class Dot(StrEnum):
    BLACK = "black dot"
    GREY = "grey dot"
    WHITE = "white dot"


_TESTS = dict(zip(Dot, (operator.gt, operator.eq, operator.lt)))
_SHARES = dict(zip(Dot, ("more than half", "exactly half", "fewer than half")))


class _Shading(Shading):
    rules = {FILLED: "Every cell is either on the loop or shaded. Shaded cells may touch."}


class Dots(Symbols[Dot], Clues[Dot]):
    rules = {dot: f"Of the cells that a {dot} touches, {_SHARES[dot]} are shaded." for dot in Dot}
    sites = Sites.CELLS | Sites.INNER_SIDES | Sites.INNER_CORNERS
    looks = {
        dot: Look(label, [Circle((0, 0), 0.21, PAPER), Circle((0, 0), 0.16, fill, INK)])
        for dot, label, fill in zip(Dot, "●◐○", (INK, "#a8a8a8", PAPER))
    }
    placement = Overlay(dict(zip(Dot, (0.25, 0.35, 0.4))))
    notation = Notation(
        grid=Tokens(dict(zip(Dot, ("b B ●", "g G ◐", "w W ○")))),
        penpa=Tokens(
            {
                Dot.BLACK: "circle_SS:2 circle:2",
                Dot.GREY: "circle_SS:5 circle:5 circle:3 circle:9",
                Dot.WHITE: "circle_SS:1 circle:1",
            }
        ),
    )

    def claims(self, board: Vocabulary, cell: Position, clue: Dot) -> Iterator[Claim]:
        cells = cells_round(cell)
        fits = (n for n in range(len(cells) + 1) if _TESTS[clue](2 * n, len(cells)))
        problem = f"{_SHARES[clue]} of its cells must be shaded"
        yield clue, count(board.shaded, cells).among(fits), problem


# A link has one number for each two places: four times the first dot, plus the second.

_DOTS = None, *Dot


def _read_link(link: LinkReader) -> Mapping[Position, Dot]:
    places, dots = [*chain(*dot_rows(link.board))], {}
    pairs = link.items(Codes("[0-9a-f]", lambda code: int(code, 16), str, "g"), places[::2])
    for index, place in enumerate(places):
        digits = divmod(pairs.get(places[index - index % 2], 0), 4)
        if dot := _DOTS[digits[index % 2]]:
            dots[place] = dot
    return dots


def _write_link(puzzle: Puzzle[Dot], _walls: str) -> str:
    digits = [_DOTS.index(puzzle.clues.get(at)) for at in chain(*dot_rows(puzzle))]
    pairs = zip(digits[::2], [*digits[1::2], 0])
    return Numbers[int]().write([4 * first + second or None for first, second in pairs])


class Kurarin(Genre[Dot]):
    name, title = "kurarin", "Kurarin"
    parts = _Shading(), Dots()
    example = "kurarin/5/5/nc1i2i8l2k4kcj"
    usual_clue_share = 0.09
    notation = Notation(
        link_names=("kurarin",),
        link=Scheme(_read_link, _write_link),
        pzprv3=in_files(dict(zip(Dot, "123"))),
    )
