import json

import pytest

import loopsat
from loopsat.authoring import Layout
from loopsat.modelling.registry import all_genres, genre_named
from support import brute_force
from support.commands import run

BARS = """\
- - - - - -
- - - - - -
- ? ? ? - -
- - ? ? ? -
- - - - - -
- - - - - -
"""
BAR_CELLS = {(2, 1), (2, 2), (2, 3), (3, 2), (3, 3), (3, 4)}
DIAGONAL = "- - - - -\n- ? - - -\n- - ? - -\n- - - - -\n"
IN_CELLS = [g for g in all_genres() if not (g.composer or g.sites.has_sides)]
UNDIVIDED = "[areas]\n" + "a a a a\n" * 4


def made(genre, theme, **options):
    (board,) = loopsat.generate(genre, theme=theme, **{"seed": 1} | options)
    return board


def labels(puzzle):
    return {cell: genre_named(puzzle.genre).label(clue) for cell, clue in puzzle.clues.items()}


@pytest.mark.parametrize(
    "genre",
    [g for g in IN_CELLS if g.layout in (Layout.NO_REGIONS, Layout.CLUES_IN_REGIONS)],
    ids=lambda genre: genre.name,
)
def test_each_question_mark_gets_a_real_clue(genre):
    theme = "- - - -\n- ? ? -\n- - - -\n" + "- - - -\n" * (not genre.line.on_grid_lines)
    theme += UNDIVIDED * bool(genre.layout)
    board = made(genre.name, theme)
    (answer,) = board.solutions
    assert board.puzzle.clues.keys() >= {(1, 1), (1, 2)}
    assert "?" not in "".join(labels(board.puzzle).values())
    assert brute_force.answers(board.puzzle) == {(answer.loop, answer.shaded)}


@pytest.mark.parametrize("genre", ["masyu", "slitherlink", "yajilin", "balance-loop"])
def test_no_extra_clues_are_added_on_request(genre):
    assert made(genre, BARS, no_extra_clues=True).puzzle.clues.keys() == BAR_CELLS


def test_no_extra_clue_is_added_that_is_not_needed():
    assert made("yajilin", BARS).puzzle.clues.keys() == BAR_CELLS


def test_given_clues_and_the_direction_of_an_arrow_stay():
    puzzle = made("yajilin", "yajilin/6/6/g42m1.n").puzzle
    found = labels(puzzle)
    assert (found[1, 1], found[3, 3][-1]) == ("2→", "↑")
    assert puzzle.clues[3, 3].number is not None


def test_with_unknowns_a_question_mark_may_stay():
    assert "?" in labels(made("yajilin", BARS, unknowns=True).puzzle).values()


def test_the_walls_of_a_theme_stay():
    areas = "[areas]\n" + "a a b b c c\n" * 2 + "d d d d d d\n" * 4
    text = "- - - - - -\n" * 6 + areas
    theme, puzzle = loopsat.load(text, genre="detour"), made("detour", text).puzzle
    assert set(theme.walls) < set(puzzle.walls)
    assert set(theme.regions[:3]) < set(puzzle.regions)


def test_black_cells_of_a_theme_stay():
    puzzle = made("double-back", BARS.replace("-", "a")).puzzle
    assert puzzle.clues.keys() >= BAR_CELLS


def test_a_theme_combines_with_a_level_and_a_symmetry():
    theme = "- - - - - - -\n- ? ? - - - -\n" + "- - - - - - -\n" * 5
    puzzle = made("slitherlink", theme, difficulty="easy", symmetry="half-turn").puzzle
    assert loopsat.grade(puzzle).rating.level == "easy"
    assert {(6 - row, 6 - column) for row, column in puzzle.clues} == puzzle.clues.keys()
    assert puzzle.clues.keys() >= {(1, 1), (1, 2)}


def test_a_theme_combines_with_an_answer():
    (answer,) = made("slitherlink", BARS).solutions
    board = made("slitherlink", BARS, answer=answer, seed=2)
    assert board.solutions == (answer,)
    assert board.puzzle.clues.keys() >= BAR_CELLS


def test_a_record_remakes_its_themed_board():
    for genre in "masyu", "balance-loop":
        board = made(genre, BARS)
        options = board.options | {"size": tuple(board.options["size"])}
        assert list(loopsat.generate(genre, seed=1, **options)) == [board]


def test_a_theme_that_cannot_work_gets_its_clashing_clues():
    with pytest.raises(loopsat.GenerationError, match=r"because of r2c2, r2c3$") as caught:
        made("masyu", "- - - -\n- b b -\n- - - -\n- - ? -")
    assert caught.value.evidence.conflict == ((1, 1), (1, 2))


def test_a_theme_that_was_not_reached_gets_the_nearest_board_and_its_open_area():
    done = run(
        "generate", "masyu", "--theme", DIAGONAL + "- - - - -\n" * 3, "--no-extra-clues", "--json"
    )
    record = json.loads(done.stdout)
    assert (done.returncode, record["verdict"]) == (1, "multiple")
    assert loopsat.load(record["puzzle"]).clues.keys() == {(1, 1), (2, 2)}
    assert record["open_areas"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": 7}, "the theme is 6x6"),
        ({"theme": f"{BARS}\n{BARS}"}, "exactly one puzzle, but there is more at"),
        ({"theme": "missing.txt"}, "the theme missing.txt: no such file"),
        ({"theme": "- - -\n- z -\n- - -"}, "the theme: r2c2"),
        ({"theme": DIAGONAL, "symmetry": "mirror", "no_extra_clues": True}, "extra clue at r2c4"),
    ],
)
def test_a_senseless_theme_is_refused(options, message):
    with pytest.raises(loopsat.InputError, match=message):
        loopsat.generate("masyu", **{"theme": BARS} | options)


def test_a_genre_without_clues_has_no_use_for_a_question_mark():
    with pytest.raises(loopsat.InputError, match="Entry-Exit has no clues"):
        made("entry-exit", "? -\n- -\n1 1\n2 2")


def test_a_question_mark_may_stand_on_a_side():
    rows = ["- - - - - - -"] * 7
    rows[0] = "- - - ? - - -"
    assert (0, 1.5) in made("mid-loop", "\n".join(rows)).puzzle.clues
