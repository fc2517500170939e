"""Whatever is done to a text, reading it gives a puzzle or an InputError."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from loopsat import InputError
from loopsat.formats.answers import drawing_of
from loopsat.formats.penpa.data import pack, unpack
from loopsat.formats.registry import WRITABLE, portable_text, write_puzzle
from loopsat.formats.sources import entries
from loopsat.modelling.registry import genre_of

SCRAPS = [*'\n\n\t ,;|/.-_#?:&=%"{}[]019xzwB→●²٣\0\ud800', "\n\n", "-1", "9" * 5000, "[solution]"]
VALUES = ["null", "[]", "{}", '""', "-1", "1e999", "true", "[[]]", '[1,"x"]', "99999999999", "0"]
ROUNDS = 250


def mangled(text, random):
    for _ in range(random.randint(1, 3)):
        start = random.randrange(len(text) + 1)
        end = start + random.choice([0, 1, 1, 2, 9, 60])
        if random.random() < 0.3 and (found := list(re.finditer(r'\d+|"\w*"|\[[^][]*\]', text))):
            start, end = random.choice(found).span()
            new = random.choice(VALUES)
        else:
            new = random.choice([random.choice(SCRAPS), "", text[start:end] * 2])
        text = text[:start] + new + (text[end:] if random.random() < 0.93 else "")
    return text


def assert_on_the_board(puzzle, sketch):
    beyond = genre_of(puzzle).line.on_grid_lines
    assert all(cell in puzzle for cell in sketch.shaded | sketch.unshaded)
    for (r1, c1), (r2, c2) in sketch.lines | sketch.crosses:
        assert (r2 - r1, c2 - c1) in ((0, 1), (1, 0))
        assert 0 <= r1 <= r2 < puzzle.height + beyond
        assert 0 <= c1 <= c2 < puzzle.width + beyond


def try_reading(original, text):
    for entry in entries([text + "\n"]):
        with suppress(InputError):
            puzzle = entry.puzzle()
            assert_on_the_board(puzzle, puzzle.sketch)
            portable_text(puzzle)
    with suppress(InputError):
        assert_on_the_board(original, drawing_of(original, text + "\n"))


def samples(puzzle, kind):
    if kind in WRITABLE:
        return write_puzzle(replace(puzzle, title="Reed", author="Ann"), kind)[0]
    grid = write_puzzle(puzzle, "grid")[0]
    clues, _, answer = grid.partition("[problem]\n")[2].partition("[solution]\n")
    return {
        "kanpen": "http://www.kanpen.net/yajilin.html?problem=2/3/._17_._/-4_._50_/",
        "spreadsheet": "Reed,,\n" + clues.replace(" ", ",").replace("-", ""),
        "unseparated": clues.partition("\n")[2].replace(" ", ""),
        "answer": answer,
        "pretty": json.dumps(json.loads(write_puzzle(puzzle, "json")[0]), indent=1),
        "record": json.dumps({"puzzle": grid, "solutions": [{"loop": [[0, 0], [0, 1]]}]}),
    }[kind]


@pytest.mark.parametrize(
    "kind", [*WRITABLE, "kanpen", "spreadsheet", "unseparated", "answer", "pretty", "record"]
)
def test_mangled_text(solved, kind, stride):
    random = Random(kind)
    puzzles = [puzzle for puzzle in solved if kind != "tatham" or puzzle.genre != "yajilin"]
    texts = [(puzzle, samples(puzzle, kind)) for puzzle in puzzles]
    for puzzle, text in random.choices(texts, k=ROUNDS // stride):
        try_reading(puzzle, mangled(text, random))


def test_mangled_text_inside_a_penpa_link(solved):
    random = Random(0)
    for puzzle in random.choices(solved, k=ROUNDS):
        lines = unpack(write_puzzle(puzzle, "penpa")[0].partition("&p=")[2]).split("\n")
        number = random.choice([0, 3, 3, 4, 4, 5, 17])
        lines[number] = mangled(lines[number], random)
        answer = mangled('[["24"],["24,25,1"],[],[]]', random)
        try_reading(puzzle, "m=edit&p=" + pack("\n".join(lines)) + "&a=" + pack(answer))
