"""Small screens, where taps land on fixed places whatever has come to be there."""

from functools import cache

import pytest

import loopsat
from support.player import MASYU, YAJILIN, name

PARTS = "previous", "next", "rules-toggle", "frame", "tool-move", "zoom-out", "zoom-in", "hint"
RULERS = """() => [...document.querySelectorAll("#rulers text")].map((text) => {
  const { left, right, top, bottom } = text.getBoundingClientRect();
  return [text.getAttribute("class"), Number(text.textContent), left, right, bottom - top];
})"""


@cache
def large():
    return next(loopsat.generate("masyu", size=20, seed=1, difficulty="easy")).puzzle


def shows(player, *positions):
    left, top, right, bottom = player.box("board")
    return all(left < x < right and top < y < bottom for x, y in player.pixels(positions))


def cell_size(player):
    (left, _), (right, _) = player.pixels([(0, 0), (0, 1)])
    return right - left


def test_nothing_moves_under_a_finger(phone):
    player = phone(large(), YAJILIN)
    boxes, whole = list(map(player.box, PARTS)), cell_size(player)
    height = player.evaluate("() => innerHeight")
    assert (
        player.box("message")[3]
        <= height
        == player.evaluate("() => document.documentElement.scrollHeight")
    )
    player.tap_screen(player.middle("zoom-in"), times=3)
    assert cell_size(player) > 2.5 * whole
    player.tap_screen(player.middle("zoom-out"), times=5)
    assert cell_size(player) == pytest.approx(whole)
    assert player.sees("line") == player.sees("hinted") == set()
    assert player.reads("time") == "0:00"
    for button in "zoom-in", "hint", "restart", "rules-toggle", "next":
        player.tap_screen(player.middle(button))
        assert list(map(player.box, PARTS)) == boxes
    assert player.reads("genre") == "Yajilin"


def test_a_double_tap_on_the_last_hint_keeps_the_score(phone):
    player = phone(MASYU, YAJILIN)
    loop = loopsat.solve(player.puzzle).solutions[0].loop
    player.drag(*loop)
    for _ in range(5):
        player.tap_screen(player.middle("hint"))
        player.tap_screen(player.middle("offer"), times=2)
        if player.sees("solved"):
            break
    assert (player.reads("genre"), player.reads("status")[:9]) == ("Masyu", "Solved in")


def test_a_large_board_opens_whole_and_a_pinch_zooms_and_moves_it(phone):
    player = phone(large())
    assert shows(player, (0, 0), (19, 19))
    assert "zoom" in player.reads("status").lower()
    (x, y), whole = player.pixels([(9, 9)])[0], cell_size(player)
    player.pinch([(x - 20, y), (x + 20, y)], [(x - 60, y), (x + 60, y)])
    assert cell_size(player) == pytest.approx(3 * whole, rel=0.05)
    assert player.pixels([(9, 9)])[0] == pytest.approx((x, y), abs=3)
    player.pinch([(x - 40, y), (x + 40, y)], [(x - 70, y + 20), (x + 10, y + 20)])
    assert (moved := player.pixels([(9, 9)])[0]) == pytest.approx((x - 30, y + 20), abs=4)
    assert player.sees("line") == set()

    player.drag((9, 9), (9, 10))
    player.tap_screen(player.middle("tool-move"))
    player.reload()
    assert player.pixels([(9, 9)])[0] == pytest.approx(moved, abs=0.1)
    player.drag((9, 9), (8, 9))
    assert player.sees("line") == {"r10c10-r10c11"}
    assert player.pixels([(9, 9)])[0][1] < moved[1] - whole
    player.tap_screen(player.middle("zoom-out"), times=5)
    assert player.evaluate("() => board.dataset.tool") == "move"


def test_a_place_that_a_message_names_is_shown_with_its_numbers(phone):
    player = phone(large())
    player.tap_screen(player.middle("zoom-in"), times=3)
    first = loopsat.explain(large()).steps[0].conclusions[0].at
    assert not shows(player, *first)
    player.tap_screen(player.middle("hint"))
    assert shows(player, *first)

    player.tap_screen(player.middle("zoom-out"), times=4)
    player.drag((18, 17), (18, 18), (19, 18), (19, 17), (18, 17))
    player.tap_screen(player.middle("zoom-in"), times=3)
    assert not shows(player, (18, 18))
    assert player.reads("offer") == "Show"
    assert player.evaluate("() => Boolean(document.getElementById('arrow'))")
    player.tap_screen(player.middle("offer"), times=2)
    assert shows(player, (18, 17), (18, 18))
    for zoomed_out in False, True:
        player.tap_screen(player.middle("zoom-out"), times=4 * zoomed_out)
        numbers = player.evaluate(RULERS)
        assert [(look, n) for look, n, *_ in numbers if "named" in look] == [
            ("column named", 19),
            ("row named", 19),
        ]
        assert min(height for *_, height in numbers) >= 10
        edges = [edge for look, _, *sides, _ in numbers if "column" in look for edge in sides]
        assert edges == sorted(edges)


@pytest.mark.parametrize("landing", ["rulers", "message"])
def test_a_second_finger_off_the_board_draws_nothing_and_starts_no_clock(sit_down, landing):
    player = sit_down(large(), touch=True)
    player.tap_screen(player.middle("zoom-in"), times=3)
    start, onward, further = player.pixels([(9, 9), (9, 10), (9, 12)])
    second = (
        (player.box("frame")[0] + 5, start[1]) if landing == "rulers" else player.middle(landing)
    )
    player.fingers("touchStart", start)
    player.fingers("touchMove", onward)
    assert player.sees("line")
    player.fingers("touchStart", onward, second)
    player.fingers("touchMove", further, (second[0] + further[0] - onward[0], second[1]))
    player.fingers("touchEnd")
    assert (player.sees("line"), player.page.is_disabled("#restart")) == (set(), True)
    assert player.pixels([(9, 9)])[0][0] > start[0]


def test_a_drag_that_leaves_the_frame_draws_nothing_out_of_sight(sit_down):
    player = sit_down(large(), touch=True)
    player.tap_screen(player.middle("zoom-in"), times=4)
    player.drag((9, 9), (16, 9))
    in_sight = [row for row in range(9, 17) if shows(player, (row, 9))]
    assert 1 < len(in_sight) < 7
    assert {name((row, 9), (row + 1, 9)) for row in in_sight} >= player.sees("line") != set()


def test_a_very_low_screen_still_shows_the_board(sit_down):
    player = sit_down(MASYU, YAJILIN, touch=True, screen={"width": 568, "height": 270})
    assert cell_size(player) > 30
    assert shows(player, (0, 0), (5, 5))
