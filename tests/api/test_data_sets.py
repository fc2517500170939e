"""What a data set needs: records, fingerprints, exclusion, plain grids, and a check."""

import json
from dataclasses import replace
from random import Random

import pytest

import loopsat
from loopsat.core.geometry import SYMMETRIES
from loopsat.modelling.symmetry import transformed
from support.boards import GENRES, example
from support.commands import NONE, UNIQUE, records, run

MASYU = loopsat.load("mashu/6/6/36001399300b")
(ANSWER,) = loopsat.verify(MASYU).solutions
TINY = {"size": 5, "difficulty": "easy"}


def prints(boards):
    return {
        loopsat.fingerprint(board.puzzle, answer)
        for board in boards
        for answer in (None, board.solutions[0])
    }


def test_a_boards_json_is_the_commands_record():
    (board,) = loopsat.generate("masyu", seed=1, **TINY)
    (record,) = loopsat.run("generate", "masyu", seed=1, **TINY).records
    timeless = {"stats": None, "seconds": None}
    assert [*(board.to_json() | timeless).items()] == [*(record | timeless).items()]
    assert board.id == record["id"]
    assert loopsat.load(record) == board.puzzle


def test_fingerprints_are_those_that_users_have_stored():
    slither = loopsat.load("slither/6/6/8dibdgddg1c362c7a")
    found = [loopsat.fingerprint(MASYU), loopsat.fingerprint(MASYU, ANSWER)]
    found += map(loopsat.fingerprint, [slither, example("country-road"), example("mid-loop")])
    assert found == [
        "358327a85377d4cd6cd30bd29e58c9d3",
        "5712654aee05c6af52d7ddcbe4af00a0",
        "a0eb697e46defe28dbf3a18b6f1f39cc",
        "e5d8f2dc37197efb1d1789f7e7835174",
        "8e3fe2af31095f774a6cca81be4c6dbd",
    ]


@pytest.mark.sampled
@pytest.mark.parametrize("genre", GENRES)
def test_a_puzzle_and_its_answer_print_and_read_back_with_their_fingerprints(genre):
    (answer,) = loopsat.verify(puzzle := example(genre)).solutions
    assert loopsat.load(str(puzzle)) == puzzle
    assert "[solution]" not in str(replace(puzzle, sketch=loopsat.Sketch(answer.lines)))
    assert str(answer).startswith(f"{puzzle.height} {puzzle.width}\n")
    walks = [strand.loop for strand in getattr(answer, "strands", ())] or answer.loop
    for given in str(answer), answer.to_json(), walks, answer.lines:
        assert loopsat.check(puzzle, given).verdict == "correct"
        assert loopsat.fingerprint(puzzle, given) == loopsat.fingerprint(puzzle, answer)
    image = loopsat.load(str(transformed(puzzle, Random(genre).choice(SYMMETRIES[1:]))))
    assert prints([loopsat.verify(image)]) == prints([loopsat.verify(puzzle)])


def test_an_answers_fingerprint_tells_places_and_sizes_apart():
    blank, square = loopsat.Puzzle("masyu", 4, 4), [(0, 0), (0, 1), (1, 1), (1, 0)]
    found = {
        loopsat.fingerprint(blank, [(r + down, c + right) for r, c in square])
        for down in range(3)
        for right in range(3)
    }
    assert len(found) == 3  # in a corner, at a side, and in the middle
    assert loopsat.fingerprint(loopsat.Puzzle("masyu", 5, 4), square) not in found


def test_what_is_excluded_is_not_made_again(tmp_path):
    training = [*loopsat.generate("masyu", count=60, seed=1, **TINY)]
    assert prints(training) & prints(loopsat.generate("masyu", count=20, seed=2, **TINY))
    test = [*loopsat.generate("masyu", count=20, seed=2, exclude=training, **TINY)]
    assert (len(test), prints(training) & prints(test)) == (20, set())

    turned = (loopsat.convert(transformed(b.puzzle, SYMMETRIES[3]))[0] for b in training)
    (links := tmp_path / "links.txt").write_text("\n".join(turned))
    options = "--size", 5, "--difficulty", "easy", "--count", 20, "--seed", 2, "--exclude", links
    assert [r["id"] for r in records(run("generate", "masyu", *options, "--json").stdout)] == [
        board.id for board in test
    ]
    assert "is part of the input" in run("generate", "masyu", *options, "-o", links).stderr


def test_the_seed_of_what_is_excluded_still_gives_new_boards(monkeypatch):
    monkeypatch.setattr("loopsat.batch.series.REPEATS_BEFORE_GIVING_UP", 10)
    first = [board.to_json() for board in loopsat.generate("masyu", count=12, seed=1, size=6)]
    (board,) = loopsat.generate("masyu", seed=1, size=6, exclude=first)
    assert board.id not in [record["id"] for record in first]


@pytest.mark.parametrize("bad", ["missing.jsonl", "mashu/3/3/z"])
def test_what_cannot_be_read_cannot_be_excluded(bad):
    with pytest.raises(loopsat.InputError, match="cannot exclude"):
        loopsat.generate("masyu", exclude=[UNIQUE, NONE, bad])


def test_text_is_never_taken_for_a_files_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "answer.txt").write_text(str(ANSWER))
    for reply in "answer.txt", "-", str(tmp_path / "answer.txt"):
        with pytest.raises(loopsat.InputError, match="give a file as a Path"):
            loopsat.check(MASYU, reply)
    assert loopsat.check(MASYU, tmp_path / "answer.txt").verdict == "correct"
    assert loopsat.run("check", MASYU, "answer.txt").status == 0


@pytest.mark.parametrize(
    ("given", "verdict"),
    [
        ([*ANSWER.loop, ANSWER.loop[0]], "correct"),
        (json.dumps(ANSWER.to_json()["loop"]), "correct"),
        (loopsat.verify(MASYU).to_json(), "correct"),
        (ANSWER.loop[:-2], "unfinished"),
        ([], "unfinished"),
        (ANSWER.loop[::2], "wrong"),
        ([(0, 0), (0, -1)], "wrong"),
    ],
)
def test_positions_and_records_are_judged(given, verdict):
    assert loopsat.check(MASYU, given).verdict == verdict


@pytest.mark.parametrize("given", [5, [5], [(0, 0, 0)], [(0.5, 1)], ["ab"], b"se sw"])
def test_what_is_no_drawing_is_refused(given):
    with pytest.raises(loopsat.InputError, match="expected a drawing"):
        loopsat.check(MASYU, given)


def test_the_rules_alone_give_no_answer_away():
    gaps = [((r, c), (r, c + 1)) for r in range(6) for c in range(5)]
    # A line from a pearl towards the middle may break that pearl's own rule.
    for gap in (gap for gap in gaps if gap not in ANSWER.lines and not MASYU.clues.keys() & gap):
        assert loopsat.check(MASYU, gap).verdict == "wrong"
        assert loopsat.check(MASYU, gap, rules_only=True).verdict == "unfinished"
    (broken,) = loopsat.check(MASYU, [(0, 0), (0, 1), (1, 1)], rules_only=True).violations
    assert broken.place == (0, 1)
    assert loopsat.check(MASYU, ANSWER, rules_only=True).verdict == "correct"
