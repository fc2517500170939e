"""A genre that the input does not name."""

import pytest

import loopsat
from loopsat import InputError, load
from support.commands import UNIQUE, run

NUMBERS, PEARLS = "0 - -\n- - 4", "w - -\n- - b"


@pytest.mark.parametrize(
    ("text", "genre"),
    [
        (NUMBERS, "slitherlink"),
        (PEARLS, "masyu"),
        ("1d - -\n- - 0l", "yajilin"),
        ("Heron, a Masyu\n1 - -\n- - 2", "masyu"),
        (f"# needs more balance\n{PEARLS}", "masyu"),
        (f"Slalom\n{PEARLS.replace('w', '○').replace('b', '●')}", "masyu"),
        (f"A short detour\n{PEARLS}", "masyu"),
    ],
)
def test_three_genres_are_assumed(text, genre):
    assert (load(text).genre, load(text).warnings) == (genre, ())


@pytest.mark.parametrize(
    "text",
    [
        "b4 - -\n- w2 -",
        "x . .\n. o .",
        "3 - 7\n- - 0",
        "1 - -\n- - 2",
        "1 2 0\n3 1 1\n0 2 2",
        "1 - -\n- - -\na a b\na a b",
        f"The Grand Tour\n{NUMBERS}",
        f"Reed (Koburin)\n{NUMBERS}",
        f"# Tapa-Like-Loop, second try\n{NUMBERS}",
        f"Nurikabe\n{NUMBERS}",
        f"Minesweeper Yajilin\n{NUMBERS}",
        f"A Shingoki for Ann\n{PEARLS}",
        f"{PEARLS}\nThis Balance Loop is new",
    ],
)
@pytest.mark.parametrize("command", ["verify", "convert", "render"])
def test_anything_else_must_be_named(text, command):
    done = loopsat.run(command, text)
    assert (done.status, done.output, "--genre" in "".join(done.remarks)) == (2, b"", True)


@pytest.mark.parametrize("name", ["koburin-3.txt", "koburin/3.txt"])
def test_a_file_s_name_may_speak_against_it(tmp_path, name):
    (tmp_path / "koburin").mkdir()
    (tmp_path / name).write_text(NUMBERS)
    with pytest.raises(InputError, match="'koburin' may tell"):
        load(tmp_path / name)


@pytest.mark.parametrize("above", ["# Koburin", "// no. 3: koburin\n", "KOBURIN 12", "Koburin"])
def test_a_line_that_is_just_a_name_tells_the_genre(above):
    assert load(f"{above}\n{NUMBERS}").genre == "koburin"


@pytest.mark.parametrize("title", ["Grand Tour", "The Grand Tour", "Koburin"])
def test_the_option_outweighs_a_title(title):
    puzzle = load(f"{title}\n{NUMBERS}", genre="slitherlink")
    assert (puzzle, puzzle.title) == (load(NUMBERS), title)


@pytest.mark.parametrize("line", ["koburin", "Genre: Koburin"])
def test_but_not_a_genre_that_is_stated(line):
    with pytest.raises(InputError, match="this is a koburin puzzle"):
        load(f"{line}\n{NUMBERS}", genre="slitherlink")


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("x . .\n. . .\n. . x", UNIQUE),
        ("2 0 0\n0 0 0\n0 0 2", UNIQUE),
        ("w x x\nx x b", "masyu/3/2/92"),
        ("3xx\nxx0", "slither/3/2/dh0"),
        ("# . .\n. . #", "simpleloop/3/2/gg"),
    ],
)
def test_a_named_genre_takes_stand_ins(text, link):
    assert load(text, genre=load(link).genre) == load(link)


@pytest.mark.parametrize("text", ["x . .\n. . b", "x . .\n. . *"])
def test_no_stand_in_is_taken_for_a_clue_that_has_another_spelling(text):
    with pytest.raises(InputError, match="r1c1: 'x' is not a Masyu clue"):
        load(text, genre="masyu")


@pytest.mark.parametrize("above", ["", "# a path\n", "4 4\n"])
def test_a_list_of_edges_is_one_error(above):
    done = run("verify", f"{above}1 2\n2 3\n3 4\n4 1\n")
    assert (done.stderr.count("error"), "DIMACS" in done.stderr) == (1, True)
