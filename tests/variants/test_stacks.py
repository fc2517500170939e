"""Random stacks of variants, hybrids and terrain, held against brute force."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

import loopsat
from loopsat.modelling.registry import all_variants
from support import brute_variants as brute
from support.brute_force import edges

BOARDS = 40
ANYWHERE = [["full"], ["short"], ["sheep"]]
NUMBERS = [["liar"], ["off-by-one"], ["cipher"], ["cipher", "off-by-one"]]
PEARLS = [["alternating"], ["total"], ["grey"]]
SHADING = [["outside"], ["connected"], ["minesweeper"]]
CHOICES = {
    "masyu": [*ANYWHERE, *PEARLS, ["connected"]],
    "slitherlink": ANYWHERE + NUMBERS,
    "yajilin": ANYWHERE + NUMBERS + SHADING + [["cross-sum"]],
    "koburin": ANYWHERE + NUMBERS + SHADING,
    "yajilin+masyu": ANYWHERE + NUMBERS + SHADING + PEARLS,
    "masyu+koburin": ANYWHERE + NUMBERS + PEARLS,
}
CLASHES = {"liar", "cipher"}, {"liar", "off-by-one"}, {"minesweeper", "cross-sum"}


def blank_board(base, random):
    added = {name for each in random.sample(CHOICES[base], random.randint(0, 3)) for name in each}
    if any(clash <= added for clash in CLASHES):
        return blank_board(base, random)
    sizes = [(3, 3), (2, 4)] if base == "slitherlink" else [(4, 4), (4, 4), (3, 5)]
    board = brute.Board(
        [*base.split("+"), *sorted(added)],
        *sizes["liar" not in added and random.randrange(len(sizes))],
    )
    if random.random() < 0.4:
        board.holes = {*random.sample(sorted(board.cells), random.randint(1, 2))}
    if board.on_sides and random.random() < 0.4 and board.holes.isdisjoint([(1, 1), (1, 2)]):
        board.large = [(1, 1), (1, 2)]
    return board if board.loops() else blank_board(base, random)


def with_clues_of(board, loop, random):
    """Most of them are true of the loop, as the variants would have them."""
    names, tokens = board.names, {}
    missed = board.cells - {*board.large[1:]} - (set() if board.on_sides else {*loop})
    share = 1 if "liar" in names and board.on_sides else random.choice([0.3, 0.6, 1])
    chosen = [cell for cell in sorted(missed) if random.random() < share]
    liars = {*enumerate(random.sample(range(board.width), board.width))}
    for cell in chosen:
        if "sheep" in names and random.random() < 0.4:
            tokens[cell] = "WS"[brute.is_enclosed(cell, loop)]
        elif board.on_sides or board.shades:
            has_arrow = "yajilin" in names and not {"minesweeper", "cross-sum"} & {*names}
            arrow = random.choice("eswn") * has_arrow
            number = brute.truth(board, loop, missed - {*chosen}, cell, arrow)
            if "off-by-one" in names or ("liar" in names and cell in liars):
                number += random.choice([-1, 1]) if 0 < number < 4 else -1 if number else 1
            is_letter = "cipher" in names and number < 3 and cell not in board.large
            tokens[cell] = ("AB"[number % 2] if is_letter else str(number)) + arrow
    for cell in loop if "masyu" in names else ():
        if (colour := brute.colour(loop, cell)) and ("total" in names or random.random() < 0.4):
            tokens[cell] = "w" if "grey" in names else colour
    lines = {random.choice(sorted(edges(loop), key=sorted))} if random.random() < 0.3 else set()
    others = sorted(edges(random.choice(board.loops())) - edges(loop), key=sorted)
    crosses = {*others[: random.random() < 0.3]}
    return replace(board, tokens=tokens, lines=lines, crosses=crosses)


def random_board(base, random):
    blank = blank_board(base, random)
    for loop in random.choices(blank.loops(), k=random.choice([1, 200, 200])):
        if brute.shading(board := with_clues_of(blank, loop, random), loop) is not None:
            break
    return board


def puzzle_of(board):
    record = {
        "format": "loopsat",
        "version": 4,
        "genre": "+".join(board.names),
        "width": board.width,
        "height": board.height,
        "clues": [[*cell, token] for cell, token in board.tokens.items()],
        "holes": [*board.holes],
        "large_cells": [board.large] if board.large else [],
        "given": {"lines": [*map(sorted, board.lines)], "crosses": [*map(sorted, board.crosses)]},
    }
    return loopsat.load(json.dumps(record))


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


@pytest.mark.parametrize("base", CHOICES)
def test_cpsat_agrees(base):
    random = Random(f"cpsat {base}")
    assert len({verdict_on(random_board(base, random), "cpsat") for _ in range(20)}) > 1
