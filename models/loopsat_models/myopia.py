"""Myopia: arrows point to the nearest lines of the loop."""

from collections.abc import Iterator
from itertools import permutations

from loopsat.authoring import (
    DOWN,
    INK,
    LEFT,
    RIGHT,
    UP,
    Board,
    Clause,
    Drawing,
    Genre,
    InputError,
    Look,
    Loop,
    Notation,
    Number,
    Numbers,
    Overlay,
    Position,
    Puzzle,
    Rule,
    Symbols,
    Symmetry,
    Tokens,
    Violation,
    numeral,
    pointer,
)
from loopsat_models.full_loop import EVERY_POINT, FULL_LOOP

Arrows = str
"""A clue: the letters of its arrows, in the order u, d, l, r. A "?" says nothing."""

WAYS = {"u": UP, "d": DOWN, "l": LEFT, "r": RIGHT}
BY_NUMBER: dict[Number, Arrows] = {
    number: "".join(letter for bit, letter in enumerate(WAYS) if number >> bit & 1)
    for number in range(1, 16)
} | {"?": "?"}
NUMBERS = {arrows: number for number, arrows in BY_NUMBER.items()}
_AS_SIGNS = str.maketrans("udlr", "↑↓←→")


def _from_link(number: Number) -> Arrows:
    if number not in BY_NUMBER:
        raise InputError(f"{number} stands for no arrows")
    return BY_NUMBER[number]


def _in_any_order(arrows: Arrows) -> str:
    spellings = " ".join(map("".join, permutations(arrows)))
    tables = (str.maketrans("udlr", signs) for signs in ("^v<>", "udlr", "↑↓←→"))
    return " ".join(map(spellings.translate, tables))


def _in_penpa(arrows: Arrows) -> str:
    return "?" if arrows == "?" else "arrow_cross:" + "".join(filter(arrows.count, "lurd"))


def _look(arrows: Arrows) -> Look:
    shapes = [shape for each in arrows for shape in pointer(WAYS[each], INK, -0.03, 0.38, 0.11)]
    return Look("+" if len(arrows) == 4 else arrows.translate(_AS_SIGNS), shapes)


class Nearest(Symbols[Arrows]):
    rules = {
        "clue": "Looking along its row and its column, a clue has an arrow for each direction in "
        "which the loop is nearest, and for no other.",
    }
    looks = {a: Look(a, numeral(a)) if a == "?" else _look(a) for a in NUMBERS}
    separable = ("clue",)
    placement = Overlay(
        {arrows: (0.1, 0.07, 0.04, 0.02)[len(arrows) - 1] for arrows in NUMBERS if arrows != "?"},
        looks_far=True,
    )
    notation = Notation(
        grid=Tokens({arrows: _in_any_order(arrows) for arrows in NUMBERS}),
        penpa=Tokens({arrows: _in_penpa(arrows) for arrows in NUMBERS}),
    )

    def clue_rules(self, board: Board[Arrows], cell: Position, clue: Arrows) -> Iterator[Rule]:
        """Each arrow sees a line as soon as any other arrow does, and sooner than the rest."""
        # The rays take in holes, which have sides too.
        whole: Puzzle[Arrows] = Puzzle("", board.puzzle.width, board.puzzle.height)
        views = {
            letter: [board.sides(at)[index] for at in (cell, *whole.ray(cell, way))]
            for index, (letter, way) in enumerate(WAYS.items())
        }
        clauses: list[Clause] = []
        for arrow in clue.strip("?"):
            clauses.append(own := views[arrow])
            for other in (letter for letter in WAYS if letter != arrow):
                reach = enumerate(views[other], other in clue)
                clauses += [(-line, *own[:steps]) for steps, line in reach if steps < len(own)]
        if clauses:
            yield Rule("clue", cell, clauses)

    def check(self, puzzle: Puzzle[Arrows], drawing: Drawing) -> Iterator[Violation]:
        for cell, arrows in puzzle.clues.items():
            if arrows not in ("?", nearest := _nearest(puzzle, drawing, cell)):
                ways = " and ".join(WAYS[letter].name.lower() for letter in nearest)
                problem = f"the loop is nearest looking {ways}" if ways else "no line is in sight"
                yield Violation("clue", cell, problem)

    def true_clues(self, puzzle: Puzzle[Arrows], answer: Drawing, cell: Position) -> list[Arrows]:
        return [arrows] if (arrows := _nearest(puzzle, answer, cell)) else []

    def transformed(self, clue: Arrows, symmetry: Symmetry) -> Arrows:
        ways = [symmetry.direction(WAYS[letter]) for letter in clue.strip("?")]
        return "".join(letter for letter, way in WAYS.items() if way in ways) or clue


class Myopia(Genre[Arrows]):
    name, title = "myopia", "Myopia"
    line = Loop(on_grid_lines=True)
    parts = Nearest(), EVERY_POINT
    flags = {"f": FULL_LOOP}
    example = "myopia/6/6/g2h3g5mdcmahe4h6jb"
    usual_clue_share, usual_what_ifs = 0.3, 3
    notation = Notation(
        link_names=("myopia",),
        link=Numbers(_from_link, NUMBERS.__getitem__),
        pzprv3=Tokens({arrows: str(number) for arrows, number in NUMBERS.items()} | {"?": "-"}),
        pzprv3_notes="before",
    )


def _nearest(puzzle: Puzzle[Arrows], drawing: Drawing, cell: Position) -> Arrows:
    row, column = cell
    for far in range(max(puzzle.width, puzzle.height)):
        seen = (
            drawing.has_line((row - far, column), RIGHT),
            drawing.has_line((row + 1 + far, column), RIGHT),
            drawing.has_line((row, column - far), DOWN),
            drawing.has_line((row, column + 1 + far), DOWN),
        )
        if any(seen):
            return "".join(letter for letter, is_seen in zip(WAYS, seen) if is_seen)
    return ""
