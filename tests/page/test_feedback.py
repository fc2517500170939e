"""What the page blames, where, and in which words."""

from dataclasses import replace

import pytest

import loopsat
from loopsat.modelling.model import Model
from loopsat.modelling.registry import genre_named
from support.boards import example
from support.player import MASYU, SLITHERLINK, YAJILIN, name

ONE_LOOP = genre_named("masyu").line.sentence
FILLS = """() => [...document.querySelectorAll("[data-clue] :is(circle, path)")]
  .filter((shape) => !shape.closest("[data-clue]").querySelector("text"))
  .map((shape) => getComputedStyle(shape).fill)"""


def test_clues_and_mistakes_show_with_and_without_colour(sit_down):
    player = sit_down(MASYU)
    pearl = player.page.locator("[data-clue=r3c3] circle")
    badge = player.page.locator("[data-badge=r3c3]")

    def strongest_colour():
        stroke = pearl.evaluate("(shape) => getComputedStyle(shape).stroke")
        levels = [int(level) for level in stroke[4:-1].split(",")]
        return max(levels) and "rgb"[levels.index(max(levels))]

    player.drag((3, 2), (1, 2))
    assert (strongest_colour(), badge.count()) == (0, 0)
    player.drag((1, 2), (1, 3))
    assert (strongest_colour(), badge.get_attribute("href")) == ("g", "#sign-met")
    player.drag((3, 2), (2, 2))
    player.drag((2, 2), (2, 3))
    assert (strongest_colour(), badge.get_attribute("href")) == ("r", "#sign-broken")
    player.drag((2, 2), (2, 1))
    assert player.sees("fault") == {"r3c3"}
    assert player.reads("status") == f"The line branches at r3c3. {ONE_LOOP}"

    player.press("Undo")
    assert player.reads("status").startswith("A rule is broken at r3c3. The loop goes straight")
    player.drag((4, 3), (4, 4), (5, 4), (5, 3), (4, 3))
    assert player.sees("wrong") == {"r5c4-r5c5", "r5c5-r6c5", "r6c4-r6c5", "r5c4-r6c4"}
    assert player.reads("status") == f"A loop closes too early. {ONE_LOOP}"


def test_a_small_loop_does_not_flood_the_board_with_warnings(sit_down):
    player = sit_down(YAJILIN)
    player.draw_loop([(2, 1), (2, 2), (3, 2), (3, 1)])
    assert (len(player.sees("wrong")), player.sees("fault")) == (4, {"r1c2", "r1c3"})


@pytest.mark.parametrize(
    ("link", "loop", "stray"),
    [
        (MASYU, None, ((0, 5), (1, 5))),
        (MASYU, None, ((0, 4), (0, 5))),
        (MASYU, None, ((0, 2), (1, 2))),
        ("mashu/3/3/000", [(0, 0), (0, 1), (1, 1), (1, 0)], ((1, 1), (1, 2))),
    ],
    ids=["apart", "hanging", "across", "several answers"],
)
def test_a_stray_is_blamed_and_not_the_right_loop(sit_down, link, loop, stray):
    player = sit_down(link)
    player.drag(*stray)
    player.draw_loop(loop or loopsat.solve(player.puzzle).solutions[0].loop)
    assert player.sees("wrong") == {name(*stray)}
    assert f"the line at {name(*stray)} is no part of it" in player.reads("status")
    player.drag(*stray)
    assert player.sees("solved")


def test_a_region_entered_twice_is_flagged_where_that_happens(sit_down):
    top = [(r, c) for r in range(2) for c in range(6)]
    blank = loopsat.Puzzle("country-road", 6, 4)
    player = sit_down(replace(blank, regions=[top, sorted(set(blank.cells()) - set(top))]))
    player.drag((2, 2), (1, 2), (1, 3), (2, 3), (2, 4), (1, 4))
    assert player.sees("fault") == {"r2c5", "r3c5"}
    assert player.reads("status").endswith("at r2c5. The loop visits every region exactly once.")


def test_a_turn_on_ice_and_a_branch_at_the_border_show_at_once(sit_down):
    player = sit_down(loopsat.Puzzle("barns", 4, 4, {(1, 1): "ice"}))
    assert player.sees("met") == set()
    player.drag((1, 0), (1, 1), (2, 1))
    assert player.reads("status").startswith("As it stands, a rule is broken at r2c2.")
    player.drag((0, 1), (0, 3))
    player.drag((0, 2), (1, 2))
    assert player.reads("status").startswith("The line branches at r1c3.")


def test_given_lines_count_as_drawn(sit_down):
    player = sit_down(example("grand-tour"))
    (answer,) = loopsat.solve(player.puzzle).solutions
    own = answer.lines - Model(player.puzzle).given_lines
    assert own != answer.lines
    assert loopsat.check(player.puzzle, loopsat.Sketch(own)).verdict == "correct"
    for line in own:
        player.drag(*line)
    assert player.sees("solved")


def test_a_line_through_the_start_is_no_branch(sit_down):
    player = sit_down(
        loopsat.load("- S - -\n- - - -\nG - - -\n\n" + "a a a a\n" * 3, genre="haisu")
    )
    player.drag((0, 0), (0, 2))
    assert player.reads("status").startswith("The path runs on past its end at r1c2.")


def test_a_black_cell_is_called_one(sit_down):
    player = sit_down(example("simple-loop"))
    assert (0, 5) in player.puzzle.clues
    player.drag((0, 4), (0, 5))
    assert player.reads("status") == "A rule is broken at r1c6. The loop enters no black cell."


def test_a_branch_along_grid_lines_is_named_as_a_corner(sit_down):
    player = sit_down(SLITHERLINK)
    player.drag((5, 1), (6, 1), (6, 0))
    player.drag((6, 1), (6, 2))
    assert player.reads("status").startswith("The line branches at the bottom left of r6c2.")


@pytest.mark.parametrize("genre", ["dotchi-loop", "castle-wall", "moon-or-sun"])
def test_feedback_leaves_the_fill_of_a_clue_alone(sit_down, genre):
    player = sit_down(example(genre))
    before = player.evaluate(FILLS)
    assert player.sees("met") == set()
    player.draw_loop(loopsat.solve(player.puzzle).solutions[0].loop)
    assert player.sees("met")
    assert player.evaluate(FILLS) == before
    assert len(set(before)) > 1


def test_an_arrow_gets_a_sign_once_its_count_is_met(sit_down):
    player = sit_down(example("castle-wall"))
    assert player.puzzle.clues[3, 3] == ("white", (1, (0, 1)))
    player.drag((3, 4), (3, 5))
    assert player.sees("partly") == {"r4c4"}
    assert player.page.get_attribute("[data-badge=r4c4]", "href") == "#sign-partly"
