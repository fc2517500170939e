"""The crossing loop, on a genre with no other rule, in which one answer can contain another."""

from dataclasses import replace
from itertools import permutations

import pytest

import loopsat
from loopsat import Answer, Certificate, Puzzle, Sketch
from loopsat.authoring import Bits, CrossingLoop, Genre, Notation, Rule, Violation
from loopsat.certificates.formula import AuditFormula
from loopsat.certificates.lemmas import lemmas_refuting
from loopsat.core.budget import Budget
from loopsat.modelling.line import Line, Loop
from loopsat.modelling.model import Model
from loopsat.solving.encodings import ENCODINGS
from loopsat.solving.method import Method
from loopsat.solving.verdict import first_answers
from support import brute_force

LOOPS = [Answer(loop) for loop in brute_force.all_crossing_loops(4, 4)]
NESTED = [(small, large) for small, large in permutations(LOOPS, 2) if small.lines < large.lines]
WAYS = [(backend, name) for name, kind in ENCODINGS.items() for backend in kind.backends]


class Doodle(Genre):
    """Any loop that has the `least` lines, and no others than the `most`."""

    name = title = "doodle"
    line = CrossingLoop()
    rules = {"lines": "The loop has the given lines."}
    notation = Notation(link_names=("doodle",), link=Bits("*"))
    least, most = frozenset(), None

    def board_rules(self, board):
        barred = board.grid.lines.keys() - self.most if self.most else ()
        yield Rule("lines", None, [(board.between(*line),) for line in sorted(self.least)])
        yield Rule("lines", None, [(-board.between(*line),) for line in sorted(barred)])

    def clue_rules(self, board, cell, clue):
        return ()

    def check(self, puzzle, drawing):
        if not self.least <= drawing.lines <= (self.most or drawing.lines):
            yield Violation("lines", None, "other lines")

    def is_clue(self, clue):
        return False

    def label(self, clue):
        return ""


BLANK = Puzzle("doodle", 4, 4)


@pytest.fixture(autouse=True)
def _doodle(install):
    install(Doodle)


def between(small, large, monkeypatch):
    monkeypatch.setattr(Doodle, "least", small.lines)
    monkeypatch.setattr(Doodle, "most", large.lines)
    return {loop for loop in LOOPS if small.lines <= loop.lines <= large.lines}


@pytest.mark.parametrize(("backend", "encoding"), WAYS)
def test_every_loop_is_found_once(backend, encoding):
    width = 3 if backend == "cpsat" else 4
    method = Method.choose(backend, None, encoding, presolve="off")
    found = first_answers(replace(BLANK, width=width), method, Budget(), 10_000)
    expected = brute_force.all_crossing_loops(4, width)
    assert sorted(answer.loop for answer in found) == sorted(expected)
    assert any(len(set(loop)) < len(loop) for loop in expected)


def test_an_answer_within_another_is_never_taken_for_the_only_one(monkeypatch):
    assert len(NESTED) > 20
    for small, large in NESTED:
        expected = between(small, large, monkeypatch)
        assert loopsat.count(BLANK).count == len(expected) > 1


def test_a_blocking_clause_rejects_only_its_own_answer():
    model = Model(BLANK)
    formula = AuditFormula(BLANK, False, Budget())
    true = {loop: set(model.literals_of(loop)) for loop in LOOPS}
    for loop in LOOPS:
        for clause in *model.other_than(loop).clauses, formula.blocking_clause(loop):
            assert [other for other in LOOPS if true[other].isdisjoint(clause)] == [loop]


def test_an_audit_does_not_rest_on_the_searchs_blocking_clause(monkeypatch):
    small, large = next(pair for pair in NESTED if len(between(*pair, monkeypatch)) == 2)
    monkeypatch.setattr(Line, "blocking_clause", Loop.blocking_clause)
    formula = AuditFormula(BLANK, False, Budget())
    short = formula.model.other_than(small).clauses
    lemmas = lemmas_refuting([*formula.clauses, *short], Budget())
    forged = Certificate(BLANK, small, False, (), (*map(tuple, lemmas), ()), formula.digest)
    assert "does not follow" in loopsat.audit(forged).reason
    assert loopsat.check(BLANK, large).verdict == "correct"


def test_a_drawing_is_one_loop_exactly_if_brute_force_says_so():
    line, outlines = CrossingLoop(), [frozenset()]
    for r, c in Puzzle("doodle", 3, 3).cells():
        square = Answer(((r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c))).lines
        outlines += [outline ^ square for outline in outlines]
    sketches = map(Sketch, outlines)
    passed = [sketch for sketch in sketches if not any(line.violations(BLANK, sketch))]
    assert {way for sketch in passed for way in line.ways(BLANK, sketch)} == set(LOOPS)
    assert len(passed) == len(LOOPS)


def test_a_closed_loop_that_can_still_grow_is_unfinished(monkeypatch):
    small, large = NESTED[0]
    between(large, large, monkeypatch)
    assert loopsat.check(BLANK, small).verdict == "unfinished"
    between(small, small, monkeypatch)
    assert loopsat.check(BLANK, large).verdict == "wrong"
