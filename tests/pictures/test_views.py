import random
import re
from dataclasses import replace
from itertools import chain, pairwise
from xml.etree import ElementTree

import pytest

import loopsat
from loopsat.api.pictures import render
from loopsat.core.shapes import Stroke
from loopsat.modelling.registry import all_genres
from loopsat.pictures import storyboard
from loopsat.pictures.figure import Figure, picture
from loopsat.pictures.panel import ACCENT, LOOP, Panel, panel_shapes, paths
from loopsat.pictures.paper import paper_named, step_pages
from loopsat.pictures.views import figure_of
from support.boards import random_puzzle
from support.commands import MULTIPLE, NONE, UNIQUE

each_genre = pytest.mark.parametrize("genre", all_genres(), ids=lambda genre: genre.name)


def words(svg):
    return " ".join(node.text or "" for node in ElementTree.fromstring(svg).iterfind(".//{*}text"))


def unit_lines(path):
    for a, b in pairwise(path):
        (r0, c0), (r1, c1) = sorted((a, b))
        assert r0 == r1 or c0 == c1
        yield from (((r, c0), (r + 1, c0)) for r in range(r0, r1))
        yield from (((r0, c), (r0, c + 1)) for c in range(c0, c1))


def lines_in(panel, colour):
    strokes = [s for s in panel_shapes(panel, 0.1) if isinstance(s, Stroke) and s.colour == colour]
    return {line for s in strokes for line in unit_lines([(int(y), int(x)) for x, y in s.points])}


def with_rivals(genre):
    puzzle = loopsat.load(genre.example)
    spare = puzzle.clues if not genre.composer else ()
    results = (loopsat.verify(puzzle.with_clues({cell: None})) for cell in spare)
    others = (loopsat.verify(random_puzzle(genre.name, seed)) for seed in range(80))
    return next(result for result in chain(results, others) if result.verdict == "multiple")


def test_paths_cover_any_drawing_exactly_once():
    every = [
        ((r, c), (r + down, c + 1 - down)) for r in range(5) for c in range(5) for down in (0, 1)
    ]
    for seed in range(200):
        lines = random.Random(seed).sample(every, seed % len(every))
        assert sorted(line for path in paths(lines) for line in unit_lines(path)) == sorted(lines)


@each_genre
def test_the_answer_is_drawn_and_the_puzzle_gives_nothing_away(genre):
    result = loopsat.verify(loopsat.load(genre.example))
    assert lines_in(figure_of(result).panels[0], LOOP) == result.solutions[0].lines
    assert lines_in(Panel(result.puzzle), LOOP) == set()


@each_genre
def test_rivals_mark_exactly_their_own_lines(genre):
    result = with_rivals(genre)
    one, other = (answer.lines for answer in result.solutions)
    panels = figure_of(result).panels
    assert [lines_in(panel, ACCENT) for panel in panels] == [one - other, other - one]
    assert [lines_in(panel, LOOP) for panel in panels] == [one & other] * 2


@pytest.mark.sampled
@each_genre
def test_steps_are_those_of_explain_and_end_at_the_answer(genre):
    explanation = loopsat.explain(loopsat.load(genre.example))
    panels = figure_of(explanation).panels
    printed = re.findall(
        r"(?m)^ *(\d+\. .*)$", loopsat.run("explain", genre.example, brief=True).output.decode()
    )
    assert [panel.caption for panel in panels] == printed
    answer = explanation.solutions[0]
    assert (panels[-1].drawing.lines, panels[-1].drawing.shaded) == (answer.lines, answer.shaded)


@pytest.mark.parametrize("steps", [(0, 2), (3, 2), (999, 999)])
def test_steps_that_do_not_exist_are_refused(steps):
    with pytest.raises(loopsat.InputError, match="step"):
        render(loopsat.explain(loopsat.load(UNIQUE)), steps=steps)


@pytest.mark.sampled
@each_genre
def test_a_diagnosis_shows_its_open_areas_and_each_fix(genre):
    diagnosis = loopsat.diagnose(with_rivals(genre).puzzle)
    first, *fixes = figure_of(diagnosis).panels
    assert set(first.tinted) == set().union(*diagnosis.open_areas)
    assert [fix.puzzle for fix in fixes] == [s.puzzle for s in diagnosis.suggestions]
    assert fixes or genre.line.has_several  # a small board may have no room for another pair


def test_a_contradiction_is_boxed():
    assert list(figure_of(loopsat.diagnose(loopsat.load(NONE))).panels[0].boxed) == [(0, 0)]


def test_a_diagnosis_that_was_cut_short_keeps_its_findings():
    whole = loopsat.diagnose(loopsat.load(MULTIPLE))
    cut = replace(whole, shared=None, open_areas=None, intended_fits=False, complete=False)
    notes = " ".join(figure_of(cut).notes)
    assert "intended answer does not fit" in notes
    assert "Time ran out" in notes


def test_a_check_points_at_a_branch():
    star = loopsat.Sketch(frozenset({((0, 1), (1, 1)), ((1, 0), (1, 1)), ((1, 1), (1, 2))}))
    result = loopsat.check(loopsat.load(UNIQUE), star)
    assert (1, 1) in figure_of(result).panels[0].faulted
    assert "r2c2: the line branches" in words(result._repr_svg_())


@pytest.mark.parametrize("link", [UNIQUE, MULTIPLE, NONE, "slither/1/1/e"])
def test_every_result_draws_itself_in_jupyter(link):
    puzzle = loopsat.load(link)
    verbs = loopsat.verify, loopsat.solve, loopsat.count, loopsat.grade, loopsat.certify
    results = [verb(puzzle) for verb in (*verbs, loopsat.diagnose, loopsat.explain, loopsat.hint)]
    for value in puzzle, *results:
        assert ElementTree.fromstring(value._repr_svg_()).tag.endswith("svg")
    for result in results:
        text = words(result._repr_svg_())
        assert ("has no answer" in text) == (link == NONE)
        assert bool(re.search(r"more than one answer|exactly \d+ answers", text)) == (
            link == MULTIPLE
        )


def test_text_stays_text_in_svg():
    title = "<b>&\x00\x1b\ud800\u202e ましゅ"
    svg, warnings = render(loopsat.Puzzle("masyu", 20, 2, title=title, author="]]>"), title="<i>")
    assert words(svg) == r"<i> <b>&\x00\x1b\ud800\u202e ましゅ by ]]>"
    assert warnings == ()


def test_cell_and_line_are_in_pixels():
    svg = ElementTree.fromstring(render(loopsat.verify(loopsat.load(UNIQUE)), cell=50, line=10)[0])
    assert (svg.get("width"), svg.get("height")) == ("200", "200")
    assert svg.find(f".//*[@stroke='{LOOP}']").get("stroke-width") == "0.2"


@pytest.mark.parametrize(
    ("subject", "settings", "message"),
    [
        (UNIQUE, {}, "give a Puzzle"),
        ([], {}, "nothing to draw"),
        (None, {"cell": float("nan")}, "a cell must be"),
        (None, {"line": 30}, "0.4 to 16 pixels"),
        (None, {"paper": "a0"}, "unknown paper"),
        (None, {"to": "gif"}, "unknown picture format"),
        (None, {"per_page": 5}, "one of 1, 2, 4"),
        (loopsat.load(UNIQUE), {"per_page": 4}, "is for a book"),
        (loopsat.load(UNIQUE), {"steps": (1, 2)}, "for an explanation"),
        (None, {"colour": "red"}, "no keyword 'colour'"),
        ([loopsat.Puzzle("masyu", 200, 200)] * 11, {}, "limit is 400,000"),
    ],
)
def test_bad_requests_are_refused(subject, settings, message):
    with pytest.raises(loopsat.InputError, match=message):
        render(subject, **settings)


def test_too_many_steps_are_refused_before_any_is_drawn(monkeypatch):
    explanation = loopsat.explain(loopsat.load(UNIQUE))
    monkeypatch.setattr(storyboard, "MAX_PDF_CELLS", 2 * 3 * 3)
    assert len(figure_of(explanation, (1, 2)).panels) == 2
    with pytest.raises(loopsat.InputError, match="these 3 boards have 27 cells"):
        figure_of(explanation, (1, 3))


@pytest.mark.sampled
@each_genre
def test_a_range_of_steps_looks_as_it_does_in_the_whole_path(genre):
    explanation = loopsat.explain(loopsat.load(genre.example))
    whole = figure_of(explanation).panels
    for first in range(1, len(whole) + 1):
        assert figure_of(explanation, (first, first + 1)).panels == whole[first - 1 : first + 1]


def test_steps_are_drawn_a_page_at_a_time(monkeypatch):
    steps, drawn = figure_of(loopsat.explain(loopsat.load(UNIQUE))), []
    monkeypatch.setattr("loopsat.pictures.figure.panel_shapes", lambda *a: drawn.append(a) or [])
    next(step_pages(steps._replace(panels=steps.panels[:1] * 99), 0.1, paper_named("a4"), ""))
    assert 0 < len(drawn) < 20


def test_boards_line_up_whether_or_not_they_are_numbered():
    puzzle = loopsat.load("mashu/6/6/36001399300b")
    figures = [Figure(puzzle, [Panel(puzzle)], numbered=numbered) for numbered in (True, False)]
    first, second = (layer for layer in picture(figures, 0.1).layers if layer.shapes)
    assert first.y == second.y
