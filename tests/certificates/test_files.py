"""Golden certificates, hostile files, saving and the export."""

import json
import pickle
from hashlib import sha256
from pathlib import Path

import pytest
from dratify import check_proof, parse_dimacs

from loopsat import InputError, OutOfBudgetError, audit, certify, load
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

# Never update these: a change here breaks certificates that people hold, and needs a new revision.
FORMULAS = {
    "masyu-unknown-pearls": "ab5d0608d3876e7b",
    "masyu-f": "ba6dcbf7d3c401fe",
    "masyu": "7aa16b21d47a0f4f",
    "slitherlink-f": "ac2ce6af1baee32f",
    "slitherlink-parity": "0eb7efbba7eb3b86",
    "slitherlink": "c3879896111d821b",
    "yajilin-o": "e402a8c551362ced",
    "yajilin": "5e0a723d40830915",
    "simple-loop": "a4bb42eef8674841",
    "koburin": "246347c88957d2f5",
    "koburin-m": "6218c40fdc51027a",
    "koburin-o": "2e5ca6db0270b40f",
    "balance-loop": "d64933d56210bb84",
    "balance-loop-f": "5cd01c99d6b56b05",
    "castle-wall": "de6d5660f4fe16da",
    "country-road": "d115fe44be7a5c4d",
    "country-road-e": "da5f94c8f71521fc",
    "moon-or-sun": "61225d14404b9a3a",
    "double-back": "42d8572796226c5d",
    "detour": "d9b50ce1fd5a4a1b",
    "dotchi-loop": "5f60477cf248aaf2",
    "pipelink": "01d6d029a2c97bbc",
    "regional-yajilin": "d1e98e2acdf99057",
    "regional-yajilin-o": "755116f9248da0b5",
    "barns": "4d54a278ee1c497a",
    "entry-exit": "c9031886fcdea233",
    "geradeweg": "ac3a615618719007",
    "geradeweg-f": "3dccb4c119be2822",
    "grand-tour": "5cf731456e9dc7c6",
    "haisu": "7e5af29f2cd13c6b",
    "ice-barn": "c0b8de4d840a165b",
    "linesweeper": "6f89a86f384aea27",
    "maxi-loop": "f8f66bb7ff7801ae",
    "mid-loop": "1a415090365d07cc",
    "mid-loop-f": "6b722b5469d139e4",
    "myopia": "57176e639a6f09a0",
    "myopia-f": "a5259b6f09be4df0",
    "nagareru-loop": "3fb9316b716b1362",
    "pipelink-v4": "7aeb5200f3082959",
    "reflect-link": "6255224730523bcd",
    "shingoki": "0fab25b6e7b326b2",
    "slalom": "0c691ecce88af154",
    "tapa-like-loop": "88f388fead512ce0",
}


def digest(certificate):
    clauses = certificate.formula(Budget()).clauses
    return sha256(str(sorted({tuple(sorted(set(c))) for c in clauses})).encode()).hexdigest()[:16]


@pytest.mark.parametrize("name", FORMULAS)
def test_golden_certificates_stay_valid_and_their_formulas_frozen(name):
    assert audit(GOLDEN / f"{name}.json").valid
    assert digest(read_certificate(GOLDEN / f"{name}.json")) == FORMULAS[name]


def test_every_genre_and_flag_has_a_golden_certificate():
    for genre in all_genres():
        assert {genre.name, *(f"{genre.name}-{flag}" for flag in genre.flags)} <= FORMULAS.keys()


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
@pytest.mark.parametrize("patience", [0, 1000])
def test_dratify_agrees_on_the_export(path, patience, tmp_path, monkeypatch):
    monkeypatch.setattr(search, "CONFLICTS_BEFORE_PARITY", patience)
    result = certify_into(tmp_path, read_certificate(path).puzzle, dimacs=True)
    assert read_certificate(result.path) == result.certificate
    assert audit(result.path).answer == result.solutions[0]

    def accepts(proof):
        formula = parse_dimacs(result.path.with_suffix(".cnf").read_text())
        # With its defaults dratify accepts some false proofs.
        return check_proof(formula, proof, check_rat=False, apply_deletions=False).ok

    assert accepts(result.path.with_suffix(".drat").read_text())
    assert accepts("0\n") == (len(result.certificate.proof) == 1)


def test_a_golden_certificate_of_version_2_keeps_its_title_and_author():
    assert json.loads((GOLDEN / "pipelink.json").read_text())["version"] == 2
    puzzle = audit(GOLDEN / "pipelink.json").puzzle
    assert (puzzle.title, puzzle.author) == ("Overpass", "loopsat")


def test_a_proof_outlives_a_change_to_its_genres_constraints(monkeypatch, tmp_path):
    puzzle, first_rules = read_certificate(GOLDEN / "yajilin.json").puzzle, Yajilin.board_rules

    def board_rules(genre, board):
        for _ in range(50 if board.revision >= 2 else 0):
            board.new_variable()  # which renumbers every counter
        return first_rules(genre, board)

    monkeypatch.setattr(Yajilin, "board_rules", board_rules)
    monkeypatch.setattr(Yajilin, "revision", 2)
    assert audit(GOLDEN / "yajilin.json").valid
    assert digest(read_certificate(GOLDEN / "yajilin.json")) == FORMULAS["yajilin"]
    newer = certify_into(tmp_path, puzzle)
    assert (newer.certificate.revision, audit(newer.path).valid) == (2, True)
    assert digest(newer.certificate) != FORMULAS["yajilin"]

    monkeypatch.undo()
    with pytest.raises(InputError, match="has only reached revision 1"):
        audit(newer.path)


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
    "revision 0": changed(version=2, revision=0, title="", author=""),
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


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_proof_found_in_many_slices_holds(path, monkeypatch):
    monkeypatch.setattr(lemmas, "MIN_SLICE", 2)
    monkeypatch.setattr(lemmas, "MAX_SLICE", 2)
    assert audit(certify(read_certificate(path).puzzle).certificate).valid


def test_results_pickle():
    result = certify(load(UNIQUE))
    assert pickle.loads(pickle.dumps(result)) == result
