import pytest

from loopsat import Answer, Puzzle, load
from loopsat.core.answer import Sketch
from loopsat.modelling.genre import violations
from loopsat.modelling.registry import genre_named


def square(row, column):
    return Answer(((row, column), (row, column + 1), (row + 1, column + 1), (row + 1, column)))


@pytest.mark.parametrize(
    ("drawing", "problem"),
    [
        (Sketch(), "there is no loop"),
        (Answer(()), "there is no loop"),
        (Answer(((0, 0), (0, 1))), "r1c1: the line ends here"),
        (Answer(((0, 0), (0, 2), (1, 2), (1, 0))), "r1c1: the line jumps"),
        (square(3, 0), "r5c2: the line leaves the board"),
        (Sketch(square(0, 0).lines | square(2, 2).lines), "this line is not joined to the rest"),
        (Sketch(square(0, 0).lines | square(1, 1).lines), "r2c2: the line branches"),
        (
            Answer(((0, 0), (0, 1), (1, 1), (2, 1), (2, 2), (1, 2), (1, 1), (1, 0))),
            "r2c2: the line branches",
        ),
    ],
)
def test_anything_but_one_simple_loop_is_faulted(drawing, problem):
    found = violations(genre_named("masyu"), Puzzle("masyu", 4, 4), drawing)
    assert any(problem in str(violation) for violation in found)


RING = ((0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0))


@pytest.mark.parametrize(
    ("link", "shaded", "problem"),
    [
        ("yajilin/3/3/i", [], "r2c2: the cell is neither on the loop nor shaded"),
        ("yajilin/3/3/i", [(1, 1), (0, 0)], "r1c1: the loop runs through a shaded cell"),
        ("yajilin/3/3/d10d", [(1, 1)], "r2c2: a clue cell cannot be shaded"),
    ],
)
def test_shading_must_be_just_what_the_loop_and_the_clues_leave(link, shaded, problem):
    found = violations(genre_named("yajilin"), load(link), Answer(RING, frozenset(shaded)))
    assert [problem in str(violation) for violation in found] == [True]
