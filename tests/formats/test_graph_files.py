"""Hamiltonian-cycle instances as input."""

from itertools import pairwise, permutations

import networkx as nx
import pytest

import loopsat
from loopsat import InputError
from support.commands import UNIQUE, records, run
from support.corpus import FOLDER

# A square with one diagonal, which has one Hamiltonian cycle.
EDGES = "1 2\n2 3\n3 4\n4 1\n1 3\n"
DIMACS = "c a kite\np edge 4 5\n" + "".join(f"e {edge}\n" for edge in EDGES.splitlines())
PREAMBLE = "NAME : kite\nTYPE : HCP\nDIMENSION : 4\nEDGE_DATA_FORMAT : {}\nEDGE_DATA_SECTION\n"
HCP = PREAMBLE.format("EDGE_LIST") + EDGES + "-1\nEOF\n"
ADJACENCY = PREAMBLE.format("ADJ_LIST") + "1 2 3 4 -1\n3 2 4 -1\n-1\n"


VARIANTS = [
    HCP.replace("-1\n", ""),
    HCP.replace("SECTION", "SECTION :"),
    HCP.replace("TYPE", "COMMENT : a\nCOMMENT : b\nNODE_COORD_TYPE : NO_COORDS\nTYPE"),
    f"c-----\n{DIMACS}",
    HCP.replace(": HCP", ": HCP (from a survey)"),
    HCP.replace("EOF", "DISPLAY_DATA_SECTION\n1 0 0\n2 0 1.5\n3 1 1\n4 1 0\nEOF"),
]


@pytest.mark.parametrize("text", [DIMACS, HCP, ADJACENCY, *VARIANTS])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_form_gives_the_same_graph(text, encoding, tmp_path):
    (path := tmp_path / "kite.hcp").write_text(text, encoding=encoding, newline="\r\n")
    result = loopsat.verify(graph := loopsat.load(path))
    assert graph == loopsat.load(DIMACS)
    assert (result.verdict, result.solutions[0].loop) == ("unique", (1, 2, 3, 4))


@pytest.mark.parametrize(("edge", "verdict"), [("1 2", "unique"), ("1 3", "none")])
@pytest.mark.parametrize("heading", ["FIXED_EDGES :", "FIXED_EDGES_SECTION"])
def test_a_fixed_edge_is_on_the_cycle(heading, edge, verdict):
    graph = loopsat.load(HCP.replace("EOF", f"{heading}\n{edge}\n-1\nEOF"))
    assert loopsat.verify(graph).verdict == verdict


def test_a_bare_list_of_edges_is_no_slitherlink():
    with pytest.raises(InputError, match="write it as DIMACS or TSPLIB"):
        list(loopsat.load_all("1 2\n2 3\n3 1\n"))


def test_graphs_and_links_may_share_a_file():
    assert len(list(loopsat.load_all(f"{UNIQUE}\n{HCP}{UNIQUE}\n{DIMACS}{DIMACS}"))) == 5


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (DIMACS.replace("e 1 3\n", ""), "should have 5 edges, but 4"),
        (DIMACS.replace("e 1 3", "e 1 5"), "line 7 of the graph: '5' is no node from 1 to 4"),
        (DIMACS.replace("e 1 3", "e 0 3"), "'0' is no node"),
        (DIMACS.replace("e 1 3", "a 1 3"), "should be like 'e 1 2'"),
        ("p edge 999999999 0\n", "outside the limits"),
        (HCP.replace("HCP", "TSP"), "only HCP"),
        (HCP.replace("DIMENSION : 4\n", ""), "needs a DIMENSION"),
        (HCP.replace("-1\nEOF\n", ""), "cut short"),
        (HCP.replace("1 3\n", "1\n"), "line 10 of the graph should have just two nodes"),
        (HCP.replace("1 3\n", "1 -1\n"), "'-1' is no node"),
        (HCP.replace(EDGES, EDGES.replace("\n", " 1\n")), "line 6 .* weights cannot be read"),
        (ADJACENCY.replace("EDGE_DATA_FORMAT : ADJ_LIST\n", ""), "need EDGE_DATA_FORMAT"),
        (HCP.replace("EOF", "DIMENSION : 5"), "DIMENSION a second time"),
        (f"DIMENSION : 5\n{HCP}", "line 4 of the graph gives its DIMENSION a second time"),
        (f"NAME : kite\n{DIMACS}", "'p edge 4 5' is out of place"),
    ],
)
def test_a_damaged_graph_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        loopsat.load(text)


@pytest.mark.parametrize("encoding", ["lazy-cut", "path-ends", "lfsr", "vertex-elimination"])
def test_counts_are_those_of_trying_every_order(encoding):
    for seed in range(25):
        graph = nx.relabel_nodes(nx.gnp_random_graph(6, 0.6, seed=seed), "abcdef".__getitem__)
        tours = [("a", *rest, "a") for rest in permutations("bcdef")]
        tours = [tour for tour in tours if all(graph.has_edge(*edge) for edge in pairwise(tour))]
        result = loopsat.count(graph, encoding=encoding, presolve="off")
        assert 2 * result.count == 2 * loopsat.count(graph, limit=None).count == len(tours)
        assert all((*answer.loop, "a") in tours for answer in result.solutions)


def test_shares_name_a_graphs_own_nodes():
    result = loopsat.count(nx.Graph([(1, 3), (3, 2), (2, 4), (4, 1), (1, 2)]), shares=True)
    assert result.shares == {(1, 3): 1, (3, 2): 1, (2, 4): 1, (1, 4): 1, (1, 2): 0}
    assert {"line": [1, 2], "share": 0} in result.to_json()["shares"]


def test_a_count_too_long_to_print_is_refused(monkeypatch):
    monkeypatch.setattr("loopsat.counting.results.MAX_DIGITS", 2)
    assert loopsat.count(nx.complete_graph(6), limit=None).count == 60
    with pytest.raises(InputError, match="over the limit of 2 digits"):
        loopsat.count(nx.complete_graph(7), limit=None)


def test_the_sides_of_a_bipartite_graph_are_counted():
    graph = nx.complete_bipartite_graph(4, 5)
    counted, searched = (
        loopsat.verify(graph, bipartite=value, presolve="off") for value in ("on", "off")
    )
    assert counted.verdict == searched.verdict == "none"
    assert counted.stats["conflicts"] == 0 < searched.stats["conflicts"]


def test_the_commands_that_take_a_graph(tmp_path):
    (path := tmp_path / "kite.col").write_text(DIMACS)
    assert "Cycle: 1 2 3 4\nUnique" in run("solve", path).stdout
    for command in (
        ["verify", "--duplicates"],
        ["count"],
        ["sample"],
        ["bench", "--solver=minicard"],
    ):
        assert [r["verdict"] for r in records(run(*command, path, "--json").stdout)] == ["unique"]
    assert "p cnf" in run("export", path, "--encoding", "lfsr").stdout


@pytest.mark.parametrize(
    "command", ["check", "diagnose", "explain", "grade", "certify", "convert", "render", "play"]
)
def test_every_other_command_says_that_a_graph_is_no_board(command, tmp_path):
    options = {"to": "json"} if command == "convert" else {}
    if command in ("certify", "render", "play"):
        options["output"] = tmp_path / {"render": "a.svg", "play": "a.html"}.get(command, "proofs")
    try:
        done = loopsat.run(command, DIMACS, **options)
        status, said = done.status, f"{done.records} {done.remarks}"
    except InputError as error:
        status, said = 2, str(error)
    assert (status, "a graph is no board" in said) == (2, True)


@pytest.mark.parametrize("number", [48, 249])
def test_published_graphs(number):
    if not (path := FOLDER / "graphs" / f"fhcp-{number}.edge").exists():
        pytest.skip("needs the puzzle corpus: set LOOPSAT_CORPUS to its folder")
    graph = nx.parse_edgelist(
        [line[2:] for line in path.read_text().splitlines()[1:]], nodetype=int
    )
    (cycle,) = loopsat.solve(loopsat.load(path)).solutions
    assert sorted(cycle.loop) == sorted(graph)
    assert nx.is_path(graph, [*cycle.loop, cycle.loop[0]])
