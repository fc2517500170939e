"""Checking a certificate, with no solver and no trust in whoever wrote it."""

import os
from dataclasses import dataclass
from math import inf
from time import perf_counter
from typing import Any, Literal

from loopsat.certificates.certificate import Certificate, from_json, read_certificate
from loopsat.certificates.formula import Cut, Formula
from loopsat.certificates.propagation import Propagator
from loopsat.core.answer import Answer
from loopsat.core.deadline import until
from loopsat.core.errors import InputError, OutOfBudgetError
from loopsat.core.puzzle import Puzzle
from loopsat.modelling.checking import violations
from loopsat.modelling.registry import genre_of


@dataclass(frozen=True)
class Audit:
    """Only `valid` says anything about the puzzle: that `answer` is its one answer."""

    puzzle: Puzzle[Any]
    verdict: Literal["valid", "invalid", "timeout"]
    reason: str | None = None
    answer: Answer | None = None

    @property
    def valid(self) -> bool:
        return self.verdict == "valid"

    def __bool__(self) -> bool:
        """Otherwise `if audit(path):` would pass every forgery."""
        return self.valid

    def to_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "valid": self.valid,
            "reason": self.reason,
            "solutions": [self.answer.to_json()] if self.answer else [],
        }


def audit(source: Certificate | str | os.PathLike[str], *, timeout: float | None = 60.0) -> Audit:
    """Check a certificate or its file. Raises InputError if it cannot be read as one."""
    if timeout is not None and not timeout > 0:
        raise InputError(f"a timeout must be more than 0 seconds, not {timeout}")
    deadline = perf_counter() + (timeout or inf)
    if isinstance(source, Certificate):
        certificate = from_json(source.to_json())  # an object gets no more trust than a file
    elif isinstance(source, str | os.PathLike):
        certificate = read_certificate(source)
    else:
        raise InputError(f"expected a Certificate or its file, not {type(source).__name__}")
    puzzle = certificate.puzzle
    try:
        flaw = _first_flaw(certificate, deadline)
    except OutOfBudgetError:
        return Audit(puzzle, "timeout", "time ran out before the whole proof was checked")
    if flaw is not None:
        return Audit(puzzle, "invalid", flaw)
    return Audit(puzzle, "valid", answer=certificate.answer)


def _first_flaw(certificate: Certificate, deadline: float) -> str | None:
    puzzle, answer, proof = certificate.puzzle, certificate.answer, certificate.proof
    if len(set(answer.loop)) < len(answer.loop):
        return "the answer's loop passes a position twice"
    if broken := violations(genre_of(puzzle), puzzle, answer):
        return f"the answer breaks a rule: {broken[0]}"
    if not proof or proof[-1]:
        return "the proof does not end with the empty clause"

    formula = Formula(puzzle, certificate.parity, deadline)
    if not answer.shaded.issubset(formula.board.shading):
        return "the answer shades a cell that cannot be shaded"
    variable_count = formula.board.variable_count
    known = Propagator(variable_count, deadline)
    for clause in until(deadline, formula.clauses):
        known.add(clause)
    for number, cut in enumerate(until(deadline, certificate.cuts), 1):
        if flaw := _cut_flaw(cut, formula.grid.nodes):
            return f"cut {number} does not follow from the single-loop rule: {flaw}"
        known.add(formula.cut_clause(cut))
    # A genre whose constraints shut out a true answer might shut out a second one too.
    if known.implies([-literal for literal in formula.board.literals_of(answer)]):
        return "the genre's constraints reject an answer that its plain rules accept"
    known.add(formula.blocking_clause(answer))

    for number, lemma in enumerate(until(deadline, proof), 1):
        if not all(0 < abs(literal) <= variable_count for literal in lemma):
            return f"lemma {number} names a variable that the formula does not have"
        if not known.implies(lemma):
            return f"lemma {number} of {len(proof)} does not follow by unit propagation"
        known.add(lemma)
    return None


def _cut_flaw(cut: Cut, nodes: range) -> str | None:
    if not all(node in nodes for node in (*cut.nodes, cut.inside, cut.outside)):
        return "it names a node that the board does not have"
    if cut.inside not in cut.nodes:
        return "its inside guard is not one of its nodes"
    if cut.outside in cut.nodes:
        return "its outside guard is one of its nodes"
    return None
