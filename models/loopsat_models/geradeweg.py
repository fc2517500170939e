"""Geradeweg: a number is the length of every straight stretch of the loop that touches it."""

from collections.abc import Iterator, Sequence
from itertools import product

from loopsat.authoring import (
    PAPER,
    Board,
    Clause,
    Drawing,
    Genre,
    Notation,
    Number,
    Numbers,
    NumberTokens,
    Overlay,
    Position,
    Puzzle,
    Rule,
    Shape,
    Violation,
    disc,
    numeral,
    place_name,
)
from loopsat_models.full_loop import FULL_LOOP, check_all_visited, visit_all
from loopsat_models.runs import adding_up, arm_lengths, axes, equally_long


class Geradeweg(Genre[Number]):
    name = "geradeweg"
    title = "Geradeweg"
    rules = {
        "number": "The loop passes every circle. A number is the length of the straight stretch "
        "through its circle or, if the loop turns there, of each of the two stretches. A ? may be "
        "any number.",
        FULL_LOOP: "The loop visits every cell.",
    }
    flags = {"f": FULL_LOOP}
    example = "geradeweg/6/6/g2k1j31g2m3h2m4g"
    usual_clue_share = 0.19
    usual_what_ifs = 4
    placement = Overlay[Number]({number: 0.6**number for number in range(1, 10)}, looks_far=True)
    notation = Notation(
        link_names=("geradeweg",),
        link=Numbers(),
        grid=NumberTokens("?"),
        pzprv3=NumberTokens("-"),
    )

    def board_rules(self, board: Board[Number]) -> Iterator[Rule]:
        if "f" in board.puzzle.flags:
            yield visit_all(board, board.positions())

    def clue_rules(self, board: Board[Number], cell: Position, clue: Number) -> Iterator[Rule]:
        clauses: list[Clause] = [(board.visits(cell),)]
        if isinstance(clue, int) and clue:
            level, upright = axes(board, cell, clue)
            for one, other in level, level[::-1], upright, upright[::-1]:
                clauses += adding_up(one, other, clue, one.at_least(1)) if one.room else ()
        else:
            for one, other in product(*axes(board, cell)):
                clauses += equally_long(one, other, one.at_least(1) + other.at_least(1))
        yield Rule("number", cell, clauses)

    def check(self, puzzle: Puzzle[Number], drawing: Drawing) -> Iterator[Violation]:
        for cell, number in puzzle.clues.items():
            lengths = _stretches(drawing, cell)
            if not lengths:
                yield Violation("number", cell, "the loop must pass through the circle")
            elif len(lengths) > 1:
                problem = "the two stretches are {} and {} long, but must be equal"
                yield Violation("number", cell, problem.format(*lengths))
            elif number not in ("?", 0, *lengths):
                problem = f"the loop goes straight for {lengths[0]}, not {number}"
                yield Violation("number", cell, problem)
        if "f" in puzzle.flags:
            yield from check_all_visited(drawing, puzzle.cells())

    def true_clues(
        self, puzzle: Puzzle[Number], answer: Drawing, cell: Position
    ) -> Sequence[Number]:
        return lengths if len(lengths := _stretches(answer, cell)) == 1 else []

    def is_clue(self, clue: object) -> bool:
        return clue == "?" or (type(clue) is int and clue >= 0)

    def doubts(self, puzzle: Puzzle[Number]) -> Sequence[str]:
        zeros = [place_name(cell) for cell, number in puzzle.clues.items() if number == 0]
        return [f"{place}: as on puzz.link, a 0 is taken for a ?" for place in zeros[:1]]

    def label(self, clue: Number) -> str:
        return str(clue)

    def draw(self, clue: Number) -> Sequence[Shape]:
        return disc(PAPER) + numeral(str(clue), size=0.45)


def _stretches(drawing: Drawing, cell: Position) -> list[int]:
    """The different lengths of the straight stretches that touch a cell."""
    arms = arm_lengths(drawing, cell)
    return [sum(arms)] if drawing.goes_straight(cell) else sorted(set(arms))
