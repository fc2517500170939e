"""Stopping at the first answer, and the methods that take turns on a graph."""

from itertools import pairwise

import networkx as nx
import pytest

import loopsat
from loopsat.counting import portfolio
from support.commands import MULTIPLE, NONE, UNIQUE, records, run


def test_a_first_answer_claims_nothing_about_a_second():
    done = run("solve", UNIQUE, MULTIPLE, NONE, "--first", "--json")
    found = [(record["verdict"], len(record["solutions"])) for record in records(done.stdout)]
    assert (found, done.returncode) == ([("solved", 1), ("solved", 1), ("none", 0)], 1)
    assert (
        "Solved: this is an answer. There may be others." in run("solve", UNIQUE, "--first").stdout
    )


def test_a_run_is_resumed_only_with_the_same_question(tmp_path):
    command = "solve", UNIQUE, "--json", "--output", tmp_path / "out.jsonl"
    run(*command, "--first")
    assert run(*command, "--resume", "--first").returncode == 0
    assert "--first was set otherwise" in run(*command, "--resume").stderr


def test_a_benchmark_can_stop_at_the_first_answer():
    benchmark = loopsat.bench([UNIQUE, NONE], encoding="directed-cut", first=True)
    assert [(run["verdict"], run["first"]) for run in benchmark.runs] == [
        ("solved", True),
        ("none", True),
    ]
    assert benchmark.summary()[0]["solved"] == 2


@pytest.mark.parametrize(("widest", "encoding"), [(99, None), (0, "directed-cut")])
def test_the_later_turns_know_the_petersen_graphs(widest, encoding, monkeypatch):
    """GP(n, 2) has a Hamiltonian cycle unless n is 5 modulo 6 (Robertson, Bondy)."""
    monkeypatch.setattr(portfolio, "STEPS_OF_A_TURN", {"lazy-cut": 1, "directed-cut": 3})
    monkeypatch.setattr(portfolio, "WIDEST_FRONTIER", widest)
    winners = set()
    for n in range(5, 13):
        graph = nx.cycle_graph(n)
        graph.add_edges_from((n + k, other) for k in range(n) for other in (k, n + (k + 2) % n))
        first, proof = loopsat.solve(graph, first=True), loopsat.verify(graph)
        assert (first.verdict, proof.verdict) == (
            ("none", "none") if n % 6 == 5 else ("solved", "multiple")
        )
        winners.add(proof.stats["encoding"])
        for answer in *first.solutions, *proof.solutions:
            assert sorted(answer.loop) == sorted(graph)
            assert all(graph.has_edge(*edge) for edge in pairwise([*answer.loop, answer.loop[0]]))
    assert encoding in winners


def test_loops_are_joined_in_any_graph():
    graph = nx.circular_ladder_graph(30)
    always, off = (
        loopsat.solve(graph, first=True, joining=joining, presolve="off").stats
        for joining in ("always", "off")
    )
    assert always["joins"] > off["joins"] == 0
