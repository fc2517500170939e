import json
from base64 import b64encode
from collections import ChainMap
from contextlib import nullcontext
from dataclasses import replace

import pytest

import loopsat
from loopsat import Puzzle
from loopsat.core.budget import Budget
from loopsat.design.theme import blank_board
from loopsat.desk import errands
from loopsat.desk.draft import Draft
from loopsat.desk.findings import candidates, findings
from loopsat.formats.sources import entries
from loopsat.modelling.registry import genre_named
from support import brute_force
from support.boards import CLASSICS, GENRES, example, random_puzzle, true_answers
from support.commands import UNIQUE

VERDICTS = "none", "unique", "multiple"


def known(question, draft, *arguments):
    return dict(ChainMap(*[*question(Budget(60), draft, *arguments)][::-1]))


def gaps(found, *keys):
    """The lines and the crosses among some literals."""
    position, literals = dict(found["spots"]["nodes"]), {each for k in keys for each in found[k]}
    ends = {edge: (position[a], position[b]) for edge, a, b in found["spots"]["edges"]}
    return [{ends[edge] for edge in ends if sign * edge in literals} for sign in (1, -1)], ends


@pytest.mark.sampled
@pytest.mark.parametrize("genre", GENRES)
def test_findings_agree_with_brute_force(genre):
    for seed in range(20 if genre in CLASSICS else 6):
        answers = true_answers(puzzle := random_puzzle(genre, seed))
        found = known(findings, Draft.of(puzzle), "easy")
        assert found["verdict"] == VERDICTS[min(len(answers), 2)]
        if answers:
            (lines, crosses), ends = gaps(found, "reached", "searched")
            assert lines == set.intersection(*({*answer.lines} for answer in answers))
            assert crosses == {*ends.values()}.difference(*(answer.lines for answer in answers))
        if found.get("exact"):
            assert found["count"] == len(answers)


@pytest.mark.parametrize("genre", CLASSICS)
def test_a_solver_gets_through_a_board_of_its_level_and_no_harder_one(genre):
    (board,) = loopsat.generate(genre, size=7, seed=1, difficulty="medium")
    easy, medium = (known(findings, Draft.of(board.puzzle), level) for level in ("easy", "medium"))
    assert (bool(easy["searched"]), medium["searched"]) == (True, [])
    assert medium["rating"] == board.rating._asdict()
    assert any(step["isHardest"] for step in medium["path"])
    drawn = {"path": [each for step in medium["path"] for each in step["conclusions"]]}
    assert gaps(medium | drawn, "path")[0][0] == board.solutions[0].lines


@pytest.mark.parametrize(
    ("genre", "clues"),
    [("masyu", "w b ?"), ("slitherlink", "0 1 2 3 4 ?"), ("koburin", "0 1 2 3 4 ?")],
)
def test_the_clues_that_could_stand_in_a_cell_agree_with_brute_force(genre, clues):
    seen, spelling = set(), genre_named(genre).notation.grid
    for puzzle in (random_puzzle(genre, seed) for seed in range(15)):
        if puzzle.height > 1:
            changed = {t: puzzle.with_clues({(1, 0): spelling.read(t)}) for t in clues.split()}
            counts = {token: len(brute_force.answers(each)) for token, each in changed.items()}
            options = known(candidates, Draft.of(puzzle), (1, 0)).get("options", [])
            found = {option["token"]: option["verdict"] for option in options}
            assert found == {t: VERDICTS[min(n, 2)] for t, n in counts.items() if n}
            seen.update(found.values())
    assert seen == {"unique", "multiple"}


@pytest.mark.parametrize("genre", [*CLASSICS, "koburin"])
def test_finish_keeps_the_clues_the_bars_the_level_and_the_symmetry(genre):
    (board,) = loopsat.generate(genre, size=6, seed=3, symmetry="half-turn")
    first, *_, last = board.puzzle.clues
    begun = board.puzzle.with_clues(dict.fromkeys(board.puzzle.clues.keys() - {first, last}))
    barred = {(2, 2), (2, 3), (0, 5)} - {first, last}
    fixes = known(errands.fixes, Draft(begun, frozenset(barred), "half-turn"), "easy", True)[
        "fixes"
    ]
    for puzzle in (Draft.from_json(as_json(fix["draft"])).puzzle for fix in fixes):
        assert loopsat.grade(puzzle).rating.level == "easy"
        assert begun.clues.items() <= puzzle.clues.items()
        assert barred.isdisjoint(puzzle.clues)
        assert {(5 - row, 5 - column) for row, column in puzzle.clues} == {*puzzle.clues}
    assert fixes


def as_json(value):
    return json.loads(json.dumps(value))


def opened(text, genre="masyu"):
    draft = Draft(blank_board(genre_named(genre), 3, 3))
    return known(errands.opened, draft, b64encode(text.encode()).decode(), "it")


@pytest.mark.parametrize("to", ["link", "penpa", "pzprv3", "grid", "json", "tatham"])
def test_any_format_opens(to):
    text, _ = loopsat.convert(example("masyu"), to)
    assert Draft.from_json(as_json(opened(text, "slalom")["draft"])).puzzle == example("masyu")


def test_pasted_text_is_never_taken_for_the_name_of_a_file(tmp_path):
    (path := tmp_path / "private.txt").write_text(UNIQUE)
    with pytest.raises(loopsat.InputError):
        opened(str(path))


def test_a_doubt_comes_with_the_draft():
    assert opened(UNIQUE)["doubts"] == ()
    assert "variant" in opened(UNIQUE.replace("mashu/", "mashu/v:/"))["doubts"][0]


def test_a_saved_draft_opens_though_it_is_no_puzzle_yet():
    draft = Draft(blank_board(genre_named("haisu"), 3, 3))
    assert opened(json.dumps(draft.to_json()["puzzle"]))["draft"] == draft.to_json()


@pytest.mark.parametrize("genre", ["koburin", "slitherlink", "slitherlink+liar"])
def test_a_grid_that_names_no_genre_is_of_the_one_in_hand(genre):
    assert opened("1 2 . .\n. . . .\n. 3 0 .\n. . . .", genre)["draft"]["puzzle"]["genre"] == genre


@pytest.mark.parametrize(
    "genre",
    ["country-road", "dotchi-loop+balance-loop", "mid-loop+dotchi-loop", "masyu+moon-or-sun"],
)
def test_what_finish_offers_is_unique_once_it_is_taken(genre):
    line = loopsat.Sketch(frozenset({((2, 0), (3, 0))}))
    draft = Draft(replace(blank_board(genre_named(genre), 4, 4), given=line))
    for fix in known(errands.fixes, draft, None, True)["fixes"]:
        (answer,) = loopsat.verify(Draft.from_json(as_json(fix["draft"])).puzzle).solutions
        assert line.lines <= answer.lines


def test_a_saved_puzzle_is_refused_for_the_same_causes_as_elsewhere():
    (entry,) = entries([loopsat.convert(example("masyu"), "json")[0]], "yajilin")
    with pytest.raises(loopsat.InputError, match="given as yajilin"):
        Draft.read(entry)


def test_finish_passes_over_a_side_where_it_cannot_divert_the_line():
    clues = [[0, 2], [1, 1], [1, 5], [2, 2], [3, 3], [3, 4], [2, 3.5], [2.5, 3]]
    board = {"format": "loopsat", "version": 3, "genre": "barns", "width": 6, "height": 6}
    board["clues"] = [[r, c, "x" if (r + c) % 1 else "i"] for r, c in clues]
    draft = Draft.from_json({"puzzle": board, "symmetry": "mirror"})
    assert known(errands.fixes, draft, None, True)["isDone"]


def test_finish_does_not_put_a_mirrored_arrow_on_the_loop():
    rows = "x - - - - 1s/- - 2e - - -/- - - - - -/0e - - - 1s -/- - - x - -/0s - - 0w - 1n"
    board = loopsat.load(rows.replace("/", "\n"), genre="yajilin")
    draft = Draft(board, frozenset([(5, 2)]), "half-turn")
    assert known(errands.fixes, draft, "expert", True)["isDone"]


def test_mend_puts_each_clue_of_a_hybrid_on_its_own_sites():
    tour = example("grand-tour")
    draft = Draft(replace(tour, genre="grand-tour+slitherlink"), symmetry="half-turn")
    assert known(errands.fixes, draft, None, False)["isDone"]


@pytest.mark.parametrize(
    "grid",
    [
        "loop-special\n2 1\n1\n-",
        "nagenawa\n- - -\n- @ -\n- - -\n[areas]\na a a\na @ a\na a a",
        "onsen\n- - - -\n- - - -\n- - @ @\n- - - -\n[areas]\na a b b\na a b b\nc c @ @\nc c c c",
    ],
)
def test_a_narrow_board_or_a_hole_stops_no_question(grid):
    puzzle = loopsat.load(grid)
    verdict = loopsat.verify(puzzle).verdict
    assert loopsat.diagnose(puzzle, timeout=1).verdict == verdict
    with (
        pytest.raises(loopsat.InputError, match="no answer") if verdict == "none" else nullcontext()
    ):
        assert known(errands.playable, Draft.of(puzzle))["html"]


def test_a_clue_on_a_side_may_be_the_conflict_among_regions():
    regions = [Puzzle("masyu", 3, 3).cells()]
    puzzle = Puzzle(
        "mid-loop+nanameguri", 3, 3, {(0, 0.5): "dot", (0, 1.5): "dot"}, regions=regions
    )
    assert loopsat.diagnose(puzzle, timeout=1).verdict == "none"
