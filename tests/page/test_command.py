import json
import re
import tempfile
import webbrowser
from dataclasses import replace

import pytest
from click.testing import CliRunner

import loopsat
from loopsat.api.pages import play
from loopsat.cli.main import main
from loopsat.modelling import model
from loopsat.page import contents as limits
from support.commands import MULTIPLE, NONE, UNIQUE
from support.player import MASYU


@pytest.fixture
def page(tmp_path):
    return tmp_path / "page.html"


def run_play(*arguments):
    return CliRunner().invoke(main, ["play", *map(str, arguments)], catch_exceptions=False)


def boards_in(page):
    return json.loads(re.search('id="boards">(.*?)</script>', page.read_text(encoding="utf-8"))[1])


def test_a_genre_deals_fresh_boards_and_opens_them(monkeypatch, tmp_path):
    opened = []
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(webbrowser, "open", opened.append)  # which then reports failure
    result = run_play("masyu")
    (page,) = tmp_path.iterdir()
    assert (result.exit_code, opened) == (0, [page.as_uri()])
    assert f"{page}\nNo browser could be started" in result.stderr
    boards = boards_in(page)
    assert {(board["kind"], board["unique"]) for board in boards} == {("masyu/6x6", True)}
    assert len({board["key"] for board in boards}) == 10
    assert {board["name"] for board in boards} == {""}  # a seed is no subtitle


def test_a_seed_deals_the_boards_of_generate(page, tmp_path):
    run_play("slitherlink", "--size", "4x3", "--seed", 5, "--count", 2, "-o", page)
    made = loopsat.generate("slitherlink", size=(4, 3), seed=5, count=2)
    expected = boards_in(play([board.puzzle for board in made], tmp_path / "other.html"))
    assert [board["key"] for board in boards_in(page)] == [board["key"] for board in expected]


def test_puzzles_that_are_not_unique_are_said_so(page):
    result = run_play(UNIQUE, MULTIPLE, NONE, "-o", page)
    assert result.exit_code == 1
    assert "arg2: warning: this puzzle has more than one answer" in result.stderr
    assert "arg3: warning: this puzzle has no answer, so it is left out" in result.stderr
    assert [len(board["notices"]) for board in boards_in(page)] == [0, 1]


def test_a_puzzle_that_runs_out_of_time_is_said_so(page):
    assert run_play(MASYU, "--timeout", 1e-9, "-o", page).exit_code == 3
    assert "time ran out" in boards_in(page)[0]["notices"][0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["masu"], "unknown genre 'masu'"),
        (["masyu", "--size", 101], "101x101 is too large to play"),
        (["masyu", "--genre", "yajilin"], "does not agree"),
        (["mashu/101/2/" + "0" * 68], "101x2 is too large to play"),
        (["missing.txt"], "no such file"),
        ([UNIQUE, "--size", 8], "--size is for fresh boards"),
        ([UNIQUE] * 201, "at most 200 puzzles"),
    ],
)
def test_a_refusal_leaves_the_output_alone(page, arguments, message):
    page.write_text("mine")
    result = run_play(*arguments, "-o", page)
    assert (result.exit_code, page.read_text()) == (2, "mine")
    assert message in result.stderr


def test_input_is_not_overwritten(page):
    page.write_text(UNIQUE)
    assert (run_play(page, "-o", page).exit_code, page.read_text()) == (2, UNIQUE)


def test_python_refuses_what_cannot_be_played(page, monkeypatch):
    puzzle = loopsat.load(MASYU)
    for puzzles, message in [
        ([], "no puzzle"),
        (MASYU, "expected a Puzzle"),
        ([puzzle, loopsat.load(NONE)], "puzzle 2: it has no answer"),
    ]:
        with pytest.raises(loopsat.InputError, match=message):
            play(puzzles, page)
    assert limits.why_unplayable(puzzle) is None
    monkeypatch.setattr(limits, "MAX_LITERALS", 10)
    with pytest.raises(loopsat.InputError, match="rules are too long"):
        play(puzzle, page)
    assert not page.exists()


def test_rules_are_stated_only_until_they_are_too_long(monkeypatch):
    puzzle, stated = loopsat.load(MASYU), []
    monkeypatch.setattr(limits, "MAX_LITERALS", 10)
    monkeypatch.setattr(model, "literal_count", lambda rules, _: stated.append(rules) or 6)
    assert "over 10 literals" in limits.why_unplayable(puzzle)
    assert len(stated) == 2 < len(puzzle.clues)


def test_titles_authors_and_ids_stay_text(sit_down, page, tmp_path):
    title, author, name = "<!--<script> $style", "</script><b>&amp;", '<img src="x">\u2028\\'
    puzzle = replace(loopsat.load(MASYU), title=title, author=author)
    source = tmp_path / "puzzles.jsonl"
    source.write_text(json.dumps({"id": name, "puzzle": loopsat.convert(puzzle, "json")[0]}))
    assert run_play(source, "-o", page).exit_code == 0
    player = sit_down(puzzle, file=page)
    assert player.reads("credit") == f"{title} · by {author} · {name}"
    assert (player.page.title(), player.reads("choice")) == (title, f"1. {title}")
    assert player.page.locator("b, img").count() == 0


def test_the_policy_forbids_loading_anything(sit_down):
    player = sit_down(MASYU)
    outcome = player.page.evaluate("fetch('data:,x').then(() => 'fetched', () => 'refused')")
    assert outcome == "refused"
    assert any("Content Security Policy" in error for error in player.errors)
    player.errors.clear()
