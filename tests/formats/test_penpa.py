import json

import pytest

from loopsat import InputError, load
from loopsat.authoring import LEFT, RIGHT
from loopsat.formats.penpa.data import MAX_UNPACKED_SIZE, pack
from loopsat_models.arrows import Arrow
from loopsat_models.masyu import BLACK, WHITE

# On a sheet of 3 by 2, the cells are 16, 17, 18 and 23, 24, 25.
PEARLS = {"symbol": {"16": [1, "circle_M", 1], "25": [2, "circle_L", 2]}}


def link(problem, header="square,3,2,38,0,1,1", cells=(16, 1, 1, 5, 1, 1), tags=()):
    parts = [[0] * 4, {}, problem, None, cells, *[0] * 11, tags]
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
        (link(PEARLS | {"number": {"16": ["2", 1, "1"]}}), "r1c1"),
        (link({}), "--genre"),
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
