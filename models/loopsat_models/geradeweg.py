"""Geradeweg: a number is the length of every straight stretch of the loop that touches it."""

from collections.abc import Iterator, Sequence
from itertools import product

from loopsat.authoring import (
    DOWN,
    LEFT,
    PAPER,
    RIGHT,
    UP,
    Board,
    Claim,
    Clause,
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
    all_of,
    combined,
    disc,
    numeral,
    place_name,
)
from loopsat_models.circles import CircledNumbers
from loopsat_models.full_loop import EVERY_CELL, FULL_LOOP
from loopsat_models.runs import adding_up, axes


class Stretches(Measures[Number]):
    rules = {
        "number": "The loop passes every circle. A number is the length of the straight stretch "
        "through its circle or, if the loop turns there, of each of the two stretches. A ? may be "
        "any number.",
    }
    complaint = "the loop goes straight for {found}, not {number}"
    placement = Overlay[Number]({number: 0.6**number for number in range(1, 10)}, looks_far=True)
    notation = Notation(grid=NumberTokens("?"), penpa=CircledNumbers())

    def number(self, clue: Number) -> int | None:
        """No stretch has length 0, so a 0 is a number only where numbers may be false."""
        return None if clue == 0 and self.errors == (0,) else super().number(clue)

    def claims(self, board: Vocabulary, cell: Position, clue: Number) -> Iterator[Claim]:
        yield "number", board.visits(cell), "the loop must pass through the circle"
        for ways in product((LEFT, RIGHT), (UP, DOWN)):
            level, upright = (board.run(cell, way) for way in ways)
            turns = all_of(board.line(cell, way) for way in ways)
            yield "number", turns.implies(level == upright), "the two stretches must be equal"

    def measure(self, board: Vocabulary, cell: Position, clue: Number) -> Quantity:
        stretches = (board.run(cell, way) + board.run(cell, way.opposite) for way in (LEFT, UP))
        return combined(max, *stretches)

    def clue_rules(self, board: Board[Number], cell: Position, clue: Number) -> list[Rule]:
        if not (self.is_plain and (number := self.number(clue))):
            return super().clue_rules(board, cell, clue)
        clauses: list[Clause] = [(board.visits(cell),)]
        level, upright = axes(board, cell, number)
        for one, other in level, level[::-1], upright, upright[::-1]:
            clauses += adding_up(one, other, number, one.at_least(1)) if one.room else ()
        return [Rule("number", cell, clauses)]

    def doubts(self, puzzle: Puzzle[Number]) -> Sequence[str]:
        zeros = [
            place_name(at) for at, n in puzzle.clues.items() if n == 0 and self.number(n) is None
        ]
        return [f"{place}: as on puzz.link, a 0 is taken for a ?" for place in zeros[:1]]

    def draw(self, clue: Number) -> Sequence[Shape]:
        return disc(PAPER) + numeral(str(clue), size=0.45)


class Geradeweg(Genre[Number]):
    name, title = "geradeweg", "Geradeweg"
    parts = Stretches(), EVERY_CELL
    flags = {"f": FULL_LOOP}
    example = "geradeweg/6/6/g2k1j31g2m3h2m4g"
    usual_clue_share, usual_what_ifs = 0.19, 2
    notation = Notation(
        link_names=("geradeweg",), link=Numbers(), pzprv3=NumberTokens("-"), penpa_tag="geradeweg"
    )
