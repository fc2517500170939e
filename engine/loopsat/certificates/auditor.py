"""Checking a certificate, with no solver and no trust in whoever wrote it."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from loopsat.certificates.certificate import Certificate
from loopsat.certificates.formula import AuditFormula, Cut
from loopsat.certificates.propagation import UnitPropagator
from loopsat.core.answer import Answer
from loopsat.core.budget import Budget
from loopsat.core.errors import OutOfBudgetError
from loopsat.core.puzzle import Puzzle
from loopsat.modelling.genre import traced, violations
from loopsat.modelling.graph import Graph
from loopsat.modelling.registry import genre_of
from loopsat.modelling.rules import TRUE

OUT_OF_TIME = "time ran out before the whole proof was checked"


@dataclass(frozen=True)
class Audit:
    """Only `valid` says anything about the puzzle: that `answer` is its one answer, or if the
    `claim` is "none", that it has no answer."""

    puzzle: Puzzle[Any]
    verdict: Literal["valid", "invalid", "timeout"]
    reason: str | None = None
    answer: Answer | None = None
    claim: Literal["unique", "none"] = "unique"
    afresh: bool = False
    """Whether the stored proof was of an earlier formula, so that the claim was proven anew."""
    certificate: Certificate | None = field(default=None, repr=False, compare=False)
    """The certificate that passed, which is a new one if `afresh`."""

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
            "claim": self.claim,
            "reason": self.reason,
            "afresh": self.afresh,
            "solutions": [self.answer.to_json()] if self.answer else [],
        }


def audit_as_given(certificate: Certificate, budget: Budget) -> Audit:
    """Audit a certificate by the proof that it holds.

    If it is valid, the result has it with the digest of the formula that it was checked against.
    """
    puzzle, claim = certificate.puzzle, certificate.claim
    try:
        formula = certificate.formula(budget)
        flaw = answer_flaw(certificate) or _proof_flaw(certificate, formula, budget)
    except OutOfBudgetError:
        return Audit(puzzle, "timeout", OUT_OF_TIME, None, claim)
    checked = replace(certificate, digest=formula.digest)
    if flaw is not None:
        return Audit(puzzle, "invalid", flaw, None, claim)
    return Audit(puzzle, "valid", None, certificate.answer, claim, certificate=checked)


def answer_flaw(certificate: Certificate) -> str | None:
    puzzle, answer = certificate.puzzle, certificate.answer
    genre = genre_of(puzzle)
    if answer and (broken := violations(genre, puzzle, answer)):
        return f"the answer breaks a rule: {broken[0]}"
    if answer and traced(genre, puzzle, answer) != answer:
        return f"the answer lists a stretch of its {genre.line.noun} twice, or out of order"
    return None


def _proof_flaw(certificate: Certificate, formula: AuditFormula, budget: Budget) -> str | None:
    answer, proof = certificate.answer, certificate.proof
    if not proof or proof[-1]:
        return "the proof does not end with the empty clause"
    if answer and not answer.shaded.issubset(formula.board.shading):
        return "the answer shades a cell that cannot be shaded"
    variable_count = formula.board.variables.count
    known = UnitPropagator(variable_count, budget)
    for clause in budget.each(formula.clauses):
        known.add(clause)
    for number, cut in enumerate(budget.each(certificate.cuts), 1):
        if flaw := _cut_flaw(cut, formula.grid):
            rule = "single-loop rule" if formula.grid.tethers is None else "rules of the lines"
            return f"cut {number} does not follow from the {rule}: {flaw}"
        known.add(formula.cut_clause(cut))
    if answer:
        # A genre whose constraints shut out a true answer might shut out a second one too.
        if known.implies([-literal for literal in formula.model.literals_of(answer)]):
            return "the genre's constraints reject an answer that its plain rules accept"
        known.add(formula.blocking_clause(answer))

    for number, lemma in enumerate(budget.each(proof), 1):
        if not all(0 < abs(literal) <= variable_count for literal in lemma):
            return f"lemma {number} names a variable that the formula does not have"
        if not known.implies(lemma):
            return f"lemma {number} of {len(proof)} does not follow by unit propagation"
        known.add(lemma)
    return None


def _cut_flaw(cut: Cut, graph: Graph) -> str | None:
    guards = [cut.inside, cut.outside] if graph.tethers is None else [cut.inside]
    if not all(node in graph.nodes for node in (*cut.nodes, *guards)):
        return "it names a node that the board does not have"
    if cut.inside not in cut.nodes:
        return "its inside guard is not one of its nodes"
    if cut.outside in cut.nodes:
        return "its outside guard is one of its nodes"
    if graph.tethers is None:
        return None
    if cut.outside != TRUE:
        return "it has an outside guard, but another line may pass there"
    for sources, targets in graph.tethers:
        if cut.inside in sources and not any(node in targets for node in cut.nodes):
            return None
    return "a line may close among its nodes"
