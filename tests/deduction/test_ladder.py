"""Every general technique is needed by some board, and both ways of climbing agree on that."""

import pytest

import loopsat
from loopsat.core.budget import Budget
from loopsat.deduction import techniques
from loopsat.deduction.knowledge import Knowledge
from loopsat.modelling.model import Model
from loopsat.modelling.pattern import LEVELS
from loopsat.modelling.rules import TRUE
from support import brute_force
from support.boards import example

# If a rating changes, raise the grader's VERSION. Then replace this number and the ratings.
VERSION = 4
BOARDS = [
    ("early-loop", "mashu/6/6/300600400660", "easy", 1),
    ("packed-count", "yajilin/6/6/21l40b20i1011h", "medium", 18),
    ("pair", "slither/5/5/107bl0c825b", "medium", 12),
    ("ways-in", "mashu/6/6/20303c009i09", "medium", 13),
    ("connectivity", "mashu/7/7/0b02060001i903400", "medium", 68),
    ("bottleneck", "mashu/6/6/3001j0620000", "medium", 7),
    ("pair-chain", "slither/5/5/bgdg871127107dg", "medium", 34),
    ("inside-outside", "mashu/6/6/0013b3000969", "medium", 25),
    ("at-a-glance", "geradeweg/5/5/h2k1h3h1h12l", "easy", 2),
    ("brief-what-if", "pipelink/5/5/mbrbm", "medium", 8),
    ("neighbouring-rules", "mashu/6/6/i30992060060", "hard", 10),
    ("short-what-if", "mashu/6/6/2k0000fa0000", "hard", 16),
    ("long-what-if", "mashu/6/6/i20909003909", "expert", 145),
    ("nested-what-if", "mashu/6/6/020i00330933", "expert", 82),
]


def test_every_technique_has_a_board():
    names = {each.name for each in vars(techniques).values() if type(each) is techniques.Technique}
    assert {"one-rule", *(name for name, *_ in BOARDS)} == names


@pytest.mark.parametrize(("name", "link", "level", "score"), BOARDS)
def test_a_board_needs_its_technique_and_its_level(name, link, level, score):
    puzzle = loopsat.load(link)
    record = loopsat.grade(puzzle).to_json()
    assert (record["grader_version"], *record["rating"].values()) == (
        VERSION,
        "deduction",
        level,
        score,
    )
    assert record["techniques"][name] >= 1
    assert name in {step.technique for step in loopsat.explain(puzzle).steps}
    for tried in LEVELS[:-1]:
        knowledge = Knowledge.of_puzzle(Model(puzzle), Budget())
        knowledge.learn([TRUE], loops=True)
        is_enough = LEVELS.index(tried) >= LEVELS.index(level)
        assert (
            techniques.climber(knowledge, tried).climb() == is_enough == (not knowledge.undecided())
        )


def test_a_board_that_single_rules_solve_needs_nothing():
    grade = loopsat.grade(loopsat.load("mashu/6/6/690030219110"))
    assert (grade.rating, grade.techniques) == (("deduction", "easy", 0), {})


def test_without_patterns_two_clues_together_are_medium():
    grade = loopsat.grade(example("geradeweg"))
    assert (grade.rating.level, "neighbouring-rules" in grade.techniques) == ("medium", True)


def test_a_clue_that_is_not_yet_met_keeps_the_only_path_open():
    steps = loopsat.explain(loopsat.load("slither/4/4/81231bh2dg")).steps
    (step,) = (step for step in steps if step.technique == "early-loop")
    assert "cannot be met" in step.text


def test_the_only_path_is_not_kept_open_if_closing_it_gives_an_answer():
    puzzle = loopsat.Puzzle("slitherlink", 3, 2, {(0, 2): 1, (1, 2): 3})
    lines = {
        frozenset(line)
        for loop, _ in brute_force.answers(puzzle)
        for line in brute_force.edges(loop)
    }
    facts = [fact for step in loopsat.explain(puzzle).steps for fact in step.conclusions]
    ruled_out = {frozenset(fact.at) for fact in facts if fact.kind == "no line"}
    assert (bool(ruled_out), ruled_out & lines) == (True, set())


def test_connectivity_rules_out_just_the_area_that_is_walled_off():
    explanation = loopsat.explain(loopsat.load("mashu/7/7/0b02060001i903400"))
    step = next(step for step in explanation.steps if step.technique == "connectivity")
    area = {fact.at[0] for fact in step.conclusions}
    assert {fact.kind for fact in step.conclusions} == {"off loop"}
    assert area.isdisjoint(explanation.solutions[0].loop)
    elsewhere, *walls = step.premises
    assert (elsewhere.kind, elsewhere.at[0] in area) == ("on loop", False)
    assert {(wall.kind, len(area.intersection(wall.at))) for wall in walls} == {("no line", 1)}
