"""Making a certificate. An audit trusts none of this."""

import os
import re
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from loopsat.certificates.certificate import Certificate
from loopsat.certificates.cutting import Cutter
from loopsat.certificates.proving import lemmas_refuting
from loopsat.certificates.trimming import Trimmer
from loopsat.core.answer import Answer
from loopsat.core.errors import InputError, OutOfBudgetError
from loopsat.core.files import make_folder
from loopsat.core.puzzle import Puzzle, must_be_a_puzzle
from loopsat.formats.pieces import read_puzzle
from loopsat.formats.registry import portable_text
from loopsat.solving.budget import Budget
from loopsat.solving.method import Method
from loopsat.solving.verdict import Result, Verdict, decide


@dataclass(frozen=True)
class Certification(Result):
    """There is a certificate exactly when the verdict is unique. `path` is where it was saved."""

    certificate: Certificate | None
    path: Path | None = None

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"certificate": None if self.path is None else str(self.path)}


def certify(puzzle: Puzzle[Any], *, timeout: float | None = 60.0) -> Certification:
    """Like `verify`, but a unique puzzle also gets a proof that `audit` can check."""
    must_be_a_puzzle(puzzle)
    budget = Budget(timeout)
    result = decide(puzzle, Method(), budget)
    verdict, stats, certificate = result.verdict, dict(result.stats), None
    if verdict is Verdict.UNIQUE:
        if read_puzzle(portable_text(puzzle)) != puzzle:
            raise InputError("the puzzle cannot be written down exactly, so it has no certificate")
        try:
            certificate = _prove(puzzle, result.solutions[0], budget)
        except OutOfBudgetError:
            verdict = Verdict.TIMEOUT
        else:
            stats |= {"proof_cuts": len(certificate.cuts), "proof_lemmas": len(certificate.proof)}
    return Certification(puzzle, verdict, result.solutions, stats, certificate)


def certify_into(
    folder: str | os.PathLike[str],
    puzzle: Puzzle[Any],
    *,
    timeout: float | None = 60.0,
    dimacs: bool = False,
) -> Certification:
    """Certify, and save any certificate in a folder, under a name that only this puzzle has."""
    result = certify(puzzle, timeout=timeout)
    if result.certificate is None:
        return result
    path = make_folder(folder) / _file_name(puzzle)
    result.certificate.save(path)
    if dimacs:
        result.certificate.save_dimacs(path.with_suffix(".cnf"), path.with_suffix(".drat"))
    return replace(result, path=path)


def _file_name(puzzle: Puzzle[Any]) -> str:
    genre = re.sub("[^a-z0-9]+", "-", puzzle.genre.lower())
    digest = sha256(portable_text(puzzle).encode(errors="backslashreplace")).hexdigest()
    return f"{genre}-{puzzle.width}x{puzzle.height}-{digest[:32]}.json"


def _prove(puzzle: Puzzle[Any], answer: Answer, budget: Budget) -> Certificate:
    cutter = Cutter(puzzle, answer, budget)
    cutter.run()
    formula, cuts, cut_clauses = cutter.formula, list(cutter.cuts), list(cutter.cuts.values())
    given = [*formula.clauses, formula.blocking_clause(answer)]
    lemmas = lemmas_refuting(given + cut_clauses, budget)
    trimmer = Trimmer(formula.board.variable_count, given, budget.deadline)
    kept, proof = trimmer.trim(cut_clauses, lemmas)
    return Certificate(puzzle, answer, cutter.parity, tuple(cuts[i] for i in kept), tuple(proof))
