"""The checks for authors pass what is right, and catch the mistakes that authors make."""

import pytest

import loopsat
from loopsat import EngineError, Puzzle
from loopsat.authoring import LoopEncoding, LoopPropagator, Rule
from loopsat.solving.encodings import ENCODINGS
from loopsat.solving.encodings.lazy_cut import LazyCut
from loopsat_models.masyu import Masyu
from loopsat_models.slitherlink import Slitherlink
from support.boards import GENRES

BLANK = Puzzle("masyu", 4, 4)


@pytest.mark.sampled
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_the_built_in_encodings_conform(encoding):
    assert loopsat.check_encoding(encoding, boards=58) is None


@pytest.mark.sampled
@pytest.mark.parametrize("genre", GENRES)
def test_the_built_in_genres_conform(genre):
    assert loopsat.check_genre(genre, boards=10) is None


class OwnGuards(LoopEncoding):
    lazy = True

    def cuts(self, loops):
        touched = [self.new_variable() for _ in loops]
        for index, loop in enumerate(loops):
            yield from ([-node, touched[index]] for node in loop)
            yield [-touched[index], -touched[index - 1], *self.graph.boundary(loop)]


def test_cuts_may_make_variables_of_their_own():
    assert loopsat.count(BLANK, encoding=OwnGuards, presolve="off").count == 213


class Careless(LoopEncoding):
    lazy = True

    def cuts(self, loops):
        return [[-edge for edge in self.graph.edges_along(loop)] for loop in loops]


class OneOfEachAnchor(LazyCut):
    """It passes on every blank board, which has no anchors."""

    def clauses(self):
        for anchor in self.anchors:
            yield from ([-anchor[0], -other] for other in anchor[1:])


class GridsOnly(LazyCut):
    def clauses(self):
        """A triangle is no loop of a grid."""
        ends = [set(self.graph.ends[edge]) for edge in self.graph.edges]
        edges = list(zip(self.graph.edges, ends))
        return [[-a, -b] for a, one in edges for b, other in edges if one ^ other in ends]


@pytest.mark.parametrize("encoding", [Careless, OneOfEachAnchor, GridsOnly])
def test_an_encoding_that_loses_answers_is_caught(encoding):
    with pytest.raises(EngineError, match=f"the encoding {encoding.__name__} (finds|rules out)"):
        loopsat.check_encoding(encoding)


def lazy(cuts):
    return type("Faulty", (LoopEncoding,), {"lazy": True, "cuts": cuts})


def eager(clauses):
    return type("Faulty", (LazyCut,), {"clauses": clauses})


@pytest.mark.parametrize(
    ("encoding", "message"),
    [
        (lazy(lambda _, loops: []), "let several loops through"),
        (lazy(lambda _, loops: [loops[0]]), "gave cuts that do not rule out"),
        (lazy(lambda self, _: [[self.new_variable()]]), "gave cuts that do not rule out"),
        (lazy(lambda _, loops: [[10**6]]), "used 1000000, but the variables are 1 to 41"),
        (lazy(lambda self, loops: [self.two_edge_cut(loops[0], loops[0])]), "asked for a cut"),
        (eager(lambda _: [[2, 0]]), "used 0"),
        (eager(lambda _: [["2"]]), "used '2'"),
        (eager(lambda _: [2]), "gave a clause that is not a sequence"),
        (type("Faulty", (LoopPropagator,), {"drawn": lambda *_: [[99]]}), "used 99"),
    ],
)
def test_a_faulty_clause_is_an_error_that_names_the_encoding(encoding, message):
    with pytest.raises(EngineError, match=f"the encoding Faulty {message}"):
        loopsat.count(BLANK, encoding=encoding, widening="off", presolve="off")


def test_a_stray_literal_is_not_exported():
    with pytest.raises(EngineError, match="the encoding Faulty used 42"):
        loopsat.export(BLANK, encoding=eager(lambda _: [[42]]))


def test_a_propagators_own_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        loopsat.count(BLANK, encoding=type("F", (LoopPropagator,), {"drawn": lambda *_: 1 / 0}))


class TooStrict(Slitherlink):
    def clue_rules(self, board, cell, clue):
        yield from super().clue_rules(board, cell, clue)
        if clue == 3 and board.puzzle.width < 4:
            yield Rule(next(iter(self.rules)), cell, [[board.line(cell, (0, 1))]])


class TooLoose(Masyu):
    def clue_rules(self, board, cell, clue):
        return super().clue_rules(board, cell, clue) if board.puzzle.width > 5 else ()


class Misnamed(Masyu):
    def clue_rules(self, board, cell, clue):
        return (rule._replace(name="perl") for rule in super().clue_rules(board, cell, clue))


@pytest.mark.parametrize(
    ("genre", "message"),
    [(TooStrict, "constraints that reject"), (TooLoose, "fails"), (Misnamed, "a rule 'perl'")],
)
def test_a_faulty_genre_is_caught(genre, message, install):
    install(genre)
    with pytest.raises(EngineError, match=message):
        loopsat.check_genre(genre.name)


@pytest.mark.parametrize("boards", [0, -1])
def test_a_check_of_no_boards_is_refused(boards):
    for check, name in (loopsat.check_encoding, "lazy-cut"), (loopsat.check_genre, "masyu"):
        with pytest.raises(loopsat.InputError, match="at least one board"):
            check(name, boards=boards)
