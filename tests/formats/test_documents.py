"""Telling the formats apart, wherever their text arrives."""

import json
import subprocess
import sys

import pytest

from loopsat import InputError, load, load_all
from loopsat.formats.registry import WRITABLE, write_puzzle
from loopsat.formats.sources import entries
from loopsat.formats.text import MAX_DOCUMENT_SIZE

LINK = "masyu/5/5/310060900"
FILE = "pzprv3\nmashu\n2\n3\n1 . .\n. . 2\n"


@pytest.mark.parametrize("to", WRITABLE)
def test_each_format_works_as_a_file_and_in_a_record(tmp_path, to):
    text = write_puzzle(load(LINK), to)[0]
    path = tmp_path / "puzzle"
    path.write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    found = list(entries([path, json.dumps({"puzzle": text})]))
    assert [entry.id for entry in found] == [str(path), "arg2"]
    assert [entry.puzzle() for entry in found] == [load(LINK)] * 2


def test_every_format_at_once_on_standard_input():
    texts = [write_puzzle(load(LINK), to)[0] for to in sorted(WRITABLE)]
    script = f"import loopsat as l; print([p == l.load({LINK!r}) for p in l.load_all('-')])"
    done = subprocess.run(
        [sys.executable, "-c", script],
        input="\n\n".join(texts),
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert done.stdout.strip() == str([True] * len(WRITABLE)), done.stderr


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("5x5:aWcWgBdWf", LINK),
        ("5dtn:aWcWgBdWf", LINK),
        ('see "5x5de:aWcWgBdWf".', LINK),
        ("https://example.org/js/pearl.html#5x5%3Ay", "masyu/5/5/"),
        ("https://example.org/js/loopy.html#3x3t0dh:a3g", "slither/3/3/g3m"),
        ("3x3t0:i", "slither/3/3/"),
        ("http://www.kanpen.net/yajilin.html?problem=2/2/17_._/-4_34_/", "yajilin/2/2/31a0.22"),
        ("http://www.kanpen.net/masyu.html?pzpr=5/5/310060900", LINK),
        ("pzprv3/mashu/2/3/1 . . /. . 2 /", "masyu/3/2/92"),
        ("<https://puzz.link/p?type=editor&pzprv3/pearl/1/2/1%202%20/>", "masyu/2/1/f"),
        (f"v:\n{FILE}", "masyu/3/2/92"),
        (f"{FILE}\nhttp://pzv.jp/p.html?mashu/3/2/92", "masyu/3/2/92"),
        (f"{FILE}0 0\n0 0\n0 0 0\nTrialData(1)\n1 . .", "masyu/3/2/92"),
        (FILE + 'info:{\n "metadata": {\n  "source": "masyu/2/2/00"\n }\n}', "masyu/3/2/92"),
        ("pzprv3/yajilin/1/3/4,1 . . /. . # /", "yajilin/3/1/41b"),
        ("pzprv3.2\ncountry\n1\n2\ncountry_empty\n1\n. 1", "country/e/2/1/gg1"),
        ("pzprv3\nkoburin\n1\n2\no\nm\nb\n. 1", "koburin/om/2/1/g1"),
        ("pzprv3\ncastle\n1\n2\n0,-1,2 4,0,5", "castle/2/1/a140"),
        ("SAVEFILE:4:Game\nGAME    :5:Pearl\nCPARAMS :5:5x5dt\nDESC    :9:aWcWgBdWf", LINK),
        (f"https://example.org/penpa-edit/#m=edit&p=https://puzz.link/p?{LINK}", LINK),
        ("pzprv3\nslither\n1\n1\nf\n4\n1 1\n1\n1", "slither/f/1/1/4"),
        ('{"data": {"a": {"problem": "2 2\\nw -\\n- -", "solution": ""}}}', "masyu/2/2/90"),
    ],
)
def test_spellings(text, link):
    assert load(text, as_read=text.startswith("v:")) == load(link)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("https://short.example/abcd", "never fetched; .* paste the full one"),
        ("https://example.org/watch?v=a1", "never fetched"),
        ("SAVEFILE:4:Game\nGAME    :5:Pearl", "no line CPARAMS"),
        ("7x7dt#12345", "random seed"),
        ("5x5:aW", "describes 2 cells, not 25"),
        ("3x3t2:i", "not square"),
        ("3x3t0:a5g", "r1c2: '5'"),
        ("5x5:y", "--genre"),
        ("https://example.org/js/towers.html#3x3:i", "the game 'towers'"),
        ("http://www.kanpen.net/masyu.html?problem=2/2/1_._/._/", "row 2 of the link has 1 cells"),
        (FILE.replace(". . 2", ". 2"), "row 2 of the clues has 2 entries, not 3"),
        (FILE.replace(". . 2", ". . 7"), "r2c3: '7'"),
        (FILE + "0 0\n0 4\n", "r2c2 of the horizontal lines has '4'"),
        (FILE + "0 0\n", "ends before row 2"),
        (FILE + "\nHeron\nw - -\n- - b", "goes on after its last block"),
        (FILE + "0 0\n0 0\n0 0 0\ninfo:{}\n\n2 2\nw -\n- b", "goes on after its notes"),
        ('{\n "format": "loopsat",\n "version": 1\n "genre": "masyu"\n}', "line 4"),
    ],
)
def test_bad_texts_name_the_place_and_the_cause(text, cause):
    (entry,) = entries([text])
    with pytest.raises(InputError, match=cause):
        entry.puzzle()


@pytest.mark.parametrize("bad", ["{", '{"id": 1,', '{"a": [', "42", "w", "-----", "pzprv3", "v:"])
@pytest.mark.parametrize("good", [LINK, f'"{LINK}"', f'  {{"puzzle": "{LINK}"}}', "5x5:aWcWgBdWf"])
def test_a_line_that_could_begin_a_document_costs_only_itself(bad, good):
    first, wrong, *rest = entries(["\n".join([good, bad, good, good])])
    assert [entry.puzzle() for entry in (first, *rest)] == [load(LINK)] * 3
    with pytest.raises(InputError):
        wrong.puzzle()


@pytest.mark.parametrize(("start", "cause"), [("pzprv3", "4,000,000 char"), ("w -", "1 to 200")])
def test_a_document_past_the_limit_is_refused(tmp_path, start, cause):
    (tmp_path / "huge.txt").write_text(start + ("\n" + "- " * 500) * (MAX_DOCUMENT_SIZE // 1000))
    with pytest.raises(InputError, match=cause):
        load(tmp_path / "huge.txt")


def test_a_record_holds_one_puzzle():
    with pytest.raises(InputError, match="expected one puzzle"):
        list(load_all(json.dumps({"puzzle": FILE + FILE})))


def test_a_grid_is_not_skipped_with_the_trial_boards_above_it():
    text = f"{FILE}0 0\n0 0\n0 0 0\nTrialData(1)\n1 . .\n\n2 2\nw -\n- b"
    assert [puzzle.width for puzzle in load_all(text)] == [3, 2]
