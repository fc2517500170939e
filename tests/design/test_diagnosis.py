from collections import Counter
from functools import cache
from itertools import islice

import pytest

import loopsat
from loopsat import Puzzle, Sketch
from loopsat.authoring import Direction
from loopsat.modelling.registry import genre_named, is_a_puzzle
from loopsat_models.arrows import Arrow
from support import brute_force
from support.boards import CLASSICS, GENRES, random_puzzle, true_answers

every_genre = pytest.mark.parametrize("genre", GENRES)


@cache
def diagnosed(genre, verdict):
    puzzles = (random_puzzle(genre, seed) for seed in range(90 if genre in CLASSICS else 50))
    wanted = ("none", "unique", "multiple").index(verdict)
    cases = (p for p in puzzles if min(len(brute_force.answers(p)), 2) == wanted)
    chosen = [*islice(cases, None if genre in CLASSICS else 8 if genre == "moon-or-sun" else 4)]
    assert len(chosen) >= 3
    return [(p, true_answers(p), loopsat.diagnose(p, limit=5)) for p in chosen]


def drawings(puzzle):
    return {(answer.lines, answer.shaded) for answer in true_answers(puzzle)}


def without(puzzle, cells):
    return puzzle.with_clues(dict.fromkeys(cells, genre_named(puzzle.genre).placement.blocker))


@pytest.mark.sampled
@every_genre
def test_what_is_shared_holds_for_all_answers_even_beyond_the_limit(genre):
    for _, answers, diagnosis in diagnosed(genre, "multiple"):
        assert (diagnosis.count, diagnosis.exact) == (min(len(answers), 5), len(answers) <= 5)
        lines = frozenset.intersection(*(answer.lines for answer in answers))
        assert diagnosis.shared == Sketch(
            lines, frozenset.intersection(*(a.shaded for a in answers))
        )
        open_ends = {end for answer in answers for line in answer.lines - lines for end in line}
        assert sorted(at for area in diagnosis.open_areas for at in area) == sorted(open_ends)


@pytest.mark.sampled
@pytest.mark.parametrize("genre", [g for g in GENRES if genre_named(g).clues_stand_alone])
def test_a_conflict_is_a_minimal_contradiction(genre):
    for puzzle, _, diagnosis in diagnosed(genre, "none"):
        core = without(puzzle, puzzle.clues.keys() - set(diagnosis.conflict))
        assert not brute_force.answers(core)
        if brute_force.answers(without(puzzle, puzzle.clues)):
            assert all(brute_force.answers(without(core, [cell])) for cell in diagnosis.conflict)


@pytest.mark.parametrize(
    ("text", "conflict"),
    [
        ("double-back\n3 3\n# 1 1\n1 1 1\n1 1 1", ((0, 1),)),
        ("moon-or-sun\n2 3\no - -\n- - -\n1 2 2\n1 2 2", ((0, 1),)),
        ("moon-or-sun\n2 3\n- - -\no - o\n1 2 2\n1 2 2", ((1, 0), (1, 2))),
    ],
)
def test_regions_and_the_marks_in_them_can_be_the_conflict(text, conflict):
    assert loopsat.diagnose(loopsat.load(text)).conflict == conflict


def test_clue_cells_that_leave_no_room_are_the_conflict():
    # The cells beside the two on the top row are dead ends, and cannot both be shaded.
    puzzle = Puzzle("yajilin", 6, 6, dict.fromkeys([(1, 0), (1, 1), (5, 5)], Arrow()))
    assert loopsat.diagnose(puzzle).conflict == ((1, 0), (1, 1))


@pytest.mark.sampled
@every_genre
def test_redundant_clues_are_exactly_those_that_can_go(genre):
    for puzzle, _, diagnosis in diagnosed(genre, "unique"):
        blocker = genre_named(genre).placement.blocker
        silent = {blocker, *(Arrow(None, way) for way in Direction)} if blocker else ()
        telling = [at for at, clue in puzzle.clues.items() if clue not in silent]
        telling = [at for at in telling if is_a_puzzle(without(puzzle, [at]))]
        spare = [at for at in telling if drawings(without(puzzle, [at])) == drawings(puzzle)]
        assert list(diagnosis.redundant) == spare


@pytest.mark.sampled
@pytest.mark.parametrize("genre", GENRES)
@pytest.mark.parametrize("verdict", ["multiple", "none"])
def test_every_suggestion_is_unique_by_brute_force(genre, verdict):
    helped = Counter()
    for puzzle, _, diagnosis in diagnosed(genre, verdict):
        helped[bool(diagnosis.suggestions)] += 1
        for suggestion in diagnosis.suggestions:
            assert applied(suggestion, puzzle) == suggestion.puzzle
            answer = suggestion.answer
            assert brute_force.answers(suggestion.puzzle) == {(answer.loop, answer.shaded)}
    # Only black cells could give such a board an answer, and these are too small for one more.
    assert helped[True] or (genre, verdict) == ("double-back", "none")


def applied(suggestion, puzzle):
    layout = genre_named(puzzle.genre).layout
    changed = puzzle.with_clues(suggestion.changes)
    if not layout:
        return changed
    walls = (
        layout.applied(changed).walls
        if genre_named(puzzle.genre).placement.blocker
        else puzzle.walls
    )
    assert all(new == (wall not in walls) for wall, new in suggestion.walls.items())
    return layout.divided(changed, set(walls).symmetric_difference(suggestion.walls))


@pytest.mark.sampled
@pytest.mark.parametrize(
    "genre",
    [g for g in GENRES if genre_named(g).placement.mix or genre_named(g).placement.occupies],
)
def test_a_lost_clue_gets_a_fix_of_one_change(genre):
    (board,) = loopsat.generate(genre, size=5 if genre == "grand-tour" else 6, seed=2)
    loose = board.puzzle.clues.keys() - genre_named(genre).frame(board.puzzle).clues.keys()
    drafts = (board.puzzle.with_clues({at: None}) for at in sorted(loose or board.puzzle.clues))
    drafts = map(genre_named(genre).layout.applied, drafts)
    draft = next(each for each in drafts if loopsat.verify(each).verdict != "unique")
    fix = loopsat.diagnose(draft).suggestions[0]
    assert (len(fix.changes), fix.walls) == (1, {})


def test_suggestions_have_the_level_and_the_symmetry_asked_for():
    (board,) = loopsat.generate("slitherlink", size=6, seed=1, difficulty="hard")
    diagnosis = loopsat.diagnose(board.puzzle, difficulty="easy", symmetry="half-turn")
    assert diagnosis.suggestions
    for fix in diagnosis.suggestions:
        assert fix.rating == loopsat.grade(fix.puzzle).rating
        assert fix.rating.level == "easy"
        assert {(5 - row, 5 - column) for row, column in fix.puzzle.clues} == set(fix.puzzle.clues)
    assert not loopsat.diagnose(board.puzzle, difficulty="hard").suggestions


def test_a_draft_that_is_barely_begun_gets_what_is_forced_and_no_suggestion():
    diagnosis = loopsat.diagnose(Puzzle("slitherlink", 7, 7, {(0, 0): 3, (4, 5): 0}))
    assert (len(diagnosis.shared.lines), diagnosis.suggestions) == (2, ())
    assert diagnosis.complete


def images(puzzle, symmetry):
    last = puzzle.width - 1
    moves = {
        "half-turn": lambda r, c: (last - r, last - c),
        "diagonal": lambda r, c: (c, r),
        "anti-diagonal": lambda r, c: (last - c, last - r),
    }
    return {at: moves[symmetry](*at) for at in puzzle.clues}


@pytest.mark.parametrize("symmetry", ["half-turn", "diagonal", "anti-diagonal"])
@pytest.mark.parametrize("genre", CLASSICS)
def test_a_lost_orbit_gets_a_symmetric_fix_that_is_no_larger(genre, symmetry):
    (board,) = loopsat.generate(genre, size=6, seed=2, symmetry=symmetry)
    partners = images(board.puzzle, symmetry)
    assert {*partners.values()} == {*partners}
    drafts = (board.puzzle.with_clues(dict.fromkeys(pair)) for pair in partners.items())
    draft = next(each for each in drafts if loopsat.verify(each).verdict != "unique")
    fix = loopsat.diagnose(draft, symmetry=symmetry).suggestions[0]
    assert len(fix.changes) <= 2
    assert {*images(fix.puzzle, symmetry).values()} == {*fix.puzzle.clues}


def test_two_mistyped_pearls_get_a_fix_of_at_most_two_changes():
    (board,) = loopsat.generate("masyu", size=8, seed=3)
    first, *_, last = clues = board.puzzle.clues
    swapped = {at: ({*clues.values()} - {clues[at]}).pop() for at in (first, last)}
    diagnosis = loopsat.diagnose(board.puzzle.with_clues(swapped))
    assert diagnosis.verdict == "none"
    assert len(diagnosis.suggestions[0].changes) <= 2


@pytest.mark.parametrize("genre", [*CLASSICS, "country-road"])
def test_locked_places_stay_as_they_are(genre):
    (board,) = loopsat.generate(genre, size=6, seed=2)
    drafts = (board.puzzle.with_clues({cell: None}) for cell in board.puzzle.clues)
    draft = next(each for each in drafts if loopsat.verify(each).verdict != "unique")
    locked = {at for fix in loopsat.diagnose(draft).suggestions for at in fix.changes}
    fixes = loopsat.diagnose(draft, lock=locked).suggestions
    assert locked
    assert fixes
    assert all(locked.isdisjoint(fix.changes) for fix in fixes)


def test_a_lock_must_be_on_the_board():
    with pytest.raises(loopsat.InputError, match="'r9c1' is no place for a clue"):
        loopsat.diagnose(Puzzle("masyu", 3, 3), lock="R1C1, r9c1")


@pytest.mark.parametrize("genre", CLASSICS)
def test_suggestions_keep_the_intended_answer(genre):
    (board,) = loopsat.generate(genre, size=7, seed=4)
    draft = without(board.puzzle, list(board.puzzle.clues)[::2])
    diagnosis = loopsat.diagnose(draft, Sketch(board.solutions[0].lines))
    assert (diagnosis.verdict, diagnosis.intended_fits) == ("multiple", True)
    assert {s.answer.loop for s in diagnosis.suggestions} == {board.solutions[0].loop}


def test_a_mistyped_clue_is_put_right_from_the_intended_answer():
    right = loopsat.load("yajilin/6/6/20d21b42i40c21l11")
    typo = right.with_clues({(1, 2): right.clues[1, 2]._replace(number=3)})
    diagnosis = loopsat.diagnose(typo, loopsat.verify(right).solutions[0])
    assert (diagnosis.verdict, diagnosis.intended_fits, diagnosis.conflict) == (
        "none",
        False,
        ((1, 2),),
    )
    assert diagnosis.suggestions[0].puzzle == right


def test_an_intended_answer_must_be_a_loop():
    with pytest.raises(loopsat.InputError, match="r1c1: the line ends here"):
        loopsat.diagnose(Puzzle("masyu", 3, 3), Sketch(frozenset({((0, 0), (0, 1))})))


def test_running_out_of_time_claims_nothing():
    diagnosis = loopsat.diagnose(Puzzle("masyu", 9, 9), timeout=1e-9)
    assert (diagnosis.verdict, diagnosis.complete) == ("timeout", False)
    assert (diagnosis.shared, diagnosis.conflict, diagnosis.suggestions) == (None, None, ())


def test_a_hybrid_is_mended_even_if_no_pearl_is_in_its_mix():
    blank = loopsat.Puzzle("yajilin+masyu+alternating+cipher+sheep", 4, 4)
    assert loopsat.diagnose(blank, timeout=20).verdict == "multiple"


def test_a_numberlink_that_has_lost_a_pair_is_mended():
    for board in loopsat.generate("numberlink", size=6, seed=3, count=2):
        pair = [cell for cell, number in board.puzzle.clues.items() if number == 2]
        diagnosis = loopsat.diagnose(board.puzzle.with_clues(dict.fromkeys(pair)))
        assert diagnosis.verdict == "multiple"
        assert {loopsat.count(fix.puzzle).count for fix in diagnosis.suggestions} == {1}


def test_a_number_with_no_partner_is_to_blame():
    puzzle = loopsat.Puzzle("numberlink", 4, 4, {(0, 0): 1, (0, 3): 1, (2, 1): 2})
    assert loopsat.diagnose(puzzle).conflict == ((2, 1),)
