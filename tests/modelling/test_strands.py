"""Several lines, on boards that are worked by hand."""

import pytest

import loopsat

TWO_SQUARES = "┌┐┌┐\n└┘└┘"
CROSSED = "loop-special\n@ 1 - @\n2 - - -\n- - - -\n@ - - @"


@pytest.mark.parametrize("presolve", ["on", "off"])
@pytest.mark.parametrize(
    ("grid", "lengths"),
    [
        ("loop-special\n1 - - 1\n- - - -", [8]),
        ("loop-special\n1 - - 2\n- - - -", [4, 4]),
        (CROSSED, [8, 8]),
    ],
)
def test_numbers_join_loops_and_keep_them_apart(grid, lengths, presolve):
    (answer,) = loopsat.verify(loopsat.load(grid), presolve=presolve).solutions
    assert [len(strand.loop) for strand in answer.strands] == lengths


@pytest.mark.parametrize("clue", "1-2")
def test_a_loop_needs_a_number_and_all_that_are_like_it(clue):
    puzzle = loopsat.load(f"loop-special\n1 - - {clue}\n- - - -")
    assert (loopsat.check(puzzle, TWO_SQUARES).verdict == "correct") == (clue == "2")
