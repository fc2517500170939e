"""A genre that the input does not name."""

import pytest

from loopsat import InputError, check, count, diagnose, explain, grade, load, verify
from support.commands import UNIQUE, records, run

BLACK_CORNERS = "x . .\n. o .\n. . x"


@pytest.mark.parametrize("verb", [verify, count, diagnose, explain, grade])
def test_a_bad_verdict_owns_up_to_the_guess(verb):
    puzzle = load(BLACK_CORNERS)
    assert (puzzle.genre, puzzle.warnings) == ("castle-wall", ())
    (warning,) = verb(puzzle).puzzle.warnings
    assert (
        "guessed to be Castle Wall, but could be masyu or slalom; name it with --genre" in warning
    )


def test_so_does_a_wrong_drawing_and_a_book(tmp_path):
    assert check(load(BLACK_CORNERS), "┌┐.\n└┘.\n...").puzzle.warnings
    assert "guessed" in records(run("verify", BLACK_CORNERS, "--json").stdout)[0]["warnings"][0]
    assert "guessed" in run("render", BLACK_CORNERS, "--show", "answer").stderr


@pytest.mark.parametrize(
    "text", ["b . .\n. . .\n. . b", "slitherlink\n0 0\n0 -", "● . .\n. ● .", "3x3t0:000000000"]
)
def test_nothing_is_said_if_it_is_unique_or_no_other_genre_could_be_meant(text):
    assert verify(load(text)).puzzle.warnings == ()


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


@pytest.mark.parametrize(
    "above", ["# Koburin", "// no. 3: koburin\n", "KOBURIN 12", "Reed (Koburin)"]
)
def test_a_comment_or_title_names_the_genre(above):
    puzzle = load(f"{above}\n0 - -\n- - 4")
    assert (puzzle.genre, verify(puzzle).puzzle.warnings) == ("koburin", ())


def test_the_longest_name_in_a_title_counts():
    assert load("My Regional Yajilin\n1 - -\n- - -\na a b\na a b").genre == "regional-yajilin"


@pytest.mark.parametrize(
    ("text", "advice"),
    [("1 1 7\n1 1 7\n2 2 7", "only in double-back"), ("3 - 7\n- - 0", "only in geradeweg")],
)
def test_an_error_blames_no_genre_that_was_not_chosen(text, advice):
    with pytest.raises(InputError, match=f"r1c3: '7' .*{advice}.* --genre") as error:
        load(text)
    assert "slitherlink" not in str(error.value).lower()


@pytest.mark.parametrize(
    ("comments", "grid", "genre"),
    [
        ("# needs more balance", "w w w\n- - -", "masyu"),
        ("# drawn at the castle", "2e - -\n- - -", "yajilin"),
        ("# Slitherlink\n# (a Koburin follows)", "0 - -\n- - 4", "slitherlink"),
        ("# Genre: Koburin, 3x2\n# harder than a Slitherlink", "0 - -\n- - 4", "koburin"),
    ],
)
def test_a_passing_mention_in_a_comment_names_no_genre(comments, grid, genre):
    assert load(f"{comments}\n{grid}").genre == genre


def test_a_passing_mention_leaves_it_a_guess():
    assert "guessed" in verify(load("# needs more balance\nw w w\n- - -")).puzzle.warnings[0]
