import re
from xml.etree import ElementTree

import pytest

import loopsat
from loopsat.core.shapes import GREY, INK, PAPER, Circle, Polygon, Stroke, Text
from loopsat.modelling.registry import all_genres
from loopsat.pictures.panel import board_shapes
from loopsat.pictures.svg import svg_elements


def of_kind(shapes, kind):
    return [shape for shape in shapes if isinstance(shape, kind)]


@pytest.mark.parametrize("genre", all_genres(), ids=lambda genre: genre.name)
def test_every_genre_gives_one_svg_element_a_shape(genre):
    shapes = board_shapes(loopsat.load(genre.example))
    assert len(ElementTree.fromstring(svg_elements(shapes))) == len(shapes) > 0


@pytest.mark.parametrize("genre", all_genres(), ids=lambda genre: genre.name)
def test_every_genre_prints_in_black_and_grey(genre):
    picture = svg_elements(board_shapes(loopsat.load(genre.example)))
    assert {len(set(colour)) for colour in re.findall('"#(..)(..)(..)"', picture)} == {1}


def test_pearls_stand_in_the_middle_of_their_cells():
    pearls = of_kind(board_shapes(loopsat.load("w . .\n. . b", genre="masyu")), Circle)
    assert [(p.centre, p.fill) for p in pearls] == [((0.5, 0.5), PAPER), ((2.5, 1.5), INK)]


def test_a_loop_on_grid_lines_gets_dots_and_no_grid():
    shapes = board_shapes(loopsat.load("3 . .\n. . .", genre="slitherlink"))
    assert {dot.centre for dot in of_kind(shapes, Circle)} == {
        (x, y) for x in range(4) for y in range(3)
    }
    assert not of_kind(shapes, Stroke)
    assert [(t.centre, t.text) for t in of_kind(shapes, Text)] == [((0.5, 0.5), "3")]


def test_a_grey_cell_lies_under_the_grid_and_its_arrow_points_the_right_way():
    shapes = board_shapes(loopsat.load("yajilin/3/3/41h"))
    tile, head = of_kind(shapes, Polygon)
    assert (shapes[0], tile.fill) == (tile, GREY)
    tip, *base = sorted(head.points, reverse=True)
    assert tip[0] > base[0][0] == base[1][0]
