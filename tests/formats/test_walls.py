"""Walls that divide nothing. The counts here are also those of puzz.link's own checker."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from loopsat import InputError, audit, certify, check, convert, count, load, render, verify
from loopsat.display.terminal import draw_boards
from support import brute_force
from support.boards import GENRES
from support.corpus import corpus

GOLDEN = Path(__file__).parents[1] / "golden" / "puzzle-walls-v2.json"
WALLED = load("country/3/2/g0g")
OPEN = replace(WALLED, inner_walls=frozenset())


@pytest.mark.parametrize(
    ("link", "answers", "without_them"),
    [
        ("country/4/4/400100g", 72, 213),
        ("country/3/4/2goa5g", 2, 7),
        ("moonsun/4/4/00032800i020", 34, 122),
        ("moonsun/4/4/0g0040136630", 1, 5),
        ("doubleback/3/4/004o000", 1, 0),
        ("doubleback/4/4/02002g0000", 4, 0),
    ],
)
def test_to_cross_a_wall_is_to_leave_and_enter(link, answers, without_them):
    puzzle = load(link)
    assert len(brute_force.answers(puzzle)) == count(puzzle).count == answers
    assert count(replace(puzzle, inner_walls=frozenset())).count == without_them


def test_a_wall_that_ends_at_a_black_cell_divides():
    puzzle = load("doubleback/3/3/00k010")
    assert ([len(region) for region in puzzle.regions], puzzle.inner_walls) == ([3, 5, 1], set())


@pytest.mark.parametrize("to", ["link", "pzprv3", "pzprv3-link", "penpa", "json"])
def test_formats_carry_inner_walls(to):
    assert WALLED.inner_walls == {((0, 0), (0, 1))}
    text, warnings = convert(WALLED, to)
    assert (load(text), warnings) == (WALLED, ())
    assert WALLED != OPEN


def test_a_grid_may_lose_only_a_wall_that_has_no_effect():
    with pytest.raises(InputError, match="cannot hold the wall between r1c1 and r1c2"):
        convert(WALLED, "grid")
    detour = load("detour/3/2/g0g")
    assert "has no effect in Detour" in detour.warnings[0]
    assert "walls inside a region" in convert(detour, "grid")[1][0]


def test_json_with_inner_walls_is_version_2():
    assert convert(WALLED, "json")[0] == GOLDEN.read_text().rstrip("\n")
    assert load(GOLDEN) == WALLED
    assert json.loads(convert(OPEN, "json")[0])["version"] == 1


def test_inner_walls_are_drawn_and_certified():
    assert draw_boards(WALLED).count("│") == draw_boards(OPEN).count("│") + 1
    assert render(WALLED)[0] != render(OPEN)[0]
    puzzle = load("doubleback/4/2/k0000")
    assert audit(certify(puzzle).certificate).puzzle == puzzle


@pytest.mark.parametrize(
    "walls", [{((0, 0), (1, 1))}, {((0, 2), (0, 3))}, {((0, 0), (0, 1)), ((1, 0), (1, 1))}]
)
def test_an_inner_wall_must_be_inside_a_region(walls):
    with pytest.raises(InputError, match="one region on both sides"):
        verify(replace(OPEN, inner_walls=walls))


def test_country_road_has_a_0_only_under_its_flag():
    puzzle = load("country/e/3/2/a0g0")
    assert count(puzzle).count == count(load("country/e/3/2/a0h")).count
    assert "r1c3: as on puzz.link, a 0 does not" in puzzle.warnings[0]
    with pytest.raises(InputError, match="without the flag e"):
        load("country/3/2/a0g0")


def test_counts_agree_with_pzprjs():
    for record in corpus("walls"):
        assert count(load(record["puzzle"])).count == record["count"], record["id"]


def test_drawings_are_judged_as_pzprjs_judges_them():
    for record in corpus("pzprjs-drawings"):
        if record["genre"] in GENRES and record.get("fault") != "anNoArrow":
            puzzle = load(record["puzzle"])
            result = check(puzzle, puzzle.sketch)
            assert puzzle == load(record["link"])
            if result.drawing.shaded == puzzle.sketch.shaded:  # pzprjs implies no shading
                assert (result.verdict == "correct") == record["correct"], record["id"]
