"""Counts whose bounds lie far outside what their literals can reach."""

import sys

import pytest

import loopsat
from loopsat.core.budget import Budget
from loopsat.modelling.model import Model
from loopsat.modelling.rules import TRUE, Count, Rule
from loopsat.solving.method import Method
from loopsat.solving.search import Search
from support import brute_force

WAYS = [{}, {"solver": "gluecard4"}, {"solver": "minisat22"}, {"cardinality": "native"}]
WAYS += [{"backend": "cpsat"}, {"backend": "search"}]
WRAPS = 2**32  # to 0, in a solver's integers
BOUNDS = [(1, sys.maxsize), (1, WRAPS + 1), (1 - WRAPS, 2), (WRAPS + 1, WRAPS + 2), (0, -WRAPS)]


@pytest.mark.parametrize("how", WAYS, ids=str)
@pytest.mark.parametrize(("size", "constants"), [(3, []), (6, []), (6, [TRUE])])
def test_they_mean_what_they_say(how, size, constants):
    for low, high in BOUNDS:
        model = Model(loopsat.Puzzle("masyu", 3, 2))
        board = model.board
        edges = board.grid.edges[:size]
        rule = Rule("count", None, counts=[Count([*edges, *constants], low, high)])
        found = set()
        with Search(model, Method.choose(**how), Budget(), [rule]) as search:
            while answer := search.find():
                found.add(answer.loop)
                search.exclude(answer)
        drawn = {
            loop: {board.between(*line) for line in brute_force.edges(loop)}.intersection(edges)
            for loop in brute_force.all_loops(2, 3)
        }
        assert found == {loop for loop in drawn if low <= len(drawn[loop]) + len(constants) <= high}


def test_an_arrow_with_a_huge_number_has_no_answer():
    assert (
        loopsat.verify(loopsat.load(f". . .\n. {WRAPS}u .\n. . .", genre="yajilin")).verdict
        == "none"
    )
