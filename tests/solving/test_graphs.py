import os
import subprocess
import sys
from random import Random

import networkx as nx
import pytest

from loopsat import InputError, OutOfBudgetError
from loopsat.api.graphs import loops
from loopsat.core import budget
from loopsat.solving.cardinality import CARDINALITIES
from support.brute_force import edges


def edge_sets(cycles):
    return sorted(sorted(map(sorted, edges(cycle))) for cycle in cycles)


def assert_agrees_with_networkx(how, graphs, most_edges):
    for seed in range(graphs):
        random = Random(seed)
        graph = nx.gnm_random_graph(random.randint(0, 9), random.randint(0, most_edges), seed)
        required = random.sample(list(graph), min(len(graph), random.choice((0, 0, 1, 2, 9))))
        expected = [cycle for cycle in nx.simple_cycles(graph) if set(required) <= set(cycle)]
        assert edge_sets(loops(graph, required=required, **how)) == edge_sets(expected), seed


def test_random_graphs_have_the_cycles_that_networkx_finds(how):
    assert_agrees_with_networkx(how, *((15, 10) if how["backend"] == "cpsat" else (100, 15)))


@pytest.mark.parametrize("cardinality", CARDINALITIES)
def test_degrees_are_right_in_every_cardinality_encoding(cardinality):
    assert_agrees_with_networkx({"cardinality": cardinality}, 30, 15)


@pytest.mark.sampled
@pytest.mark.parametrize("length", [3, 4, 6, 7, 8, 21, 32, 42, 64])
def test_no_counter_comes_round_on_a_second_ring(length, how):
    rings = nx.disjoint_union(nx.cycle_graph(3), nx.cycle_graph(length))
    assert sorted(map(len, loops(rings, **how))) == [3, length]
    assert list(loops(rings, required=rings, **how)) == []


def test_hamiltonian_cycles_of_known_graphs(how):
    for graph, number in (nx.petersen_graph(), 0), (nx.cubical_graph(), 6):
        assert len(list(loops(graph, required=graph, **how))) == number


def test_a_cycle_starts_at_its_first_node_and_nodes_may_be_anything():
    assert list(loops(nx.cycle_graph(["b", 1, (0, 0), 2.5]))) == [("b", 1, (0, 0), 2.5)]


def test_the_order_does_not_depend_on_string_hashes():
    script = """
import networkx as nx
from loopsat.api.graphs import loops
for encoding in "lazy-cut", "lazy-cycle", "distance", "chinese-remainder", "vertex-elimination":
    print(list(loops(nx.complete_graph("abcdef"), required=set("bde"), encoding=encoding)))
"""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": s}
        )
        for s in "12"
    )
    assert first == second
    assert first.count(b"(") == 5 * (1 + 3 * 3 + 3 * 12 + 60)


def test_the_timeout_is_for_each_cycle(monkeypatch):
    now = 0
    monkeypatch.setattr(budget, "perf_counter", lambda: now)
    for _ in loops(nx.complete_graph(4), timeout=1):
        now += 10
    assert now == 70


def test_running_out_of_time_is_not_the_end_of_the_cycles():
    with pytest.raises(OutOfBudgetError):
        list(loops(nx.complete_graph(4), timeout=1e-9))


@pytest.mark.parametrize(
    ("graph", "options", "cause"),
    [
        (nx.DiGraph([(0, 1)]), {}, "directed"),
        (nx.MultiGraph([(0, 1)]), {}, "multigraph"),
        (nx.Graph([(0, 1), (1, 1)]), {}, "node '1' has an edge to itself"),
        ([(0, 1)], {}, "expected a networkx Graph, not list"),
        (nx.cycle_graph(3), {"required": [7]}, "node '7' is not in the graph"),
        (nx.cycle_graph(3), {"parity": "on"}, "does not use parity"),
        (nx.cycle_graph(3), {"joining": "on"}, "does not use joining"),
    ],
)
def test_what_cannot_work_is_refused_at_the_call(graph, options, cause):
    with pytest.raises(InputError, match=cause):
        loops(graph, **options)
