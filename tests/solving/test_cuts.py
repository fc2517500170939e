"""Cuts and blocking clauses, held against every loop of a small grid, with no solver."""

from functools import cache
from itertools import combinations
from random import Random

import pytest

from loopsat import Answer, Puzzle
from loopsat.core.budget import Budget
from loopsat.modelling.model import Model
from loopsat.modelling.rules import TRUE, Count, Rule
from loopsat.solving.aids import square_clauses, wide_cuts
from loopsat.solving.encodings.base import add_cuts, anchors_of
from loopsat.solving.encodings.lazy_cut import LazyCut
from loopsat.solving.encodings.lazy_cycle import LazyCycle
from loopsat_models.masyu import Masyu
from support import brute_force

MODEL = Model(Puzzle("masyu", 4, 4))
GRID, LOOPS = MODEL.grid, brute_force.all_loops(4, 4)
SPARE = MODEL.variables.new()  # false in every drawing


class Notebook:
    """A back end that only notes down what it is told."""

    def __init__(self, counts_natively):
        self.counts_natively, self.cuts = counts_natively, []

    def add_clauses(self, clauses):
        self.cuts += [Rule("cut", None, [clause]) for clause in clauses]

    def add_limits(self, groups, bound):
        for group in map(list, groups):
            assert len(set(map(abs, group))) == len(group)
            self.cuts.append(Rule("cut", None, counts=[Count(group, 0, bound)]))


def nodes_of(loop):
    return [GRID.node_at[position] for position in loop]


@cache
def literals_of(*loops):
    true = {TRUE, *(node for loop in loops for node in nodes_of(loop))}
    true |= {GRID.line(*line) for loop in loops for line in brute_force.edges(loop)}
    return {v if v in true else -v for v in range(1, SPARE + 1)}


def obeys(true, rule):
    return not any(map(true.isdisjoint, rule.clauses)) and all(
        when not in true or low <= len(true.intersection(literals)) <= high
        for literals, low, high, when in rule.counts
    )


def random_rule(random):
    """Those that send the loop somewhere, and others that only look as if they do."""
    a, b = random.sample(GRID.nodes, 2)
    sides = random.choice(list(GRID.squares.values()))
    clauses = [(a,), (a, b), (a, -b), (a, -SPARE)]
    counts = [
        Count(sides, 1, 3, TRUE),
        Count(sides, 2, 3, TRUE),
        Count(sides, 3, 4, TRUE),
        Count(sides, 0, 2, TRUE),
        Count(sides, 2, 2, SPARE),
    ]
    if random.random() < 0.5:
        return Rule("clause", None, [random.choice(clauses)])
    return Rule("count", None, counts=[random.choice(counts)])


def assert_no_answer_is_lost(cuts, rules):
    for loop in LOOPS:
        if not all(obeys(literals_of(loop), cut) for cut in cuts):
            assert not all(obeys(literals_of(loop), rule) for rule in rules), (loop, rules)


@cache
def drawings():
    def apart(loops):
        return len(set().union(*loops)) == sum(map(len, loops))

    short = [loop for loop in LOOPS if len(loop) <= 6]
    return list(filter(apart, [*combinations(LOOPS, 2), *combinations(short, 3)]))


@pytest.mark.parametrize("kind", [LazyCut, LazyCycle])
@pytest.mark.parametrize("wide", [False, True])
@pytest.mark.parametrize("counts_natively", [False, True])
def test_each_cut_rejects_the_drawing_and_keeps_every_answer(kind, wide, counts_natively):
    random = Random(0)
    for drawing in drawings():
        rules = [random_rule(random) for _ in range(random.randrange(4))]
        loops = GRID.loops(GRID.edges_in(sorted(literals_of(*drawing), key=abs)))
        backend, encoding = Notebook(counts_natively), kind(GRID, rules, MODEL.variables, Budget())
        add_cuts(backend, wide_cuts(encoding, loops) if wide else encoding.cuts(loops))
        assert backend.cuts
        assert not any(obeys(literals_of(*drawing), cut) for cut in backend.cuts), drawing
        assert_no_answer_is_lost(backend.cuts, rules)


@pytest.mark.parametrize("loop", [loop for loop in LOOPS if len(loop) <= 6][::4])
@pytest.mark.parametrize("repeats", [1, 2])
def test_squares_are_ruled_out_only_if_none_can_be_the_answer(loop, repeats):
    rules = [Rule("visit", None, [(node,) for node in nodes_of(loop)])] * repeats
    clauses = square_clauses(GRID, anchors_of(GRID, rules), set())
    assert bool(clauses) == (len(loop) > 4)
    assert_no_answer_is_lost([Rule("squares", None, clauses)], rules)


def test_every_answer_visits_every_anchor():
    random, seen = Random(0), 0
    for _ in range(300):
        edges = random.sample(GRID.edges, random.randint(1, 6))
        rule = Rule("count", None, counts=[Count(edges, random.randint(0, 3), 6)])
        answers = [literals_of(loop) for loop in LOOPS if obeys(literals_of(loop), rule)]
        for anchor in anchors_of(GRID, [rule]):
            assert len(set(anchor)) == len(anchor)
            assert not any(true.isdisjoint(anchor) for true in answers), rule
            seen += bool(answers)
    assert seen > 100


def test_a_blocking_clause_rejects_only_its_own_loop():
    for loop in LOOPS:
        (clause,) = MODEL.other_than(Answer(loop)).clauses
        assert [other for other in LOOPS if literals_of(other).isdisjoint(clause)] == [loop]


def test_a_blocking_clause_keeps_the_same_loop_with_other_shading(monkeypatch):
    monkeypatch.setattr(Masyu, "shading", lambda _, board: {(2, 2): board.new_variable()})
    model = Model(Puzzle("masyu", 3, 3))
    square, shaded = ((0, 0), (0, 1), (1, 1), (1, 0)), model.board.shading[2, 2]
    assert shaded in model.other_than(Answer(square)).clauses[0]
    assert -shaded in model.other_than(Answer(square, frozenset({(2, 2)}))).clauses[0]
