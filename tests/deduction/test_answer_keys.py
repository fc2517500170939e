"""Answer keys, against keys read off the answer as it is drawn in characters."""

import json
import re
from itertools import product

import pytest

import loopsat
from support.boards import GENRES, example
from support.commands import MULTIPLE, UNIQUE, run

MASYU = loopsat.load("mashu/6/6/36001399300b")  # the README draws its answer


def key(puzzle, kind, marked=()):
    return loopsat.verify(puzzle, key=kind, marked=marked).key


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("longest", "4,1,3"),
        ("segments", "4,11,13"),
        ("inside", "0,0,0"),
        ("cells", "LIIILX,ILLILL,LLLIIL"),
    ],
)
def test_the_keys_of_a_known_answer(kind, text):
    assert str(key(MASYU, kind, "c1, R4 r1")) == text


def test_on_grid_lines_rows_of_cells_are_inside_and_rows_of_dots_have_segments():
    ring = loopsat.load("slitherlink\n2 12\n" + "2 " + "1 " * 10 + "2\n" + "2 " + "1 " * 10 + "2")
    assert str(key(ring, "inside", "r2,c3")) == "2,2"
    assert str(key(ring, "longest", "r2,r3,c13")) == "0,12,2"
    with pytest.raises(loopsat.InputError, match=r"r3 cannot be marked, .* ends at r2"):
        key(ring, "inside", "r3")


def drawn(answer, rows, columns):
    """Each position is a character, with one between two for a line."""
    page = [[" "] * (2 * columns + 1) for _ in range(2 * rows + 1)]
    for (r0, c0), (r1, c1) in answer.lines:
        page[r0 + r1 + 1][c0 + c1 + 1] = "#"
    return page


def read_off(page, kind, number):
    above, row, under = ("".join(line) for line in page[2 * number : 2 * number + 3])
    if kind == "cells":
        arms = ((row[k - 1] + row[k + 1], above[k] + under[k]) for k in range(1, len(row), 2))
        shapes = {(0, 0): "X", (1, 1): "L", (2, 0): "I", (0, 2): "I", (2, 2): "+"}
        return "".join(shapes.get((a.count("#"), b.count("#")), "O") for a, b in arms)
    lengths = [len(segment) for segment in row[::2].split()] or [0]
    return str(max(lengths)) if kind == "longest" else "".join(str(n)[-1] for n in lengths)


@pytest.mark.parametrize("genre", [name for name in GENRES if name not in ("ice-barn", "icelom")])
def test_every_row_and_column_of_every_genre(genre):
    (answer,) = loopsat.verify(puzzle := example(genre)).solutions
    dots = genre in ("slitherlink", "myopia", "grand-tour")
    page = drawn(answer, rows := puzzle.height + dots, columns := puzzle.width + dots)
    lanes = [("r", page, k) for k in range(rows)] + [
        ("c", [*zip(*page)], k) for k in range(columns)
    ]
    for kind in "longest", "segments", "cells":
        found = key(puzzle, kind, [f"{letter}{k + 1}" for letter, _, k in lanes])
        assert found.entries == tuple(read_off(view, kind, k) for _, view, k in lanes)


def test_a_path_from_outside_has_no_end_on_the_board():
    puzzle = example("ice-barn")
    assert "O" not in str(key(puzzle, "cells", [f"r{k + 1}" for k in range(puzzle.height)]))


def test_the_inside_is_what_cannot_be_reached_from_outside():
    for board in loopsat.generate("slitherlink", size=(7, 5), count=5, seed=1):
        page = drawn(board.solutions[0], 6, 8)
        outside = [(0, 0)]
        for r, c in outside:
            for down, right in (0, 1), (1, 0), (0, -1), (-1, 0):
                cell = r + 2 * down, c + 2 * right
                is_new = cell[0] in range(13) and cell[1] in range(17) and cell not in outside
                outside += [cell] if is_new and page[r + down][c + right] == " " else []
        rows = [
            "".join(" x"[(r, c) not in outside] for c in range(0, 17, 2)) for r in range(2, 12, 2)
        ]
        expected = ["".join(str(len(run)) for run in row.split()) or "0" for row in rows]
        assert [*key(board.puzzle, "inside", "r1,r2,r3,r4,r5").entries] == expected


@pytest.mark.parametrize(("genre", "kind"), [*product(["masyu", "yajilin"], ["segments", "cells"])])
def test_chosen_rows_are_wrong_until_the_last_line_or_nearly(genre, kind):
    for board in loopsat.generate(genre, size=8, count=3, seed=1, difficulty="easy"):
        found, facts = key(board.puzzle, kind), loopsat.explain(board.puzzle).steps
        order = [at for step in facts for what, at in step.conclusions if what == "line"]
        page = drawn(loopsat.Sketch(frozenset(order[: len(order) * 9 // 10])), 8, 8)
        first, second = (lane.number for lane in found.marking.lanes)
        assert second - first >= 2
        assert (read_off(page, kind, first), read_off(page, kind, second)) != found.entries


def test_the_command_gives_a_key_only_for_a_unique_puzzle(tmp_path):
    options = "--key", "segments", "--marked", "r1", "--json", "-o", tmp_path / "out.jsonl"
    run("verify", UNIQUE, MULTIPLE, *options)
    unique, multiple = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert unique["key"] == {"kind": "segments", "marked": ["r1"], "text": "2"}
    assert "key" not in multiple
    again = run("verify", UNIQUE, MULTIPLE, *options, "--marked", "r2", "--resume")
    assert "--marked was set otherwise" in again.stderr


def test_a_picture_has_arrows_and_only_an_answers_has_the_key():
    plain, puzzle, answer = (
        loopsat.run("render", MASYU, **options).output.decode()
        for options in ({}, {"key": "segments"}, {"key": "segments", "show": "answer"})
    )
    assert len(re.findall('Z" fill=', puzzle)) == len(re.findall('Z" fill=', plain)) + 2
    assert "Key" not in puzzle
    assert f"Key: {key(MASYU, 'segments')}" in answer
    assert loopsat.render(MASYU, key="segments")[0].decode() == puzzle


@pytest.mark.parametrize(
    ("genre", "options", "message"),
    [
        ("masyu", {"key": "long"}, "unknown kind of key"),
        ("masyu", {"marked": "r1"}, "need a kind of key"),
        ("masyu", {"key": "cells", "marked": 3}, "mark a row as r3"),
        ("masyu", {"key": "cells", "marked": "r0"}, "mark a row as r3"),
        ("numberlink", {"key": "inside"}, "has no inside"),
    ],
)
def test_a_bad_request_is_refused(genre, options, message):
    with pytest.raises(loopsat.InputError, match=message):
        loopsat.verify(example(genre), **options)
