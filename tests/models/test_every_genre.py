import pickle
import re
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

import loopsat
from loopsat import Answer, Puzzle, Sketch, fingerprint
from loopsat.core.budget import Budget
from loopsat.core.geometry import SYMMETRIES
from loopsat.formats.answers import drawing_of
from loopsat.formats.link import read_link, write_link
from loopsat.formats.registry import formats_of, write_puzzle
from loopsat.modelling.genre import violations
from loopsat.modelling.model import Model
from loopsat.modelling.registry import genre_named
from loopsat.modelling.rules import LOOP_RULE
from loopsat.modelling.symmetry import transformed
from loopsat.solving import search
from loopsat.solving.method import Method
from loopsat.solving.search import Search
from loopsat_models.masyu import Pearl
from support import brute_force
from support.boards import CLASSICS, GENRES, answer_of, example, random_puzzle
from support.corpus import corpus

OFF_PUZZ_LINK = "entry-exit", "grand-tour", "linesweeper", "shingoki"
WITHOUT_WALLS_IN_FILES = "nagenawa", "rail-pool", "regional-yajilin"

pytestmark = pytest.mark.parametrize("genre", GENRES)


@cache
def cases(genre):
    puzzles = (random_puzzle(genre, seed) for seed in range(150 if genre in CLASSICS else 60))
    return [(puzzle, brute_force.answers(puzzle)) for puzzle in puzzles]


def all_answers(puzzle, method):
    """Straight from the search, so that the plain checker cannot hide a fault."""
    model, found = Model(puzzle), set()
    with Search(model, method, Budget()) as solver:
        while answer := solver.find():
            assert (answer.loop, answer.shaded) not in found  # or this might never end
            found.add((answer.loop, answer.shaded))
            solver.exclude(answer)
    return found


def test_the_shared_tests_cover_every_genre(genre):
    assert genre_named(genre).name == genre
    assert genre in brute_force.RULES


def test_random_boards_have_every_verdict(genre):
    verdicts = Counter(min(len(answers), 2) for _, answers in cases(genre))
    assert min(verdicts[number] for number in range(3)) >= 4


@pytest.mark.parametrize("solver", ["minicard", "minisat22"])
def test_sat_finds_exactly_the_answers_of_brute_force(genre, solver):
    for puzzle, expected in cases(genre):
        assert all_answers(puzzle, Method.choose(solver=solver, presolve="off")) == expected, puzzle


@pytest.mark.sampled
@pytest.mark.parametrize("encoding", ["circuit", "lazy-cut"])
def test_cpsat_finds_exactly_the_answers_of_brute_force(genre, encoding):
    for puzzle, expected in cases(genre)[: 60 if genre in CLASSICS else 8]:
        if len(expected) <= 10:
            assert (
                all_answers(puzzle, Method.choose("cpsat", None, encoding, presolve="off"))
                == expected
            ), puzzle


@pytest.mark.sampled
def test_plain_search_finds_exactly_the_answers_of_brute_force(genre):
    for puzzle, expected in cases(genre)[: 40 if genre in CLASSICS else 20]:
        if len(expected) <= 15:
            assert all_answers(puzzle, Method.choose("search", presolve="off")) == expected, puzzle


@pytest.mark.sampled
@pytest.mark.parametrize("conflicts_before_parity", [0, 10**9])
def test_help_for_hard_boards_changes_no_answer(genre, conflicts_before_parity, monkeypatch):
    monkeypatch.setattr(search, "ROUNDS_BEFORE_JOINING", 0)
    monkeypatch.setattr(search, "CONFLICTS_BEFORE_PARITY", conflicts_before_parity)
    for puzzle, expected in cases(genre)[: None if genre in CLASSICS else 25]:
        assert all_answers(puzzle, Method()) == expected, puzzle


def test_the_plain_checker_agrees_with_brute_force(genre):
    for puzzle, expected in cases(genre)[: 60 if genre in CLASSICS else 14]:
        model = Model(puzzle)
        drawings = {answer_of(puzzle, *answer).lines for answer in expected}
        for loop in brute_force.loops_on(puzzle):
            answer = answer_of(puzzle, loop, frozenset(model.board.shading).difference(loop))
            passes = not violations(model.genre, puzzle, answer)
            assert passes == (answer.lines in drawings), (puzzle, loop)


@pytest.mark.sampled
def test_turning_and_mirroring_keep_the_verdict_and_the_fingerprint(genre):
    for puzzle, expected in cases(genre)[: 50 if genre in CLASSICS else 8]:
        for symmetry in SYMMETRIES:
            image = transformed(puzzle, symmetry)
            assert (
                loopsat.verify(image).verdict
                == ("none", "unique", "multiple")[min(len(expected), 2)]
            )
            assert fingerprint(image) == fingerprint(puzzle)


def test_links_round_trip(genre):
    if genre in OFF_PUZZ_LINK:
        with pytest.raises(loopsat.InputError, match=r"is not on puzz\.link"):
            write_link(example(genre))
        return
    for puzzle, _ in cases(genre):
        if Pearl.UNKNOWN not in puzzle.clues.values():
            again = read_link(write_link(puzzle))
            assert again == puzzle
            expected = "no effect|as on puzz.link|has no partner"
            assert all(re.search(expected, warning) for warning in again.warnings)


@pytest.mark.sampled
def test_every_format_that_the_genre_has_round_trips_with_the_answer(genre):
    formats = set(formats_of(genre_named(genre))) - {"link", "tatham"}
    assert formats >= {"grid", "json", *([] if genre in OFF_PUZZ_LINK else ["pzprv3"])}
    for puzzle, expected in cases(genre)[: 40 if genre in CLASSICS else 20]:
        if Pearl.UNKNOWN not in puzzle.clues.values():
            answers = (answer_of(puzzle, *answer) for answer in expected)
            sketch = next((Sketch(answer.lines, answer.shaded) for answer in answers), Sketch())
            for to in formats:
                plain = replace(puzzle, sketch=sketch)
                if to in ("grid", "penpa"):
                    plain = replace(plain, flags=frozenset())
                if to == "grid" or (genre in WITHOUT_WALLS_IN_FILES and "pzprv3" in to):
                    plain = replace(plain, inner_walls=frozenset())
                again = loopsat.load(write_puzzle(plain, to)[0])
                assert (again, again.sketch) == (plain, sketch), to
            assert pickle.loads(pickle.dumps(puzzle)) in {puzzle}


def test_the_example_is_unique_and_has_a_certificate(genre):
    puzzle = example(genre)
    assert (puzzle.genre, puzzle.warnings) == (genre, ())
    assert loopsat.verify(puzzle).verdict == "unique"
    assert loopsat.audit(loopsat.certify(puzzle).certificate).valid


@pytest.mark.sampled
def test_the_example_has_one_grade_whichever_way_up(genre):
    images = (transformed(example(genre), symmetry) for symmetry in SYMMETRIES)
    assert len({loopsat.grade(image).rating.level for image in images}) == 1


def test_the_rule_sheet_names_every_rule_and_violation(genre):
    for puzzle, _ in cases(genre)[: 40 if genre in CLASSICS else 20]:
        model = Model(puzzle)
        square = Answer(((0, 0), (0, 1), (1, 1), (1, 0)))
        names = {rule[0] for rule in (*model.rules(), *violations(model.genre, puzzle, square))}
        assert names <= {LOOP_RULE, *model.genre.rules}


@pytest.mark.sampled
def test_published_puzzles_have_their_published_answers(genre):
    for record in corpus(genre)[:: 100 if genre in CLASSICS else 10]:
        if record["verdict"] == "unique" and "answer" in record:
            puzzle = loopsat.load(record["puzzle"], genre=genre)
            (answer,) = loopsat.verify(puzzle).solutions
            assert answer.lines == drawing_of(puzzle, record["answer"]).lines, record["id"]


def test_a_foreign_clue_or_flag_is_refused(genre):
    with pytest.raises(loopsat.InputError, match=r"r2c1: .* is not a"):
        loopsat.verify(Puzzle(genre, 3, 3, {(1, 0): "w"}))
    with pytest.raises(loopsat.InputError, match="no rule flag 'x'"):
        loopsat.verify(Puzzle(genre, 3, 3, flags={"x"}))
