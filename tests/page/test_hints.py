from dataclasses import replace

import pytest

import loopsat
from loopsat.page.contents import board_json
from loopsat.page.document import write_page
from support.commands import MULTIPLE
from support.player import MASYU, SLITHERLINK, YAJILIN, name

FOLLOW_HINTS = """async () => {
  const said = [];
  while (said.length < 300 && !hint.disabled) {
    hint.click();
    said.push(document.getElementById("status").textContent);
    if (offer.hidden) break;
    offer.click();
    await null;
  }
  return said;
}"""


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])
def test_a_hint_gives_a_mistake_first_and_then_the_next_step(sit_down, touch):
    player = sit_down(MASYU, touch=touch)
    first, second, *_ = loopsat.explain(player.puzzle).steps
    player.drag((1, 5), (2, 5))
    player.press("Hint")
    assert player.reads("status") == "The line at r2c6-r3c6 is a mistake."
    player.press("Rub it out")
    assert not player.sees("line")

    player.press("Hint")
    assert player.reads("status") == first.text
    assert player.sees("hinted") == {name(*f.at) for f in first.conclusions if len(f.at) == 2}
    player.drag((0, 0), (0, 1))
    assert player.reads("status") == first.text
    player.drag((0, 1), (0, 2))
    assert not player.sees("hinted")
    player.press("Hint")
    assert player.reads("status") == second.text


def test_hints_are_steps_of_explain_and_each_counts_once(sit_down):
    player = sit_down(SLITHERLINK)
    said = player.page.evaluate(FOLLOW_HINTS)
    assert set(said) <= {step.text for step in loopsat.explain(player.puzzle).steps}
    assert len(set(said)) == len(said)
    assert f" with {len(said)} hints!" in player.reads("status")


def test_hints_go_on_where_the_explanation_ran_out_of_time(sit_down, tmp_path):
    whole = loopsat.explain(loopsat.load(YAJILIN))
    cut_short = replace(whole, steps=whole.steps[:5], complete=False)
    player = sit_down(YAJILIN, file=write_page([board_json("", cut_short)], tmp_path / "page.html"))
    assert player.page.evaluate(FOLLOW_HINTS)[-1].startswith("No reason was found in time")
    assert player.sees("solved")


def test_a_puzzle_with_several_answers_says_so_and_takes_any(sit_down):
    player = sit_down(MULTIPLE)
    assert "more than one answer" in player.reads("notices")
    assert player.page.evaluate(FOLLOW_HINTS)[-1].startswith("No further step")
    for loop in [(0, 0), (0, 1), (1, 1), (1, 0)], [(0, 1), (0, 2), (1, 2), (1, 1)]:
        player.draw_loop(loop)
        assert player.sees("solved")
        player.press("Restart")


def test_a_hint_draws_its_premises_and_a_what_if_its_chain(sit_down):
    player = sit_down("mashu/6/6/i30992060060")
    (what_if,) = (step for step in loopsat.explain(player.puzzle).steps if step.chain)
    for _ in range(60):
        player.press("Hint")
        if player.reads("status") == what_if.text:
            break
        assert player.page.locator("#links li").count() == 0
        player.press("Mark it")
    links = player.page.locator("#links li").all_text_contents()
    assert [link[4:] for link in links] == [link.text for link in what_if.chain]
    assert {"a", "b"} <= set(player.page.locator("#board .chain text").all_text_contents())
    assert player.page.locator("#board .premise").count() == len(what_if.premises) > 0
    keys = player.page.locator("#key li:visible").all_text_contents()
    assert {"What it rests on", "The lettered steps", "Where a rule breaks"} <= set(keys)

    player.page.set_viewport_size({"width": 375, "height": 667})
    player.press("More ↓")
    assert player.evaluate("() => words.scrollTop") > 0


def test_a_mistake_along_grid_lines_is_named_as_a_side_of_a_cell(sit_down):
    player = sit_down(SLITHERLINK)
    (answer,) = loopsat.solve(player.puzzle).solutions
    column = next(c for c in range(6) if ((6, c), (6, c + 1)) not in answer.lines)
    player.drag((6, column), (6, column + 1))
    player.press("Hint")
    assert player.reads("status") == f"The line at the bottom of r6c{column + 1} is a mistake."
