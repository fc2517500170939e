"""Certificates that a puzzle has no answer."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from dratify import check_proof, parse_dimacs

from loopsat import Certificate, InputError, Puzzle, audit, certify, load
from support import brute_force
from support.boards import GENRES, example, planted_puzzle
from support.commands import MULTIPLE, NONE, UNIQUE, records, run

GOLDEN = Path(__file__).parents[1] / "golden"
NONE_V3 = GOLDEN / "certificate-none-v3.json"


@pytest.mark.sampled
@pytest.mark.parametrize("genre", GENRES)
def test_the_claim_is_that_of_brute_force(genre):
    random = Random(genre)
    for _ in range(25):
        answers = brute_force.answers(puzzle := planted_puzzle(genre, random))
        certificate = certify(puzzle, also_none=True).certificate
        report = certificate and audit(certificate)
        assert (report.claim if report else None) == {0: "none", 1: "unique"}.get(len(answers))


@pytest.mark.sampled
@pytest.mark.parametrize("genre", GENRES)
def test_a_proof_of_uniqueness_does_not_prove_none(genre):
    report = audit(replace(certify(example(genre)).certificate, answer=None))
    assert (report.verdict, report.claim) == ("invalid", "none")


def test_the_golden_file_holds_for_its_own_puzzle_only():
    honest = Certificate.load(NONE_V3)
    assert (audit(honest).valid, honest.claim, bool(honest.cuts)) == (True, "none", True)
    assert not audit(replace(honest, puzzle=honest.puzzle.with_clues({(0, 0): None})))
    assert not audit(replace(audit(honest).certificate, cuts=()))


def test_it_is_only_made_on_request():
    assert certify(Puzzle("masyu", 1, 1)).certificate is None


def test_an_earlier_version_cannot_claim_none(tmp_path):
    (path := tmp_path / "a.json").write_text(
        json.dumps(json.loads(NONE_V3.read_text()) | {"version": 2})
    )
    with pytest.raises(InputError, match='"answer"'):
        Certificate.load(path)


def test_the_formula_for_other_checkers_comes_from_the_audited_file(tmp_path):
    proofs, formulas = tmp_path / "proofs", tmp_path / "formulas"
    assert run("certify", UNIQUE, NONE, "--also-none", "-o", proofs).returncode == 0
    forged = replace(certify(load(UNIQUE)).certificate, puzzle=load(MULTIPLE), answer=None)
    forged.save(proofs / "z.json")
    checked = records(run("audit", proofs, "--dimacs", formulas, "--json").stdout)
    valid = {record["puzzle"]: record["claim"] for record in checked if record["valid"]}
    assert valid == {UNIQUE: "unique", NONE: "none"}
    stated = {}
    for path in formulas.glob("*.cnf"):
        text, proof = path.read_text(), path.with_suffix(".drat").read_text()
        assert check_proof(parse_dimacs(text), proof, check_rat=False, apply_deletions=False).ok
        puzzle, claim = (line.split()[2] for line in text.splitlines()[:2])
        stated[json.loads(puzzle)] = claim
        assert "c visit 2 0 0\n" in text
    assert stated == valid
