"""A step's reason is drawn, in the terminal and in pictures."""

import pytest

import loopsat
from loopsat.core.shapes import Polygon, Text
from loopsat.deduction.steps import grouped, link_letter
from loopsat.pictures import step_shapes
from loopsat.pictures.panel import panel_shapes
from loopsat.pictures.views import figure_of
from support.boards import CLASSICS
from support.commands import run
from support.explanations import explained


def colours_of(shapes):
    return [getattr(shape, "fill", None) or getattr(shape, "colour", None) for shape in shapes]


@pytest.mark.sampled
@pytest.mark.parametrize("genre", CLASSICS)
def test_a_picture_has_the_premises_the_area_and_the_chain(genre):
    for explanation in explained(genre)[::2]:
        panels = figure_of(explanation).panels
        for panel, (step, *others) in zip(panels, grouped(explanation.steps), strict=True):
            if others:
                continue
            shapes = panel_shapes(panel, 0.1)
            colours = colours_of(shapes)
            assert colours.count(step_shapes.HALO) == len(step.premises)
            assert colours.count(step_shapes.AREA) == len(step.area)
            tinted = [s for s in shapes if isinstance(s, Polygon) and s.fill in step_shapes.SIDES]
            assert len(tinted) == sum(map(len, step.colours))
            if step.chain and not step.chain[0].rules:
                letters = {shape.text for shape in shapes if isinstance(shape, Text)}
                assert letters >= set(map(link_letter, range(len(step.chain) - 1)))
                assert step_shapes.BREACH in colours


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("link", "words", "signs"),
    [
        ("mashu/6/6/i30992060060", "Suppose", "!a"),
        ("mashu/6/6/20303c009i09", "marked area", "░"),
        ("mashu/6/6/0013b3000969", "Coloured that way", "+-"),
        ("mashu/6/6/300600400660", "close too early", "◆✕"),
    ],
)
def test_the_terminal_draws_a_reason(link, words, signs):
    told = run("explain", link, "--boards").stdout.partition("It breaks at")[2]
    board = told.partition(words)[2].partition("┌")[2].partition("└")[0]
    assert set(signs) <= set(board)
    assert run("explain", link, "--boards", "--ascii").stdout.isascii()


def test_a_hint_prints_its_chain_and_json_has_it():
    link = "mashu/6/6/i30992060060"
    (step,) = (step for step in loopsat.explain(loopsat.load(link)).steps if step.chain)
    assert f"(b) {step.chain[1].text}" in run("explain", link).stdout
    first, *_, last = step.to_json()["chain"]
    assert (first["rules"], last["conclusions"]) == ([], [])
