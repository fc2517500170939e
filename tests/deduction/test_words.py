"""What a step says is true of the board at that moment. A wording that has no test here fails."""

import re
from dataclasses import replace
from functools import cache

import pytest

import loopsat
from loopsat.authoring import Rule
from loopsat.deduction.places import MOST_PLACES, places_in
from loopsat_models.slitherlink import Slitherlink
from support.boards import CLASSICS, GENRES, random_puzzle
from support.corpus import corpus
from support.explanations import DRAFTS, explained
from support.wordings import WORDINGS, judged, readings, value_of


@cache
def explanations(genre):
    seeds = range(60 if genre in CLASSICS else 12)
    small = [
        *(random_puzzle(genre, seed) for seed in seeds),
        *map(loopsat.load, DRAFTS.get(genre, ())),
    ]
    return [*explained(genre), *(each for each in map(loopsat.explain, small) if each.solutions)]


@pytest.mark.sampled
@pytest.mark.parametrize("genre", GENRES)
def test_the_words_are_true_and_name_few_places(genre):
    for explanation in explanations(genre):
        for board in readings(explanation):
            assert judged(board)[1], (loopsat.convert(board.puzzle)[0], board.step.text)
            assert len(places_in(board.step.text)) <= MOST_PLACES, board.step.text


def test_false_words_are_noticed():
    explanation = loopsat.explain(loopsat.load("yajilin/8/8/zd33zg"))
    board = next(b for b in readings(explanation) if b.step.technique == "dead-end")
    assert judged(board)[1]
    board.step = replace(board.step, text="r1c1 is shaded, so no cell next to it is: so.")
    assert not judged(board)[1]


def test_in_slitherlink_a_name_is_a_cell_and_a_clue_has_its_number():
    for explanation in explained("slitherlink"):
        clues = explanation.puzzle.clues
        for board in readings(explanation):
            assert all(value_of(name) in explanation.puzzle for name in places_in(board.step.text))
            for number, name in re.findall(r"[Tt]he (\w+) at (r\d+c\d+)", board.step.text):
                assert number == str(clues[value_of(name)])


@pytest.mark.sampled
@pytest.mark.parametrize("genre", GENRES)
def test_the_words_are_true_of_published_puzzles(genre):
    records = corpus(genre)[:: 40 if genre in CLASSICS else 25]
    for puzzle in (loopsat.load(record["puzzle"], genre=genre) for record in records):
        for board in (
            readings(loopsat.explain(puzzle)) if puzzle.width * puzzle.height < 200 else ()
        ):
            assert judged(board)[1], (loopsat.convert(puzzle)[0], board.step.text)
            assert len(places_in(board.step.text)) <= MOST_PLACES, board.step.text


def test_every_wording_is_met():
    boards = (board for genre in GENRES for each in explanations(genre) for board in readings(each))
    assert WORDINGS.keys() - {judged(board)[0] for board in boards} == set()


def test_a_pair_may_lead_to_a_rule_of_the_whole_board(install):
    class Tied(Slitherlink):
        name = "tied"

        def board_rules(self, board):
            yield Rule("tie", None, [(-board.visits((1, 1)), board.between((0, 0), (0, 1)))])

        patterns = Slitherlink.patterns

    install(Tied)
    steps = loopsat.explain(loopsat.Puzzle("tied", 3, 3, {(1, 1): 3})).steps
    assert any('the rule "tie" must allow for that' in step.text for step in steps)
