"""Variants of pearls."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from loopsat.authoring import (
    DOWN,
    GREY,
    LEFT,
    RIGHT,
    UP,
    Board,
    Cases,
    Direction,
    Drawing,
    Genre,
    Look,
    Overlay,
    Parts,
    Position,
    Puzzle,
    Rule,
    Stage,
    Truth,
    Violation,
    Vocabulary,
    disc,
    rule,
    variant,
)
from loopsat_models.masyu import UNKNOWN, WHITE, Pearl, Pearls

GREY_PEARL = "grey pearl"


@rule(
    "Along the loop, white and black pearls alternate.",
    complaint="the next pearl along the loop has the same colour",
)
def pearls_by_turns(board: Vocabulary, clues: Mapping[Position, Any]) -> Cases:
    (kind,) = board.genre.parts_like(Pearls, "pearls")
    pearls = {at: clue if kind.shows_colour else UNKNOWN for at, clue in clues.items()}
    pearls = {at: pearl for at, pearl in pearls.items() if kind.is_clue(clues[at])}

    def is_white(cell: Position) -> Truth | bool:
        return board.straight(cell) if pearls.get(cell) is UNKNOWN else pearls.get(cell) is WHITE

    whites_ahead = board.ahead(is_white, until=pearls)
    for cell, way in product(pearls, Direction):
        yield cell, board.line(cell, way).implies((whites_ahead(cell, way) == 0) == is_white(cell))


@rule(
    "Every pearl is given: no blank cell could hold a pearl of either colour.",
    complaint="a pearl would fit here, but none is given",
)
def all_pearls_given(board: Vocabulary, clues: Mapping[Position, Any]) -> Cases:
    for cell in (cell for cell in board.cells if cell not in clues):
        leaves = {way: board.line(cell, way) for way in Direction}
        goes_on = {way: board.line(cell, way, 1) for way in Direction}
        for way in UP, LEFT:
            is_straight = leaves[way] & leaves[way.opposite]
            yield cell, is_straight.implies(goes_on[way] & goes_on[way.opposite])
        for one, other in product((UP, DOWN), (LEFT, RIGHT)):
            yield cell, ~(leaves[one] & goes_on[one] & leaves[other] & goes_on[other])


class GreyPearls(Pearls):
    rules = {
        GREY_PEARL: "A grey pearl is white or black. If it is white, the loop goes straight "
        "through it, and turns in the cell before it, the cell after it, or both. If it is black, "
        "the loop turns on it, and goes straight through the cells before and after it."
    }
    separable, patterns, shows_colour = (), (), False
    looks = dict.fromkeys(Pearl, Look("◍", disc(GREY)))
    placement = Overlay({WHITE: 1})

    def clue_rules(self, board: Board[Pearl], cell: Position, clue: Pearl) -> Sequence[Rule]:
        return [each._replace(name=GREY_PEARL) for each in super().clue_rules(board, cell, UNKNOWN)]

    def check(self, puzzle: Puzzle[Pearl], drawing: Drawing) -> Iterator[Violation]:
        grey = replace(puzzle, clues=dict.fromkeys(puzzle.clues, UNKNOWN))
        for _, cell, problem in super().check(grey, drawing):
            yield Violation(GREY_PEARL, cell, problem.replace(UNKNOWN, GREY_PEARL))

    def true_clues(self, puzzle: Puzzle[Pearl], answer: Drawing, cell: Position) -> Sequence[Pearl]:
        """A link needs some colour, so every pearl is white, which gives nothing away."""
        return [WHITE] * len(super().true_clues(puzzle, answer, cell))


@variant()
def alternating(genre: Genre[Any]) -> Parts:
    """Along the loop, white and black pearls alternate."""
    genre.parts_like(Pearls, "pearls")
    return [*genre.parts, pearls_by_turns]


@variant()
def total(genre: Genre[Any]) -> Parts:
    """No blank cell could hold a pearl of either colour."""
    genre.parts_like(Pearls, "pearls")
    return [*genre.parts, all_pearls_given]


@variant(stage=Stage.CLUES)
def grey(genre: Genre[Any]) -> Parts:
    """The colours shown mean nothing: each pearl obeys one rule or the other."""
    (pearls,) = genre.parts_like(Pearls, "pearls")
    return [GreyPearls() if part is pearls else part for part in genre.parts]
