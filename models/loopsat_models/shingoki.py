"""Shingoki: the loop goes straight at white circles and turns at black ones, for so many steps."""

from collections.abc import Iterator, Sequence
from itertools import product

from loopsat.authoring import (
    FALSE,
    TRUE,
    Board,
    Drawing,
    Loop,
    Notation,
    Overlay,
    Position,
    Puzzle,
    Rule,
    Violation,
)
from loopsat_models.circles import BLACK, WHITE, Circle, CircleGenre, GridCircles
from loopsat_models.runs import adding_up, arm_lengths, axes
from loopsat_models.turns import turns_exactly_if


class Shingoki(CircleGenre):
    name = "shingoki"
    title = "Shingoki"
    line = Loop(on_points=True)
    rules = {
        WHITE.name: "The loop goes straight through every white circle.",
        BLACK.name: "The loop turns on every black circle.",
        "number": "A number is the total length of the two straight lines that leave its circle, "
        "each as far as the next turn.",
    }
    example = """
        shingoki
        6 6
        b6 - b4 - - -
        - - - - b2 -
        - w3 - - - -
        - - w2 - - -
        - - - - - w3
        b6 - - - - b5
    """
    usual_clue_share = 0.22
    usual_what_ifs = 4
    placement = Overlay({WHITE: 0.36, BLACK: 0.64}, looks_far=True)
    notation = Notation(grid=GridCircles("w", "b"))

    def clue_rules(self, board: Board[Circle], cell: Position, clue: Circle) -> Iterator[Rule]:
        clauses = [
            (board.visits(cell),),
            *turns_exactly_if(board, cell, TRUE if clue.black else FALSE),
        ]
        level, upright = axes(board, cell, clue.number or 0)
        for one, other in product(level, upright) if clue.black else (level, upright):
            if clue.number and one.room and other.room:
                clauses += adding_up(one, other, clue.number, one.at_least(1) + other.at_least(1))
        yield Rule(clue.name, cell, clauses)

    def check(self, puzzle: Puzzle[Circle], drawing: Drawing) -> Iterator[Violation]:
        for cell, circle in puzzle.clues.items():
            if not (drawing.turns if circle.black else drawing.goes_straight)(cell):
                way = "turn on" if circle.black else "go straight through"
                yield Violation(circle.name, cell, f"the loop must {way} the {circle.name}")
            elif circle.number not in (None, total := sum(arm_lengths(drawing, cell))):
                problem = f"the two lines add up to {total}, not {circle.number}"
                yield Violation(circle.name, cell, problem)

    def true_clues(
        self, puzzle: Puzzle[Circle], answer: Drawing, cell: Position
    ) -> Sequence[Circle]:
        total = sum(arm_lengths(answer, cell))
        return [Circle(answer.turns(cell), total)] if total else []
