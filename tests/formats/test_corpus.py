from dataclasses import replace

import pytest

from loopsat import InputError, load
from loopsat.formats.answers import drawing_of
from loopsat.formats.pieces import read_puzzle
from loopsat.formats.registry import WRITABLE, write_puzzle
from loopsat.modelling.genre import violations
from loopsat.modelling.registry import genre_of
from support.corpus import corpus

PUBLISHED = ("masyu", "slitherlink", "yajilin")


@pytest.mark.parametrize("name", PUBLISHED)
def test_every_grid_is_the_same_puzzle_as_its_link(name, stride):
    for record in corpus(name)[:: 2 * stride]:
        try:
            puzzle = load(record["grid"])
        except InputError:
            assert set(record["grid"].split()[2:]) <= set("12-."), record["id"]
            puzzle = load(record["grid"], genre=name)
        assert (puzzle, puzzle.warnings) == (load(record["puzzle"]), ()), record["id"]


@pytest.mark.parametrize("name", PUBLISHED)
def test_published_answers_are_read_and_survive_conversion(name, stride):
    for record in [record for record in corpus(name) if "answer" in record][:: 12 * stride]:
        puzzle = load(record["puzzle"])
        sketch = drawing_of(puzzle, record["answer"])
        assert violations(genre_of(puzzle), puzzle, sketch) == [], record["id"]
        for to in "pzprv3", "pzprv3-link", "grid", "penpa", "json":
            assert load(write_puzzle(replace(puzzle, sketch=sketch), to)[0]).sketch == sketch


@pytest.mark.parametrize("name", [*PUBLISHED, "masyu-graded", "altered", "drafts", "edge-cases"])
def test_puzzles_survive_each_format_that_can_hold_them(name, stride):
    records = corpus(name)
    for record in records[:: 1 + stride * len(records) // 60]:
        if record["verdict"] == "error":
            continue
        puzzle = read_puzzle(record["puzzle"])
        for to in WRITABLE:
            try:
                text, _ = write_puzzle(puzzle, to)
            except InputError:
                too_small = min(puzzle.width, puzzle.height) < 5
                beyond_tatham = too_small or puzzle.genre == "yajilin" or name == "edge-cases"
                assert puzzle.flags or (to == "tatham" and beyond_tatham), (record["id"], to)
            else:
                assert read_puzzle(text, puzzle.genre) == puzzle, (record["id"], to)
