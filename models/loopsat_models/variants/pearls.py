"""Variants of pearls."""

from collections.abc import Callable, Iterator, Mapping, Sequence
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
    Direction,
    Drawing,
    Genre,
    InputError,
    Look,
    Overlay,
    Part,
    Position,
    Puzzle,
    Rule,
    Stage,
    Truth,
    Variant,
    Violation,
    Vocabulary,
    all_of,
    disc,
    rule,
)
from loopsat_models.masyu import BLACK, UNKNOWN, WHITE, Pearl, Pearls

GREY_PEARL = "grey pearl"


def _pearls_of(genre: Genre[Any]) -> Pearls:
    for part in genre.parts:
        if isinstance(part, Pearls):
            return part
    raise InputError("it has no pearls")


def _adding(part: Part[Any]) -> Callable[[Genre[Any]], list[Part[Any]]]:
    return lambda genre: [*genre.parts, part] if _pearls_of(genre) else []


@rule(
    "Along the loop, white and black pearls alternate.",
    complaint="the next pearl along the loop has the same colour",
)
def pearls_by_turns(
    board: Vocabulary, clues: Mapping[Position, Any]
) -> Iterator[tuple[Position, Truth]]:
    pearls = _pearls_of(board.genre)
    colours = {at: pearls.colour(clue) for at, clue in clues.items() if pearls.is_clue(clue)}
    for colour, is_shaped_so in (WHITE, board.straight), (BLACK, board.turns):
        has_it: dict[Position, Truth | bool] = dict.fromkeys(board.positions, False)
        has_it |= {
            at: is_shaped_so(at) if c is UNKNOWN else c is colour for at, c in colours.items()
        }
        alike_ahead = board.ahead(has_it.__getitem__, until=colours)
        for at in colours:
            yield at, ~all_of([has_it[at]]) | all_of(alike_ahead(at, way) == 0 for way in Direction)


@rule(
    "Every pearl is given: no blank cell could hold a pearl of either colour.",
    complaint="a pearl would fit here, but none is given",
)
def all_pearls_given(
    board: Vocabulary, clues: Mapping[Position, Any]
) -> Iterator[tuple[Position, Truth]]:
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
    separable = patterns = ()
    looks = dict.fromkeys(Pearl, Look("◍", disc(GREY)))
    placement = Overlay({WHITE: 1})

    def colour(self, pearl: Pearl) -> Pearl:
        return UNKNOWN

    def clue_rules(self, board: Board[Pearl], cell: Position, clue: Pearl) -> Sequence[Rule]:
        return [each._replace(name=GREY_PEARL) for each in super().clue_rules(board, cell, UNKNOWN)]

    def check(self, puzzle: Puzzle[Pearl], drawing: Drawing) -> Iterator[Violation]:
        grey = replace(puzzle, clues=dict.fromkeys(puzzle.clues, UNKNOWN))
        for _, cell, problem in super().check(grey, drawing):
            yield Violation(GREY_PEARL, cell, problem.replace(UNKNOWN, GREY_PEARL))

    def true_clues(self, puzzle: Puzzle[Pearl], answer: Drawing, cell: Position) -> Sequence[Pearl]:
        """A link needs some colour, and this one gives nothing away."""
        return [WHITE] * len(super().true_clues(puzzle, answer, cell))


def _greyed(genre: Genre[Any]) -> list[Part[Any]]:
    pearls = _pearls_of(genre)
    return [GreyPearls() if part is pearls else part for part in genre.parts]


ALTERNATING = Variant("alternating", "White and black pearls alternate.", _adding(pearls_by_turns))
TOTAL = Variant("total", "No blank cell could hold a pearl.", _adding(all_pearls_given))
GREY_VARIANT = Variant("grey", "The colours of pearls are hidden.", _greyed, stage=Stage.CLUES)
