import pytest

from loopsat import InputError, Puzzle, load
from loopsat.authoring import DOWN, LEFT, UP, Bits, Numbers, SmallNumbers, Triples
from loopsat.formats.link import write_link
from loopsat_models.arrows import NUMBERS, Arrow
from loopsat_models.masyu import BLACK, WHITE

PEARLS = Puzzle("masyu", 4, 2, {(0, 1): BLACK, (0, 2): WHITE, (1, 3): BLACK})


@pytest.mark.parametrize(
    "link",
    [
        "https://puzz.link/p?mashu/4/2/706",
        "http://pzv.jp/p.html?masyu/4/2/706/",
        "puzz.link/p?type=editor&pearl_play/4/2/706",
        "?masyu_edit/4/2/706",
        "  masyu/4/2/706\n",
        "https://puzz.link/p?masyu%2f4%2F2%2F706",
        "https://puzz.link/p%3Fmasyu%2F4%2F2%2F706",
        "https://puzz.link/p?masyu/4/2/706&utm_source=a&amp;b=1#top",
        "https://puzz.link/p?masyu/4/2/706?ref=chat",
        "https://puzz.link/p?masyu%2F4%2F2%2F706=&fbclid=abc",
        "<https://puzz.link/p?masyu/4/2/706>",
        'Try "https://puzz.link/p?masyu/4/2/706", and/or tell me',
        "[mine](https://puzz.link/p?masyu/4/2/706)",
    ],
)
def test_every_spelling_is_the_same_puzzle(link):
    puzzle = load(link)
    assert (puzzle, puzzle.warnings) == (PEARLS, ())


@pytest.mark.parametrize(
    ("link", "clues"),
    [
        (
            "yajilin/3/2/a1b3.b0./",
            {(0, 1): Arrow(11, UP), (0, 2): Arrow(None, LEFT), (1, 2): Arrow()},
        ),
        ("yajilin/ob/30/1/711z-2100b", {(0, 0): Arrow(17, DOWN), (0, 27): Arrow(256, DOWN)}),
        ("slither/v:/f/3/3/g27.ae", {(0, 1): 2, (0, 2): 2, (1, 1): "?", (1, 2): 0, (2, 2): 4}),
    ],
)
def test_bodies_are_read_and_written_back_unchanged(link, clues):
    assert load(link, as_read=True).clues == clues
    assert write_link(load(link, as_read=True)) == "https://puzz.link/p?" + link


@pytest.mark.parametrize(
    ("link", "warning"),
    [
        ("masyu/4/2/706x.", "ignored 'x.'"),
        ("masyu/4/2/707", "beyond the last cell"),
    ],
)
def test_a_harmless_tail_is_only_a_warning(link, warning):
    (given,) = load(link).warnings
    assert warning in given


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("masyu/4/2/7r6", "r1c4: the link has 'r'"),
        ("masyu/4/2/7/06", "r1c4: the link has '/'"),
        ("masyu/4/2/7(6", "r1c4: the link has '\\('"),
        ("slither/2/2/1f", "r1c2: the link has 'f'"),
        ("yajilin/2/2/a+", "r1c2: the link has '\\+'"),
        ("yajilin/2/2/a1A", "r1c2: the link has 'A'"),
        ("yajilin/2/2/c61", "r2c2: the link ends in the middle of a clue"),
        ("yajilin/2/2/b03a", "r2c1: the number 3 has no arrow"),
        ("yajilin/o/b/2/2/d", "the width should be a number"),
        ("yajilin/f/2/2/d", "the flag 'f'"),
        ("tslither/2/2/j", "unknown genre 'tslither'"),
        ("https://puzz.link/p?masyu", "ends before the width"),
        ("masyu/0/3/", "each side must be 1 to 200"),
        ("masyu/201/3/", "each side must be 1 to 200"),
        (f"masyu/{'9' * 5000}/3/", "over the limit of 200"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_links_name_the_place_and_the_cause(link, cause):
    with pytest.raises(InputError, match=cause):
        load(link)


def test_a_given_genre_must_agree_with_the_link():
    assert load("masyu/4/2/706", genre="Pearl") == PEARLS
    with pytest.raises(InputError, match="given as yajilin"):
        load("masyu/4/2/706", genre="yajilin")


@pytest.mark.parametrize(
    ("body", "clue"),
    [
        (Bits("*"), "+"),
        (Triples("a", "b"), "c"),
        (SmallNumbers(), 5),
        (Numbers(), -1),
        (NUMBERS, Arrow(-1, UP)),
    ],
)
def test_a_body_refuses_a_clue_that_it_would_misspell(body, clue):
    with pytest.raises(InputError, match="a link cannot hold the clue"):
        body.write([None, clue])


@pytest.mark.parametrize(("genre", "rest"), [("masyu", "3/2/aq"), ("simpleloop", "3/2/ag")])
def test_packed_digits_may_be_capitals(genre, rest):
    assert load(f"{genre}/{rest.upper()}") == load(f"{genre}/{rest}")
