"""Links and files whose meaning was confirmed in pzprjs. A round trip would not show a fault."""

import pytest

import loopsat
from loopsat.authoring import DOWN, LEFT, RIGHT, UP
from loopsat_models.haisu import Mark
from loopsat_models.reflect_link import Triangle
from loopsat_models.slalom import LEVEL, START, Post


@pytest.mark.parametrize(
    ("link", "clues"),
    [
        ("midloop/3/2/gf5f", {(0, 0.5): "dot", (0.5, 2): "dot", (1, 1): "dot"}),
        ("tapaloop/3/2/ajg+2kg7g", {(0, 0): "23", (0, 2): "11?", (1, 1): "7"}),
        ("myopia/3/2/g5ia", {(0, 1): "ul", (1, 2): "dr"}),
        ("barns/3/2/802g", {(0, 1): "ice", (0.5, 0): "wall", (1, 1.5): "wall"}),
        ("reflect/3/3/911c5d", {(0, 0): Triangle("nw", 17), (1, 1): "crossing"}),
        ("slalom/d/3/3/631731/0", {(0, 0): START, (1, 0): LEVEL, (1, 1): Post(1, LEFT)}),
        (
            "haisu/3/2/113200h1i",
            {(0, 0): Mark(None, "S"), (0, 2): Mark(1), (1, 2): Mark(None, "G")},
        ),
        ("icebarn/3/2/8067/6/4", {(0, -0.5): RIGHT, (0, 1): "ice", (0.5, 2): UP, (1.5, 1): DOWN}),
    ],
)
def test_a_link(link, clues):
    puzzle = loopsat.load(link)
    assert (puzzle.clues, puzzle.warnings) == (clues, ())
    assert loopsat.convert(puzzle)[0].rstrip("/").endswith(link)


def test_a_triangle_with_a_question_mark_has_no_number():
    puzzle = loopsat.load("pzprv3\nreflect\n2\n2\n4-2 .\n. 23\n")
    assert puzzle.clues == {(0, 0): Triangle("nw"), (1, 1): Triangle("se", 3)}


def test_a_file_of_one_column_has_a_row_for_each_missing_side():
    assert "\n\n\n\n0 \n1 " in loopsat.convert(loopsat.load("barns/1/3/08"), "pzprv3")[0]


def test_a_slalom_file_of_the_oldest_kind_gets_advice():
    with pytest.raises(loopsat.InputError, match="save it anew"):
        loopsat.load("pzprv3\nslalom\n3\n3\no . .\nw # .\n. . .\n")
