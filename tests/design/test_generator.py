import json
import os
import subprocess
import sys
from collections import Counter
from functools import partial
from itertools import product
from statistics import median

import pytest

import loopsat
from loopsat import fingerprint
from loopsat.authoring import Layout
from loopsat.core.budget import Budget
from loopsat.design.generator import make_board
from loopsat.design.wishes import request_for
from loopsat.modelling.registry import all_genres, genre_named
from support import brute_force
from support.commands import run

UNPLACED = Layout.CLUES_OF_REGIONS, Layout.REGIONS_ALONE
GENRES = [genre.name for genre in all_genres() if genre.placement.readable]
MINIMAL = [
    genre.name
    for genre in all_genres()
    if genre.placement.mix and not genre.placement.occupies and genre.clues_stand_alone
]
PLACED = [
    genre.name
    for genre in all_genres()
    if genre.layout not in UNPLACED and (not genre.composer or genre.composer.may_be_symmetric)
]
FLAGGED = [(g.name, flag) for g in all_genres() if g.placement.readable for flag in g.flags]
MAIN = ["masyu", "slitherlink", "yajilin"]


def boards(genre, count=3, seed=1, **options):
    if genre == "grand-tour" and options.get("size") in (6, 8):
        options["size"] -= 1  # it needs an even number of grid points
    return list(loopsat.generate(genre, count=count, seed=seed, **options))


def verdict_without(puzzle, cells):
    return loopsat.verify(puzzle.with_clues(dict.fromkeys(cells))).verdict


@pytest.mark.sampled
@pytest.mark.parametrize(("genre", "flags"), [*((genre, "") for genre in GENRES), *FLAGGED])
def test_small_boards_are_unique_by_brute_force(genre, flags):
    size = (4, 3) if genre_named(genre).line.on_grid_lines else (5, 4)
    made = boards(genre, count=3, size=size, flags=flags)
    assert len({fingerprint(board.puzzle) for board in made}) == 3
    for board in made:
        puzzle, (answer,) = board.puzzle, board.solutions
        assert (puzzle.width, puzzle.height, puzzle.flags) == (*size, set(flags))
        assert brute_force.answers(puzzle) == {(answer.loop, answer.shaded)}


@pytest.mark.sampled
@pytest.mark.parametrize("effort", [0, 1])
@pytest.mark.parametrize("genre", MINIMAL)
def test_no_clue_can_be_spared(genre, effort):
    for board in boards(genre, count=2 - effort, size=(7, 6), effort=effort):
        assert {verdict_without(board.puzzle, [cell]) for cell in board.puzzle.clues} == {
            "multiple"
        }


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("symmetry", "image"),
    [
        ("half-turn", lambda last, row, column: (last - row, last - column)),
        ("quarter-turn", lambda last, row, column: (column, last - row)),
        ("mirror", lambda last, row, column: (row, last - column)),
    ],
)
@pytest.mark.parametrize("genre", PLACED)
def test_clues_are_symmetric_and_no_orbit_can_be_spared(genre, symmetry, image):
    if genre in ("grand-tour", "barns") and symmetry == "quarter-turn":
        pytest.skip("few loops are alike at all four images of enough sides")
    (board,) = boards(genre, count=1, size=8, symmetry=symmetry)
    clues, image = board.puzzle.clues, partial(image, board.puzzle.width - 1)
    assert {image(*cell) for cell in clues} == set(clues) != set()
    for cell in clues if genre in MINIMAL else ():
        orbit = [cell]
        for _ in range(3):
            orbit.append(image(*orbit[-1]))
        assert verdict_without(board.puzzle, orbit) == "multiple"


@pytest.mark.sampled
@pytest.mark.parametrize("level", ["easy", "medium", "hard", "expert"])
@pytest.mark.parametrize("basis", ["deduction", "clue-density"])
@pytest.mark.parametrize("genre", MAIN)
def test_grade_confirms_the_level(genre, basis, level):
    (board,) = boards(genre, count=1, size=9, difficulty=level, basis=basis)
    assert loopsat.grade(board.puzzle, basis=basis).rating == board.rating
    assert board.rating[:2] == (basis, level)


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("genre", "level"),
    [
        *((genre, "easy") for genre in GENRES if genre not in MAIN),
        *(
            (genre, "hard")
            for genre in GENRES
            if genre not in MAIN and genre_named(genre).placement.mix
        ),
        ("numberlink", "hard"),
    ],
)
def test_every_other_genre_has_levels_too(genre, level):
    size = 8 if genre_named(genre).clues_stand_alone and genre != "nagenawa" else (6, 5)
    (board,) = boards(genre, count=1, size=size, difficulty=level)
    assert loopsat.grade(board.puzzle).rating.level == level


def test_the_score_is_in_its_range():
    for board in boards("slitherlink", size=7, score="60-70"):
        assert 60 <= loopsat.grade(board.puzzle).rating.score <= 70


def test_techniques_are_required_and_forbidden():
    for board in boards("masyu", size=8, require="inside-outside", forbid="short-what-if,pair"):
        techniques = loopsat.grade(board.puzzle).techniques
        assert "inside-outside" in techniques
        assert techniques.keys().isdisjoint(["short-what-if", "pair"])


def test_a_hard_board_needs_few_what_ifs():
    made = boards("slitherlink", count=9, difficulty="hard")
    assert median(loopsat.grade(b.puzzle).techniques.get("short-what-if", 0) for b in made) <= 2


def test_other_options_give_an_unrelated_board_with_another_id():
    easy, hard = (boards("slitherlink", 1, difficulty=level)[0] for level in ("easy", "hard"))
    assert easy.id != hard.id
    one, other = easy.solutions[0].lines, hard.solutions[0].lines
    assert len(one & other) < 0.7 * len(one)


def test_the_level_is_the_grade_unless_density_is_asked_for():
    for board in boards("masyu", count=4, size=6):
        assert board.rating == loopsat.grade(board.puzzle).rating
    assert boards("masyu", 1, basis="clue-density")[0].rating.basis == "clue-density"


def test_an_easy_board_keeps_only_the_clues_that_keep_it_easy():
    for genre in "masyu", "slitherlink":
        for board in boards(genre, count=3, size=7, difficulty="easy"):
            for cell in board.puzzle.clues:
                rating = loopsat.grade(board.puzzle.with_clues({cell: None})).rating
                assert rating is None or rating.level != "easy"


@pytest.mark.parametrize(
    ("genre", "share"), [("masyu", 0.19), ("masyu", 0.55), ("slitherlink", 0.6), ("yajilin", 0.2)]
)
def test_the_share_of_clues_is_met_exactly(genre, share):
    assert [len(b.puzzle.clues) for b in boards(genre, clues=share)] == [round(100 * share)] * 3


@pytest.mark.parametrize(
    ("genre", "only", "labels"),
    [
        ("masyu", "black", {"black pearl"}),
        ("masyu", "White", {"white pearl"}),
        ("slitherlink", "1,3", {"1", "3"}),
    ],
)
def test_only_the_chosen_clues_appear(genre, only, labels):
    made = boards(genre, size=8, only=only)
    assert {str(clue) for board in made for clue in board.puzzle.clues.values()} == labels


@pytest.mark.parametrize("genre", ["yajilin", "koburin", "detour"])
def test_a_board_can_have_only_zeros(genre):
    for board in boards(genre, size=6, only="0"):
        assert {getattr(clue, "number", clue) for clue in board.puzzle.clues.values()} == {0}


def test_no_arrow_points_straight_off_the_board():
    for board in boards("yajilin", count=8, size=6, only="0"):
        clues = board.puzzle.clues
        assert all([*board.puzzle.ray(cell, clues[cell].direction)] for cell in clues)


def test_arrows_have_numbers_unless_unknowns_are_asked_for():
    def numbers(**options):
        made = boards("yajilin", count=5, size=8, clues=0.17, **options)
        return {arrow.number for board in made for arrow in board.puzzle.clues.values()}

    assert None not in numbers()
    assert None in numbers(unknowns=True)


def test_masyu_is_sparse_and_lively_with_both_colours():
    made = boards("masyu", count=40)
    colours = Counter(clue.name for board in made for clue in board.puzzle.clues.values())
    assert median(len(board.puzzle.clues) for board in made) <= 22
    assert 0.3 < colours["BLACK"] / colours.total() < 0.5
    for board in made:
        loop = board.solutions[0].loop
        centres = [(row, column) for row in range(1, 9) for column in range(1, 9)]
        assert all(any(abs(r - y) < 2 > abs(c - x) for y, x in loop) for r, c in centres)


def test_slitherlink_has_as_many_twos_as_setters_use():
    made = boards("slitherlink", count=20)
    assert 13 <= median(Counter(board.puzzle.clues.values())[2] for board in made) <= 18


@pytest.mark.sampled
@pytest.mark.parametrize(
    "genre",
    [g for g in map(genre_named, GENRES) if g.layout and not g.composer],
    ids=lambda g: g.name,
)
def test_regions_are_of_the_usual_size_and_seldom_one_cell(genre):
    made = [
        board.puzzle
        for board in boards(
            genre.name, count=2, size=8 if genre.name in ("nagenawa", "rail-pool") else 10
        )
    ]
    black = {(p, at) for p in made for at in p.clues if genre.placement.blocker}
    sizes = [len(region) for p in made for region in p.regions if (p, region[0]) not in black]
    assert 0.7 < sum(sizes) / len(sizes) / genre.usual_region_size < 1.6  # some merge
    assert sizes.count(1) < 0.15 * len(sizes)


def test_clues_and_regions_come_as_plain_data():
    done = run("generate", "yajilin", "--size", "5", "--seed", "1", "--json", "--data")
    record = json.loads(done.stdout)
    assert (record["regions"], record["walls"]) == (None, [])
    assert record["clues"] == [
        {"cell": [*cell], "clue": {"number": number, "direction": direction.name.lower()}}
        for cell, (number, direction) in loopsat.load(record["puzzle"]).clues.items()
    ]
    record = json.loads(run("generate", "detour", "--size", "4", "--json", "--data").stdout)
    names = {(r, c): name for r, row in enumerate(record["regions"]) for c, name in enumerate(row)}
    regions = {tuple(at for at in names if names[at] == name) for name in names.values()}
    assert regions == set(loopsat.load(record["puzzle"]).regions)


@pytest.mark.sampled
@pytest.mark.parametrize("genre", MAIN)
def test_effort_finds_fewer_clues(genre):
    plain, tried = (boards(genre, size=8, effort=effort) for effort in (0, 2))
    assert sum(len(b.puzzle.clues) for b in tried) < sum(len(b.puzzle.clues) for b in plain)


@pytest.mark.sampled
@pytest.mark.parametrize("genre", GENRES)
def test_each_record_remakes_its_board_alone(genre):
    symmetry = "half-turn" if genre in PLACED else None
    for board in boards(genre, count=1 + (genre in MAIN), seed=None, size=6, symmetry=symmetry):
        options = board.options | {"size": tuple(board.options["size"])}
        assert boards(genre, count=1, seed=board.seed, **options) == [board]


def test_the_hash_seed_changes_nothing():
    script = (
        "import loopsat\n"
        f"for genre in {GENRES}:\n"
        f"    size = 6 if genre in {MAIN} else (5, 5 if genre == 'grand-tour' else 4)\n"
        f"    print(*loopsat.generate(genre, size=size, seed=5, effort=int(genre in {MAIN}),"
        f" difficulty='easy' if genre in {MINIMAL} else None))"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    }
    assert len(outputs) == 1


def test_a_picked_seed_is_printed():
    picked = run("generate", "masyu", "--size", "6", "--brief")
    seed = picked.stderr.removeprefix("seed: ").strip()
    assert (
        run("generate", "masyu", "--size", "6", "--brief", "--seed", seed).stdout == picked.stdout
    )


def test_resuming_refuses_other_options(tmp_path):
    output = tmp_path / "boards.jsonl"
    command = ("generate", "masyu", "--size", "6", "--json", "--output", str(output), "--resume")
    run(*command)
    refused = run(*command, "--count", "2", "--only", "white")
    assert "other options" in refused.stderr
    assert json.loads(output.read_text())["options"]["only"] == []


def test_asking_for_more_boards_than_exist_ends_with_those_that_do():
    made = loopsat.generate("masyu", size=2, seed=1, count=5)
    assert not next(made).puzzle.clues
    with pytest.raises(loopsat.GenerationError, match="only 1 different"):
        next(made)


@pytest.mark.parametrize(
    ("options", "reached"),
    [
        ({"size": 3, "difficulty": "hard"}, "the nearest to hard was easy"),
        ({"clues": 0.02}, r"the nearest was \d+ clues, a share of 0\.\d+, and not 2"),
        ({"size": 5, "clues": 1}, r"the nearest was \d+ clues"),
        ({"size": 5, "flags": "f"}, "none can visit all 25 cells; change the size by one"),
        ({"size": 4, "score": "900-999"}, r"the nearest score was \d"),
        ({"size": 3, "require": "bottleneck"}, "no board was found that needs bottleneck"),
        ({"clues": 0.5, "difficulty": "hard", "basis": "clue-density"}, "no number of clues"),
    ],
)
def test_a_request_that_cannot_be_met_says_what_was_reached(options, reached):
    with pytest.raises(loopsat.GenerationError, match=reached):
        boards("masyu", **options)


@pytest.mark.parametrize(
    "options",
    [
        {"size": (1, 9)},
        {"size": 201},
        {"count": -1},
        {"seed": -1},
        {"effort": -1},
        {"clues": 1.5},
        {"clues": float("nan")},
        {"difficulty": "fiendish"},
        {"basis": "mood"},
        {"flags": "o"},
        {"only": "red"},
        {"unknowns": True},
        {"score": "60-40"},
        {"score": "high"},
        {"require": "guesswork"},
        {"require": "pair", "forbid": "pair"},
        {"require": "short-what-if", "difficulty": "easy"},
        {"forbid": "pair", "basis": "clue-density"},
        {"no_extra_clues": True},
        {"symmetry": "spiral"},
        {"symmetry": "quarter-turn", "size": (8, 6)},
    ],
)
def test_senseless_requests_are_refused_at_once(options):
    with pytest.raises(loopsat.InputError):
        loopsat.generate("masyu", **options)


@pytest.mark.parametrize(
    ("symmetry", "share", "nearest"), [("half-turn", 0.425, 28), ("quarter-turn", 0.41, 28)]
)
def test_a_symmetric_share_goes_to_the_nearest_orbit(symmetry, share, nearest):
    (board,) = boards("slitherlink", count=1, size=8, symmetry=symmetry, clues=share)
    assert len(board.puzzle.clues) == nearest


def test_kinds_of_clue_may_be_numbers_and_a_stray_comma_is_harmless():
    made = [boards("slitherlink", size=4, only=only) for only in ("1,2,3", [1, 2, 3], "1,2,3,")]
    assert made[0] == made[1] == made[2]


@pytest.mark.parametrize("size", ["ten", "12x", 7.5, (5,), (5, 5, 5), (5, "5")])
def test_a_size_of_the_wrong_form_is_refused(size):
    with pytest.raises(loopsat.InputError, match="the size must be"):
        loopsat.generate("masyu", size=size)


def test_running_out_of_time_names_the_seed():
    with pytest.raises(loopsat.OutOfBudgetError, match="out of time on the board of seed 7"):
        boards("masyu", seed=7, timeout=1e-9)


@pytest.mark.sampled
@pytest.mark.parametrize("level", [None, "medium", "hard"])
@pytest.mark.parametrize("genre", ["slitherlink", "geradeweg", "regional-yajilin", "yajilin+masyu"])
def test_a_board_owes_nothing_to_those_made_before_it(genre, level):
    made = boards(genre, count=4, size=6, difficulty=level)
    for board in made:
        assert board.rating == loopsat.grade(board.puzzle).rating
    boards("masyu", count=1, size=4)  # so that nothing stays loaded
    assert boards(genre, count=1, seed=made[-1].seed, size=6, difficulty=level) == made[-1:]


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("genre", "options"),
    [
        ("yajilin", {}),
        ("yajilin", {"symmetry": "half-turn"}),
        ("masyu", {"difficulty": "hard"}),
        ("mid-loop", {"difficulty": "easy", "symmetry": "mirror"}),
        ("country-road", {}),
        ("detour", {}),
    ],
)
def test_a_board_that_is_made_in_windows_keeps_the_promises(genre, options):
    (board,) = boards(genre, count=1, size=(18, 12), **options)
    assert (
        loopsat.verify(board.puzzle, solver="cadical195", presolve="off").solutions
        == board.solutions
    )
    assert board.rating == loopsat.grade(board.puzzle).rating
    visited = board.solutions[0].neighbours
    for top, left in product(range(10), range(16)):
        assert any((top + r, left + c) in visited for r, c in product(range(3), repeat=2))


def test_a_board_does_not_inherit_the_deadline_of_the_one_before():
    request, first = request_for("masyu", size=5), Budget(60)
    make_board(request, 1, first)
    first.drop()
    assert make_board(request, 2, Budget(60)).verdict == "unique"
