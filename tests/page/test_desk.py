"""The editor, used by mouse and keys."""

import json
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import loopsat
from support.boards import example
from support.player import MASYU, YAJILIN, name
from support.setter import Setter, editor

GOLDEN = Path(__file__).parents[1] / "golden" / "desk-v1.json"
LAPTOP = {"viewport": {"width": 1280, "height": 800}}


@pytest.fixture(scope="module")
def address():
    with editor("masyu", "--size", 6) as process:
        yield process.address


@pytest.fixture
def profile(browser):
    """Opens pages in one fresh profile. An error, or a request to another host, fails the test."""
    setters, hosts = [], set()
    with browser.new_context(**LAPTOP) as context:
        context.set_default_timeout(20_000)
        context.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))

        def open_page(address):
            setters.append(Setter(context.new_page(), address))
            return setters[-1]

        open_page.context = context
        yield open_page
    assert [error for setter in setters for error in setter.errors] == []
    assert hosts <= {"127.0.0.1", None}


@pytest.fixture
def setter(profile, address):
    return profile(address)


def draft(setter):
    return loopsat.load(setter.saved("Save JSON"))


def finish(setter, button="Finish"):
    setter.press(button)
    setter.page.click("#fixes button")
    assert setter.reads("headline").startswith("Unique")


def test_a_symmetric_masyu(setter):
    setter.choose("Symmetry", "half-turn")
    setter.click((0, 0), "b", "ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", "w")
    assert setter.sees("[data-clue]") == {"r1c1", "r6c6", "r2c4", "r5c3"}
    assert {"r1c1-r1c2", "r1c2-r1c3"} <= setter.sees(".line")
    finish(setter)
    puzzle = loopsat.load(setter.link())
    assert loopsat.verify(puzzle).verdict == "unique"
    assert {(5 - r, 5 - c) for r, c in puzzle.clues} == {*puzzle.clues} >= {(0, 0), (1, 3)}


def test_a_yajilin_by_keys_drags_and_the_palette(setter):
    puzzle = loopsat.load(YAJILIN)
    setter.choose("Genre", "yajilin")
    for index, (at, (number, way)) in enumerate(puzzle.clues.items()):
        if index % 3 == 0:
            setter.click(at, str(number), f"Shift+Arrow{way.name.title()}")
        elif index % 3 == 1:
            setter.click(at, str(number))
            setter.drag(at, (at[0] + way[0], at[1] + way[1]))
        else:
            setter.click(at)
            setter.press(str(number), "0" + "nswe"["UDLR".index(way.name[0])])
    assert loopsat.load(setter.link()) == puzzle
    (answer,) = loopsat.verify(puzzle).solutions
    assert setter.sees(".shaded") == {*map(name, answer.shaded)}
    assert setter.sees(".line") == {name(*line) for line in answer.lines}


def test_a_country_road_with_dragged_walls(setter):
    puzzle = example("country-road")
    setter.choose("Genre", "country-road")
    setter.open_menu("size")
    for label, value in ("Width", puzzle.width), ("Height", puzzle.height):
        setter.page.get_by_label(label).fill(str(value))
        setter.keys("Tab")
        setter.wait()
    setter.press("Wall")
    for (top, left), (row, column) in puzzle.walls:
        setter.drag((row - 0.5, column - 0.5), (top + 0.5, left + 0.5))
    setter.press("Clue")
    for at, number in puzzle.clues.items():
        setter.click(puzzle.regions.at(at)[-1], *str(number))
    assert loopsat.load(setter.link()) == puzzle
    assert setter.reads("headline").startswith("Unique")


def test_a_variant(setter):
    setter.open_menu("variants")
    setter.page.get_by_label("alternating").check()
    setter.keys("Escape")
    setter.click((2, 2))
    setter.click((2, 2))
    assert setter.sees("[data-clue]") == {"r3c3"}
    finish(setter)
    puzzle = loopsat.load(setter.link(), genre="masyu+alternating")
    assert loopsat.verify(puzzle).verdict == "unique"
    assert "--genre masyu+alternating" in setter.reads("status")


def test_each_shape_of_board_and_line_opens_and_shows_its_answer(setter):
    for genre in "slitherlink", "grand-tour", "double-back", "barns", "slalom", "haisu", "ice-barn":
        setter.paste(loopsat.convert(example(genre), "json")[0])
        (answer,) = loopsat.verify(example(genre)).solutions
        assert setter.sees(".line") <= {name(*line) for line in answer.lines}
        assert (setter.page.input_value("#genre"), setter.reads("headline")[:6]) == (
            genre,
            "Unique",
        )
        setter.press("First step")
        assert setter.reads("step-text").startswith("1. ")


def test_a_clash_is_shown_and_mended_round_a_lock(setter):
    setter.paste(MASYU)
    setter.click((2, 2), "Delete")
    setter.click((0, 0), "w")
    assert (setter.reads("headline"), setter.sees(".line")) == ("No answer", set())
    assert "r1c1" in setter.reads("details")
    setter.press("Lock")
    setter.click((2, 2))
    finish(setter, "Mend")
    assert {"r1c1", "r3c3"} & setter.sees("[data-clue]") <= {"r1c1"}


def test_two_answers_and_the_clue_that_decides(setter):
    setter.paste("mashu/6/6/36001399000b")
    assert setter.reads("headline") == f"{loopsat.count(draft(setter)).count} answers"
    setter.press("Two answers")
    assert setter.sees(".line.one")
    assert setter.sees(".line.other")
    (lost,) = loopsat.load(MASYU).clues.keys() - draft(setter).clues.keys()
    setter.click(lost)
    setter.page.click("#candidates .unique")
    assert setter.reads("headline").startswith("Unique")


def test_every_edit_can_be_undone(setter):
    states = [draft(setter)]

    def edit(tool, *places):
        setter.press(tool)
        setter.drag(*places)
        states.append(draft(setter))

    edit("Hole", (0, 0), (0, 2))
    edit("Line", (3, 0), (3, 2), (4, 2))
    edit("Cross", (1, 3.5))
    setter.open_menu("size")
    setter.press("Add a row at the top")
    states.append(draft(setter))
    assert states[-1].holes == {(1, 0), (1, 1), (1, 2)}
    assert (len(states[-1].given.lines), states[-1].given.crosses) == (3, {((2, 3), (2, 4))})
    setter.paste(YAJILIN)
    for state in reversed(states):
        setter.keys("Control+z")
        assert draft(setter) == state
    setter.keys(*["Control+y"] * 5)
    assert draft(setter) == loopsat.load(YAJILIN)


def test_rapid_edits_are_all_made_and_no_result_is_shown_against_another_board(setter):
    setter.choose("Genre", "slitherlink")
    setter.page.evaluate(
        """() => {
          window.shown = [];
          new MutationObserver(() => shown.push([
            [...board.querySelectorAll("[data-clue]")].map((c) => [c.dataset.clue, c.textContent]),
            verdict.dataset.verdict,
          ])).observe(document.body, { childList: true, subtree: true, attributes: true });
        }"""
    )
    setter.page.focus("#board")
    for _ in range(3):  # 3 and 0 in the corner leave no answer
        setter.keys("3", "ArrowRight", "0", "Delete", "ArrowLeft", "Delete")
        setter.keys("3", "ArrowRight", "0")
        assert setter.reads("headline") == "No answer"
        setter.keys("Delete", "ArrowLeft", "Delete")
    assert setter.sees("[data-clue]") == set()
    shown = {(len(clues), verdict) for clues, verdict in setter.page.evaluate("shown") if verdict}
    assert (
        {(2, "none"), (0, "multiple")} <= shown <= {(2, "none"), (1, "multiple"), (0, "multiple")}
    )


def test_typing_does_not_wait_for_findings(setter):
    setter.page.route("**/ask/*", lambda _: None)  # which never answers
    setter.click((0, 1), "w", "ArrowDown", "ArrowDown", "b")
    setter.page.wait_for_selector("[data-clue=r3c2]")
    assert setter.page.text_content("#headline") == "Solving"
    assert setter.page.get_attribute("#verdict", "aria-busy") == "true"


def test_what_is_published(setter, profile):
    title = "<img src=x onerror=fail()> & </script>"
    setter.paste(MASYU)
    setter.page.fill("#title", title)
    assert draft(setter).title == title
    assert title in setter.reads("drafts")
    assert setter.saved("Save SVG").read_text().startswith("<svg")
    assert loopsat.audit(setter.saved("Save certificate")).certificate.puzzle == loopsat.load(MASYU)
    setter.press("Copy Penpa+")
    assert loopsat.load(setter.page.wait_for_selector("#link").input_value()) == loopsat.load(MASYU)
    with profile.context.expect_page() as opened:
        setter.page.click("#play")
    opened.value.get_by_role("button", name="Hint").click()
    assert opened.value.text_content("#credit") == title


def test_a_file_is_opened_and_a_doubt_is_asked_about(setter, tmp_path):
    (path := tmp_path / "draft.txt").write_text(MASYU.replace("mashu/", "mashu/v:/"), "utf-16")
    setter.page.set_input_files("#file", path)
    assert ("variant" in setter.reads("status"), setter.sees("[data-clue]")) == (True, set())
    setter.press("Open it as read")
    assert "variant" in setter.reads("details")
    setter.paste("no puzzle at all")
    assert setter.reads("status")
    assert setter.reads("headline").startswith("Unique")


def test_work_survives_a_reload_a_closed_tab_and_a_stopped_server(profile):
    with editor("masyu") as first:
        setter = profile(first.address)
        setter.click((1, 1), "b")
        setter.wait()
        setter.page.reload()
        setter.wait()
        setter.click((3, 3), "w")
        assert setter.sees("[data-clue]") == {"r2c2", "r4c4"}
        setter.page.close()
        setter = profile(first.address)
    setter.page.wait_for_selector("#gone")
    setter.click((5, 5), "w")
    assert len(draft(setter).clues) == 2
    with editor(port=urlsplit(first.address).port) as second:
        assert profile(second.address).sees("[data-clue]") == {"r2c2", "r4c4"}
        assert setter.page.is_visible("#gone")


def test_a_second_tab_follows_the_first(profile, address):
    one, other = profile(address), profile(address)
    one.click((1, 1), "b")
    other.page.wait_for_selector("[data-clue=r2c2]")
    other.click((3, 3), "w")
    one.page.wait_for_selector("[data-clue=r4c4]")
    assert one.sees("[data-clue]") == {"r2c2", "r4c4"}


def test_the_golden_drafts_open_whole(setter):
    golden = json.loads(GOLDEN.read_text(encoding="utf-8"))
    store = "(all) => Object.entries(all).forEach(([k, v]) => localStorage[k] = JSON.stringify(v))"
    setter.page.evaluate(store, golden | {"loopsat-desk/1/draft/damaged": [None]})
    setter.page.reload()
    setter.wait()
    for key, record in golden.items():
        setter.choose("Drafts", key.rpartition("/")[2])
        saved = json.loads(setter.page.evaluate("(key) => localStorage[key]", key))
        assert saved["changed"] != record["changed"]
        assert saved | {"changed": 0} == record | {"changed": 0}
        assert len(setter.sees("[data-clue]")) == len(record["draft"]["puzzle"]["clues"])


def test_undo_does_not_write_over_what_another_tab_did(profile, address):
    one = profile(address)
    one.click((1, 1), "b")
    one.wait()
    other = profile(one.page.url)
    one.press("New")
    one.wait()
    other.click((3, 3), "w")
    one.page.wait_for_function("() => drafts.textContent.includes('2 clues')")
    one.keys("Control+z")
    one.wait()
    other.page.reload()
    assert other.sees("[data-clue]") == {"r2c2", "r4c4"}
