from itertools import pairwise
from random import Random

import pytest

import loopsat
from loopsat import Answer, Sketch
from loopsat.core.geometry import cells_at, outline
from support import brute_force
from support.boards import CLASSICS, GENRES, random_puzzle, true_answers
from support.commands import UNIQUE

YAJILIN = loopsat.load("yajilin/6/6/20d21b42i40c21l11")


def path(*positions):
    return frozenset(tuple(sorted(pair)) for pair in pairwise(positions))


def complaints(puzzle, drawing):
    result = loopsat.check(puzzle, drawing)
    assert result.verdict == "wrong"
    return [str(violation) for violation in result.violations]


@pytest.mark.sampled
@pytest.mark.parametrize("genre", GENRES)
def test_verdicts_on_random_drawings_agree_with_brute_force(genre):
    seen = set()
    for seed in range(150 if genre in CLASSICS else 60):
        puzzle, random = random_puzzle(genre, seed), Random(seed)
        answers = true_answers(puzzle)
        if not (loops := brute_force.loops_on(puzzle)):
            continue
        one, other = (random.choice([*answers[:3], Answer(random.choice(loops))]) for _ in range(2))
        share = random.choice([0.3, 0.6, 1])
        sketch = Sketch(
            lines=frozenset(line for line in sorted(one.lines) if random.random() < share),
            shaded=frozenset(cell for cell in sorted(other.shaded) if random.random() < 0.3),
            crosses=frozenset(sorted(other.lines - one.lines)[:1]),
        )
        fitting = [
            a
            for a in answers
            if sketch.lines <= a.lines
            and sketch.shaded <= a.shaded
            and not sketch.crosses & a.lines
        ]
        given = {outline(cells_at(at)) for at in puzzle.clues if genre == "grand-tour"}
        finished = any(a.lines == sketch.lines | given for a in fitting)
        expected = "correct" if finished else "unfinished" if fitting else "wrong"
        result = loopsat.check(puzzle, sketch)
        assert (result.verdict, bool(result.violations)) == (expected, expected == "wrong"), seed
        seen.add(expected)
    assert len(seen) == 3


def test_shading_may_be_left_implied_but_not_denied():
    (answer,) = loopsat.verify(YAJILIN).solutions
    assert loopsat.check(YAJILIN, Sketch(answer.lines)).verdict == "correct"
    assert complaints(YAJILIN, Sketch(answer.lines, unshaded=frozenset({(1, 3)}))) == [
        "r2c4: the cell is neither on the loop nor shaded",
        "r2c3: the arrow says 2 but sees 1",
    ]


def test_a_finished_drawing_gets_each_broken_rule_with_its_cell():
    assert complaints(loopsat.load(UNIQUE), Answer(((0, 0), (0, 1), (1, 1), (1, 0)))) == [
        "r1c1: the loop must go straight just before and after the black pearl",
        "r3c3: the loop misses the black pearl",
    ]


@pytest.mark.parametrize(
    ("sketch", "complaint"),
    [
        (
            Sketch(shaded=frozenset({(3, 2), (3, 3)})),
            "r4c3: this shaded cell shares a side with another",
        ),
        (Sketch(shaded=frozenset({(2, 0)})), "r1c1: the arrow says 0 but sees 1"),
        (Sketch(path((0, 0), (0, 1))), "r1c1: a clue cell cannot be on the loop"),
        (Sketch(path((2, 1), (2, 2), (2, 3)) | path((2, 2), (3, 2))), "r3c3: the line branches"),
        (
            Sketch(path((0, 1), (0, 2)) | path((2, 1), (3, 1))),
            "r3c2: the line to r4c2 leads to no answer",
        ),
        (Sketch(path((5, 0), (6, 0))), "r7c1: the line leaves the board"),
    ],
)
def test_an_unfinished_drawing_is_faulted_only_for_what_cannot_be_cured(sketch, complaint):
    found = complaints(YAJILIN, sketch)
    assert complaint in found
    assert not any("ends here" in text or "neither" in text for text in found)


def test_there_must_be_something_to_check():
    with pytest.raises(loopsat.InputError, match="nothing is drawn"):
        loopsat.check(YAJILIN)
