"""No slip of the hand loses a file."""

import subprocess

import pytest
from openpyxl import Workbook

import loopsat
from loopsat.core import files
from loopsat.core.errors import InputError
from support.commands import COMMAND, MULTIPLE, UNIQUE, run

SUBMISSIONS = f"Title,Link\nReed,{UNIQUE}\n"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("option", ["--csv", "-o"])
def test_standard_input_is_an_input_too(tmp_path, option):
    run("verify", UNIQUE, "--csv", "table.csv")
    before = contents(tmp_path)
    with (tmp_path / "table.csv").open() as table:
        words = [*COMMAND, "verify", "-", option, "table.csv"]
        done = subprocess.run(words, stdin=table, capture_output=True, timeout=120)
    assert (done.returncode, contents(tmp_path)) == (2, before)


@pytest.mark.sampled
@pytest.mark.parametrize("content", [SUBMISSIONS, f"{UNIQUE}\n", "Reed\nb . .\n. . b\n", None])
@pytest.mark.parametrize(
    "words",
    ["verify --csv", "verify -o", "grade --json -o", "bench -o", "play -o", "export -o"],
)
def test_a_file_of_puzzles_is_not_written_over(tmp_path, words, content):
    if content:
        (tmp_path / "a.csv").write_text(content)
    else:
        Workbook().save("a.csv")
    before = contents(tmp_path)
    assert (run(*words.split(), "a.csv", UNIQUE).returncode, contents(tmp_path)) == (2, before)


@pytest.mark.sampled
@pytest.mark.parametrize(
    "words",
    [
        *("verify --csv", "verify -o", "verify --ascii -o", "diagnose --brief -o", "explain -o"),
        *("grade --json -o", "bench --encoding lazy-cut -o", "play -o", "export -o"),
        *("render --to svg -o", "diagnose -o"),
    ],
)
def test_our_own_report_is(tmp_path, words):
    run(*words.split(), "report", MULTIPLE)
    before = contents(tmp_path)
    assert run(*words.split(), "report", UNIQUE).returncode == 0
    assert (list(contents(tmp_path)), contents(tmp_path) != before) == (["report"], True)


def test_errors_alone_replace_nothing(tmp_path):
    run("grade", UNIQUE, "--json", "-o", "keep.jsonl", "--csv", "keep.csv")
    before = contents(tmp_path)
    done = run("grade", "typo.jsonl", "--json", "-o", "keep.jsonl", "--csv", "keep.csv")
    assert (done.returncode, contents(tmp_path)) == (2, before)


def test_generated_boards_are_no_report(tmp_path):
    run("generate", "masyu", "--size", 5, "--json", "-o", "boards.jsonl")
    before = contents(tmp_path)
    assert run("verify", UNIQUE, "--json", "-o", "boards.jsonl").returncode == 2
    assert contents(tmp_path) == before


def test_convert_keeps_what_it_replaces(tmp_path):
    (tmp_path / "a.txt").write_text(MULTIPLE)
    for _ in range(2):
        assert run("convert", "-o", "a.txt", UNIQUE).returncode == 0
    assert contents(tmp_path) == {"a.txt": f"{UNIQUE}\n".encode(), "a.txt.1.bak": MULTIPLE.encode()}


def test_an_unfinished_run_is_not_discarded(tmp_path):
    run("verify", UNIQUE, "--json", "-o", "out.jsonl")
    (tmp_path / "out.jsonl.part").write_bytes((tmp_path / "out.jsonl").read_bytes())
    before = contents(tmp_path)
    done = run("verify", UNIQUE, MULTIPLE, "--json", "-o", "out.jsonl")
    assert (done.returncode, "--resume" in done.stderr, contents(tmp_path)) == (2, True, before)


def test_a_plan_outlives_a_book_that_fails(tmp_path, monkeypatch):
    pytest.importorskip("reportlab")
    (tmp_path / "plan.toml").write_text(f'title="T"\n[[chapter]]\ntitle="C"\npuzzles="{UNIQUE}"')
    (tmp_path / "old.toml").write_text("the old plan")
    save = files.save

    def save_on_a_full_disk(path, data):
        if path.suffix == ".pdf":
            raise InputError("No space left on device")
        save(path, data)

    monkeypatch.setattr(files, "save", save_on_a_full_disk)
    with pytest.raises(InputError, match="No space"):
        loopsat.book("plan.toml", "book.pdf", save="old.toml")
    assert (tmp_path / "old.toml").read_text() == "the old plan"
