"""The genre with numbers of the released manual, which states its constraints by hand."""

from loopsat.authoring import (
    PAPER,
    Genre,
    Notation,
    Numbers,
    NumberTokens,
    Overlay,
    Rule,
    Violation,
    disc,
    exactly,
    numeral,
)


def around(cell):
    return [(cell[0] + r, cell[1] + c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]


class Lamps(Genre):
    name = "lamps"
    title = "Lamps"
    rules = {"lamp": "The loop misses a lamp, and visits so many of the eight cells round it."}
    example = "lamps/3/3/j8j"
    placement = Overlay(dict.fromkeys(range(9), 1.0))
    notation = Notation(link_names=("lamps",), link=Numbers(), grid=NumberTokens(unknown="?"))

    def clue_rules(self, board, cell, clue):
        seen = [board.visits(other) for other in around(cell)]
        counts = [] if clue == "?" else [exactly(clue, seen)]
        yield Rule("lamp", cell, clauses=[[-board.visits(cell)]], counts=counts)

    def true_clues(self, puzzle, answer, cell):
        return [] if answer.visits(cell) else [sum(map(answer.visits, around(cell)))]

    def check(self, puzzle, drawing):
        for cell, clue in puzzle.clues.items():
            seen = sum(map(drawing.visits, around(cell)))
            if drawing.visits(cell) or clue not in ("?", seen):
                yield Violation("lamp", cell, "the loop does not fit this lamp")

    def is_clue(self, clue):
        return clue == "?" or clue in range(9)

    def label(self, clue):
        return str(clue)

    def draw(self, clue):
        return disc(PAPER) + numeral(str(clue), size=0.45)
