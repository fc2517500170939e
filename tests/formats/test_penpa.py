import json

import pytest

from loopsat import InputError, convert, load, verify
from loopsat.authoring import LEFT, RIGHT
from loopsat.formats.penpa.data import MAX_UNPACKED_SIZE, pack, unpack
from loopsat_models.arrows import Arrow
from loopsat_models.masyu import BLACK, WHITE
from support.commands import MULTIPLE, UNIQUE, run
from support.corpus import corpus

# On a sheet of 3 by 2, the cells are 16, 17, 18 and 23, 24, 25.
PEARLS = {"symbol": {"16": [1, "circle_M", 1], "25": [2, "circle_L", 2]}}
ARROW = {"number": {"16": ["1_2", 1, "2"]}}
DIGIT = {"number": {"16": ["1", 1, "1"]}}
# The corners are 50 to 53 along the top, then 57 to 60, and 64 to 67.
WALL = {"lineE": {"52,59": 2, "59,66": 2}}


def titled(title, source="", rules=""):
    return f"square,3,2,38,0,1,1{',' * 9}Title: {title},Author: ,{source},{rules}"


def link(problem, header="square,3,2,38,0,1,1", cells=(16, 1, 1, 5, 1, 1), tags=(), colours=None):
    parts = [[0] * 4, {}, problem, None, cells, *[0] * 7, int(bool(colours)), colours, 0, 0, tags]
    text = "\n".join([header, *map(json.dumps, parts)])
    return "https://example.org/penpa-edit/#m=solve&p=" + pack(text)


@pytest.mark.parametrize(
    "text",
    [link(PEARLS), link(PEARLS).replace("#", "?"), f"Try <{link(PEARLS)}>.", link(PEARLS) + "#x"],
)
def test_pearls_of_any_size(text):
    puzzle = load(text)
    assert (puzzle.clues, puzzle.warnings) == ({(0, 0): WHITE, (1, 2): BLACK}, ())


def test_arrows_new_and_old_on_grey_cells():
    numbers = {"16": ["1_2", 1, "2"], "25": ["0", 1, "1"], "17": ["?", 1, "1"]}
    symbols = {"25": [1, "arrow_N_B", 1]}
    puzzle = load(link({"number": numbers, "symbol": symbols, "surface": {"16": 3}}))
    assert puzzle.clues == {(0, 0): Arrow(1, RIGHT), (0, 1): Arrow(), (1, 2): Arrow(0, LEFT)}
    assert puzzle.warnings == ()


def test_margins_are_not_part_of_the_board():
    puzzle = load(link({"number": {"25": ["3", 1, "1"]}}, cells=(17, 1, 6, 1)))
    assert (puzzle.genre, puzzle.width, puzzle.clues) == ("slitherlink", 2, {(1, 1): 3})


def test_the_expected_answer_is_the_drawing():
    answer = pack(json.dumps([[], ["16,17,1", "17,24,1"], [], [], [], []]))
    assert load(f"{link(PEARLS)}&a={answer}").sketch.lines == {((0, 0), (0, 1)), ((0, 1), (1, 1))}


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (link(PEARLS | {"thermo": [[16, 17]]}), "1 'thermo' mark"),
        (link(PEARLS | {"line": {"23,24": 2}}), "'line' mark(s) (one near r2c1)"),
        (link(PEARLS | {"surface": {"17": 1}}), "'surface' mark(s) (one near r1c2)"),
        (link(PEARLS | {"number": {"9": ["4", 1, "1"]}}), "outside the board"),
        (link(DIGIT, titled("Liar Slitherlink")), "may name a variant"),
        (link(DIGIT, titled("Slitherlink (sheep)")), "may name a variant"),
        (link(DIGIT | {"surface": {"16": 4}}, tags=["slitherlink"]), "r1c1: the number was read"),
        (link({"number": {"16": ["1", 4, "1"]}}), "white on white"),
        (link(PEARLS, colours={"symbol": {"16": "#ff0000"}}), "r1c1: ignored the symbol's custom"),
        (link(PEARLS, titled("", "https://puzz.link/p?mashu/f/3/2/92")), "differs from its source"),
        (link(ARROW | {"surface": {"17": 1}}, tags=["yajilin"]), "r1c2: the dark cell"),
        (link(PEARLS, tags=["masyu", "toroidal"]), "tagged 'toroidal'"),
        (link(PEARLS, header="square,3,2,38,90,1,1"), "turned or mirrored"),
        (link(PEARLS, header="square,3,2,38,0,1,1" + "," * 12 + "One pearl lies"), "own rules"),
    ],
    ids=lambda value: value[-20:],
)
def test_what_is_not_understood_gives_a_warning(text, warning):
    (given,) = load(text).warnings
    assert warning in given


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (link({"symbol": PEARLS["symbol"] | {"17": [1, "star", 1]}}), "r1c2: 'star:1'"),
        (link(PEARLS | {"number": {"16": ["2", 1, "1"]}}, tags=["masyu"]), "r1c1"),
        (link({}), "--genre"),
        (link(DIGIT | WALL), "country-road, detour or regional-yajilin"),
        (link(PEARLS, header="hex,3,2,38,0,1,1"), "only square"),
        (link(PEARLS, cells=(16, 2, 5, 1, 1)), "r1c2 is cut out"),
        (link(PEARLS)[:-20], "cut short"),
        ("m=edit&p=" + pack(" " * (MAX_UNPACKED_SIZE + 1)), "unpacks to over"),
    ],
    ids=lambda value: value[-20:],
)
def test_bad_links_name_the_place_and_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        load(text)


@pytest.mark.parametrize(
    ("text", "same"),
    [
        (link(ARROW, tags=["castlewall"]), "castle/3/2/141e"),
        (link(ARROW, titled("An easy Castle Wall #2")), "castle/3/2/141e"),
        (link(DIGIT, titled("Reed", rules="Normal Koburin rules apply.")), "koburin/3/2/bi"),
        (link(DIGIT | WALL, tags=["country road"]), "country/3/2/a01g"),
        (
            link({"numberS": {"268": [2, 1]}, "lineE": {"52,66": 2}}, tags=["detour"]),
            "detour/3/2/a0g2",
        ),
        (link(PEARLS | WALL), "dotchi/3/2/a092"),
        (link(ARROW | {"surface": {"17": 3}}), "yajilin/3/2/410.d"),
        (link({"number": {"16": [" ", 1, "1"]}}, tags=["slitherlink"]), "slither/3/2/.k"),
        (link({"surface": {"16": 4}}, tags=["simple loop"]), "simpleloop/3/2/g0"),
        (link({"number": {"16": ["3", 7, "1"]}}, tags=["balanceloop"]), "balance/3/2/7k"),
        (link({"lineE": {"51,58": 2, "57,58": 2}}, tags=["castlewall"]), "castle/3/2/10.e"),
        (link(PEARLS, colours={"symbol": {"16": "#000000"}}), "masyu/3/2/i2"),
        (link(PEARLS, colours={"symbol": {"25": "rgba(255, 255, 255, 1)"}}), "masyu/3/2/91"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_drawing_means_what_a_solver_sees(text, same):
    assert (load(text), load(text).warnings) == (load(same), ())


def test_an_untagged_link_is_a_guess():
    assert "castle-wall; name it with --genre" in verify(load(link(ARROW))).puzzle.warnings[0]


def test_an_answer_check_is_the_text_that_penpa_makes_of_the_loop():
    text = run("convert", UNIQUE, "--to", "penpa", "--answer-check").stdout.strip()
    ring = "16,17", "16,23", "17,18", "18,25", "23,30", "25,32", "30,31", "31,32"
    assert "#m=solve&" in text
    assert unpack(text.partition("&a=")[2]) == '[[],["' + ',1","'.join(ring) + ',1"],[],[],[],[]]'
    assert load(text) == load(UNIQUE)
    with pytest.raises(InputError, match="needs a unique puzzle"):
        convert(load(MULTIPLE), "penpa", answer_check=True)


def test_what_penpa_imports_is_the_same_puzzle_or_gets_a_warning():
    for record in corpus("penpa"):
        puzzle = load(record["puzzle"])
        if "same_as" in record and puzzle != load(record["same_as"]):
            assert (puzzle.clues, len(puzzle.warnings)) == ({}, 1), record["id"]
