import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import loopsat
from loopsat import InputError, load, load_all
from loopsat.formats.sources import entries
from loopsat.formats.text import MAX_LINE_LENGTH
from support.commands import COMMAND, MULTIPLE, NONE, UNIQUE


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    lines = ["# for März", "", UNIQUE, json.dumps({"id": "é", "puzzle": NONE}, ensure_ascii=False)]
    path = tmp_path / "links.txt"
    path.write_bytes(newline.join([*lines, "", " "]).encode(encoding))
    assert [entry.id for entry in entries([path])] == [f"{path}:3", "é"]
    assert list(load_all(path)) == [load(UNIQUE), load(NONE)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"puzzle": ', "bad JSON at column"),
        ('{"a":' * 100_000, "nested too deeply"),
        ('{"id": 7}', 'needs a "puzzle"'),
        ('{"puzzle": "masyu/2/2/00", "genre": 3}', '"genre" should be a name'),
        ("x" * (MAX_LINE_LENGTH + 1), "characters long"),
        ("[", "bad JSON"),
        ("hello there", "'hello there'"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_line_costs_only_itself(tmp_path, line, cause):
    path = tmp_path / "batch.jsonl"
    path.write_text(f"{UNIQUE}\n{line}\n{NONE}\n")
    first, bad, last = entries([path])
    assert (first.puzzle(), last.puzzle(), bad.place) == (load(UNIQUE), load(NONE), f"{path}:2")
    with pytest.raises(InputError, match=cause):
        bad.puzzle()


def test_folders_are_read_in_order_without_hidden_files(tmp_path):
    (tmp_path / "b").mkdir()
    for name, link in ("c.txt", NONE), ("b/x.txt", MULTIPLE), ("a.txt", UNIQUE), (".h", UNIQUE):
        (tmp_path / name).write_text(link)
    assert list(load_all(tmp_path)) == [load(UNIQUE), load(MULTIPLE), load(NONE)]


@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "no puzzle"), (b"\x89PNG\r\n\x1a\n\0\0", "not a")]
)
def test_a_file_without_puzzles_is_an_error(tmp_path, content, cause):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        load(tmp_path / "file")


@pytest.mark.skipif(not Path("/dev/zero").exists(), reason="needs /dev/zero")
def test_an_endless_device_is_refused():
    assert ["over the limit" in entry.problem for entry in entries(["/dev/zero"])] == [True]


def test_standard_input_that_cannot_be_read_is_called_that(monkeypatch):
    with Path(os.devnull).open("w") as only_for_writing:
        monkeypatch.setattr(sys, "stdin", only_for_writing)
        with pytest.raises(InputError, match="cannot be read"):
            load("-")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_may_come_late_in_a_file(tmp_path, encoding):
    (tmp_path / "file").write_text("# nothing\n" * 20_000 + f"Été,{UNIQUE}", encoding=encoding)
    assert load(tmp_path / "file").title == "Été"


def test_a_pipe_may_part_a_character():
    text = f"# {'●' * 50_000}\n● . .\n. . .\n. . ●"
    words = [*COMMAND, "convert", "-"]
    done = subprocess.run(words, input=text.encode(), capture_output=True, timeout=120)
    assert done.stdout.split() == [UNIQUE.encode()]


def test_a_missing_file_is_called_that():
    with pytest.raises(InputError, match="no such file"):
        load("archive/2024/05/links.txt")


def test_load_wants_exactly_one():
    with pytest.raises(InputError, match="exactly one"):
        load(f"{UNIQUE} {NONE}")


def test_no_pattern_repeats_a_group_possessively():
    """Python before 3.11.5 matches those wrongly, which cuts links short. Use (?>...) instead."""
    modules = Path(loopsat.__file__).parent.rglob("*.py")
    assert [m.name for m in modules if re.search(r"\)[*+?]\+", m.read_text(encoding="utf-8"))] == []


def test_a_misspelled_key_is_refused_however_many_unknown_keys_come_before_it():
    record = {"format": "loopsat", "version": 4, "genre": "masyu", "width": 3, "height": 3}
    record |= {"clues": [], "hole": [[1, 1]]} | dict.fromkeys("abcde", 0)
    with pytest.raises(InputError, match='did you mean "holes"'):
        load(json.dumps(record))
