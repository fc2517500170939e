"""What a genre can do follows from its parts."""

from dataclasses import replace

import pytest

import loopsat
from loopsat import Answer, Puzzle, Sketch
from loopsat.authoring import Layout, Occupancy, Rule, Violation
from loopsat.display.sentences import shortcomings
from loopsat.modelling.layout import Placement
from loopsat_models.masyu import Masyu
from loopsat_models.simple_loop import SimpleLoop
from loopsat_models.slitherlink import Slitherlink


def test_a_member_that_would_be_ignored_is_refused():
    with pytest.raises(TypeError, match="give `line` or `placement`"):
        type("OnCells", (Slitherlink,), {"on_grid_lines": False})


def test_a_genre_with_no_placement_is_verified_but_not_generated(install):
    install(type("Fixed", (Slitherlink,), {"name": "fixed", "placement": None}))
    assert loopsat.diagnose(Puzzle("fixed", 2, 2)).verdict == "multiple"
    with pytest.raises(loopsat.InputError, match="cannot generate"):
        loopsat.generate("fixed")


class Zeros(SimpleLoop):
    """Simple Loop, with the clue 0 for a black cell."""

    name = "zeros"
    placement = Occupancy(0)

    def is_clue(self, clue):
        return clue == 0

    def label(self, clue):
        return "0"

    def true_clues(self, puzzle, answer, cell):
        return [] if answer.visits(cell) else [0]


@pytest.mark.parametrize("cells", [[], [(0, 0)]])
def test_a_blocker_of_zero_gets_the_suggestions_of_any_other(install, cells):
    install(Zeros)
    zeros = loopsat.diagnose(Puzzle("zeros", 4, 4, dict.fromkeys(cells, 0)))
    blocks = loopsat.diagnose(
        Puzzle("simple-loop", 4, 4, dict.fromkeys(cells, SimpleLoop.placement.blocker))
    )
    assert [list(s.changes) for s in zeros.suggestions] == [
        list(s.changes) for s in blocks.suggestions
    ]
    assert zeros.suggestions


class Spotted(Masyu):
    """One cell off the loop is shaded, by a variable of its own."""

    name = "spotted"

    def shading(self, board):
        return {cell: board.new_variable() for cell in board.positions()}

    def board_rules(self, board):
        spots = [*map(board.shaded, board.positions())]
        apart = [(-board.shaded(cell), -board.visits(cell)) for cell in board.positions()]
        yield Rule("spot", None, apart, [loopsat.authoring.exactly(1, spots)])

    def check(self, puzzle, drawing):
        if len(drawing.shaded) != 1 or any(map(drawing.visits, drawing.shaded)):
            yield Violation("spot", None, "just one cell off the loop is shaded")


@pytest.mark.parametrize("shaded", [[], [(2, 2)], [(2, 1), (2, 2)]])
def test_diagnose_reads_shading_as_check_does(install, shaded):
    install(Spotted)
    puzzle = Puzzle("spotted", 3, 3)
    drawing = Sketch(Answer(((0, 0), (0, 1), (1, 1), (1, 0))).lines, frozenset(shaded))
    correct = loopsat.check(puzzle, drawing).verdict == "correct"
    assert loopsat.diagnose(puzzle, drawing).intended_fits == correct == (len(shaded) == 1)


class Roomy(Masyu):
    name = "roomy"
    layout = Layout.CLUES_IN_REGIONS
    notation = replace(Masyu.notation, link_names=("roomy",))


class Unread(Masyu):
    name = "unread"
    placement = Placement()
    notation = replace(Masyu.notation, link_names=("unread",))


def test_a_genre_that_cannot_read_clues_off_an_answer_says_so(install):
    install(Unread)
    (record,) = loopsat.run("genres", "unread").records
    assert (record["generate"], record["suggest"]) == (False, False)
    with pytest.raises(loopsat.InputError, match="cannot generate"):
        loopsat.generate("unread")
    assert "cannot suggest changes" in next(shortcomings(loopsat.diagnose(Puzzle("unread", 4, 4))))


def test_a_genre_with_regions_needs_nothing_more_to_be_generated_and_mended(install):
    install(Roomy)
    (board,) = loopsat.generate("roomy", size=6, seed=1)
    assert len(board.puzzle.regions) > 1
    blank = Puzzle("masyu", 4, 4)
    assert loopsat.diagnose(replace(blank, genre="roomy", regions=[blank.cells()])).suggestions
