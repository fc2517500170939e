"""Regions in every format, and the spellings of the genres that came with them."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from loopsat import InputError, Puzzle, check, fingerprint, load, load_all, verify
from loopsat.authoring import RIGHT
from loopsat.formats.registry import write_puzzle
from loopsat_models.arrows import Arrow
from loopsat_models.blocked import BLOCK
from loopsat_models.castle_wall import Wall
from loopsat_models.circles import Circle
from loopsat_models.dotchi_loop import Dot
from loopsat_models.moon_or_sun import MOON, SUN
from support.boards import GENRES, example

GOLDEN = Path(__file__).parents[1] / "golden" / "puzzle-regions-v1.json"
LEFT_AND_RIGHT = [[(0, 0), (0, 1), (1, 0), (1, 1)], [(0, 2), (1, 2)]]
ROAD = Puzzle("country-road", 3, 2, {(0, 2): 2}, regions=LEFT_AND_RIGHT)
CLUES, NAMES = "- - -\n- - 2", "a a b\na a b"
HOLED = Puzzle(
    "double-back",
    3,
    2,
    {(0, 0): BLOCK},
    regions=[[(0, 0)], LEFT_AND_RIGHT[0][1:], LEFT_AND_RIGHT[1]],
)


def with_regions(genre, clues):
    return Puzzle(genre, 3, 2, clues, regions=LEFT_AND_RIGHT)


@pytest.mark.parametrize(
    ("link", "puzzle"),
    [
        ("country/3/2/a0g2", ROAD),
        ("detour/3/2/a0.+12c", with_regions("detour", {(0, 0): "?", (0, 2): 300})),
        ("yajilin-regions/3/2/a0-10g", with_regions("regional-yajilin", {(0, 0): 16})),
        ("moonsun/3/2/a0i1", with_regions("moon-or-sun", {(0, 0): MOON, (1, 2): SUN})),
        ("dotchi/3/2/a0i1", with_regions("dotchi-loop", {(0, 0): Dot.BLACK, (1, 2): Dot.WHITE})),
        ("doubleback/3/2/qgg0", HOLED),
        ("simpleloop/3/2/0g", Puzzle("simple-loop", 3, 2, {(1, 2): BLOCK})),
        (
            "balance/3/2/1i-20g",
            Puzzle("balance-loop", 3, 2, {(0, 0): Circle(True), (1, 1): Circle(False, 16)}),
        ),
        (
            "castle/3/2/042c10.a",
            Puzzle(
                "castle-wall", 3, 2, {(0, 0): Wall("grey", Arrow(2, RIGHT)), (1, 1): Wall("white")}
            ),
        ),
    ],
)
def test_links_mean_what_they_should(link, puzzle):
    assert (load(link), load(link).warnings) == (puzzle, ())
    assert write_puzzle(puzzle, "link")[0].endswith(f"?{link}")


def test_black_cells_may_be_left_out_of_a_link_and_need_no_walls():
    assert load("doubleback/3/2/a0g0") == HOLED
    assert load("doubleback/3/2/a0").warnings == load("simpleloop/3/2").warnings == ()
    assert "cut short" in load("simpleloop/3/2/0", as_read=True).doubts[0]


@pytest.mark.parametrize(
    "text",
    [
        f"country-road\n2 3\n{CLUES}\n{NAMES}",
        f"Country Road\n{CLUES}\n{NAMES}",
        f"Easy Country Road\n{CLUES}\n{NAMES}",
        f"country\n2 3\n{CLUES}\n\n7 7 1\n7 7 1",
        "country\n2,3\n,,\n,,2\n1,1,2\n1,1,2",
        f"puzzle country\n[problem]\n{CLUES}\n[areas]\n{NAMES}\n[end]",
        "pzprv3\ncountry\n2\n3\n2\n0 0 1\n0 0 1\n. . .\n. . 2",
        "pzprv3.2\ncountry\n2\n3\n\n0 1\n0 1\n0 0 0\n. . 2\n. . .",
    ],
)
def test_every_way_to_write_regions_gives_the_same_puzzle(text):
    puzzle = load(text)
    assert (puzzle, puzzle.warnings) == (ROAD, ())


@pytest.mark.parametrize("size", ["2 3\n", ""])
def test_a_row_that_begins_with_a_black_cell_is_no_comment(size):
    assert load(f"double-back\n{size}# 1 2\n1 1 2") == HOLED


@pytest.mark.parametrize("clues", ["o - -\n- - x", CLUES])
def test_a_grid_with_regions_must_name_its_genre(clues):
    with pytest.raises(InputError, match="--genre"):
        load(f"2 3\n{clues}\n{NAMES}")


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_grids_of_all_genres_can_share_a_file(between):
    puzzles = [puzzle for puzzle in map(example, GENRES) if not puzzle.inner_walls]
    assert list(load_all(between.join(write_puzzle(p, "grid")[0] for p in puzzles))) == puzzles


def as_json(**changes):
    return json.dumps(json.loads(GOLDEN.read_text()) | changes)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"country\n2 3\n{CLUES}\na a b\na - b", "r2c2 is in no region"),
        (f"country\n2 3\n{CLUES}\na b a\na b b", "r1c3 is cut off from its region at r1c1"),
        (f"country\n2 3\n{CLUES}\na a b\na b", "in the regions, row 2 of the grid has 2 cells"),
        (f"country\n2 3\n{CLUES}", "needs a grid of clues and then one of regions"),
        (
            f"country\n{CLUES}\n[areas]\na a b c\na a b c",
            "the regions are 4x2, but the clues are 3x2",
        ),
        (f"country\n2 3\n- - 1\n- - 2\n{NAMES}", "r2c3: its region has another clue, at r1c3"),
        (f"country\n2 3\n- - -\n- 0 -\n{NAMES}", "r2c2: '0' is not a Country Road clue"),
        (f"dotchi\n2 3\n{CLUES}\n{NAMES}", "r2c3: '2' is not a Dotchi-Loop clue"),
        (f"masyu\n{CLUES}\n[areas]\n{NAMES}", "Masyu has none"),
        ("koburin\n- 5\n- -", "r1c2: '5' is not a Koburin clue"),
        ("castle-wall\n- 3x\n- -", "r1c2: the number 3 has no arrow"),
        ("country/3/2/a", "r1c1: the link ends before all the walls"),
        ("country/3/2/aw", "r1c1: the link has 'w'"),
        ("country/3/2/a0g-1", "r1c3: the link ends in the middle of a clue"),
        ("balance/3/2/g.", "r1c2: a circle must be white or black"),
        ("balance/3/2/g+fff", "r1c2: the number 2047 is over the limit"),
        ("castle/3/2/a341", "r1c2: the link has '3'"),
        ("castle/3/2/a2", "r1c2: the link ends in the middle of a clue"),
    ],
)
def test_bad_regions_and_clues_name_the_place_and_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        load(text)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"regions": None}, '"regions" to be a list'),
        ({"regions": [[0, 0, 1]]}, "has 1 rows, not 2"),
        ({"regions": [[0, 0, 1], [0, 0]]}, "row 2 of"),
        ({"regions": [[0, 0, 1], [0, [], 1]]}, "r2c2"),
        ({"format": "Loopsat"}, 'should be "loopsat", not .Loopsat.'),
        ({"genre": "slitherlink"}, "has no regions"),
    ],
)
def test_bad_regions_in_json(changes, cause):
    with pytest.raises(InputError, match=cause):
        load(as_json(**changes))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"regions": ()}, "needs regions"),
        ({"regions": LEFT_AND_RIGHT[:1]}, "r1c3 is in no region"),
        ({"regions": [*LEFT_AND_RIGHT, [(1, 1)]]}, "r2c2 is in two regions"),
        ({"regions": [*LEFT_AND_RIGHT, [(5, 0)]]}, "r6c1 is in a region, but off the board"),
        ({"clues": {(1, 2): 2}}, "r2c3: a region's clue must stand in its first cell, r1c3"),
        ({"genre": "double-back", "clues": {(0, 0): BLOCK}}, "r1c1: .* a region by itself"),
    ],
)
def test_bad_regions_from_python(changes, cause):
    with pytest.raises(InputError, match=cause):
        verify(replace(ROAD, **changes))


def test_an_optional_key_may_be_null():
    assert load(as_json(title=None, flags=None, sketch=None)) == ROAD


def test_json_matches_the_golden_file():
    assert write_puzzle(ROAD, "json") == (GOLDEN.read_text().rstrip("\n"), ())
    assert load(GOLDEN) == ROAD


def test_other_regions_make_another_puzzle():
    other = replace(ROAD, regions=[[(0, 0), (0, 1), (1, 0)], [(1, 1), (0, 2), (1, 2)]])
    assert len({ROAD, other, replace(ROAD, regions=LEFT_AND_RIGHT[::-1])}) == 2
    assert fingerprint(other) != fingerprint(ROAD)
    with pytest.raises(InputError, match="the regions differ at r1c2"):
        check(ROAD, write_puzzle(other, "json")[0])


@pytest.mark.parametrize("heading", ["", "double-back\n", "3 3\n", "# drawn in May\n"])
@pytest.mark.parametrize("row", [0, 1, 2])
@pytest.mark.parametrize(
    ("separator", "name"), [(",", "7"), (";", "a"), (",", "7.0"), (" ", "A1"), ("", "7")]
)
def test_a_row_with_a_black_cell_is_kept_however_it_is_spelt(heading, row, separator, name):
    rows = (separator.join(["#" if r == row else name, name, name]) for r in range(3))
    puzzle = load(heading + "\n".join(rows), genre="double-back")
    assert (puzzle.width, puzzle.height, list(puzzle.clues)) == (3, 3, [(row, 0)])


@pytest.mark.parametrize("size", ["", "2,3\n"])
def test_a_spreadsheet_may_have_an_empty_row_above_the_regions(size):
    clues, regions = f"country-road\n{size}-,-,-\n-,-,2\n", "a,a,b\na,a,b\n"
    assert load(f"{clues},,\n{regions}") == load(clues + regions)


WIDE_CLUES, WIDE_NAMES = "-3--\n----\n---2\n", "aaab\nacbb\nccbb\n"


def spaced(rows):
    return "\n".join(map(" ".join, rows.split()))


@pytest.mark.parametrize("size", ["", "3 4\n"])
@pytest.mark.parametrize("between", ["", "\n", "[areas]\n"])
@pytest.mark.parametrize("clues", [WIDE_CLUES, spaced(WIDE_CLUES) + "\n"])
def test_regions_may_be_typed_without_spaces(size, between, clues):
    wanted = load(f"detour\n3 4\n{spaced(WIDE_CLUES + WIDE_NAMES)}")
    text = f"Reed\ndetour\n{size}{clues}{between}{WIDE_NAMES}"
    assert [(p, p.title) for p in load_all(f"{text}\n{text}")] == [(wanted, "Reed")] * 2


@pytest.mark.parametrize("heading", ["", "Reed\n", "3 4\n"])
@pytest.mark.parametrize("rows", ["#aab\naacb\ncccb", "aaab\n#c#b\ncccb", "aaab\nccbb\n#ccb"])
def test_no_row_of_names_without_spaces_is_taken_for_a_comment(heading, rows):
    wanted = load(f"double-back\n3 4\n{spaced(rows)}")
    assert load(heading + rows, genre="double-back") == wanted


@pytest.mark.parametrize("heading", ["Hello", "masyu\nMasyu", "Hello\nApple"])
def test_words_as_wide_as_the_grid_are_still_its_heading(heading):
    assert load(f"{heading}\nwwbbw\n..w..") == load("wwbbw\n..w..")


def test_names_that_pass_for_a_word_are_asked_for_with_spaces():
    with pytest.raises(InputError, match="spaces between the names"):
        load("detour\n2 4\n----\n-2--\nacde\nfghi")


def test_a_blank_line_may_part_square_clues_from_their_regions():
    clues, names = "detour\n- - -\n- - 2\n- - -\n", "a a b\na a b\nc c c"
    assert load(f"{clues}\n{names}") == load(clues + names)
    assert [p.genre for p in load_all("3 - -\n- - 2\n- - -\n\n3 2 3\n2 - 2\n3 2 3")] == [
        "slitherlink"
    ] * 2


def test_clues_alone_are_not_cut_in_two():
    with pytest.raises(InputError, match="needs a grid of clues and then one of regions"):
        load("detour\n- - 1\n- - -\n- 2 -\n- - -")


@pytest.mark.parametrize("text", ["#,1,2,\n1,1,2,\n,,,", "Reed,,\n,,\n#,1,2\n\n1,1,2"])
def test_empty_rows_and_columns_round_the_regions_are_spacing(text):
    assert load(text, genre="double-back") == HOLED
    assert load("country\n-,-,-,\n-,-,2,\na,a,b,\na,a,b,") == ROAD
