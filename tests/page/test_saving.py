import json
from pathlib import Path

import pytest

import loopsat
from support.player import MASYU, YAJILIN

GOLDEN, WITH_HINTS = (
    json.loads((Path(__file__).parents[1] / f"golden/{name}.json").read_text())
    for name in ("play-v1", "play-v1-hints")
)
LOOP = loopsat.solve(loopsat.load(YAJILIN)).solutions[0].loop


def stop_the_clock(page):
    """Time then passes only by `wait`."""
    page.add_init_script("window.now = 0; performance.now = () => window.now")


def wait(player, seconds):
    player.page.evaluate("(seconds) => { window.now += 1000 * seconds; }", seconds)


def solve_in(player, seconds, with_a_hint=False):
    if player.page.is_enabled("#restart"):
        player.press("Restart")
    if with_a_hint:
        player.press("Hint")
    player.drag(*LOOP[:2])
    wait(player, seconds)
    player.drag(*LOOP[1:], LOOP[0])


def stored(items):
    script = f"if (!localStorage.length) Object.assign(localStorage, {json.dumps(items)})"
    return lambda page: (stop_the_clock(page), page.add_init_script(script))


def test_progress_and_the_board_in_play_survive_a_reload(sit_down):
    player = sit_down(MASYU, YAJILIN, prepare=stop_the_clock)
    player.drag((0, 0), (0, 1))
    wait(player, 7)
    player.press("Next board")
    player.tap((1, 3))
    wait(player, 65)
    player.page.reload()
    assert (player.reads("genre"), player.reads("time")) == ("Yajilin", "1:05")
    assert (player.sees("shaded"), player.sees("line")) == ({"r2c4"}, set())
    player.press("Previous board")
    assert (player.sees("line"), player.reads("time")) == ({"r1c1-r1c2"}, "0:07")


def test_the_final_time_stands_and_the_best_is_kept(sit_down):
    player = sit_down(YAJILIN, prepare=stop_the_clock)
    for seconds, said, best in [
        (83, "Solved in 1:23! That is your best time.", "1:23"),
        (3700, "Solved in 1:01:40!", "1:23"),
        (9, "Solved in 0:09! That is your best time.", "0:09"),
    ]:
        solve_in(player, seconds)
        wait(player, 100)
        player.page.reload()
        assert (player.reads("status"), player.reads("best")) == (said, best)


def test_a_solve_with_hints_never_replaces_a_best_time_without(sit_down):
    player = sit_down(YAJILIN, prepare=stop_the_clock)
    for seconds, with_a_hint, listed in [
        (20, True, "0:20 with 1 hint"),
        (50, False, "0:50"),
        (5, True, "0:50"),
    ]:
        solve_in(player, seconds, with_a_hint)
        assert player.reads("choice").endswith(f"✓ {listed}")
        assert player.reads("best") == listed[:4]


def test_a_best_time_of_the_first_release_counts_as_one_without_hints(sit_down):
    best = {key: json.dumps(value) for key, value in GOLDEN.items() if "/best/" in key}
    player = sit_down(YAJILIN, prepare=stored(best))
    solve_in(player, 5, with_a_hint=True)
    assert (player.reads("status"), player.reads("best")) == ("Solved in 0:05 with 1 hint!", "1:23")


def test_one_hint_counts_once(sit_down):
    player = sit_down(YAJILIN, MASYU)
    for interruption in player.reload, lambda: player.tap((2, 0.5), button="right"), player.reload:
        player.press("Hint")
        interruption()
        player.page.keyboard.press("Control+z")
    player.draw_loop(LOOP)
    assert " with 1 hint!" in player.reads("status")


def test_the_clock_waits_for_the_first_mark_and_for_the_rules(sit_down):
    player = sit_down(MASYU, touch=True, prepare=stop_the_clock)
    wait(player, 30)
    player.tap((0, 0.5))
    wait(player, 2)
    player.press("Rules")
    assert player.page.is_visible("#rules")
    wait(player, 60)
    player.press("Rules")
    wait(player, 1)
    player.tap((1, 0.5))
    assert player.reads("time") == "0:03"


def test_a_restart_can_be_undone_with_its_clock(sit_down):
    player = sit_down(YAJILIN, prepare=stop_the_clock)
    player.tap((1, 3))
    wait(player, 40)
    player.press("Restart")
    for button, time in ("Clear", "0:00"), ("Undo", "0:40"), ("Redo", "0:00"):
        player.press(button)
        assert player.reads("time") == time
    player.press("Undo")
    assert player.sees("shaded") == {"r2c4"}
    player.draw_loop(LOOP)
    player.press("Restart")
    player.press("Undo")
    assert player.reads("status").startswith("Solved in 0:40!")


def test_one_undo_too_many_does_not_lose_a_second_attempt(sit_down):
    player = sit_down(MASYU)
    player.draw_loop(loopsat.solve(player.puzzle).solutions[0].loop)
    player.press("Restart")
    player.drag((1, 0), (1, 1))
    for key in "Control+z", "Control+z", "Control+y":
        player.page.keyboard.press(key)
    assert (player.sees("line"), player.sees("solved")) == ({"r2c1-r2c2"}, set())


def test_the_list_shows_which_boards_are_begun(sit_down):
    player = sit_down(MASYU, YAJILIN)
    player.drag((1, 0), (1, 1))
    player.press("Next board")
    player.reload()
    choices = player.page.locator("#choice option").all_text_contents()
    assert [choice.endswith("begun") for choice in choices] == [True, False]


def test_undo_survives_a_visit_to_another_board(sit_down):
    player = sit_down(MASYU, YAJILIN)
    player.drag((0, 0), (0, 1))
    player.drag((1, 0), (1, 1))
    for button in "Next board", "Previous board", "Undo":
        player.press(button)
    assert player.sees("line") == {"r1c1-r1c2"}


def test_the_file_reopens_on_the_first_unsolved_board(sit_down):
    player = sit_down(YAJILIN, MASYU)
    player.draw_loop(LOOP)
    player.reload()
    assert player.sees("solved")
    other = player.page.context.new_page()
    other.goto(player.address)
    assert other.text_content("#genre") == "Masyu"


def test_the_clock_stops_while_the_page_is_hidden(sit_down):
    player = sit_down(MASYU, prepare=stop_the_clock)
    player.tap((1, 0.5))
    for hidden in True, False:
        wait(player, 4 if hidden else 50)
        player.page.evaluate(
            """(value) => {
              Object.defineProperty(document, "hidden", { value, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )
    wait(player, 1)
    player.tap((0, 0.5))
    assert player.reads("time") == "0:05"


def test_a_second_tab_follows_the_first(sit_down):
    player = sit_down(MASYU)
    other = player.page.context.new_page()
    other.goto(player.address)
    player.drag((0, 0), (0, 1))
    other.locator(".line").wait_for(state="attached")
    other.reload()
    assert other.locator(".line").count() == 1


def test_the_golden_file_is_what_play_writes(sit_down):
    player = sit_down(YAJILIN, prepare=stop_the_clock)
    solve_in(player, 83, with_a_hint=True)
    player.press("Restart")
    player.press("Hint")
    player.drag((0, 1), (0, 2))
    player.tap((1.5, 0), button="right")
    player.tap((1, 3))
    wait(player, 12.5)
    player.tap((1, 4), button="right")
    player.page.set_viewport_size({"width": 390, "height": 720})
    player.press("Zoom in")
    items = player.page.evaluate("({ ...localStorage })")
    assert {key: json.loads(text) for key, text in items.items()} == WITH_HINTS


@pytest.mark.parametrize("golden", [GOLDEN, WITH_HINTS])
def test_the_golden_file_is_read(sit_down, golden):
    player = sit_down(YAJILIN, prepare=stored({k: json.dumps(v) for k, v in golden.items()}))
    marks = [player.sees(mark) for mark in ("line", "cross", "shaded", "dot")]
    assert marks == [{"r1c2-r1c3"}, {"r2c1-r3c1"}, {"r2c4"}, {"r2c5"}]
    assert (player.reads("time"), player.reads("best")) == ("0:12", "1:23")


def test_corrupt_records_are_passed_over(sit_down):
    marks = {"r1c2-r1c3": "line", "r1c1": "shaded", "r9c9-r9c8": "line", "r2c4": "line", "r3c3": []}
    player = sit_down(YAJILIN, prepare=stop_the_clock)
    player.page.add_init_script(
        "Object.assign(localStorage, sessionStorage)"
    )  # after the last save
    for text, lines in [
        ("{", set()),
        ("null", set()),
        ('{"version": 1, "marks": 7, "milliseconds": "soon"}', set()),
        (json.dumps({"version": 2, "marks": marks, "milliseconds": 5000}), set()),
        (json.dumps({"version": 1, "marks": marks, "milliseconds": -5000}), {"r1c2-r1c3"}),
    ]:
        items = dict.fromkeys(GOLDEN, text)
        player.page.evaluate("(items) => { Object.assign(sessionStorage, items); }", items)
        player.page.reload()
        assert (player.sees("line"), player.sees("shaded")) == (lines, set())
        assert (player.reads("time"), player.reads("best")) == ("0:00", "\N{EN DASH}")


@pytest.mark.parametrize(
    "trouble",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied'); } })",
        """for (let size = 1 << 22; size; size >>= 1) {
          try { for (;;) localStorage[localStorage.length] = "x".repeat(size); } catch {}
        }""",
    ],
    ids=["unavailable", "full"],
)
def test_play_goes_on_without_storage(sit_down, trouble):
    player = sit_down(YAJILIN, MASYU, prepare=lambda page: page.add_init_script(trouble))
    player.draw_loop(LOOP)
    assert player.page.is_visible("#unsaved")
    player.page.click("#next")
    player.press("Previous board")
    assert "your best time" in player.reads("status")
