"""Presolve fixes only what all answers share, and runs only where it should."""

import pytest

import loopsat
from loopsat.authoring import Count, Rule
from loopsat.core.budget import Budget
from loopsat.kernel.arrays import COMPILED
from loopsat.modelling.model import Model
from loopsat.solving.presolve import presolve
from loopsat_models.masyu import Masyu
from support import brute_force
from support.boards import GENRES, answer_of, example, random_puzzle
from support.commands import MULTIPLE, UNIQUE, records, run


@pytest.mark.sampled
@pytest.mark.parametrize("genre", GENRES)
def test_it_loses_no_answer_and_the_count_is_that_of_brute_force(genre):
    kinds = set()
    for seed in range(60):
        puzzle = random_puzzle(genre, seed)
        model, answers = Model(puzzle), brute_force.answers(puzzle)
        residue = presolve(model, Budget())
        for answer in answers:
            assert not residue.is_refuted
            denied = {-literal for literal in model.literals_of(answer_of(puzzle, *answer))}
            assert denied.isdisjoint(residue.values), seed
        assert loopsat.count(puzzle, limit=12, presolve="on").count == min(len(answers), 12), seed
        kinds.add((residue.is_refuted, residue.is_open))
    assert len(kinds) == 3 - (genre == "slalom")  # whose tallies stay open off the loop


def test_to_draw_nothing_is_no_answer():
    assert presolve(Model(loopsat.Puzzle("slitherlink", 1, 1, {(0, 0): 0})), Budget()).is_refuted


def test_stats_say_what_it_fixed():
    settled, opened = records(run("verify", UNIQUE, MULTIPLE, "--presolve", "on", "--json").stdout)
    assert (settled["stats"]["presolve"], settled["stats"]["rounds"]) == ("on", 0)
    assert settled["stats"]["fixed"] == settled["stats"]["variables"]
    assert 0 < opened["stats"]["fixed"] < opened["stats"]["variables"]
    (off,) = records(run("verify", UNIQUE, "--presolve", "off", "--json").stdout)
    assert (off["stats"]["fixed"], off["solutions"]) == (0, settled["solutions"])


@pytest.mark.parametrize(
    ("how", "expected"),
    [
        ({}, "on" if COMPILED else "off"),
        ({"backend": "cpsat"}, "on" if COMPILED else "off"),
        ({"solver": "glucose4", "cardinality": "totalizer"}, "on" if COMPILED else "off"),
        ({"presolve": "off"}, "off"),
        ({"encoding": "distance", "presolve": "on"}, "on"),
    ],
)
@pytest.mark.ortools
def test_no_other_option_turns_it_off(how, expected):
    assert loopsat.verify(loopsat.load(UNIQUE), **how).stats["presolve"] == expected


def test_proofs_and_research_do_without_it(monkeypatch):
    puzzle = example("masyu")
    assert loopsat.export(puzzle, presolve="on").text != loopsat.export(puzzle).text
    labels = {run["configuration"] for run in loopsat.bench(puzzle, presolve="all").runs}
    assert labels == {"lazy-cut", "lazy-cut presolve=on"}

    monkeypatch.setattr("loopsat.solving.presolve.Reasoner", None)
    with pytest.raises(TypeError):
        loopsat.verify(puzzle, presolve="on")
    assert loopsat.audit(loopsat.certify(puzzle).certificate).verdict == "valid"
    assert loopsat.export(puzzle, "second-answer").text
    (board,) = loopsat.generate("masyu", size=6, difficulty="easy", seed=1)
    assert (board.verdict, board.stats["presolve"]) == ("unique", "off")


def test_the_version_names_the_build():
    assert ("compiled kernel" if COMPILED else "pure Python") in run("--version").stdout


@pytest.mark.parametrize("presolving", ["on", "off"])
@pytest.mark.parametrize(
    "rule",
    [
        Rule("odd", None, [(2, 0)]),
        Rule("odd", None, [(10**6,)]),
        Rule("odd", None, [(-(10**30),)]),
        Rule("odd", None, [(2.5,)]),
        Rule("odd", None, [(None,)]),
        Rule("odd", None, [2, 3]),
        Rule("odd", None, iter([(2,)])),
        Rule("odd", None, counts=[Count([2], 0, 1, when=0)]),
        Rule("odd", None, counts=[Count([2], 0, "1")]),
    ],
)
def test_a_malformed_rule_from_a_plug_in_is_named(install, rule, presolving):
    class Odd(Masyu):
        name = "odd-masyu"

        def board_rules(self, board):
            return [Rule("fine", None, [(2, 3)]), rule]

    install(Odd)
    with pytest.raises(loopsat.InputError, match="odd-masyu states a malformed rule, 'odd'"):
        loopsat.verify(loopsat.Puzzle("odd-masyu", 3, 3), presolve=presolving)
