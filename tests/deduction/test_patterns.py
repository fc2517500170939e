"""Every pattern is proven from the rules, and comes out as one step in a solver's words."""

from dataclasses import replace

import pytest

import loopsat
from loopsat import Puzzle, Sketch
from loopsat.authoring import RIGHT, Pattern, Rule
from loopsat.core.budget import Budget
from loopsat.modelling.model import Model
from loopsat.modelling.pattern import pictures_of
from loopsat.modelling.registry import all_genres, genre_named
from loopsat.solving.method import Method
from loopsat.solving.search import Search
from loopsat_models.arrows import Arrow
from loopsat_models.masyu import BLACK, WHITE, Masyu


def masyu(clues):
    return Puzzle("masyu", 7, 7, clues)


def yajilin(clues, width=7):
    return Puzzle("yajilin", width, 7, clues)


def slitherlink(clues):
    return Puzzle("slitherlink", 7, 7, clues)


CORNER = masyu({(0, 0): BLACK, (0, 5): WHITE, (1, 3): WHITE})
ROOM = yajilin({(3, 0): Arrow(3, RIGHT), (3, 6): Arrow()})


@pytest.mark.parametrize(
    ("puzzle", "words", "conclusion"),
    [
        (
            masyu({(0, 3): WHITE}),
            "on the border, so the loop runs along it",
            ("line", (0, 3), (0, 4)),
        ),
        (masyu({(0, 3): BLACK}), "on the border, so it points inward", ("line", (1, 3), (2, 3))),
        (
            masyu({(1, 3): BLACK}),
            "next to the border, so it points inward",
            ("line", (2, 3), (3, 3)),
        ),
        (masyu({(0, 0): BLACK}), "in a corner", ("line", (0, 1), (0, 2))),
        (masyu({(0, 1): BLACK}), "near a corner", ("line", (0, 2), (0, 3))),
        (masyu({(3, 2): BLACK, (3, 3): BLACK}), "side by side", ("no line", (3, 2), (3, 3))),
        (masyu(dict.fromkeys([(3, 2), (3, 3), (3, 4)], WHITE)), "in a row", None),
        (CORNER, "r1c2 has its two lines", ("no line", (0, 1), (1, 1))),
        (masyu({(1, 0): WHITE, (0, 2): BLACK, (3, 0): BLACK}), "one way through", None),
        (masyu({(0, 1): BLACK, (6, 6): BLACK}), "r1c1 is a dead end", ("off loop", (0, 0))),
        (
            Puzzle("masyu", 7, 2, dict.fromkeys([(0, 1), (1, 1), (0, 5)], WHITE)),
            "close too early",
            None,
        ),
        (yajilin({(3, 0): Arrow(0, RIGHT)}), "0 at r4c1 clears its ray", ("on loop", (3, 6))),
        (yajilin({(0, 1): Arrow()}), "r1c1 is a dead end", ("shaded", (0, 0))),
        (yajilin({(0, 1): Arrow()}), "no cell next to it is", ("on loop", (1, 0))),
        (yajilin({}), "to shade r1c2 would leave it a dead end", ("on loop", (0, 1))),
        (slitherlink({(0, 0): 2}), "one corner of the 2 at r1c1", ("line", (0, 1), (0, 2))),
        (slitherlink({(2, 2): 3, (2, 3): 3}), "side by side", ("line", (2, 4), (3, 4))),
        (slitherlink({(2, 2): 3, (3, 3): 3}), "touch at a corner", ("line", (2, 2), (2, 3))),
        (slitherlink({(1, 3): 3, (2, 2): 2, (3, 1): 3}), "diagonal of 2s", None),
        (masyu({(3, 3): BLACK, (2, 2): WHITE, (2, 4): WHITE}), "both diagonals", None),
        (ROOM, "just enough room", ("shaded", (3, 3))),
    ],
)
def test_pattern(puzzle, words, conclusion):
    step = next(step for step in loopsat.explain(puzzle).steps if words in step.text)
    assert not step.chain
    if conclusion:
        assert (conclusion[0], conclusion[1:]) in step.conclusions


def lines_of(puzzle):
    return {
        f.at for step in loopsat.explain(puzzle).steps for f in step.conclusions if f.kind == "line"
    }


def test_black_neighbours_point_apart_and_three_whites_are_crossed():
    assert ((3, 0), (3, 1)) in lines_of(masyu({(3, 2): BLACK, (3, 3): BLACK}))
    assert ((2, 3), (3, 3)) in lines_of(masyu(dict.fromkeys([(3, 2), (3, 3), (3, 4)], WHITE)))


def test_a_hint_needs_no_drawing():
    (step,) = loopsat.hint(masyu({(0, 0): BLACK}), Sketch()).steps
    assert step.text.startswith("The black pearl at r1c1 is in a corner")


SIDE, MIDDLE = 15, 14  # in cells, and in half steps


def counterexample(genre, pattern, picture):
    """An answer on a large board that has the picture's clues and premises, but not what follows.

    Where clues occupy cells, the solver may make one of any cell that the picture does not name.
    """
    blank = Puzzle(genre.name, SIDE, SIDE)
    blank = replace(blank, regions=[blank.cells()]) if genre.layout else blank

    def place(spot):
        return (spot[0] + MIDDLE) // 2, (spot[1] + MIDDLE) // 2

    model = Model(blank, movable_clues=True)
    with Search(model, Method(), Budget()) as search:
        board = model.board

        def literal(spot, sign):
            beyond = place((spot[0] + 1, spot[1] + 1))
            is_gap = (spot[0] + spot[1]) % 2
            return sign * (
                board.between(place(spot), beyond) if is_gap else board.visits(place(spot))
            )

        if pattern.needs_more_loop:
            others = set(board.positions()) - set(map(place, picture.positions))
            search.add([Rule("more loop", None, [[*map(board.visits, others)]])])
        clues = {
            place(spot): genre.notation.grid.read(token) for spot, token in picture.clues.items()
        }
        for cell, clue in clues.items():
            search.add([*genre.clue_rules(board, cell, clue)])
        named = board.occupied.keys() & {*clues, *map(place, picture.names)}
        premises = [literal(*item) for item in picture.premises.items()]
        premises += [board.occupied[at] * (1 if at in clues else -1) for at in named]
        assert picture.conclusions
        assert search.find(premises), "it can never apply"
        search.add(
            [Rule("denial", None, [[-literal(*item) for item in picture.conclusions.items()]])]
        )
        return search.find(premises)


@pytest.mark.parametrize(
    ("genre", "pattern"),
    [
        pytest.param(genre, pattern, id=f"{genre.name}-{pattern.name}")
        for genre in all_genres()
        for pattern in genre.patterns
    ],
)
def test_a_pattern_follows_from_the_rules_whichever_way_up(genre, pattern):
    assert not any(counterexample(genre, pattern, picture) for picture in pictures_of(pattern))


def test_a_wrong_pattern_fails_that_proof():
    genre = genre_named("slitherlink")
    threes = next(pattern for pattern in genre.patterns if pattern.needs_more_loop)
    hasty = replace(threes, needs_more_loop=False)
    assert len(counterexample(genre, hasty, pictures_of(hasty)[0]).loop) == 6
    two_whites = Pattern("two-whites", "easy", 1, "", "w   w   =>   w x w")
    assert counterexample(genre_named("masyu"), two_whites, pictures_of(two_whites)[0])


def test_pictures_are_turned_and_mirrored_in_every_way_that_differs():
    drawings = "b   b   =>   b x b", "b   w   =>   b x w", "    |\nb   .   =>   b x ."
    assert [len(pictures_of(Pattern("p", "easy", 1, "", each))) for each in drawings] == [2, 4, 8]


def test_a_genre_that_changes_the_rules_does_not_inherit_patterns():
    class Renamed(Masyu):
        title = "Pearls"

    class Changed(Masyu):
        def clue_rules(self, board, cell, clue):
            return ()

    assert (Renamed.patterns, Changed.patterns) == (Masyu.patterns, ())
