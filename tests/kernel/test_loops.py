"""The kernel's reasoning about the line, against the cycles that networkx lists."""

from functools import cache
from itertools import product
from random import Random

import networkx
import pytest

from loopsat.kernel.propagator import ENDLESS
from loopsat.kernel.reasoner import Reasoner
from loopsat.modelling.graph import Graph, Grid


@cache
def cycles_of(graph):
    """Each as the set of its literals."""
    plain = networkx.Graph(graph.ends[edge] for edge in graph.edges)
    used = ({*cycle, *graph.edges_along(cycle)} for cycle in networkx.simple_cycles(plain))
    return [{1, *(v if v in on else -v for v in range(2, graph.edges.stop))} for on in used]


def random_graph(seed):
    edges = networkx.gnm_random_graph(7, 8 + seed % 5, seed).edges
    return Graph(7, [(a + 2, b + 2) for a, b in edges])


def started(graph):
    kernel = Reasoner(graph.network, 1, lambda: None)
    kernel.add_clause(graph.nodes, 1)
    kernel.suspect_all(graph.edges.stop - 1)
    return kernel


@pytest.mark.parametrize("seed", range(8))
def test_a_full_assignment_passes_just_if_it_is_one_cycle(seed):
    graph, random = random_graph(seed), Random(seed)
    kernel, passed = started(graph), []
    kernel.assume([1], True)
    start = kernel.length
    for choice in product(*([edge, -edge] for edge in graph.edges)):
        if all(kernel.assume([literal], True) for literal in random.sample(choice, len(choice))):
            passed.append(sorted(kernel.literals()))
        kernel.undo(start)
        is_cycle = any(cycle.issuperset(choice) for cycle in cycles_of(graph))
        assert kernel.assume(choice, True) == is_cycle
        kernel.undo(start)
    assert sorted(passed) == sorted(map(sorted, cycles_of(graph)))


@pytest.mark.parametrize("seed", range(20))
def test_a_completion_is_the_first_cycle_in_the_order_of_the_guesses(seed):
    graph, random = random_graph(seed), Random(seed)
    guesses = [random.choice((e, -e)) for e in random.sample(graph.edges, len(graph.edges))]
    kernel = started(graph)
    kernel.assume([1], True)
    assert set(kernel.undecided()) == set(range(2, graph.edges.stop)) - {
        *map(abs, kernel.literals())
    }
    assert kernel.complete(guesses, 10_000)
    best = max(cycles_of(graph), key=lambda cycle: [guess in cycle for guess in guesses])
    assert (set(kernel.literals()), kernel.undecided()) == (best, [])


def test_two_loops_drawn_at_once_are_a_conflict():
    grid = Grid(2, 4)
    assert not started(grid).assume([1, *grid.squares[0, 0], *grid.squares[0, 2]], True)
    assert started(grid).assume([1, *grid.squares[0, 0], *grid.squares[0, 2]], False)


def test_a_path_stays_open_once_the_loop_is_known_elsewhere():
    grid = Grid(4, 6)
    top, bottom, left, right = grid.squares[1, 1]
    for elsewhere in grid.node_at[2, 4], grid.line((1, 4), (2, 4)):
        kernel = started(grid)
        assert kernel.assume([1, top, bottom, left], True)
        assert kernel.value(right) == 0
        assert kernel.assume([elsewhere], True)
        assert kernel.value(right) == -1


GRID = Grid(4, 5)
WAYS = {
    "closings": lambda kernel: [literal for literal, _ in kernel.closings()],
    "failures": lambda kernel: kernel.quickest_failures(ENDLESS, True),
    "parity": lambda kernel: kernel.by_parity(GRID.dual),
    "connectivity": lambda kernel: kernel.by_connectivity(),
    "bottlenecks": lambda kernel: [e for cut in kernel.bottlenecks(GRID.dual) for e in cut[:2]],
    "probe": lambda kernel: kernel.literals() if kernel.probe(ENDLESS, True) else [],
}


@pytest.mark.parametrize("way", WAYS)
def test_what_it_finds_holds_in_every_cycle_that_is_left(way):
    random, cycles, useful = Random(way), cycles_of(GRID), 0
    for _ in range(2500 if way == "connectivity" else 300):
        known = random.sample(sorted(random.choice(cycles)), random.randint(3, 22))
        kernel = started(GRID)
        assert kernel.assume([1, *known], way in ("failures", "probe"))
        found = WAYS[way](kernel)
        assert all(cycle.issuperset(found) for cycle in cycles if cycle.issuperset(known))
        useful += bool(found)
    assert useful > 5


@pytest.mark.parametrize("most_waves", [1, 2, 4, ENDLESS])
def test_the_quickest_failures_are_those_of_trying_every_literal(most_waves):
    random, cycles, useful = Random(most_waves), cycles_of(GRID), 0
    for _ in range(150):
        kernel = started(GRID)
        kernel.assume([1, *random.sample(sorted(random.choice(cycles)), 8)], True)
        start, expected = kernel.length, set()
        for waves in range(1, min(most_waves, 30) + 1):
            for literal in (s * v for v in range(2, GRID.edges.stop) for s in (1, -1)):
                if not kernel.value(literal) and not kernel.suppose([literal], waves, True):
                    expected.add(-literal)
                kernel.undo(start)
            if expected:
                break
        assert set(kernel.quickest_failures(most_waves, True)) == expected
        useful += bool(expected)
    assert useful or most_waves == 1


def test_edges_that_form_no_loops_are_refused():
    top, bottom, left, right = GRID.squares[0, 0]
    assert GRID.loops([top, bottom, left, right]) == [[2, 3, 8, 7]]
    with pytest.raises(ValueError, match="not"):
        GRID.loops([top, bottom, left])
