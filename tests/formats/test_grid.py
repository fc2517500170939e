from dataclasses import replace

import pytest

from loopsat import InputError, Puzzle, load, load_all
from loopsat.authoring import DOWN, RIGHT
from loopsat.formats.registry import write_puzzle
from loopsat_models.arrows import Arrow
from loopsat_models.masyu import BLACK, WHITE

PEARLS = Puzzle("masyu", 4, 3, {(0, 1): WHITE, (1, 3): BLACK, (2, 0): BLACK})
ARROWS = Puzzle("yajilin", 3, 2, {(0, 0): Arrow(2, RIGHT), (1, 2): Arrow(10, DOWN)})
ROWS = "- w - -\n- - - b\nb - - -"


@pytest.mark.parametrize(
    "text",
    [
        f"3 4\n{ROWS}",
        f"4x3\n{ROWS}",
        f"3 4\n\n{ROWS}\n\n\n",
        f"Heron 4 x 3\nby Ann\n\n# easy\n{ROWS}",
        f"No. 7\n{ROWS}",
        f"masyu\n3 4\n{ROWS.replace('w', '1').replace('b', '2')}",
        f"```\n{ROWS}\n```",
        ROWS.replace("\n", "\n\n"),
        "3 4\n" + ROWS.replace("\n", "\n  \n", 1),
        ROWS.replace("\n", " \r\n"),
        ROWS.replace(" ", "\t"),
        ROWS.replace(" ", ", "),
        ROWS.replace(" ", ";").replace("\n", ";\n") + ";\n;;;;",
        "\ufeff.W..\n...B\nB...",
        ".o..\n...b\nb...",
        "・○・・\n…●\n●…",
        "3,4\n,w\n,,,b\nb",
        '"3x4"\n"","w","",""\n"","","","b"\n"b","","",""',
        "3\t4\n\tw\t\t\n\t\t\tb\nb\t\t\t",
        "sep=;\nHeron;;;\n;;;\n3;4;;\n;w;;\n;;;b\nb;;;\n;;;",
        "3,4,,,\n,w,,,\n,,,b,\nb,,,,",
        "| | w | | |\n|:---:|:---:|:---:|:---:|\n| | | | b |\n| b | | | |",
        "| A | B | C | D |\n|---|---|---|---|\n| | w | | |\n| | | | b |\n| b | | | |",
        "grid = [['', 'w', '', ''], [None, None, None, 'b'], ['b', -1, -1, -1]]",
        '[\n  [null, "w", null, null],\n  ["", "", "", "b"],\n  ["b", "", "", ""]\n]',
        "- w - -,,\n- - - b,,\nb - - -,,",
        f"[setup]\npuzzle masyu\nsize 4\n[problem]\n{ROWS}\n[solution]\n[moves]\nZ0;aa\n12\n[end]",
    ],
)
def test_every_way_to_type_a_grid_gives_the_same_puzzle(text):
    puzzle = load(text)
    assert (puzzle, puzzle.warnings) == (PEARLS, ())


@pytest.mark.parametrize(
    "text",
    [
        "2> . .\n. . 10v",
        "2 E,-,-\n-,-,10S",
        "2 right,-,-\n-,-,10 Down",
        "2→..\n..10↓",
        "→2..\n..↓10",
        "2 3\n2r - -\n- - 10d",
    ],
)
def test_every_way_to_type_an_arrow(text):
    assert load(text) == ARROWS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_saved_sheet_is_named_by_its_path(tmp_path, encoding):
    path = tmp_path / "heron.csv"
    path.write_bytes(
        "Heron\t\t\t\r\n3\t4\t\t\r\n\t○\t\t\r\n\t\t\t●\r\n●\t\t\t\r\n".encode(encoding)
    )
    assert (load(path), load(path).title) == (PEARLS, "Heron")


def test_the_empty_header_of_a_markdown_table_is_no_row():
    puzzle = load("| | |\n|---|---|\n| w | |\n| | b |")
    assert (puzzle, puzzle.warnings) == (load("w -\n- b"), ())


def test_two_numbers_in_the_first_row_are_not_always_a_size():
    assert load("3,3,,\n,,,0\n1,,,", as_read=True).clues == {
        (0, 0): 3,
        (0, 1): 3,
        (1, 3): 0,
        (2, 0): 1,
    }
    assert load("3 3\n0 -\n- 2").height == 3


def test_an_unclear_genre_is_settled_by_the_option_or_the_title():
    with pytest.raises(InputError, match="masyu or slitherlink; name its genre with --genre"):
        load("1 -\n- 2")
    assert load("1 -\n- 2", genre="masyu").clues == {(0, 0): WHITE, (1, 1): BLACK}
    assert load("A small Slitherlink\n1 -\n- 2").clues == {(0, 0): 1, (1, 1): 2}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("- w -\nb q -\nw - -", "r2c2: 'q' is not a Masyu clue"),
        ("white - - -\n- b - -\nw - - -", "r1c1: 'white'"),
        ("white black - -\n- b - -\nw - - -", "r1c1: 'white'"),
        ("white,,b\n,b,\nw,,", "r1c1: 'white'"),
        ("w,,b\nblack,,\nw,,b\nw,,", "r2c1: 'black'"),
        ("2e - -\n- 3 1n", "r2c2: the number 3 has no arrow"),
        ("- w -\nb -\nw - -", "row 2 of the grid has 2 cells, not 3"),
        (f"5 4\n{ROWS}", "says 5 rows, but the grid has 3"),
        (f"{ROWS}\n\n{ROWS}", "an empty row, or part two grids"),
        ("| | |\n|---|---|\n| w | b |", "empty header could be a row"),
        (f"300 4\n{ROWS}", "each side must be 1 to 200"),
        ("w" * 201 + "\n" + "w" * 201, "each side must be 1 to 200"),
        (f"yajilin\n{ROWS}", "r1c2: 'w' is not a Yajilin clue"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_grids_name_the_place_and_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        load(text)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (f"{ROWS}\n\nHave fun", "ignored 'Have fun'"),
        (f"{ROWS}\n[solution]\nse sw\nne nw", "ignored the answer grid"),
    ],
)
def test_what_is_passed_over_gets_a_warning(text, warning):
    (given,) = load(text).warnings
    assert warning in given


@pytest.mark.parametrize("between", ["\n[solution]\n", "\n\n", "\n", "\n\nAnswer:\n"])
def test_an_answer_grid_goes_with_the_grid_above_it(solved, between):
    for puzzle in solved:
        text = write_puzzle(puzzle, "grid")[0].replace("[problem]\n", "").replace("\n[end]", "")
        assert load(text.replace("\n[solution]\n", between)).sketch == puzzle.sketch


def test_square_grids_need_no_size_lines_between_them():
    assert len(list(load_all("w -\n- b\n\nb -\n- -\n\nHeron\n3 -\n- 0"))) == 3


def test_a_grid_of_blocked_cells_is_not_taken_for_an_answer(solved):
    numbers = replace(solved[3], sketch=PEARLS.sketch)
    blocked = Puzzle("yajilin", numbers.width, numbers.height, {(1, 1): Arrow()})
    text = "\n\n".join(write_puzzle(puzzle, "grid")[0] for puzzle in (numbers, blocked))
    assert list(load_all(text)) == [numbers, blocked]


@pytest.mark.parametrize("line", ["[" + " " * 200_000 + "x", "[" + "1, " * 200_000], ids=len)
def test_a_long_line_that_is_nearly_a_list_is_refused_at_once(line):
    with pytest.raises(InputError):
        load(line + "\n")
