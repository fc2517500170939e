"""Random stacks of variants, hybrids and terrain, held against brute force."""

from collections import Counter
from random import Random

import pytest

import loopsat
from loopsat.modelling.registry import all_variants
from support import brute_variants as brute
from support.brute_force import edges
from support.stacks import CHOICES, puzzle_of, random_board, stack_of_any_genre

BOARDS = 40


def plain(answer):
    return edges(answer.loop), answer.shaded


def verdict_on(board, backend="sat"):
    puzzle, expected = puzzle_of(board), brute.answers(board)
    result = loopsat.verify(puzzle, backend=backend, presolve="on" if backend == "sat" else "off")
    assert result.verdict == ("none", "unique", "multiple")[min(len(expected), 2)], board
    assert {*map(plain, result.solutions)} <= expected, board
    return result.verdict


def test_every_variant_is_tried():
    tried = {name for choices in CHOICES.values() for each in choices for name in each}
    assert tried == {variant.name for variant in all_variants()}


@pytest.mark.parametrize("base", CHOICES)
def test_verdicts_counts_proofs_and_deductions_are_those_of_brute_force(base):
    random, verdicts = Random(base), Counter()
    for _ in range(BOARDS):
        board = random_board(base, random)
        puzzle, expected = puzzle_of(board), brute.answers(board)
        verdicts[verdict_on(board)] += 1
        assert loopsat.count(puzzle).count == len(expected), board
        if len(expected) == 1:
            assert plain(loopsat.audit(loopsat.certify(puzzle).certificate).answer) in expected
            steps = loopsat.explain(puzzle).steps
            drawn = {frozenset(f.at) for s in steps for f in s.conclusions if f.kind == "line"}
            assert drawn | board.lines == min(expected)[0], board
        for format in "grid", "json":
            assert (
                loopsat.load(loopsat.convert(puzzle, format)[0], genre=puzzle.genre, as_read=True)
                == puzzle
            )
    assert len(verdicts) == 3


@pytest.mark.parametrize("base", CHOICES)
def test_the_checker_passes_just_the_true_answers(base):
    random = Random(f"check {base}")
    for _ in range(12):
        puzzle = puzzle_of(board := random_board(base, random))
        for loop in random.choices(board.loops(), k=8):
            is_correct = (
                loopsat.check(puzzle, loopsat.Sketch(loopsat.Answer(loop).lines)).verdict
                == "correct"
            )
            assert is_correct == (brute.shading(board, loop) is not None), (board, loop)


@pytest.mark.sampled
@pytest.mark.parametrize("base", CHOICES)
def test_cpsat_agrees(base):
    random = Random(f"cpsat {base}")
    assert len({verdict_on(random_board(base, random), "cpsat") for _ in range(20)}) > 1


def test_stacks_on_any_genre():
    random, verdicts = Random(1), set()
    for puzzle, expected in (stack_of_any_genre(random) for _ in range(60)):
        verdicts.add(verdict := loopsat.verify(puzzle).verdict)
        assert verdict == ("none", "unique", "multiple")[min(len(expected), 2)], puzzle
    assert len(verdicts) == 3


def test_few_answers_are_counted_exactly_under_a_rule_that_ties_far_cells():
    board = brute.Board(["masyu", "connected", "grey", "short"], 4, 4, tokens={(1, 3): "w"})
    counted = loopsat.count(puzzle_of(board), limit=None, presolve="off")
    assert counted.count == len(brute.answers(board)) > 0
