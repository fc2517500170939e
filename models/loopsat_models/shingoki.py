"""Shingoki: the loop goes straight at white circles and turns at black ones, for so many steps."""

from collections.abc import Iterator
from itertools import product

from loopsat.authoring import (
    FALSE,
    TRUE,
    Board,
    Claim,
    Clause,
    Genre,
    Loop,
    Notation,
    Overlay,
    Position,
    Vocabulary,
    turns_exactly_if,
)
from loopsat_models.circles import BLACK, GRID, PENPA, WHITE, Circle, Circles
from loopsat_models.runs import adding_up, axes


class ShingokiCircles(Circles):
    rules = {
        WHITE.name: "The loop goes straight through every white circle.",
        BLACK.name: "The loop turns on every black circle.",
        "number": "A number is the total length of the two straight lines that leave its circle, "
        "each as far as the next turn.",
    }
    complaint = "the two lines add up to {found}, not {number}"
    placement = Overlay({WHITE: 0.36, BLACK: 0.64}, looks_far=True)
    notation = Notation(grid=GRID, penpa=PENPA)

    def claims(self, board: Vocabulary, cell: Position, clue: Circle) -> Iterator[Claim]:
        shape = board.turns(cell) if clue.black else board.straight(cell)
        way = "turn on" if clue.black else "go straight through"
        yield clue.name, shape, f"the loop must {way} the {clue.name}"

    def clauses(self, board: Board[Circle], cell: Position, clue: Circle) -> Iterator[Clause]:
        yield from turns_exactly_if(board, cell, TRUE if clue.black else FALSE)
        level, upright = axes(board, cell, clue.number or 0)
        for one, other in product(level, upright) if clue.black else (level, upright):
            if clue.number and one.room and other.room:
                yield from adding_up(one, other, clue.number, one.at_least(1) + other.at_least(1))


class Shingoki(Genre[Circle]):
    name, title = "shingoki", "Shingoki"
    line = Loop(on_points=True)
    parts = (ShingokiCircles(),)
    example = """
        shingoki
        b6 - b4 - - -
        - - - - b2 -
        - w3 - - - -
        - - w2 - - -
        - - - - - w3
        b6 - - - - b5
    """
    usual_clue_share, usual_what_ifs = 0.22, 4
