"""The argument by tidy answers, held against all the answers that brute force finds."""

from collections import Counter
from itertools import chain
from random import Random

import pytest
from pysat.solvers import Solver

import loopsat
from loopsat.modelling.model import Model
from loopsat.modelling.rules import TRUE
from loopsat.solving.slack import Shortcuts, slack_of
from support import brute_force
from support.boards import answer_of, planted_puzzle


def sparse(genre, seed):
    random = Random(seed)
    if genre == "numberlink":
        blank = loopsat.Puzzle(genre, *random.choice([(4, 4), (4, 3), (3, 4), (5, 3)]))
        numbers = random.choice(["11", "1122", "112233", "11223344", "1111"])
        return blank.with_clues(dict(zip(random.sample(blank.cells(), 8), map(int, numbers))))
    puzzle = planted_puzzle(genre, random)
    for cell in random.sample([*puzzle.clues], len(puzzle.clues) * 2 // 3):
        try:
            Model(lighter := puzzle.with_clues({cell: None}))
        except loopsat.InputError:  # it was the start, say
            continue
        puzzle = lighter
    return puzzle


def is_tidy(model, clauses, answer):
    """A path's number is in variables of its own, so there a solver must say."""
    literals = {*model.literals_of(answer)}
    if not model.line.has_several:
        return not any(map(literals.isdisjoint, clauses))
    rules = (*model.rules(), *model.variables.definitions)
    with Solver(bootstrap_with=chain(clauses, *(rule.clauses for rule in rules))) as solver:
        return solver.solve([TRUE, *literals])


@pytest.mark.parametrize(
    "genre", ["masyu", "slitherlink", "slalom", "ice-barn", "nagareru-loop", "numberlink"]
)
def test_tidy_answers_and_their_neighbours_give_the_verdict(genre):
    seen = Counter()
    for seed in range(70):
        puzzle = sparse(genre, seed)
        model = Model(puzzle)
        slack = slack_of(model, True)
        clauses = slack.tidiness().clauses
        if not clauses or len(expected := brute_force.answers(puzzle)) > 400:
            continue
        answers = [answer_of(puzzle, *answer) for answer in expected]
        tidy = [answer for answer in answers if is_tidy(model, clauses, answer)]
        neighbours = [*filter(None, map(slack.neighbour, tidy))]
        assert min(len(tidy) + len(neighbours), 2) == min(len(answers), 2), seed
        assert {each.lines for each in neighbours} <= {each.lines for each in answers}, seed
        verdict = loopsat.verify(puzzle, presolve="on").verdict
        assert verdict == ("none", "unique", "multiple")[min(len(answers), 2)], seed
        seen["fewer"] += len(tidy) < len(answers)
    assert seen["fewer"] >= 5


def test_shortcuts_are_taken_only_where_numbers_stand_in_pairs_and_nothing_else_is_asked():
    def has_shortcuts(grid, genre="numberlink"):
        return isinstance(slack_of(Model(loopsat.load(grid, genre=genre)), False), Shortcuts)

    assert has_shortcuts("1 . 2\n. . .\n1 . 2")
    assert not has_shortcuts("1 . 1\n. . .\n1 . 1")
    assert not has_shortcuts("1 . 2\n. . .\n1 . 2", "numberlink+full")


@pytest.mark.parametrize(
    ("grid", "answers"),
    [
        ("1 1 .\n. @ .\n. . .", 2),  # the long way round
        (". . 3 . .\n1 2 3 2 1\n. . . . .\n. . . . .", 1),  # a path dips under another
    ],
)
@pytest.mark.parametrize("presolve", ["on", "off"])
def test_a_path_may_go_round_what_is_in_its_way(grid, answers, presolve):
    puzzle = loopsat.load(grid, genre="numberlink")
    assert len(loopsat.verify(puzzle, presolve=presolve).solutions) == answers


def test_a_square_may_be_the_whole_loop():
    verdicts = [
        loopsat.verify(loopsat.Puzzle("masyu", n, 2), presolve="on").verdict for n in (2, 3)
    ]
    assert verdicts == ["unique", "multiple"]


@pytest.mark.parametrize("genre", ["masyu+full", "yajilin", "simple-loop", "pipelink"])
def test_no_square_is_slack_where_a_rule_speaks_of_every_cell(genre):
    assert not slack_of(Model(loopsat.Puzzle(genre, 4, 4)), True).tidiness().clauses
