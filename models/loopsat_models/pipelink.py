"""Pipelink: one loop through every cell, which may cross itself, and of which pieces are given."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from loopsat.authoring import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Claim,
    Clues,
    CrossingLoop,
    Direction,
    Drawing,
    Genre,
    Letters,
    Look,
    Notation,
    Overlay,
    Position,
    Puzzle,
    Stroke,
    Symbols,
    Symmetry,
    Tokens,
    Vocabulary,
    numeral,
)
from loopsat_models.full_loop import EVERY_CELL

Piece = str
"""The sides by which the loop leaves a cell, in the order n, s, e, w. A "?" says nothing."""

SIDES = {"n": UP, "s": DOWN, "e": RIGHT, "w": LEFT}
PZPR = {"nsew": "a", "ns": "b", "ew": "c", "ne": "d", "nw": "e", "sw": "f", "se": "g"}
LABELS = dict(zip(PZPR, ("─┼─", "│", "───", " ╰─", "─╯ ", "─╮ ", " ╭─")))
IN_ANY_ORDER = {piece: " ".join(map("".join, permutations(piece))) for piece in PZPR}


def _look(piece: Piece) -> Look:
    ends = [(SIDES[side][1] * 0.39, SIDES[side][0] * 0.39) for side in piece]
    pairs = zip(ends[::2], ends[1::2])
    return Look(LABELS[piece], [Stroke((a, (0, 0), b), 0.22, sharp=True) for a, b in pairs])


class Pieces(Symbols[Piece], Clues[Piece]):
    rules = {"piece": "In a cell with a given piece, the loop is that piece and no more."}
    looks = {piece: _look(piece) for piece in PZPR} | {"?": Look("?", numeral("?"))}
    placement = Overlay(dict.fromkeys(PZPR, 0.16) | {"nsew": 0.05})
    notation = Notation(
        grid=Tokens(IN_ANY_ORDER | {"?": "?"}),
        penpa=Tokens({piece: f"line:{piece}" for piece in PZPR} | {"?": "?"}),
    )

    def claims(self, board: Vocabulary, cell: Position, clue: Piece) -> Iterator[Claim]:
        for letter, direction in SIDES.items() if clue != "?" else ():
            as_given = board.line(cell, direction) == (letter in clue)
            yield "piece", as_given, "the loop must be just the given piece here"

    def true_clues(self, puzzle: Puzzle[Piece], answer: Drawing, cell: Position) -> Sequence[Piece]:
        return self.palette if self.dropped else [*filter(None, [_piece_of(answer.exits(cell))])]

    def transformed(self, clue: Piece, symmetry: Symmetry) -> Piece:
        return clue if clue == "?" else _piece_of([symmetry.direction(SIDES[s]) for s in clue])


def _piece_of(exits: Sequence[Direction]) -> Piece:
    return "".join(side for side, direction in SIDES.items() if direction in exits)


class Pipelink(Genre[Piece]):
    name, title = "pipelink", "Pipelink"
    line = CrossingLoop()
    parts = EVERY_CELL, Pieces()
    example = "pipelink/6/6/kgjaiehamdncn"
    usual_clue_share = 0.2
    notation = Notation(
        link_names=("pipelink",),
        link=Letters(PZPR | {"?": "."}, first_blank="h"),
        pzprv3=Tokens(PZPR | {"?": "-"}),
        pzprv3_style="pipe",
    )
