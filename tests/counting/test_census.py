"""Exact counts, shares and samples, against brute force and published numbers."""

from collections import Counter
from random import Random

import networkx as nx
import pytest

import loopsat
from loopsat import InputError, Puzzle
from loopsat.core.budget import Budget
from loopsat.counting import census
from loopsat.modelling.model import Model
from loopsat.pictures.panel import Panel, panel_shapes
from loopsat.pictures.views import figure_of
from loopsat.solving.sat import SatBackend
from support import brute_force
from support.boards import CLASSICS, GENRES, answer_of, planted_puzzle
from support.commands import MULTIPLE, NONE, UNIQUE, records, run
from support.rules import obeys, random_rule

# Cycles in a square grid graph: A140517 of the On-Line Encyclopedia of Integer Sequences.
LOOPS = {2: 1, 3: 13, 4: 213, 5: 9349, 8: 603841648931, 10: 27359264067916806101}


def pairs(answers):
    return [(answer.loop, answer.shaded) for answer in answers]


@pytest.mark.parametrize("side", LOOPS)
def test_blank_boards_have_the_published_number_of_loops(side):
    for puzzle in Puzzle("masyu", side, side), Puzzle("slitherlink", side - 1, side - 1):
        result = loopsat.count(puzzle, limit=None)
        assert (result.count, result.exact) == (LOOPS[side], True)


@pytest.mark.sampled
@pytest.mark.parametrize("presolve", ["on", "off"])
@pytest.mark.parametrize("genre", GENRES)
def test_counts_and_shares_are_those_of_brute_force(genre, presolve):
    random, verdicts = Random(genre), set()
    for _ in range(40 if genre in CLASSICS else 10):
        expected = brute_force.answers(puzzle := planted_puzzle(genre, random))
        counted = loopsat.count(puzzle, limit=None, presolve=presolve)
        surveyed = loopsat.count(puzzle, shares=True, presolve=presolve)
        for result in counted, surveyed:
            assert result.count == len(expected), puzzle
            assert len(expected.intersection(pairs(result.solutions))) == min(2, len(expected))
        uses = Counter(line for answer in expected for line in answer_of(puzzle, *answer).lines)
        shares = {line: share for line, share in surveyed.shares.items() if share}
        assert shares == {line: number / len(expected) for line, number in uses.items()}, puzzle
        verdicts.add(counted.verdict)
    assert len(verdicts) > 1


def test_any_rules_get_the_count_of_brute_force():
    random, loops = Random(0), brute_force.all_loops(3, 4)
    for _ in range(200):
        model = Model(Puzzle("masyu", 4, 3))
        rules = [random_rule(model.grid, random) for _ in range(3)]
        model.variables.definitions.extend(rules)
        expected = sum(all(obeys(loop, model.grid, rule) for rule in rules) for loop in loops)
        assert census.Census(model, None, Budget()).count() == expected, rules


def test_a_verdict_of_unique_or_none_needs_no_solver(monkeypatch):
    monkeypatch.setattr(SatBackend, "__init__", None)
    for link, verdict in (UNIQUE, "unique"), (NONE, "none"):
        assert loopsat.count(loopsat.load(link), limit=None, presolve="off").verdict == verdict


def test_hamiltonian_cycles_have_their_known_numbers():
    graphs = nx.petersen_graph(), nx.dodecahedral_graph(), nx.complete_graph(8)
    counts = [loopsat.count(g, limit=None).count for g in (*graphs, nx.grid_2d_graph(8, 8))]
    assert counts == [0, 30, 2520, 4638576]


@pytest.mark.parametrize("genre", ["masyu", "yajilin", "pipelink"])
def test_samples_are_uniform(genre):
    expected = brute_force.answers(puzzle := Puzzle(genre, 4, 4))
    each = 20
    seen = Counter(pairs(loopsat.sample(puzzle, each * len(expected), seed=1).solutions))
    assert seen.keys() == expected
    freedom = len(expected) - 1
    chi_squared = sum((times - each) ** 2 / each for times in seen.values())
    assert abs(chi_squared - freedom) < 3 * (2 * freedom) ** 0.5


def test_a_seed_fixes_the_sample():
    def drawn(seed):
        return loopsat.sample(Puzzle("masyu", 6, 6), 3, seed=seed).solutions

    assert drawn(1) == drawn(1) != drawn(2)


@pytest.mark.parametrize("options", [{"count": 0}, {"count": 10**6}, {"seed": -1}, {"seed": "a"}])
def test_a_sample_that_makes_no_sense_is_refused(options):
    with pytest.raises(InputError, match=r"a sample has|the seed must"):
        loopsat.sample(Puzzle("masyu", 3, 3), **options)


def test_too_wide_a_board_is_refused_but_a_long_one_is_not(monkeypatch):
    monkeypatch.setattr(census, "MAX_STATES", 3000)
    with pytest.raises(InputError, match="too wide for an exact count"):
        loopsat.count(Puzzle("masyu", 9, 9), limit=None)
    for size in (2, 60), (60, 2):
        assert loopsat.count(Puzzle("masyu", *size), limit=None).count == 60 * 59 // 2


def test_running_out_of_time_is_no_count():
    blank = Puzzle("masyu", 12, 12)
    for result in (
        loopsat.count(blank, limit=None, timeout=0.01),
        loopsat.count(blank, shares=True, timeout=0.01),
        loopsat.sample(blank, timeout=0.01),
    ):
        assert (result.verdict, result.exact, result.solutions) == ("timeout", False, ())


def test_the_commands():
    (record,) = records(run("count", MULTIPLE, "--limit", "inf", "--json").stdout)
    assert (record["count"], record["exact"], record["stats"]["backend"]) == (3, True, "frontier")
    done = run("sample", MULTIPLE, NONE, "--count", 5, "--seed", 1, "--json")
    assert [len(record["solutions"]) for record in records(done.stdout)] == [5, 0]
    assert done.returncode == 1


def test_the_heat_map_draws_a_line_the_wider_the_more_answers_have_it():
    result = loopsat.count(Puzzle("masyu", 3, 3), shares=True)
    blank = panel_shapes(Panel(result.puzzle), 0.1)
    heat = [s for s in panel_shapes(figure_of(result).panels[0], 0.1) if s not in blank]
    widths = Counter(stroke.weight for stroke in heat)
    assert (
        [widths[width] for width in sorted(widths)]
        == [number for _, number in sorted(Counter(result.shares.values()).items())]
        == [4, 8]
    )


def test_more_answers_than_are_listed_go_to_the_frontier(monkeypatch):
    puzzle = loopsat.load("haisu/4/3/11430000h1o")
    total = len(brute_force.answers(puzzle))
    for most, backend in (total, "sat"), (total - 1, "frontier"):
        monkeypatch.setattr("loopsat.counting.listing.MOST_LISTED", most)
        result = loopsat.count(puzzle, limit=None)
        assert (result.count, result.stats["backend"], total > 2) == (total, backend, True)
