import loopsat
from loopsat.display.terminal import Style, draw_boards
from loopsat.modelling.registry import all_genres
from support.commands import UNIQUE


def drawn(link, **style):
    result = loopsat.verify(loopsat.load(link))
    answers = sorted(result.solutions, key=lambda answer: answer.loop)
    return draw_boards(result.puzzle, answers, Style(**style)).splitlines()


def test_a_loop_through_cells():
    assert drawn(UNIQUE) == [
        "    1   2   3",
        "  ┌───────────┐",
        "1 │ ●━━━━━━━┓ │",
        "  │ ┃       ┃ │",
        "2 │ ┃   ·   ┃ │",
        "  │ ┃       ┃ │",
        "3 │ ┗━━━━━━━● │",
        "  └───────────┘",
    ]


def test_two_answers_stand_side_by_side_with_differences_marked():
    assert drawn("slither/3/1/3h", unicode=False) == [
        "    1   2   3          1   2   3",
        "  +--------===+      +-------+   .",
        "1 | 3         !    1 | 3     !",
        "  +--------===+      +-------+   .",
    ]


def test_boards_are_stacked_in_a_narrow_terminal():
    assert max(map(len, drawn("slither/3/1/3h", columns=20))) <= 20


def test_ascii_is_ascii_and_colour_is_only_on_request():
    for genre in all_genres():
        assert all(
            line.isascii() and "\x1b" not in line for line in drawn(genre.example, unicode=False)
        )
        assert "\x1b[" in drawn(genre.example, colour=True)[2]
