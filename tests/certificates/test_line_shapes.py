"""Forgeries that only a line which crosses, has a direction, ends or is several would allow."""

from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest
from pysat.solvers import Solver

from loopsat import Certificate, Puzzle, audit, certify, load
from loopsat.authoring import DOWN, TRUE, UP, Rule, side
from loopsat.certificates.formula import AuditFormula, Cut
from loopsat.certificates.lemmas import lemmas_refuting
from loopsat.core.answer import Strands
from loopsat.core.budget import Budget
from loopsat.solving.method import Method
from loopsat.solving.verdict import first_answers
from loopsat_models.ice_barn import IceBarn
from support.boards import example, planted_puzzle, true_answers

DIRECTED = "slalom", "nagareru-loop", "haisu", "ice-barn"
SEVERAL = "nagenawa", "numberlink", "onsen", "loop-special"
SHAPES = "pipelink", "reflect-link", *DIRECTED, *SEVERAL


def boards(genre):
    for seed in range(300):
        puzzle = planted_puzzle(genre, Random(seed))
        yield puzzle, true_answers(puzzle)


def certificate_by(puzzle, answer, blocking, cut_of=None):
    """Its proof is sound, but rests on a blocking clause of the caller's choice."""
    formula = AuditFormula(puzzle, False, Budget())
    grid, cuts, clauses = formula.grid, [], [*formula.clauses, blocking(formula)]
    with Solver(bootstrap_with=clauses) as solver:
        while solver.solve():
            loops = grid.loops(grid.edges_in(solver.get_model()))
            sound = (Cut(tuple(loop), source, TRUE) for loop, source in grid.offenders(loops))
            cuts.append(next(sound, None) or (cut_of or as_of_one_loop)(*loops))
            solver.add_clause(formula.cut_clause(cuts[-1]))
    lemmas = lemmas_refuting([*clauses, *map(formula.cut_clause, cuts)], Budget())
    proof = (*map(tuple, lemmas), ())
    return Certificate(puzzle, answer, False, tuple(cuts), proof, formula.digest)


def as_of_one_loop(one, other, *_):
    return Cut(tuple(one), one[0], other[0])


def as_if_untethered(one, *_):
    return Cut(tuple(one), one[0], TRUE)


@pytest.mark.parametrize("genre", SEVERAL)
@pytest.mark.parametrize(
    ("cut_of", "flaw"), [(as_of_one_loop, "outside guard"), (as_if_untethered, "may close")]
)
def test_a_cut_that_shuts_out_a_rival_of_several_lines(genre, cut_of, flaw):
    rivalled = (board for board in boards(genre) if len(board[1]) > 1)
    puzzle, (answer, *_) = next(b for b in rivalled if all(a.strands[1:] for a in b[1][1:]))
    forged = certificate_by(puzzle, answer, lambda f: f.blocking_clause(answer), cut_of)
    assert flaw in audit(forged).reason


def test_an_answer_that_lists_a_strand_twice():
    certificate = certify(example("numberlink")).certificate
    twice = Strands.of([*certificate.answer.strands, certificate.answer.strands[0]])
    assert "twice" in audit(replace(certificate, answer=twice)).reason


def without_all_of(lines):
    return lambda formula: [-formula.grid.lines[line] for line in sorted(lines)]


@pytest.mark.parametrize("genre", SHAPES)
def test_the_forger_can_also_prove_the_truth(genre):
    puzzle, (answer,) = next(board for board in boards(genre) if len(board[1]) == 1)
    assert audit(certificate_by(puzzle, answer, lambda f: f.blocking_clause(answer))).valid


@pytest.mark.parametrize("genre", SHAPES)
def test_a_clause_that_blocks_the_rival_too(genre):
    pairs = (board for board in boards(genre) if len(board[1]) == 2)
    puzzle, (one, other) = next(b for b in pairs if b[1][0].lines & b[1][1].lines)
    forged = certificate_by(puzzle, one, without_all_of(one.lines & other.lines))
    assert "does not follow" in audit(forged).reason


def assert_the_short_clause_proves_nothing(puzzle):
    """It blocks every superset of the answer. Only for a plain loop is that just the answer."""
    answers = first_answers(puzzle, Method(), Budget(), 100)
    small = min(answers, key=lambda answer: len(answer.lines))
    assert all(small.lines <= other.lines for other in answers)
    assert certify(puzzle).verdict == "multiple"
    forged = certificate_by(puzzle, small, without_all_of(small.lines))
    assert "does not follow" in audit(forged).reason


def test_a_crossing_loop_within_its_rival():
    assert_the_short_clause_proves_nothing(load("pipelink/6/6/ofnciambifjci"))


def test_a_crossing_path_within_its_rival(monkeypatch):
    """On ice that is never so, since a path that turns on a cell cannot also cross there."""
    given = [*pairwise([(0, 1), (0, 2), (0, 3), (1, 3), (2, 3), (3, 3), (3, 2)])]

    def board_rules(_, board):
        yield Rule("arrow", None, [(board.between(*line),) for line in given])

    monkeypatch.setattr(IceBarn, "board_rules", board_rules)
    monkeypatch.setattr(IceBarn, "check", lambda *_: ())
    doors = {side((0, 1), UP): DOWN, side((3, 2), DOWN): DOWN}
    assert_the_short_clause_proves_nothing(Puzzle("ice-barn", 4, 4, doors))


@pytest.mark.parametrize("genre", DIRECTED)
def test_an_answer_that_is_travelled_backwards(genre):
    honest = certify(example(genre)).certificate
    route = honest.answer.loop
    backwards = route[::-1] if "path" in honest.answer.to_json() else route[:1] + route[:0:-1]
    forged = replace(honest, answer=replace(honest.answer, loop=backwards))
    assert (audit(honest).valid, "out of order" in audit(forged).reason) == (True, True)


@pytest.mark.parametrize("genre", ["haisu", "ice-barn"])
def test_a_path_has_no_inside_to_argue_from(genre):
    """Its two ends would contradict the clauses for inside and outside, and so prove anything."""
    puzzle = example(genre)
    plain, with_parity = (AuditFormula(puzzle, parity, Budget()) for parity in (False, True))
    assert plain.clauses == with_parity.clauses
    assert not audit(Certificate(puzzle, None, True, (), ((),)))


@pytest.mark.parametrize("genre", ["haisu", "ice-barn"])
def test_a_path_that_stops_short(genre):
    honest = certify(example(genre)).certificate
    for part in honest.answer.path[1:], honest.answer.path[:-1]:
        forged = replace(honest, answer=replace(honest.answer, loop=part))
        assert "breaks a rule" in audit(forged).reason
