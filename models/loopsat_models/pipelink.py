"""Pipelink: one loop through every cell, which may cross itself, and of which pieces are given."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from loopsat.authoring import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Board,
    CrossingLoop,
    Direction,
    Drawing,
    Genre,
    Letters,
    Notation,
    Overlay,
    Position,
    Puzzle,
    Rule,
    Shape,
    Stroke,
    Symmetry,
    Tokens,
    Violation,
    numeral,
)
from loopsat_models.full_loop import FULL_LOOP, check_all_visited, visit_all

Piece = str
"""The sides by which the loop leaves a cell, in the order n, s, e, w. A "?" says nothing."""

SIDES = {"n": UP, "s": DOWN, "e": RIGHT, "w": LEFT}
PZPR = {"nsew": "a", "ns": "b", "ew": "c", "ne": "d", "nw": "e", "sw": "f", "se": "g"}
LABELS = dict(zip(PZPR, ("─┼─", "│", "───", " ╰─", "─╯ ", "─╮ ", " ╭─")))
IN_ANY_ORDER = {piece: " ".join(map("".join, permutations(piece))) for piece in PZPR}


class Pipelink(Genre[Piece]):
    name = "pipelink"
    title = "Pipelink"
    line = CrossingLoop()
    rules = {
        FULL_LOOP: "The loop visits every cell.",
        "piece": "In a cell with a given piece, the loop is that piece and no more.",
    }
    example = "pipelink/6/6/kgjaiehamdncn"
    usual_clue_share = 0.2
    placement = Overlay(dict.fromkeys(PZPR, 0.16) | {"nsew": 0.05})
    notation = Notation(
        link_names=("pipelink",),
        link=Letters(PZPR | {"?": "."}, first_blank="h"),
        grid=Tokens(IN_ANY_ORDER | {"?": "?"}),
        pzprv3=Tokens(PZPR | {"?": "-"}),
        pzprv3_style="pipe",
    )

    def board_rules(self, board: Board[Piece]) -> Iterator[Rule]:
        yield visit_all(board, board.positions())

    def clue_rules(self, board: Board[Piece], cell: Position, clue: Piece) -> Iterator[Rule]:
        if clue != "?":
            lines = {side: board.line(cell, direction) for side, direction in SIDES.items()}
            yield Rule("piece", cell, [(v if side in clue else -v,) for side, v in lines.items()])

    def check(self, puzzle: Puzzle[Piece], drawing: Drawing) -> Iterator[Violation]:
        yield from check_all_visited(drawing, puzzle.cells())
        for cell, piece in puzzle.clues.items():
            if piece not in ("?", _piece_of(drawing.exits(cell))):
                yield Violation("piece", cell, "the loop must be just the given piece here")

    def true_clues(self, puzzle: Puzzle[Piece], answer: Drawing, cell: Position) -> Sequence[Piece]:
        return [piece] if (piece := _piece_of(answer.exits(cell))) else []

    def transformed(self, clue: Piece, symmetry: Symmetry) -> Piece:
        return clue if clue == "?" else _piece_of([symmetry.direction(SIDES[s]) for s in clue])

    def is_clue(self, clue: object) -> bool:
        return isinstance(clue, str) and (clue == "?" or clue in PZPR)

    def label(self, clue: Piece) -> str:
        return LABELS.get(clue, clue)

    def draw(self, clue: Piece) -> Sequence[Shape]:
        if clue == "?":
            return numeral(clue)
        ends = [(SIDES[side][1] * 0.39, SIDES[side][0] * 0.39) for side in clue]
        pairs = zip(ends[::2], ends[1::2])
        return [Stroke((start, (0, 0), end), 0.22, sharp=True) for start, end in pairs]


def _piece_of(exits: Sequence[Direction]) -> Piece:
    return "".join(side for side, direction in SIDES.items() if direction in exits)
