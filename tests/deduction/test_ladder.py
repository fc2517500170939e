"""Every rung is needed by some board, and both ways of climbing agree on that."""

import pytest

import loopsat
from loopsat.core.budget import Budget
from loopsat.deduction.ladder import Ladder, Technique
from loopsat.deduction.local_rules import loaded
from loopsat.modelling.model import Model
from loopsat.modelling.rules import TRUE

TECHNIQUES = {technique.key: technique for technique in Technique}

# Boards by their hardest technique. The ratings are those that the first release gave.
BOARDS = [
    ("one-rule", "mashu/6/6/690030219110", "easy", 0),
    ("neighbouring-rules", "mashu/6/6/006002006303", "easy", 1),
    ("early-loop", "mashu/6/6/004200i40030", "easy", 4),
    ("inside-outside", "mashu/6/6/20303c009i09", "medium", 6),
    ("short-what-if", "mashu/6/6/i30992060060", "hard", 10),
    ("long-what-if", "mashu/6/6/3001j0620000", "hard", 27),
    ("nested-what-if", "mashu/6/6/020i00330933", "expert", 63),
]


def test_every_technique_has_a_board():
    """Connectivity is hardly ever the hardest step, so it has a test of its own."""
    assert {key for key, *_ in BOARDS} == TECHNIQUES.keys() - {"connectivity"}


@pytest.mark.parametrize(("key", "link", "level", "score"), BOARDS)
def test_a_board_needs_its_technique_and_no_harder_one(key, link, level, score):
    puzzle, hardest = loopsat.load(link), TECHNIQUES[key]
    assert max(TECHNIQUES[step.technique] for step in loopsat.explain(puzzle).steps) == hardest
    assert loopsat.grade(puzzle).rating == ("deduction", level, score)
    for top in Technique:
        ladder = Ladder(loaded(Model(puzzle), Budget()))
        ladder.learn([TRUE], loops=True)
        stuck = not ladder.climb(top)
        assert bool(ladder.frontier()) == stuck
        if top < hardest and top >= Technique.EARLY_LOOP:
            assert stuck, top
        elif hardest <= top and hardest < Technique.NESTED_WHAT_IF:
            assert not stuck, top


def test_connectivity_rules_out_just_the_area_that_is_walled_off():
    puzzle = loopsat.load("mashu/7/7/0b02060001i903400")
    assert loopsat.grade(puzzle).rating == ("deduction", "hard", 31)
    explanation = loopsat.explain(puzzle)
    step = next(step for step in explanation.steps if step.technique == "connectivity")
    area = {fact.at[0] for fact in step.conclusions}
    assert {fact.kind for fact in step.conclusions} == {"off loop"}
    assert area.isdisjoint(explanation.solutions[0].loop)
    elsewhere, *walls = step.premises
    assert (elsewhere.kind, elsewhere.at[0] in area) == ("on loop", False)
    assert {(wall.kind, len(area.intersection(wall.at))) for wall in walls} == {("no line", 1)}
