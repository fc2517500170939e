"""Each word's encoding is held against its evaluator, over every line of a small board."""

from itertools import product
from operator import add, and_, eq, floordiv, ge, gt, le, lt, mod, mul, ne, or_, sub, xor
from random import Random

import pytest

import loopsat
from loopsat import Puzzle
from loopsat.authoring import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Encoder,
    Quantity,
    Vocabulary,
    all_of,
    any_of,
    combined,
    count,
    stated,
)
from loopsat.core.budget import Budget
from loopsat.modelling.model import Model
from loopsat.solving.method import Method
from loopsat.solving.search import Search
from loopsat_models.haisu import Mark

STOPS = [(0, 0), (1, 2), (2, 1)]
ANY_LINE = {
    "visits": lambda b: b.visits((1, 1)),
    "turns": lambda b: b.turns((1, 1)),
    "turns at the rim": lambda b: b.turns((0, 0)) | b.turns((0, 2)) | b.turns((-1, 0)),
    "straight": lambda b: b.straight((1, 2)),
    "line": lambda b: b.line((1, 0), RIGHT, 1),
    "between": lambda b: b.between((1, 2), (1, 1)),
    "lines": lambda b: count(b.lines([(1, 0), (1, 1), (1, 3)], DOWN)),
    "run": lambda b: b.run((1, 0), RIGHT),
    "equal runs": lambda b: b.run((1, 1), RIGHT) == b.run((1, 1), UP),
    "unequal runs": lambda b: b.run((2, 2), LEFT) != b.run((2, 2), DOWN),
    "arms": lambda b: b.arms((1, 1)),
    "count": lambda b: count(b.turns, b.positions),
    "groups": lambda b: b.groups(lambda cell: ~b.turns(cell)),
    "ahead": lambda b: b.ahead(b.turns, until=STOPS)((1, 2), LEFT),
    "ahead to a test": lambda b: b.ahead(b.visits, until=b.turns)((0, 1), DOWN),
    "ahead of no stop": lambda b: b.ahead(b.visits, until=b.turns)((0, 1), RIGHT),
    "off the board": lambda b: b.visits((-1, 0)),
    "logic": lambda b: (b.turns((1, 1)) ^ b.visits((2, 2))).implies(
        b.turns((0, 1)) == b.turns((2, 1))
    ),
    "long or": lambda b: any_of(all_of(map(b.turns, row[1:])) for row in [*b.rows, *b.columns]),
    "arithmetic": lambda b: abs(2 * b.run((0, 0), RIGHT) - b.arms((1, 1))) % 3 + b.turns((2, 2)),
    "comparison": lambda b: count(b.turns, b.rows[0]) < count(b.turns, b.rows[1]),
    "among": lambda b: count(b.straight, b.positions).among([0, 2, 3, 6]),
    "among two": lambda b: count(b.visits, b.rows[0]).among([0, 2]),
    "offset": lambda b: b.run((1, 0), RIGHT) + 2 > 2,
    "steps of two": lambda b: 2 * b.run((1, 0), RIGHT) + b.visits((1, 1)),
    "combined": lambda b: combined(max, b.run((1, 1), DOWN), b.run((1, 1), LEFT)),
}
INSIDE = {
    "inside": lambda b: count(b.inside, b.cells),
    "outside": lambda b: count(b.outside, b.around((1, 1))),
    "encloses": lambda b: b.encloses((1, 1)),
}
BORDER = {"border": lambda b: count(b.border([(1, 1), (1, 2), (2, 2)]))}
ENDS = {(0, 0): Mark(None, "S"), (2, 3): Mark(None, "G")}
BOARDS = {
    "cells": (Puzzle("masyu", 4, 4), ANY_LINE | INSIDE | BORDER),
    "hole": (Puzzle("masyu", 5, 4, holes={(2, 3)}), ANY_LINE | INSIDE),
    "sides": (
        Puzzle("slitherlink", 3, 3),
        ANY_LINE | INSIDE | {"sides": lambda b: count(b.sides((1, 1)))},
    ),
    "shading": (Puzzle("yajilin", 5, 4), {"shaded": lambda b: count(b.shaded, b.cells)}),
    "crossing": (Puzzle("pipelink", 5, 4), ANY_LINE | BORDER),
    "path": (Puzzle("haisu", 4, 3, ENDS, regions=[Puzzle("masyu", 4, 3).cells()]), ANY_LINE),
}


@pytest.mark.parametrize("name", BOARDS)
def test_the_encoding_allows_just_the_value_that_the_evaluator_finds(name):
    puzzle, words = BOARDS[name]
    answers = {*loopsat.sample(puzzle, 40, seed=1).solutions}
    varied = 0
    for word, expression_of in words.items():
        model = Model(puzzle)
        quantity = expression_of(Vocabulary(puzzle))
        is_number = isinstance(quantity, Quantity)
        cases = (
            {v: quantity == v for v in quantity.values}
            if is_number
            else {True: quantity, False: ~quantity}
        )
        value_in = quantity.value if is_number else quantity.holds
        cases = {
            v: cases[v]
            for v in {*map(value_in, answers)}
            | {*Random(word).sample([*cases], min(2, len(cases)))}
        }
        # A truth is encoded in one way as a rule of its own, and in another within a larger one.
        encoder = Encoder(model.board, word, None)
        literals = {v: encoder.literal(truth.clauses(encoder)) for v, truth in cases.items()}
        rules = {v: stated(model.board, word, None, [truth]) for v, truth in cases.items()}
        with Search(model, Method(), Budget()) as search:
            selectors = {v: search.add_selected([rule]) for v, rule in rules.items()}
            for answer in answers:
                drawn, found = model.literals_of(answer), value_in(answer)
                assert search.find([*drawn, selectors[found], literals[found]]), (word, answer)
                assert not search.find([*drawn, -literals[found]]), (word, answer)
                for other in cases.keys() - {found}:
                    assert not search.find([*drawn, selectors[other]]), (word, answer, other)
                    assert not search.find([*drawn, literals[other]]), (word, answer, other)
        varied += len({*map(value_in, answers)}) > 1
    assert varied > len(words) / 2


def test_the_evaluators_on_a_loop_worked_by_hand():
    """┌─┐ ·
    │ └─┐
    └───┘"""
    loop = (0, 0), (0, 1), (0, 2), (1, 2), (1, 3), (2, 3), (2, 2), (2, 1), (2, 0), (1, 0)
    board, answer = Vocabulary(Puzzle("masyu", 4, 3)), loopsat.Answer(loop)
    expected = {
        board.run((2, 0), RIGHT): 3,
        board.run((0, 0), DOWN): 2,
        board.arms((0, 2)): 3,
        count(board.turns, board.cells): 6,
        count(board.inside, board.cells): 1,
        count(board.outside, board.cells): 1,
        count(board.border([(0, 0), (2, 0)])): 4,
        board.groups(lambda cell: ~board.visits(cell)): 2,
        board.ahead(board.turns, until=[(0, 1), (2, 3)])((0, 1), RIGHT): 4,
        board.ahead(board.turns, until=[(0, 1), (2, 3)])((0, 1), LEFT): 3,
    }
    assert [quantity.value(answer) for quantity in expected] == [*expected.values()]


def test_the_operators_are_pythons():
    board, square = Vocabulary(Puzzle("masyu", 2, 2)), ((0, 0), (0, 1), (1, 1), (1, 0))
    answer, four = loopsat.Answer(square), count(board.turns, board.cells)
    for compare, number in product((lt, le, eq, ne, ge, gt), (3, 4, 5)):
        assert compare(four, number).holds(answer) == compare(4, number)
    for join in add, sub, mul, floordiv, mod:
        assert join(four, 3).value(answer) == join(4, 3)
    assert (3 - four).value(answer) == -1
    truths = {True: board.turns((0, 0)), False: board.straight((0, 0))}
    for a, b in product(truths, repeat=2):
        assert truths[a].implies(truths[b]).holds(answer) == (b or not a)
        for join in and_, or_, xor, eq, ne:
            assert join(truths[a], truths[b]).holds(answer) == join(a, b)


def test_places_leave_out_holes_and_rays_pass_over_them():
    board = Vocabulary(Puzzle("masyu", 4, 3, holes={(1, 1)}))
    assert board.ray((1, 0), RIGHT) == [(1, 2), (1, 3)]
    assert sorted(board.leaps((0, 0), 1, 2)) == [(1, 2), (2, 1)]
    assert sorted(board.around((0, 0))) == [(0, 1), (1, 0)]
    assert [block[0] for block in board.blocks(2, 2)] == [(0, 2), (1, 2)]
    assert len([*board.pairs(board.cells, 1, 1)]) == 8
