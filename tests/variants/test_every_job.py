"""Every job on a board of each variant, of a hybrid and with terrain."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

import loopsat
from loopsat import InputError, Puzzle, Sketch
from loopsat.modelling.registry import genre_of, under_base_rules
from support.boards import VARIANTS, board_of
from support.commands import UNIQUE

TERRAIN = Puzzle(
    "slitherlink",
    4,
    3,
    {(0, 0): 5, (1, 3): 1, (2, 2): 2},
    holes={(2, 0)},
    large_cells=[[(0, 0), (0, 1), (1, 0)]],
    given=Sketch(frozenset({((0, 2), (0, 3))}), crosses=frozenset({((1, 2), (1, 3))})),
)


@pytest.mark.parametrize("name", VARIANTS)
def test_a_generated_board_is_unique_on_cpsat_and_needs_its_variant(name):
    board = board_of(name)
    assert (
        loopsat.verify(board.puzzle, backend="cpsat", presolve="off").solutions == board.solutions
    )
    with suppress(InputError):  # as when the base genre has no such clue
        assert loopsat.verify(under_base_rules(board.puzzle)).solutions != board.solutions


@pytest.mark.parametrize("name", VARIANTS)
def test_every_job(name, tmp_path):
    puzzle, (answer,) = board_of(name).puzzle, board_of(name).solutions
    assert loopsat.check(puzzle, answer).verdict == "correct"
    assert loopsat.explain(puzzle).complete
    assert loopsat.audit(loopsat.certify(puzzle).certificate).puzzle == puzzle
    assert loopsat.render(puzzle)[0].startswith(b"<svg")
    assert "p cnf" in loopsat.export(puzzle).text
    page = loopsat.play(puzzle, tmp_path / "page.html").read_text(encoding="utf-8")
    assert all(text[:30] in page for text in genre_of(puzzle).rules_in_force().values())
    for format in "grid", "json", "penpa":
        assert loopsat.load(loopsat.convert(puzzle, format)[0]) == puzzle


@pytest.mark.sampled
@pytest.mark.parametrize(
    "name", ["masyu+alternating", "masyu+total", "slitherlink+liar", "slitherlink+cipher"]
)
def test_a_board_whose_clues_depend_on_each_other_is_mended(name):
    puzzle = board_of(name).puzzle
    drafts = (puzzle.with_clues({cell: None}) for cell in puzzle.clues)
    draft = next(each for each in drafts if loopsat.verify(each).verdict != "unique")
    fix, *_ = loopsat.diagnose(draft).suggestions
    assert loopsat.verify(fix.puzzle).solutions == (fix.answer,)


def test_a_name_settles_a_link_that_is_marked_as_a_variant():
    puzzle = board_of("masyu+total").puzzle
    link, (warning,) = loopsat.convert(puzzle, "link")
    assert "--genre masyu+total" in warning
    with pytest.raises(InputError, match="variant"):
        loopsat.load(link)
    assert loopsat.load(link, genre="masyu+total") == puzzle
    with pytest.raises(InputError, match="cannot"):
        loopsat.convert(puzzle, "pzprv3")


def test_order_and_flags_make_no_other_puzzle():
    one, other = (loopsat.load(UNIQUE, genre=f"masyu+{x}") for x in ("short+grey", "Grey+short"))
    assert one == other
    assert loopsat.load(UNIQUE, genre="masyu+full") == loopsat.load("mashu/f/3/3/i02")
    assert loopsat.audit(loopsat.certify(Puzzle("masyu+short", 2, 2, flags={"f"})).certificate)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("masyu+liar", "no clue with one number"),
        ("yajilin+total", "no pearls"),
        ("masyu+outside", "no shaded cells"),
        ("slitherlink+connected", "along the sides"),
        ("pipelink+sheep", "never crosses"),
        ("masyu+slitherlink", "different kinds"),
        ("masyu+lair", "unknown variant 'lair'"),
    ],
)
def test_a_variant_that_makes_no_sense_says_why(name, cause):
    with pytest.raises(InputError, match=cause):
        loopsat.generate(name)


@pytest.mark.parametrize("format", ["grid", "json", "penpa"])
def test_terrain_is_kept(format):
    cut = replace(loopsat.load("yajilin/6/6/20d21b42i40c21l11"), holes={(3, 1)})
    for puzzle in TERRAIN, cut:
        assert loopsat.load(loopsat.convert(puzzle, format)[0]) == puzzle
        with pytest.raises(InputError, match="no holes"):
            loopsat.convert(puzzle, "link")


def test_the_golden_file_with_terrain_opens():
    assert loopsat.load(Path(__file__).parents[1] / "golden" / "puzzle-terrain-v4.json") == TERRAIN


def test_a_given_line_may_be_written_in_either_of_its_cells():
    for genre, rows in ("masyu", ["e -", "- w", "e w"]), ("slitherlink", ["1 -", "- 4", "1 4"]):
        grids = (f"{genre}\n[problem]\n- -\n- -\n[given]\n{row}\n- -" for row in rows)
        (given,) = {loopsat.load(grid).given for grid in grids}
        assert len(given.lines) == 1
