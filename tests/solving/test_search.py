"""The search, held against brute force under rules of every shape."""

from random import Random

import pytest

from loopsat import Puzzle
from loopsat.core.budget import Budget
from loopsat.modelling.model import Model
from loopsat.solving import search
from loopsat.solving.method import Method
from loopsat.solving.search import Search
from support import brute_force
from support.rules import obeys, random_rule

LOOPS = brute_force.all_loops(3, 4)


def blank_model():
    return Model(Puzzle("masyu", 4, 3))


def all_answers(solver):
    with solver:
        while answer := solver.find():
            yield answer
            solver.exclude(answer)


@pytest.mark.parametrize("solver", ["minicard", "minisat22"])
@pytest.mark.parametrize("rounds_before_joining", [0, 10**9])
def test_any_rules_get_the_answers_of_brute_force(solver, rounds_before_joining, monkeypatch):
    monkeypatch.setattr(search, "ROUNDS_BEFORE_JOINING", rounds_before_joining)
    random = Random(0)
    for _ in range(200):
        model = blank_model()
        board = model.board
        rules = [random_rule(board.grid, random) for _ in range(3)]
        board.variables.definitions.append(rules[0])
        chosen = Search(model, Method.choose(solver=solver), Budget(steps=5000), rules[1:])
        expected = [loop for loop in LOOPS if all(obeys(loop, board.grid, r) for r in rules)]
        assert sorted(answer.loop for answer in all_answers(chosen)) == sorted(expected), rules


def test_shading_that_no_rule_mentions_still_follows_the_loop():
    model = blank_model()
    board = model.board
    board.shading = board.vacant()
    answers = list(all_answers(Search(model, Method(), Budget())))
    assert len(answers) == len(LOOPS)
    assert all(answer.shaded == set(board.positions()) - set(answer.loop) for answer in answers)
