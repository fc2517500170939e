"""A line that may or may not be part of the board never changes the puzzle silently."""

import pytest

from loopsat import InputError, load, load_all
from support.commands import NONE, UNIQUE

ROWS = ".w..b\n.....\n..w.w\nw..w.\n.w...\n"


@pytest.mark.parametrize("above", ["Herons\n-----\n", "#----\n", "# 12\n", "#####\n"])
def test_underlines_and_comments_are_no_rows(above):
    puzzle = load(above + ROWS)
    assert (puzzle, puzzle.warnings) == (load(ROWS), ())


def test_a_spreadsheet_s_numbering_is_no_part_of_the_board():
    rows = (f"{n},{','.join(row)}" for n, row in enumerate(ROWS.split(), 1))
    assert load("\n".join([",1,2,3,4,5", *rows])) == load(ROWS)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (". . .\n# . .\n. x .\n", "r2c1"),
        ("#..\n...\n.x.\n", "r1c1"),
        (",1,2,3\n1,,3,\n2,2,,\n3,,,1\n", "clues or a numbering"),
    ],
)
def test_an_ambiguous_grid_is_an_error(text, cause):
    with pytest.raises(InputError, match=cause):
        load(text)


@pytest.mark.parametrize("text", ["Bob\nw..\n...\n..b\n", "3,,\n2,,3\n,0,\n3,,1\n"])
def test_a_first_row_that_may_be_a_title_is_an_error(text):
    with pytest.raises(InputError, match="could be a title or the first row; put a size line"):
        load(text)


@pytest.mark.parametrize("text", [".w..\n\n..w.\nw..b\n", "w,,,b\n\n,b,,\n,,,w"])
def test_a_blank_line_that_may_be_a_row_is_an_error(text):
    with pytest.raises(InputError, match="the blank line after row 1 could be an empty row"):
        load(text)


@pytest.mark.parametrize("separator", ",;|")
def test_links_in_a_list_are_all_read(separator):
    line = separator.join([UNIQUE, NONE, "masyu/2/2/00"])
    assert list(load_all(line)) == [load(UNIQUE), load(NONE), load("masyu/2/2/00")]


def test_a_stray_tab_does_not_become_the_separator():
    assert load("w,-,-\t\n-,-,b\n-,-,-") == load("w--\n--b\n---")
