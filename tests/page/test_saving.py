import json
from pathlib import Path

import pytest

import loopsat
from support.player import MASYU, YAJILIN

GOLDEN = json.loads((Path(__file__).parents[1] / "golden/play-v1.json").read_text())
LOOP = loopsat.solve(loopsat.load(YAJILIN)).solutions[0].loop


def stop_the_clock(page):
    """Time then passes only by `wait`."""
    page.add_init_script("window.now = 0; performance.now = () => window.now")


def wait(player, seconds):
    player.page.evaluate("(seconds) => { window.now += 1000 * seconds; }", seconds)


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
        player.press("Restart")
        wait(player, seconds)
        player.draw_loop(LOOP)
        wait(player, 100)
        player.page.reload()
        assert (player.reads("status"), player.reads("best")) == (said, best)


def test_the_clock_stops_while_the_page_is_hidden(sit_down):
    player = sit_down(MASYU, prepare=stop_the_clock)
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
    wait(player, 83)
    player.draw_loop(LOOP)
    player.press("Restart")
    player.press("Hint")
    player.drag((0, 1), (0, 2))
    player.tap((1.5, 0), button="right")
    player.tap((1, 3))
    wait(player, 12.5)
    player.tap((1, 4), button="right")
    items = player.page.evaluate("({ ...localStorage })")
    assert {key: json.loads(text) for key, text in items.items()} == GOLDEN


def test_the_golden_file_is_read(sit_down):
    player = sit_down(YAJILIN, prepare=stored({k: json.dumps(v) for k, v in GOLDEN.items()}))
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
