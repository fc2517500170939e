import json
from dataclasses import fields, replace
from pathlib import Path
from random import Random

import pytest

from loopsat import InputError, Puzzle, load, load_all
from loopsat.authoring import LEFT, UP, Notation
from loopsat.core.answer import Sketch
from loopsat.formats.registry import WRITABLE, formats_of, portable_text, write_puzzle
from loopsat.modelling.registry import genre_named
from loopsat_models.arrows import Arrow
from loopsat_models.masyu import UNKNOWN
from support.boards import GENRES, with_a_random_clue, with_ends, with_regions

GOLDEN = Path(__file__).parents[1] / "golden" / "puzzle-v1.json"
EVERYTHING = Puzzle(
    "yajilin",
    4,
    3,
    {(0, 3): Arrow(1, LEFT), (2, 0): Arrow(), (2, 3): Arrow(None, UP)},
    flags={"o"},
    display_flags=frozenset("b"),
    variant=True,
    title="Tide, zN / {été}",
    author="Ann",
    sketch=Sketch(
        lines=frozenset({((0, 0), (0, 1)), ((0, 0), (1, 0))}),
        shaded=frozenset({(0, 2)}),
        crosses=frozenset({((1, 1), (1, 2)), ((1, 1), (2, 1))}),
        unshaded=frozenset({(1, 2)}),
    ),
)
EXTRAS = {
    "display_flags": "display flag",
    "variant": "variant mark",
    "title": "title",
    "author": "author",
    "sketch": "draw",
}


def test_json_holds_everything_and_matches_the_golden_file():
    assert write_puzzle(EVERYTHING, "json") == (GOLDEN.read_text().rstrip("\n"), ())
    pretty = json.dumps(json.loads(GOLDEN.read_text()), indent=2)
    for puzzle in load(GOLDEN), load(pretty):
        for field in fields(Puzzle):
            if field.name not in ("warnings", "doubts"):
                assert getattr(puzzle, field.name) == getattr(EVERYTHING, field.name)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 99, "clues": "new"}, "version 99 .* upgrade loopsat"),
        ({"width": "4"}, '"width" to be a whole number'),
        ({"clues": [[0, 4, "x"]]}, "off the board"),
        ({"clues": [[0, 0, "x"], [0, 0, "1e"]]}, "r1c1 has two clues"),
        ({"clues": [[1, 0, "w"]]}, "r2c1: 'w' is not a Yajilin clue"),
        ({"flags": "q"}, "no rule flag 'q'"),
        ({"sketch": {"lines": [[[0, 0], [1, 1]]]}}, "joins r1c1 to r2c2"),
    ],
)
def test_bad_json_names_the_cause(change, cause):
    with pytest.raises(InputError, match=cause):
        load(json.dumps(json.loads(GOLDEN.read_text()) | change))


@pytest.mark.parametrize("to", [to for to in WRITABLE if to != "tatham"])
def test_a_warning_is_given_for_just_what_is_lost(to):
    puzzle = replace(EVERYTHING, flags=set())
    text, warnings = write_puzzle(puzzle, to)
    back = load(text, as_read=True)
    assert back == puzzle
    for name, words in EXTRAS.items():
        assert (getattr(back, name) != getattr(puzzle, name)) == (words in " ".join(warnings)), name


@pytest.mark.parametrize("to", ["pzprv3", "grid", "penpa"])
def test_an_unfinished_line_along_the_grid_is_kept(to):
    crosses = frozenset({((0, 0), (1, 0)), ((2, 1), (2, 2))} if to != "grid" else ())
    sketch = Sketch(frozenset({((0, 0), (0, 1)), ((1, 3), (2, 3))}), crosses=crosses)
    text, warnings = write_puzzle(Puzzle("slitherlink", 3, 2, {(0, 0): 3}, sketch=sketch), to)
    assert (load(text).sketch, warnings) == (sketch, ())


@pytest.mark.parametrize(
    ("puzzle", "to", "cause"),
    [
        (load("masyu/f/5/5/"), "tatham", "rule 'full loop'"),
        (load("country/e/2/2/80j"), "grid", "cannot hold the rule"),
        *((Puzzle("masyu", 5, 5, {(1, 2): UNKNOWN}), to, "r2c3") for to in ("link", "penpa")),
        (load("slither/3/3/g.m"), "tatham", "r1c2: a Tatham game ID cannot hold the clue '\\?'"),
        (load("masyu/101/2/"), "penpa", "up to 100 cells a side"),
        (load("masyu/4/4/"), "tatham", "at least 5 cells"),
        (load("yajilin/5/5/"), "tatham", "Yajilin cannot be"),
        (load("yajilin/5/5/"), "pdf", "unknown format 'pdf'"),
    ],
)
def test_to_lose_a_clue_or_a_rule_is_an_error(puzzle, to, cause):
    with pytest.raises(InputError, match=cause):
        write_puzzle(puzzle, to)


def test_portable_text_falls_back_on_json(scattered):
    for puzzle in [*scattered, Puzzle("yajilin", 2, 2, {(0, 0): Arrow(5000, UP)})]:
        assert load(portable_text(puzzle)) == puzzle


@pytest.mark.parametrize("between", ["\n\n", "\n"])
@pytest.mark.parametrize("to", [to for to in WRITABLE if to != "tatham"])
def test_puzzles_written_one_after_another_all_read_back(linkable, solved, to, between):
    puzzles = [*linkable[:20], *solved, replace(EVERYTHING, flags=set()), *linkable[20:]]
    text = between.join(write_puzzle(puzzle, to)[0] for puzzle in puzzles)
    assert list(load_all(text, as_read=True)) == puzzles


def test_a_genre_with_only_links_is_refused_elsewhere_but_has_json(monkeypatch):
    genre = genre_named("yajilin")
    only_links = Notation(link_names=("yajilin",), link=genre.notation.link, display_flags="b")
    monkeypatch.setattr(genre, "notation", only_links)
    assert load(write_puzzle(EVERYTHING, "json")[0]) == EVERYTHING
    for to in "pzprv3", "grid", "penpa":
        with pytest.raises(InputError, match="Yajilin cannot be read from or written as"):
            write_puzzle(replace(EVERYTHING, flags=set()), to)


@pytest.mark.sampled
@pytest.mark.parametrize("genre", GENRES)
@pytest.mark.parametrize("size", [(1, 1), (1, 4), (4, 1), (2, 2), (2, 5)])
def test_the_narrowest_boards_read_back(genre, size):
    if (genre, size[0]) == ("pipelink", 1):
        pytest.skip("a lone nsew cannot be told from a title, so the grid writer refuses it")
    for seed in range(4 * ((genre, size) != ("haisu", (1, 1)))):  # which has no room for its ends
        random = Random(seed)
        blank = with_ends(with_regions(Puzzle(genre, *size), random), random)
        puzzle = with_a_random_clue(blank, random) if blank.width * blank.height > 1 else blank
        for to in {"grid", "pzprv3", "json"}.intersection(formats_of(genre_named(genre))):
            assert load(write_puzzle(puzzle, to)[0]) == puzzle, to


def test_json_with_clues_on_sides_is_version_3():
    golden = GOLDEN.with_name("puzzle-sides-v3.json")
    puzzle = load("icebarn/6/6/304o8s10zp576z4/7/22")
    assert (load(golden), write_puzzle(puzzle, "json")[0]) == (puzzle, golden.read_text().strip())
