import pytest

import loopsat
from loopsat import Answer, Puzzle
from support import brute_force

PIECES = dict(enumerate(["nsew", "ns", "ew", "ne", "nw", "sw", "se", "?"]))
ROW = Puzzle("pipelink", 10, 3, {(0, column): piece for column, piece in PIECES.items()})


def test_each_piece_has_its_spelling_in_each_format():
    assert loopsat.convert(ROW)[0] == "https://puzz.link/p?pipelink/10/3/abcdefg.zj"
    assert "pipe\na b c d e f g - . . \n" in loopsat.convert(ROW, "pzprv3")[0]
    assert loopsat.load("pipelink\nwens sn we en wn ws es ? - -" + ("\n" + "- " * 10) * 2) == ROW


def test_the_ice_of_pipelink_returns_is_refused():
    with pytest.raises(loopsat.InputError, match="'0', which means nothing"):
        loopsat.load("pipelink/3/3/k0k")


def test_a_crossing_is_listed_twice_and_passed_straight():
    (answer,) = loopsat.verify(
        loopsat.load(loopsat.run("genres", "pipelink").records[0]["example"])
    ).solutions
    loop = [*map(tuple, answer.to_json()["loop"])]
    twice = [i for i, cell in enumerate(loop) if loop.count(cell) == 2]
    assert len(twice) == 2 * (len(loop) - 36) > 0
    for i in twice:
        (r, c), (y, x) = loop[i - 1], loop[i + 1]
        assert r == y or c == x
    assert Answer(tuple(loop)) == answer


def test_a_row_of_pieces_is_no_title_and_a_second_puzzle_no_answer():
    first, second = "se nsew - sw\n" + "- - - -\n" * 3, "- - - -\n- ns ns -\n" + "- - - -\n" * 2
    answer = "se sw se sw\nns ns ns ns\nns ne nw ns\nne ew ew nw\n"
    puzzles = loopsat.load_all(f"{first}\n{second}\n{answer}", genre="pipelink")
    found = [(p.height, len(p.clues), len(p.sketch.lines)) for p in puzzles]
    assert found == [(4, 3, 0), (4, 2, 16)]


def test_the_manuals_count_of_a_blank_board():
    blank = Puzzle("pipelink", 4, 4)
    assert loopsat.count(blank).count == len(brute_force.answers(blank)) == 11


@pytest.mark.parametrize("backend", ["sat", "cpsat"])
def test_a_single_cell_has_no_loop(backend):
    assert (
        loopsat.verify(loopsat.load("pipelink/1/1/"), backend=backend, presolve="off").verdict
        == "none"
    )
