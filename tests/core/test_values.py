import pickle
from itertools import product

import pytest

from loopsat import Answer, InputError, Puzzle
from loopsat.authoring import Direction, step


def test_a_puzzle_cannot_be_changed_through_its_clues():
    clues = {(0, 0): 3}
    puzzle = Puzzle("slitherlink", 2, 2, clues)
    clues[1, 1] = 2
    assert puzzle.clues == {(0, 0): 3}
    with pytest.raises(TypeError):
        puzzle.clues[1, 1] = 2


def test_puzzles_hash_and_pickle_by_the_problem_they_pose():
    puzzle = Puzzle("slitherlink", 2, 2, {(1, 1): 2, (0, 0): 3}, title="A")
    copy = pickle.loads(pickle.dumps(puzzle))
    assert copy.title == "A"
    assert len({puzzle, copy, Puzzle("slitherlink", 2, 2, {(0, 0): 3, (1, 1): 2})}) == 1


@pytest.mark.parametrize("arguments", [(0, 3), (3, 201), (3, 3, {(3, 0): 1}), (3, 3, {(0, -1): 1})])
def test_impossible_boards_are_refused(arguments):
    with pytest.raises(InputError):
        Puzzle("slitherlink", *arguments)


def test_answers_are_equal_wherever_they_start_and_whichever_way_they_run():
    assert Answer(((1, 1), (0, 1), (0, 0), (1, 0))).loop == ((0, 0), (0, 1), (1, 1), (1, 0))


@pytest.mark.parametrize("direction", Direction)
def test_a_ray_is_the_cells_ahead_from_anywhere(direction):
    puzzle = Puzzle("yajilin", 4, 3)
    for start in product(range(-3, 7), repeat=2):
        ahead = (step(start, direction, distance) for distance in range(1, 10))
        assert list(puzzle.ray(start, direction)) == [cell for cell in ahead if cell in puzzle]


@pytest.mark.parametrize("terrain", ["holes", "large_cells"])
def test_an_empty_list_of_terrain_is_a_plain_board(terrain):
    plain, puzzle = Puzzle("slitherlink", 3, 3), Puzzle("slitherlink", 3, 3, **{terrain: []})
    assert puzzle == plain
    assert str(puzzle) == str(plain)
