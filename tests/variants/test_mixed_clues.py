"""A clue keeps its meaning when another kind of clue shares the board."""

from itertools import product

import pytest

import loopsat
from loopsat import Answer, Puzzle
from loopsat.core.regions import Regions
from loopsat.modelling import registry, rules_file
from loopsat_models.blocked import BLOCK
from loopsat_models.variants.cipher import Letter

RING = (0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0)
ONE_REGION = Regions([product(range(3), range(3))])
ELBOW = """from loopsat.authoring import symbol

@symbol("The line turns on every T.", "T*")
def elbow(board, cell):
    return board.turns(cell)
"""


@pytest.fixture
def elbows(tmp_path, monkeypatch):
    monkeypatch.setattr(registry, "_VARIATIONS", {})
    (tmp_path / "own.py").write_text(ELBOW, encoding="utf-8")
    yield tmp_path / "own.py"
    rules_file.LOADED.clear()


@pytest.mark.parametrize(("genre", "wet"), [("water-walk", "w"), ("ice-walk", "i")])
def test_a_letter_measures_a_walk_as_its_number_does(genre, wet):
    def answers(name, first, second):
        grid = f"{name}\n{first} {wet} -\n{wet} - -\n- - {second}"
        return loopsat.count(loopsat.load(grid)).count

    counts = {(a, b): answers(genre, a, b) for a, b in product((1, 2), range(1, 7))}
    unequal = sum(count for (a, b), count in counts.items() if a != b)
    assert answers(f"{genre}+cipher", "A", "B") == unequal > 0
    assert answers(f"{genre}+cipher", "A", "A") == sum(counts.values()) - unequal


@pytest.mark.parametrize("genre", ["ice-walk+barns", "barns+ice-walk"])
def test_ice_ends_a_walk_whichever_genre_owns_it(genre):
    puzzle = Puzzle(genre, 3, 2, {(0, 0): 2, (0, 1): "ice", (1, 1): "ice"})
    assert loopsat.verify(puzzle).verdict == "unique"


def test_an_onsen_loop_cannot_pass_both_a_letter_and_a_number():
    clues = {(0, 0): Letter("A", 1), (2, 2): 8}
    puzzle = Puzzle("onsen+cipher", 3, 3, clues, regions=ONE_REGION)
    problems = [each.problem for each in loopsat.check(puzzle, Answer(RING)).violations]
    assert "its loop passes another circle" in problems


@pytest.mark.parametrize(("number", "verdict"), [(7, "none"), (8, "unique"), (9, "none")])
def test_a_loop_that_never_leaves_its_region_is_one_visit_of_its_own_length(number, verdict):
    clues = {(0, 0): number, (1, 1): BLOCK}
    puzzle = Puzzle("maxi-loop+simple-loop", 3, 3, clues, regions=ONE_REGION)
    assert loopsat.verify(puzzle).verdict == verdict


@pytest.mark.parametrize(
    ("grid", "verdict"),
    [
        ("numberlink\n1 T*\n- 1", "unique"),
        ("loop-special\n1 - T* -\n- - - -", "none"),
        ("loop-special\n1 - - T*\n- - - -", "unique"),
    ],
)
def test_a_setters_clue_is_no_pin(elbows, grid, verdict):
    assert loopsat.verify(loopsat.load(grid, rules=elbows)).verdict == verdict


@pytest.mark.sampled
@pytest.mark.parametrize("genre", ["haisu", "nagareru-loop", "onsen"])
def test_a_composer_passes_over_a_setters_clue(elbows, genre):
    (made,) = loopsat.generate(genre, size=5, seed=1, rules=elbows)
    assert loopsat.verify(made.puzzle).verdict == "unique"


@pytest.mark.parametrize(("genre", "count"), [("geradeweg", 3), ("geradeweg+off-by-one", 1)])
def test_a_zero_that_may_be_false_is_a_number(genre, count):
    assert loopsat.count(Puzzle(genre, 3, 3, {(0, 0): 0})).count == count


def test_a_walk_goes_on_through_the_inner_wall_of_another_genre():
    cells, wall = Puzzle("masyu", 3, 2).cells(), ((0, 0), (0, 1))
    puzzle = Puzzle("nanameguri+water-walk", 3, 2, {(0, 0): 4}, regions=[cells], inner_walls={wall})
    (answer,) = loopsat.verify(puzzle).solutions
    assert answer.loop == ((0, 0), (0, 1), (1, 1), (1, 0))
