import json
from dataclasses import replace

import pytest

from loopsat import InputError, load
from loopsat.core.answer import Answer, Sketch
from loopsat.formats.answers import drawing_of
from loopsat.formats.registry import write_puzzle

LINK = "yajilin/3/2/b20c"
LOOP = [[0, 0], [0, 1], [1, 1], [1, 0]]
DRAWN = Sketch(Answer(tuple(map(tuple, LOOP))).lines, frozenset({(1, 2)}))


@pytest.mark.parametrize(
    "text",
    [
        "2 3\nse sw -\nne nw x",
        "My answer\nES,WS,0s\nEN,WN,X",
        "[solution]\n┌┐.\n└┘■\n[end]",
        json.dumps({"loop": LOOP, "shaded": [[1, 2]]}, indent=1),
        json.dumps({"loop": [*LOOP, LOOP[0]], "shaded": [[1, 2]]}),
        json.dumps({"puzzle": LINK, "solutions": [{"loop": LOOP, "shaded": [[1, 2]]}]}),
        *(
            write_puzzle(replace(load(LINK), sketch=DRAWN), to)[0]
            for to in ("pzprv3", "pzprv3-link", "grid", "penpa", "json")
        ),
    ],
    ids=lambda text: text[:30],
)
def test_every_form_gives_the_same_drawing(tmp_path, text):
    (tmp_path / "answer").write_text(text, encoding="utf-16")
    assert drawing_of(load(LINK), text) == drawing_of(load(LINK), tmp_path / "answer") == DRAWN


@pytest.mark.parametrize("text", ["x x\n- -", "2 2\n14 11\n8 8"])
def test_a_loop_along_grid_lines_by_its_inside_or_its_sides(text):
    ring = Answer(((0, 0), (0, 1), (0, 2), (1, 2), (1, 1), (1, 0)))
    assert drawing_of(load("slither/2/2/33h"), text).lines == ring.lines


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("se sw\nne nw", "the answer is 2x2, but the puzzle is 3x2"),
        ("se sw -\nne - x", "r1c2 and r2c2 disagree"),
        ("nw - -\n- - -", "r1c1: the line leaves the board"),
        ("se sw -\nne nq x", "r2c2: 'nq'"),
        ('{"loop": [[0, 0], [0, 2]]}', "joins r1c1 to r1c3"),
        ('{"loop": [[0, 0], [-1, 0]]}', "off the board"),
        ('{"solutions": []}', "no answer"),
        (json.dumps({"puzzle": "yajilin/3/2/b21c", "solutions": []}), "differ at r1c3"),
        ("pzprv3\nyajilin\n1\n1\n.\n#", "another puzzle, of 1x1"),
        (LINK, "no answer drawn"),
        ("missing.txt", "no file"),
    ],
)
def test_bad_answers_name_the_place_and_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        drawing_of(load(LINK), text)
