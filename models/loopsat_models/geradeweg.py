"""Geradeweg: a number is the length of every straight stretch of the loop that touches it."""

from collections.abc import Iterator, Sequence
from itertools import product

from loopsat.authoring import (
    LEFT,
    PAPER,
    UP,
    Board,
    Claim,
    Clause,
    Drawing,
    Genre,
    Measures,
    Notation,
    Number,
    Numbers,
    NumberTokens,
    Overlay,
    Position,
    Puzzle,
    Quantity,
    Rule,
    Shape,
    Vocabulary,
    combined,
    disc,
    numeral,
    place_name,
)
from loopsat_models.full_loop import EVERY_CELL, FULL_LOOP
from loopsat_models.runs import adding_up, axes, equally_long


class Stretches(Measures[Number]):
    rules = {
        "number": "The loop passes every circle. A number is the length of the straight stretch "
        "through its circle or, if the loop turns there, of each of the two stretches. A ? may be "
        "any number.",
    }
    complaint = "the loop goes straight for {found}, not {number}"
    placement = Overlay[Number]({number: 0.6**number for number in range(1, 10)}, looks_far=True)
    notation = Notation(grid=NumberTokens("?"))

    def number(self, clue: Number) -> int | None:
        return super().number(clue) or None

    def _stretches(self, board: Vocabulary, cell: Position) -> Iterator[Quantity]:
        return (board.run(cell, way) + board.run(cell, way.opposite) for way in (LEFT, UP))

    def claims(self, board: Vocabulary, cell: Position, clue: Number) -> Iterator[Claim]:
        yield "number", board.visits(cell), "the loop must pass through the circle"
        level, upright = self._stretches(board, cell)
        yield "number", ~board.turns(cell) | (level == upright), "the two stretches must be equal"

    def measure(self, board: Vocabulary, cell: Position, clue: Number) -> Quantity:
        return combined(max, *self._stretches(board, cell))

    def clue_rules(self, board: Board[Number], cell: Position, clue: Number) -> list[Rule]:
        if not self.is_plain:
            return super().clue_rules(board, cell, clue)
        clauses: list[Clause] = [(board.visits(cell),)]
        if isinstance(clue, int) and clue:
            level, upright = axes(board, cell, clue)
            for one, other in level, level[::-1], upright, upright[::-1]:
                clauses += adding_up(one, other, clue, one.at_least(1)) if one.room else ()
        else:
            for one, other in product(*axes(board, cell)):
                clauses += equally_long(one, other, one.at_least(1) + other.at_least(1))
        return [Rule("number", cell, clauses)]

    def true_clues(self, puzzle: Puzzle[Number], answer: Drawing, cell: Position) -> list[Number]:
        return [clue for clue in super().true_clues(puzzle, answer, cell) if clue]

    def doubts(self, puzzle: Puzzle[Number]) -> Sequence[str]:
        zeros = [place_name(cell) for cell, number in puzzle.clues.items() if number == 0]
        return [f"{place}: as on puzz.link, a 0 is taken for a ?" for place in zeros[:1]]

    def draw(self, clue: Number) -> Sequence[Shape]:
        return disc(PAPER) + numeral(str(clue), size=0.45)


class Geradeweg(Genre[Number]):
    name, title = "geradeweg", "Geradeweg"
    parts = Stretches(), EVERY_CELL
    flags = {"f": FULL_LOOP}
    example = "geradeweg/6/6/g2k1j31g2m3h2m4g"
    usual_clue_share, usual_what_ifs = 0.19, 4
    notation = Notation(link_names=("geradeweg",), link=Numbers(), pzprv3=NumberTokens("-"))
