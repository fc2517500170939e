"""Playing by mouse, touch and keyboard."""

from itertools import pairwise

import pytest

import loopsat
from support.boards import example
from support.player import MASYU, SLITHERLINK, YAJILIN, name

by_mouse_and_touch = pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])


@by_mouse_and_touch
@pytest.mark.parametrize("link", [MASYU, SLITHERLINK, YAJILIN])
def test_drawing_the_loop_solves_the_board(sit_down, link, touch):
    player = sit_down(link, touch=touch)
    (answer,) = loopsat.solve(player.puzzle).solutions
    assert not player.sees("solved")
    player.draw_loop(answer.loop)
    assert player.reads("status").startswith("Solved in ")
    assert player.sees("line") == {name(*line) for line in answer.lines}
    assert player.sees("shaded") == set(map(name, answer.shaded))  # which was only implied
    assert player.sees("met") == set(map(name, player.puzzle.clues))

    player.drag(*answer.loop[:2])
    assert len(player.sees("line")) == len(answer.loop)
    player.press("Restart")
    assert player.sees("line") == player.sees("solved") == set()


@pytest.mark.parametrize("genre", ["pipelink", "slalom", "haisu", "ice-barn", "grand-tour"])
def test_each_shape_of_line_is_solved_in_one_stroke_of_a_finger(sit_down, genre):
    player = sit_down(example(genre), touch=True)
    (answer,) = loopsat.solve(player.puzzle).solutions
    player.draw_path(answer.loop[:-1])
    assert not player.sees("solved") | player.sees("broken") | player.sees("fault")
    player.draw_path(answer.loop[-2:] + answer.loop[: "loop" in answer.to_json()])
    assert player.reads("status").startswith("Solved in ")
    assert player.sees("line") == {name(*line) for line in answer.lines}


@by_mouse_and_touch
def test_rubbing_out_tapping_and_undoing(sit_down, touch):
    player = sit_down(MASYU, touch=touch)
    player.drag((1, 0), (1, 3), (1, 2))
    assert player.sees("line") == {"r2c1-r2c2", "r2c2-r2c3"}
    player.drag((1, 2), (1, 1))
    assert player.sees("line") == {"r2c1-r2c2"}
    player.tap((1.5, 1))
    assert player.sees("line") == {"r2c1-r2c2", "r2c2-r3c2"}
    player.drag((1, 0.45), (1.05, 0.55))  # a tap that wobbles over the border of two cells
    player.tap((4, 4))
    assert player.sees("line") == {"r2c2-r3c2"}

    player.press("Undo")
    player.press("Undo")
    assert player.sees("line") == {"r2c1-r2c2"}
    player.press("Redo")
    assert player.sees("line") == {"r2c1-r2c2", "r2c2-r3c2"}

    player.press("Cross")
    player.tap((1.5, 1))
    assert (player.sees("line"), player.sees("cross")) == ({"r2c1-r2c2"}, {"r2c2-r3c2"})
    assert player.page.is_disabled("#redo")

    player.press("Restart")
    player.press("Cancel")
    assert (player.page.is_hidden("#offer"), player.sees("line")) == (True, {"r2c1-r2c2"})
    player.press("Restart")
    player.press("Clear")
    assert player.sees("line") == player.sees("cross") == set()


@by_mouse_and_touch
def test_shading(sit_down, touch):
    player = sit_down(YAJILIN, touch=touch)
    player.tap((1, 3))
    player.tap((0, 0))  # a clue
    assert player.sees("shaded") == {"r2c4"}
    player.tap((1, 3))
    assert (player.sees("shaded"), player.sees("dot")) == (set(), {"r2c4"})
    player.press("Shade")
    player.drag((2, 1), (2, 2))
    assert player.sees("shaded") == player.sees("fault") == {"r3c2", "r3c3"}
    assert "Shaded cells do not share a side" in player.reads("status")


def test_clicks_on_grid_lines(sit_down):
    player = sit_down(SLITHERLINK)
    player.tap((-0.1, 0.5))
    player.tap((0.5, 1.1), button="right")
    player.tap((2.5, 2.5))
    assert (player.sees("line"), player.sees("cross")) == ({"r1c1-r1c2"}, {"r1c2-r2c2"})


def test_the_keyboard_is_enough(sit_down):
    player = sit_down(YAJILIN)
    press = player.page.keyboard.press
    for key in "Tab", "ArrowRight", "Space":
        press(key)
    assert player.reads("position") == "r1c2, shaded"
    for key in "Control+z", "x", "Shift+ArrowLeft", "ArrowRight", "l":
        press(key)
    assert (player.sees("shaded"), player.reads("position")) == (set(), "r1c2, cross left")

    loop = loopsat.solve(player.puzzle).solutions[0].loop
    ways = {(0, 1): "Right", (0, -1): "Left", (1, 0): "Down", (-1, 0): "Up"}
    for a, b in pairwise((*loop, loop[0])):
        press(f"Shift+Arrow{ways[b[0] - a[0], b[1] - a[1]]}")
    assert player.sees("solved")


def test_a_second_finger_draws_nothing(sit_down):
    player = sit_down(MASYU, touch=True)
    start, onward, second = player.pixels([(1, 0), (1, 1), (4, 4)])
    player.fingers("touchStart", start)
    player.fingers("touchMove", onward)
    assert player.sees("line")
    player.fingers("touchStart", onward, second)
    player.fingers("touchEnd")
    assert not player.sees("line")


def test_a_drag_draws_only_where_the_finger_went(sit_down):
    player = sit_down(MASYU, touch=True)
    player.drag((1, 0), (1.45, 0.3), (1.7, 0.45), (2, 1))  # it cuts the corner of r3c1
    assert player.sees("line") == {"r2c1-r3c1", "r3c1-r3c2"}
    player.press("Undo")
    player.drag((4, 0), (4.4, 0.5), (4.45, 1), (4.4, 1.5), (4, 2))  # it bows
    assert player.sees("line") == {"r5c1-r5c2", "r5c2-r5c3"}


def test_a_tap_anywhere_but_on_a_gap_shades(sit_down):
    player = sit_down(YAJILIN, touch=True)
    for spot in (1.35, 3), (3.4, 1.4), (4, 3.62):
        player.tap(spot)
    assert (player.sees("shaded"), player.sees("line")) == ({"r2c4", "r4c2", "r5c5"}, set())
    player.tap((2, 1.5))
    assert player.sees("line") == {"r3c2-r3c3"}


def test_dragging_back_rubs_out_older_line_too(sit_down):
    player = sit_down(MASYU, touch=True)
    player.drag((1, 0), (1, 3))
    player.drag((1, 3), (1, 4), (1, 1))
    assert player.sees("line") == {"r2c1-r2c2"}


def test_keys_work_after_a_button_was_clicked(sit_down):
    player = sit_down(YAJILIN, MASYU)
    player.press("Cross")
    for key in "ArrowRight", "Space", "Shift+ArrowDown":
        player.page.keyboard.press(key)
    assert (player.sees("shaded"), player.sees("cross")) == ({"r1c2"}, {"r1c2-r2c2"})
    player.press("Undo")
    player.press("Undo")  # which is then disabled
    player.page.keyboard.press("h")
    assert player.sees("hinted")


def test_the_tool_stays_or_else_the_page_says_so(sit_down):
    player = sit_down(YAJILIN, MASYU)
    player.press("Cross")
    player.press("Next board")
    player.tap((0, 0.5))
    assert player.sees("cross")
    player.press("Previous board")
    player.press("Shade")
    player.press("Next board")
    assert "the tool is now Line" in player.reads("status")
