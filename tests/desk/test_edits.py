import json
from contextlib import suppress
from random import Random

import pytest

import loopsat
from loopsat.core.budget import Budget
from loopsat.design.theme import blank_board
from loopsat.desk.draft import Draft
from loopsat.desk.findings import findings
from loopsat.desk.palette import palette_of
from loopsat.desk.scene import scene
from loopsat.modelling.registry import all_genres, genre_named, in_usual_form
from support.boards import GENRES, VARIANTS, board_of, example
from support.requests import WAYS, edited, some_edit


def blank(genre, width=5, height=5, symmetry=None):
    return Draft(blank_board(genre_named(genre), width, height), symmetry=symmetry)


def tokens(draft):
    return {(row, column): token for row, column, token in draft.to_json()["puzzle"]["clues"]}


def between(a, b):
    return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2


@pytest.mark.sampled
@pytest.mark.parametrize("genre", [*GENRES, *VARIANTS])
def test_every_example_can_be_set_from_a_blank_board(genre):
    puzzle = example(genre) if genre in GENRES else board_of(genre).puzzle
    draft = blank(genre, puzzle.width, puzzle.height)
    for wall in puzzle.walls:
        draft = edited(draft, "paint", tool="wall", places=[between(*wall)])
    for at, token in tokens(Draft.of(puzzle)).items():
        draft = edited(draft, "type", at=at, keys=token)
    assert draft.puzzle == in_usual_form(puzzle)


@pytest.mark.parametrize(
    ("genre", "steps", "token"),
    [
        ("masyu", ["2"], "b"),
        ("masyu", ["wb"], "b"),
        ("slitherlink", ["32"], "2"),
        ("yajilin", ["12", "LEFT"], "12w"),
        ("yajilin", ["RIGHT", "3"], "3e"),
        ("yajilin", ["3", "?"], "x"),
        ("yajilin+masyu", ["2", "UP"], "2n"),
        ("balance-loop", ["w", "4", "b"], "b4"),
        ("castle-wall", ["o", "DOWN", "2", "x"], "2sx"),
        ("myopia", ["UP", "LEFT", "UP"], "<"),
        ("nagareru-loop", ["U", "RIGHT"], "R"),
        ("slalom", ["2", "RIGHT"], "2e"),
        ("haisu", ["s"], "S"),
        ("reflect-link", ["ne", "4"], "4ne"),
    ],
)
def test_keys_and_directions(genre, steps, token):
    draft = blank(genre)
    for step in steps:
        name, request = ("point", {"way": step}) if step in WAYS else ("type", {"keys": step})
        draft = edited(draft, name, at=(2, 2), **request)
    assert tokens(draft) == {(2, 2): token}


def test_the_palette_keeps_a_number_only_within_its_kind():
    arrow = edited(blank("yajilin+masyu"), "type", at=(0, 0), keys="3n")
    chosen = [tokens(edited(arrow, "choose", at=(0, 0), token=t))[0, 0] for t in ("0e", "w")]
    assert chosen == ["3e", "w"]


def test_a_click_offers_only_what_can_stand_there():
    draft = edited(edited(blank("barns"), "cycle", at=(1, 1), by=1), "cycle", at=(1, 1.5), by=1)
    assert tokens(draft) == {(1, 1): "i", (1, 1.5): "x"}
    assert tokens(edited(blank("barns"), "paint", tool="wall", places=[(1, 1.5)])) == {
        (1, 1.5): "x"
    }
    assert tokens(edited(blank("ice-barn"), "point", at=(0, 0), way="UP")) == {(-0.5, 0): "u"}


@pytest.mark.parametrize(
    ("symmetry", "images"),
    [
        ("half-turn", {(4, 3)}),
        ("quarter-turn", {(1, 4), (4, 3), (3, 0)}),
        ("mirror", {(0, 3)}),
        ("diagonal", {(1, 0)}),
        ("anti-diagonal", {(3, 4)}),
    ],
)
def test_a_symmetry_places_and_clears_whole_orbits(symmetry, images):
    draft = edited(blank("masyu", symmetry=symmetry), "type", at=(0, 1), keys="w")
    draft = edited(draft, "type", at=(0, 1), keys="b")
    assert tokens(draft) == {(0, 1): "b", **dict.fromkeys(images, "w")}
    assert tokens(edited(draft, "put", at=min(images), token=None)) == {}
    assert edited(draft, "paint", tool="hole", places=[(0, 1)]).board.holes == {(0, 1), *images}


def test_a_given_line_runs_where_the_line_of_its_genre_does():
    drafts = (
        edited(blank(g), "paint", tool="line", places=[(1, 1.5)]) for g in ("masyu", "slitherlink")
    )
    assert [draft.puzzle.given.lines for draft in drafts] == [
        {((1, 1), (1, 2))},
        {((1, 2), (2, 2))},
    ]


@pytest.mark.parametrize("genre", GENRES)
def test_a_row_or_a_column_that_comes_and_goes_changes_nothing(genre):
    first = Draft.of(example(genre))
    first = Draft(first.board, frozenset([*first.sites][:3]))
    for way in WAYS:
        larger = edited(first, "extend", way=way, by=1)
        assert len(larger.board.regions) == len(first.board.regions) + bool(first.board.walls)
        assert edited(larger, "extend", way=way, by=-1) == first


def test_a_number_stays_where_it_was_typed_while_its_walls_are_drawn():
    draft = blank("country-road", 4, 2)
    for at in (1, 1), (1, 3):
        draft = edited(draft, "type", at=at, keys="4")
    with pytest.raises(loopsat.InputError, match="r2c4: its region has another clue"):
        _ = draft.puzzle
    draft = edited(draft, "paint", tool="wall", places=[(0, 1.5), (1, 1.5)])
    assert ({*tokens(draft)}, draft.puzzle.clues) == ({(1, 1), (1, 3)}, {(0, 0): 4, (0, 2): 4})


def test_any_two_genres_join_or_say_why_not():
    joined = 0
    for genre in all_genres():
        for name in scene(blank(genre.name), ())["partners"]:
            joined += bool(palette_of(genre_named(f"{genre.name}+{name}")))
    assert joined > 300


@pytest.mark.sampled
@pytest.mark.parametrize("genre", GENRES)
def test_random_edits_give_a_draft_or_a_reason(genre):
    draft, random, made = Draft.of(example(genre)), Random(genre), 0
    for _ in range(25):
        name, request = some_edit(draft, random)
        with suppress(loopsat.InputError):
            draft, made = edited(draft, name, **request), made + 1
        assert Draft.from_json(json.loads(json.dumps(scene(draft, ())["draft"]))) == draft
        with suppress(loopsat.InputError):
            next(findings(Budget(), draft, "easy"))
    assert made > 10


def test_a_start_is_not_mirrored():
    draft = edited(blank("haisu", symmetry="half-turn"), "type", at=(0, 0), keys="S")
    assert {*tokens(edited(draft, "type", at=(0, 1), keys="2"))} == {(0, 0), (0, 1), (4, 3)}


def test_a_hole_that_is_filled_again_joins_no_regions():
    walls = [(row, 1.5) for row in range(5)]
    draft = edited(blank("country-road"), "paint", tool="wall", places=walls)
    holed = edited(draft, "paint", tool="hole", places=[(2, 2)])
    assert edited(holed, "paint", tool="hole", places=[(2, 2)]) == draft
