"""A reading that could be wrong gets no verdict, until it is accepted. The doubt then stays."""

import json
from pathlib import Path

import pytest

import loopsat
from loopsat import InputError, load
from support.commands import UNIQUE, records, run

GOLDEN = Path(__file__).parent.parent / "golden"
RING = "b . .\n. . .\n. . b"
VARIANT = UNIQUE.replace("/3/3", "/v:/3/3")
DOUBTFUL = {
    "variant": VARIANT,
    "cut short": "masyu/3/3/i0",
    "hole or a clue": "masyu\n. . #\n. . .\n. . .",
    "may change the rules": f"Liar Masyu\n{RING}",
    "The loop must": f"{RING}\nThe loop must visit every cell.",
    "another column": f"Link,Mended link\n{UNIQUE},masyu/3/3/i00",
    "Toroidal": f"Title,Link\nToroidal Masyu,{UNIQUE}",
    "each 0": "linesweeper\n0 0 0\n0 8 0\n0 0 0",
    "where a board ends": "b,,\n,,b",
}


@pytest.mark.sampled
@pytest.mark.parametrize("doubt", DOUBTFUL)
def test_a_doubt_is_an_error_until_it_is_accepted(doubt):
    (refused,) = records((done := run("verify", DOUBTFUL[doubt], "--json")).stdout)
    assert (done.returncode, refused["verdict"]) == (2, "error")
    assert doubt in refused["error"]
    assert "--as-read" in refused["error"]

    accepted = run("verify", DOUBTFUL[doubt], "--json", "--as-read").stdout
    for text in accepted, run("count", accepted, "--json").stdout:
        (record,) = records(text)
        assert record["verdict"] != "error"
        assert doubt in record["doubts"][0]
        assert record["warnings"].count(record["doubts"][0]) == 1


@pytest.mark.sampled
@pytest.mark.parametrize(
    "command",
    [
        *(["solve"], ["count"], ["sample"], ["diagnose"], ["explain"], ["grade"], ["convert"]),
        *(["render"], ["export"], ["bench", "--encoding", "lazy-cut"], ["play", "-o", "p.html"]),
        *(["certify", "-o", "proofs"], ["generate", "masyu", "--theme"]),
    ],
    ids=lambda words: words[0],
)
def test_every_command_holds_to_it(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run(*command, VARIANT).returncode == 2
    done = run(*command, VARIANT, "--as-read")
    assert (done.returncode, "variant" in done.stderr) == (0, True)


@pytest.mark.parametrize(
    "text",
    [
        f"{UNIQUE}.0",
        "masyu/3/3",
        f"Sunday Masyu\n{RING}\nGood luck!",
        f"Title,Link,Answer\nFull house,{UNIQUE},masyu/3/3/i02",
    ],
)
def test_the_ordinary_is_no_doubt(text):
    assert load(text).doubts == ()


@pytest.mark.parametrize("text", [VARIANT, "slither/2/1/3"])
def test_audit_says_it(text, tmp_path):
    puzzle = load(text, as_read=True)
    loopsat.certify(puzzle).certificate.save(tmp_path / "proof.json")
    done = run("audit", tmp_path)
    assert (done.returncode, "that reading is in doubt" in done.stdout) == (0, True)
    assert records(run("audit", tmp_path, "--json").stdout)[0]["doubts"] == list(puzzle.doubts)


def test_so_does_that_of_a_released_certificate(tmp_path):
    certificate = loopsat.certify(load(UNIQUE)).certificate.to_json() | {"puzzle": VARIANT}
    (tmp_path / "proof.json").write_text(json.dumps(certificate))
    done = run("audit", tmp_path)
    assert (done.returncode, "marked as a variant" in done.stdout) == (0, True)


def test_a_saved_plan_keeps_it(tmp_path):
    pytest.importorskip("reportlab")
    plan, saved, pdf = (tmp_path / name for name in ("plan.toml", "saved.toml", "book.pdf"))
    plan.write_text('title = "T"\n[[chapter]]\ntitle = "C"\npuzzles = ["slither/2/1/3"]')
    assert run("book", plan, "-o", pdf).returncode == 2
    assert run("book", plan, "-o", pdf, "--as-read", "--save", saved).returncode == 0
    assert "cut short" in loopsat.book(saved, pdf)[0]

    released = f'[[chapter]]\ntitle = "C"\npuzzles = [{{puzzle = "{VARIANT}"}}]'
    saved.write_text(f'version = 1\ntitle = "T"\n{released}')
    assert "variant" in loopsat.book(saved, pdf)[0]


def test_a_stored_variant_opens_but_gets_no_verdict():
    puzzle = load(GOLDEN / "puzzle-v1.json")
    assert load(loopsat.convert(puzzle, "json")[0]).variant
    with pytest.raises(InputError, match="--as-read"):
        loopsat.verify(puzzle)


def test_the_golden_file_with_a_doubt():
    text = (GOLDEN / "puzzle-doubts-v4.json").read_text(encoding="utf-8").strip()
    puzzle = load(text)
    assert (puzzle, len(puzzle.doubts)) == (load("masyu/3/3/i00"), 1)
    assert loopsat.convert(puzzle, "json") == (text, ())
    assert "cannot hold the doubt" in loopsat.convert(puzzle, "link")[1][0]
