"""The search, held against brute force under rules of every shape."""

from random import Random

import pytest

from loopsat import Puzzle
from loopsat.core.budget import Budget
from loopsat.modelling.model import Model
from loopsat.modelling.rules import TRUE, Count, Rule
from loopsat.solving import search
from loopsat.solving.method import Method
from loopsat.solving.search import Search
from support import brute_force

LOOPS = brute_force.all_loops(3, 4)


def blank_model():
    return Model(Puzzle("masyu", 4, 3))


def random_rule(grid, random):
    node, other = (variable * random.choice((1, -1)) for variable in random.sample(grid.nodes, 2))
    a, b, c = random.sample(grid.edges, 3)
    counts = [Count((a, b, c), 1, 2), Count((a, node), 1, 1), Count((a, b), 1, 1, node)]
    if random.random() < 0.3:
        return Rule("count", None, counts=[random.choice(counts)])
    return Rule(
        "clause", None, [random.choice([(node,), (node,), (a, -b), (a, node), (node, other)])]
    )


def obeys(loop, grid, rule):
    on = {TRUE, *map(grid.node_at.get, loop)}
    on |= {grid.line(*line) for line in brute_force.edges(loop)}
    true = {v if v in on else -v for v in range(1, grid.edges.stop)}
    return not any(map(true.isdisjoint, rule.clauses)) and all(
        when not in true or low <= len(true.intersection(literals)) <= high
        for literals, low, high, when in rule.counts
    )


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
