"""The argument by tidy answers, held against all the answers that brute force finds."""

from collections import Counter
from random import Random

import pytest

import loopsat
from loopsat.modelling.model import Model
from loopsat.solving.slack import Slack
from support import brute_force
from support.boards import answer_of, planted_puzzle


def sparse(genre, seed):
    random = Random(seed)
    puzzle = planted_puzzle(genre, random)
    for cell in random.sample([*puzzle.clues], len(puzzle.clues) * 2 // 3):
        try:
            Model(lighter := puzzle.with_clues({cell: None}))
        except loopsat.InputError:  # it was the start, say
            continue
        puzzle = lighter
    return puzzle


@pytest.mark.parametrize("genre", ["masyu", "slitherlink", "slalom", "ice-barn", "nagareru-loop"])
def test_tidy_answers_and_their_neighbours_give_the_verdict(genre):
    seen = Counter()
    for seed in range(70):
        puzzle = sparse(genre, seed)
        model = Model(puzzle)
        slack = Slack(model)
        clauses = slack.tidiness().clauses
        if not clauses or len(expected := brute_force.answers(puzzle)) > 400:
            continue
        answers = [answer_of(puzzle, *answer) for answer in expected]
        truths = ({*model.literals_of(answer)} for answer in answers)
        tidy = [a for a, true in zip(answers, truths) if not any(map(true.isdisjoint, clauses))]
        neighbours = [*filter(None, map(slack.neighbour, tidy))]
        assert min(len(tidy) + len(neighbours), 2) == min(len(answers), 2), seed
        assert {each.lines for each in neighbours} <= {each.lines for each in answers}, seed
        verdict = loopsat.verify(puzzle, presolve="on").verdict
        assert verdict == ("none", "unique", "multiple")[min(len(answers), 2)], seed
        seen["fewer"] += len(tidy) < len(answers)
    assert seen["fewer"] >= 5


def test_a_square_may_be_the_whole_loop():
    verdicts = [
        loopsat.verify(loopsat.Puzzle("masyu", n, 2), presolve="on").verdict for n in (2, 3)
    ]
    assert verdicts == ["unique", "multiple"]


@pytest.mark.parametrize("genre", ["masyu+full", "yajilin", "simple-loop", "pipelink"])
def test_no_square_is_slack_where_a_rule_speaks_of_every_cell(genre):
    assert not Slack(Model(loopsat.Puzzle(genre, 4, 4))).tidiness().clauses
