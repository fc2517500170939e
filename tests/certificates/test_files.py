"""Golden certificates, hostile files, saving and the export."""

import json
import pickle
from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock

import pytest
from dratify import check_proof, parse_dimacs

from loopsat import Answer, InputError, OutOfBudgetError, audit, certify, load
from loopsat.certificates import certificate as file_format
from loopsat.certificates import lemmas, prover
from loopsat.certificates.certificate import read_certificate
from loopsat.certificates.lemmas import lemmas_refuting
from loopsat.certificates.prover import certify_into
from loopsat.core.budget import Budget
from loopsat.modelling.registry import all_genres
from loopsat.solving import search
from loopsat_models.yajilin import Yajilin
from support.commands import MULTIPLE, UNIQUE

GOLDEN = Path(__file__).parents[1] / "golden" / "certificates"
FILES = sorted(GOLDEN.glob("*.json"))
TEXT = (GOLDEN / "masyu.json").read_text()


def dratify_accepts(formula, proof):
    # With its defaults dratify accepts some false proofs.
    return check_proof(parse_dimacs(formula), proof, check_rat=False, apply_deletions=False).ok


@pytest.mark.sampled
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_golden_certificate_stays_valid_here_and_for_another_checker(path, tmp_path):
    stored, formula, proof = read_certificate(path), tmp_path / "a.cnf", tmp_path / "a.drat"
    assert audit(path).answer == stored.answer
    stored.save_dimacs(formula, proof)
    assert dratify_accepts(formula.read_text(), proof.read_text())


def test_every_genre_flag_and_version_has_a_golden_certificate():
    names = {path.stem for path in FILES}
    for genre in all_genres():
        assert {genre.name, *(f"{genre.name}-{flag}" for flag in genre.flags)} <= names
    versions = {json.loads(path.read_text())["version"] for path in GOLDEN.parent.rglob("cert*/*")}
    assert versions | {3} == file_format.KEYS.keys()  # version 3 is that of "none"


@pytest.mark.sampled
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
@pytest.mark.parametrize("patience", [0, 1000])
def test_dratify_agrees_on_the_export(path, patience, tmp_path, monkeypatch):
    monkeypatch.setattr(search, "CONFLICTS_BEFORE_PARITY", patience)
    result = certify_into(tmp_path, read_certificate(path).puzzle, dimacs=True)
    assert read_certificate(result.path) == result.certificate
    assert audit(result.path).answer == result.solutions[0]

    formula, proof = (result.path.with_suffix(end).read_text() for end in (".cnf", ".drat"))
    assert dratify_accepts(formula, proof)
    assert dratify_accepts(formula, "0\n") == (len(result.certificate.proof) == 1)


def test_a_golden_certificate_of_version_2_keeps_its_title_and_author():
    assert json.loads((GOLDEN / "pipelink.json").read_text())["version"] == 2
    puzzle = audit(GOLDEN / "pipelink.json").puzzle
    assert (puzzle.title, puzzle.author) == ("Overpass", "loopsat")


def test_a_claim_outlives_a_change_to_its_genres_constraints(monkeypatch):
    stored = audit(GOLDEN / "yajilin.json").certificate
    assert (audit(stored).valid, audit(stored).to_json()["afresh"]) == (True, False)

    def shading(genre, board, as_before=Yajilin.shading):
        for _ in range(50):
            board.new_variable()  # which renumbers every counter
        return as_before(genre, board)

    monkeypatch.setattr(Yajilin, "shading", shading)
    assert (audit(stored).valid, audit(stored).to_json()["afresh"]) == (True, True)


@pytest.mark.parametrize("name", ["masyu", "slitherlink", "pipelink", "masyu-alternating-v5"])
def test_a_stored_claim_that_is_false_is_not_proven_afresh(name):
    stored = read_certificate(GOLDEN / f"{name}.json")
    blank = stored.puzzle.with_clues(dict.fromkeys(stored.puzzle.clues))
    assert not audit(replace(stored, puzzle=blank))
    assert "claim is false" in audit(replace(stored, answer=None, digest=None)).reason


def test_only_the_proof_of_an_older_formula_is_made_afresh():
    spoiled = replace(audit(GOLDEN / "masyu.json").certificate, proof=())
    assert (audit(spoiled).verdict, audit(spoiled).afresh) == ("invalid", False)
    assert audit(replace(spoiled, digest=None)).valid


def test_an_older_certificate_is_faulted_for_its_answer():
    square = Answer(((0, 0), (0, 1), (1, 1), (1, 0)))
    older = replace(read_certificate(GOLDEN / "masyu.json"), answer=square)
    assert (audit(older).afresh, audit(older).reason[:24]) == (False, "the answer breaks a rule")


def test_a_proof_that_is_made_afresh_is_audited_and_may_time_out(monkeypatch):
    older = replace(read_certificate(GOLDEN / "masyu.json"), proof=())
    monkeypatch.setattr(prover, "proof_of", Mock(side_effect=[older, OutOfBudgetError("late")]))
    assert [audit(older).verdict, audit(older).verdict] == ["invalid", "timeout"]


def changed(**changes):
    return json.dumps(json.loads(TEXT) | changes)


HOSTILE = {
    "empty": "",
    "binary": "\udcff\udcfe\udcfd\0\udc80",
    "a list": "[]",
    "cut short": TEXT[:-20],
    "two documents": TEXT * 2,
    "deep": "[" * 200_000,
    "deep inside": TEXT.replace('"proof":[', '"proof":[' + "[" * 500 + "]" * 500 + ","),
    "long number": TEXT.replace('"proof":[', '"proof":[[' + "9" * 100_000 + "],"),
    "repeated key": f'{{"puzzle":"{MULTIPLE}",{TEXT[1:]}',
    "own clauses": changed(clauses=[[]]),
    "new version": changed(version=file_format.VERSION + 1),
    "version 2 with no revision": changed(version=2),
    "none in version 1": changed(answer=None),
    "number as formula": changed(version=5, formula=0, title="", author=""),
    "number as title": changed(version=2, revision=1, title=1, author=""),
    "true version": changed(version=True),
    "huge literal": changed(proof=[[10**30], []]),
    "float literal": changed(proof=[[2.0], []]),
    "true literal": changed(proof=[[True], []]),
    "huge board": changed(puzzle="https://puzz.link/p?mashu/99999/99999/"),
    "long puzzle": changed(puzzle="a/" * 600_000),
    "long prose": changed(puzzle="a" * 900_000 + "/"),
    "file as puzzle": changed(puzzle=str(GOLDEN / "masyu.json")),
    "unguarded cut": changed(cuts=[{"nodes": [2, 3]}]),
    "null guard": changed(cuts=[{"nodes": [2, 3], "inside": 2, "outside": None}]),
    "cut as clause": changed(cuts=[[-2, -3]]),
    "long position": changed(answer={"loop": [[0, 0, 0]], "shaded": []}),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_hostile_files_are_refused_briefly(name, tmp_path):
    (path := tmp_path / "c.json").write_bytes(HOSTILE[name].encode(errors="surrogateescape"))
    with pytest.raises(InputError) as refusal:
        audit(path)
    assert len(str(refusal.value)) < 300


@pytest.mark.parametrize("key", file_format.KEYS[1])
def test_wrong_types_are_refused(key, tmp_path):
    for value in None, 0, 1.5, "", "x", {}, [None], [[None]], {"loop": 1, "shaded": 1}:
        (path := tmp_path / "c.json").write_text(changed(**{key: value}))
        with pytest.raises(InputError):
            audit(path)


def test_the_size_limit_holds_both_ways(tmp_path, monkeypatch):
    certificate = read_certificate(FILES[0])
    monkeypatch.setattr(file_format, "MAX_BYTES", 100)
    with pytest.raises(InputError, match="limit"):
        audit(FILES[0])
    with pytest.raises(InputError, match="limit"):
        certificate.save(tmp_path / "c.json")


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    (path := tmp_path / "c.json").write_text("old")
    monkeypatch.setattr(Path, "replace", interrupt)
    with pytest.raises(KeyboardInterrupt):
        read_certificate(FILES[0]).save(path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_an_unfinished_audit_is_not_valid():
    result = audit(FILES[0], timeout=1e-9)
    assert (result.verdict, result.valid) == ("timeout", False)


def test_an_unfinished_proof_is_a_timeout(monkeypatch, tmp_path):
    def prove(clauses, _):
        return lemmas_refuting(clauses, Budget(steps=0))

    with pytest.raises(OutOfBudgetError):
        prove([], None)
    monkeypatch.setattr(prover, "lemmas_refuting", prove)
    result = certify_into(tmp_path, load(UNIQUE))
    assert (result.verdict, result.certificate, len(result.solutions)) == ("timeout", None, 1)
    assert not list(tmp_path.iterdir())


@pytest.mark.sampled
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_proof_found_in_many_slices_holds(path, monkeypatch):
    monkeypatch.setattr(lemmas, "MIN_SLICE", 2)
    monkeypatch.setattr(lemmas, "MAX_SLICE", 2)
    assert audit(certify(read_certificate(path).puzzle).certificate).valid


def test_results_pickle():
    result = certify(load(UNIQUE))
    assert pickle.loads(pickle.dumps(result)) == result
