"""Lines that have ends or a direction, where random boards seldom put them to the test."""

from itertools import combinations, pairwise

import networkx
import pytest
from pysat.solvers import Solver

import loopsat
from loopsat import Puzzle, Sketch
from loopsat.authoring import Direction
from loopsat.modelling.model import Model
from loopsat.modelling.registry import genre_of
from loopsat.modelling.rules import TRUE
from loopsat_models.slalom import LEVEL, START, UPRIGHT, Post
from support import brute_force

HAISU = loopsat.load("3 3\nS - -\n- G -\n- - -\na a a\na a a\na a a", genre="haisu")
GRID, PATH = networkx.grid_2d_graph(3, 3), genre_of(HAISU).line


def lines_of(edges):
    return frozenset(tuple(sorted(edge)) for edge in edges)


def test_just_the_paths_from_the_start_to_the_goal_pass():
    drawings = (lines_of(some) for size in range(13) for some in combinations(GRID.edges, size))
    passed = {lines for lines in drawings if not any(PATH.violations(HAISU, Sketch(lines)))}
    assert passed == set(map(lines_of, networkx.all_simple_edge_paths(GRID, (0, 0), (1, 1))))


def test_a_drawing_is_not_finished_until_it_has_both_ends():
    rim = [edge for edge in GRID.edges if (1, 1) not in edge]
    assert not PATH.is_finished(HAISU, Sketch(lines_of(rim)))
    assert PATH.is_finished(HAISU, Sketch(lines_of([*rim, ((0, 1), (1, 1))])))


@pytest.mark.parametrize(("arrow", "after"), [(">", (0, 2)), ("<", (0, 0))])
def test_a_loop_is_travelled_the_way_that_its_clues_say(arrow, after):
    puzzle = loopsat.load(f"2 3\n- {arrow} -\n- - -", genre="nagareru-loop")
    (answer,) = loopsat.verify(puzzle).solutions
    assert answer.loop[(answer.loop.index((0, 1)) + 1) % 6] == after
    assert loopsat.check(puzzle, Sketch(answer.lines)).verdict == "correct"


def test_the_arcs_of_a_loop_all_go_one_way_round():
    model, ring = Model(Puzzle("nagareru-loop", 2, 2)), [(0, 0), (0, 1), (1, 1), (1, 0)]
    clauses = [clause for rule in model.variables.definitions for clause in rule.clauses]
    units = zip(model.literals_of(loopsat.Answer(ring)))
    with Solver(bootstrap_with=[*clauses, *units, [TRUE]]) as solver:
        arcs = model.board.arcs.items()
        found = {frozenset(a for a, v in arcs if v in values) for values in solver.enum_models()}
    assert found == {frozenset(pairwise([*way, way[0]])) for way in (ring, ring[::-1])}


@pytest.mark.parametrize(
    ("way", "possible"), [(Direction.UP, [1, 3]), (Direction.RIGHT, [2]), (Direction.DOWN, [1, 3])]
)
def test_a_gate_can_have_just_the_numbers_of_its_place_on_the_course(way, possible):
    course = {(1, 0): START, (0, 1): UPRIGHT, (1, 2): LEVEL, (1, 3): LEVEL, (2, 1): UPRIGHT}
    puzzles = {n: Puzzle("slalom", 4, 3, course | {(1, 1): Post(n, way)}) for n in range(1, 5)}
    counts = {n: loopsat.count(puzzle).count for n, puzzle in puzzles.items()}
    assert counts == {n: len(brute_force.answers(puzzle)) for n, puzzle in puzzles.items()}
    assert [n for n in counts if counts[n]] == possible
