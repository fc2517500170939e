import json

import pytest

from loopsat import InputError, Sketch, convert, load
from loopsat.authoring import LEFT, RIGHT, UP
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
        (link(PEARLS | {"line": {"23,24": 12}}), "'line' mark(s) (one near r2c1)"),
        (link(PEARLS | {"surface": {"17": 1}}), "'surface' mark(s) (one near r1c2)"),
        (link(PEARLS | {"symbol": PEARLS["symbol"] | {"143": [2, "circle_SS", 1]}}), "'symbol'"),
        (link(DIGIT | {"lineE": {"50,51": 12}}, tags=["slitherlink"]), "'lineE' mark"),
        (link(PEARLS | {"surface": {"16": 3}}), "r1c1: the cell is grey"),
        (link({"number": {"16": ["3", 6, "1"]}}), "r1c1: the number is in a circle"),
        (link(DIGIT, titled("Liar Slitherlink")), "may change the rules"),
        (link(DIGIT, titled("Slitherlink (domino)")), "may name a variant"),
        (link(DIGIT | {"surface": {"16": 4}}, tags=["slitherlink"]), "r1c1: the number was read"),
        (link({"number": {"16": ["1", 4, "1"]}}), "white on white"),
        (link(PEARLS, colours={"symbol": {"16": "#ff0000"}}), "r1c1: ignored the symbol's custom"),
        (link(PEARLS, titled("", "https://puzz.link/p?mashu/f/3/2/92")), "did not import"),
        (link(ARROW | {"surface": {"17": 1}}, tags=["yajilin"]), "r1c2: the dark cell"),
        (link(PEARLS, tags=["masyu", "toroidal"]), "tagged 'toroidal'"),
        (
            link(PEARLS, header="square,3,2,38,0,1,1" + "," * 12 + "One pearl lies"),
            "rules of its own",
        ),
    ],
    ids=lambda value: value[-20:],
)
def test_what_is_not_understood_is_a_doubt(text, warning):
    with pytest.raises(InputError, match="--as-read"):
        load(text)
    (given,) = load(text, as_read=True).doubts
    assert warning in given


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (link(PEARLS | {"number": {"9": ["4", 1, "1"]}}), "outside the board"),
        (link(PEARLS | {"line": {"8,9": 2}}), "outside the board"),
        (link(PEARLS, header="square,3,2,38,90,1,1"), "turned or mirrored"),
    ],
    ids=lambda value: value[-20:],
)
def test_what_cannot_matter_is_a_warning(text, warning):
    assert [warning in given for given in load(text).warnings] == [True]


@pytest.mark.parametrize("any_of", [False, True])
def test_the_answer_that_a_link_carries_can_settle_its_doubts(any_of):
    white = {"symbol": {"17": [1, "circle_M", 1]}, "thermo": [[16, 23]]}
    text = link(white, f"{titled('', rules='Draw a loop')},OFF,{json.dumps(any_of)}")
    ring = [f"{ends},1" for ends in ("16,17", "17,18", "18,25", "24,25", "23,24", "16,23")]

    def with_answer(lines):
        return f"{text}&a={pack(json.dumps([lines, []] if any_of else [[], lines, []]))}"

    puzzle = load(with_answer(ring))
    assert (len(puzzle.warnings), puzzle.doubts, len(puzzle.sketch.lines)) == (2, (), 6)
    with pytest.raises(InputError, match="rules of its own"):
        load(with_answer(ring[1:]))


def test_the_format_of_2019():
    def layer(tables):
        return json.dumps([tables.get(number, {}) for number in range(26)])

    problem = {11: {"5": ["1_R", 1, "2"], "11": ["0_U", 1, "2"]}}  # with a margin above and left
    answer = {0: {"6": 1}, 1: {"7": 3}, 2: {"7": 98}}
    parts = ["4,3,36,1,0,1,0,nb_grid1,nb_lat2,nb_out1", layer(problem), layer(answer)]
    puzzle = load("m=edit&p=" + pack("\n".join(parts)))
    assert (puzzle.width, puzzle.clues) == (3, {(0, 0): Arrow(1, RIGHT), (1, 2): Arrow(0, UP)})
    assert puzzle.sketch == Sketch({((1, 0), (1, 1))}, {(0, 1)}, {((0, 2), (1, 2))})
    with pytest.raises(InputError, match="mean nothing in Yajilin"):
        load("m=edit&p=" + pack("\n".join([parts[0], layer(problem | {9: {"6": 2}})])))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (link({"symbol": PEARLS["symbol"] | {"17": [1, "star", 1]}}), "r1c2: 'star:1'"),
        (link(PEARLS | {"number": {"16": ["2", 1, "1"]}}, tags=["masyu"]), "r1c1"),
        (link({}), "--genre"),
        (link(DIGIT, titled("An easy Kurodoko")), "'kurodoko' may tell .* --genre"),
        (link(DIGIT, tags=["nurikabe"]), "tagged 'nurikabe'; name its genre"),
        (link(DIGIT, titled("", "https://puzz.link/p?akari/3/2/1k")), "tagged 'akari'"),
        (link(PEARLS, titled("Mid-Loop")), "'circle:1' is not a Mid-Loop clue"),
        (link({"number": {"16": ["3", 7, "1"], "25": ["12", 6, "1"]}}), "--genre"),
        (link(PEARLS, header="hex,3,2,38,0,1,1"), "only square"),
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
        (link(ARROW, titled("Easy Castle Wall #2")), "castle/3/2/141e"),
        (link(DIGIT, titled("Reed", rules="Normal Koburin rules apply.")), "koburin/3/2/bi"),
        (link(DIGIT | WALL, tags=["country road"]), "country/3/2/a01g"),
        (
            link({"numberS": {"268": [2, 1]}, "lineE": {"52,66": 2}}, tags=["detour"]),
            "detour/3/2/a0g2",
        ),
        (link(PEARLS | WALL, titled("Dotchi-Loop")), "dotchi/3/2/a092"),
        (link(ARROW | {"surface": {"17": 3}}), "yajilin/3/2/410.d"),
        (link({"number": ARROW["number"] | {"17": ["", 1, "2"]}}), "yajilin/3/2/41e"),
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


def test_an_answer_check_is_the_text_that_penpa_makes_of_the_loop():
    text = run("convert", UNIQUE, "--to", "penpa", "--answer-check").stdout.strip()
    ring = "16,17", "16,23", "17,18", "18,25", "23,30", "25,32", "30,31", "31,32"
    assert "#m=solve&" in text
    assert unpack(text.partition("&a=")[2]) == '[[],["' + ',1","'.join(ring) + ',1"],[],[],[],[]]'
    assert load(text) == load(UNIQUE)
    with pytest.raises(InputError, match="needs a unique puzzle"):
        convert(load(MULTIPLE), "penpa", answer_check=True)


def test_what_penpa_imports_is_the_same_puzzle_or_is_doubted():
    for record in corpus("penpa"):
        puzzle = load(record["puzzle"], as_read=True)
        if "same_as" in record:
            assert (puzzle == load(record["same_as"])) != bool(puzzle.doubts), record["id"]
