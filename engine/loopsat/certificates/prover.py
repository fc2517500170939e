"""Making a certificate. An audit trusts none of this."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from itertools import product
from pathlib import Path
from typing import Annotated, Any

from loopsat.certificates.certificate import Certificate
from loopsat.certificates.formula import AuditFormula, Cut
from loopsat.certificates.lemmas import Trimmer, lemmas_refuting
from loopsat.core.answer import Answer
from loopsat.core.budget import Budget
from loopsat.core.errors import EngineError, InputError, OutOfBudgetError
from loopsat.core.files import make_folder
from loopsat.core.options import TIMEOUT, Option, Timeout, verb
from loopsat.core.puzzle import Puzzle, must_be_a_puzzle
from loopsat.formats.pieces import read_puzzle
from loopsat.formats.registry import portable_text
from loopsat.modelling.model import Model
from loopsat.modelling.registry import in_usual_form
from loopsat.modelling.rules import TRUE, Clause
from loopsat.solving.cardinality import FEW
from loopsat.solving.encodings.base import LoopEncoding, anchors_of
from loopsat.solving.method import Method
from loopsat.solving.search import Search
from loopsat.solving.verdict import Result, Verdict, decide


@dataclass(frozen=True)
class Certification(Result):
    """A verdict with its certificate, and the `path` where that was saved.

    Only the verdict `unique` has a certificate, and on request `none`.
    """

    certificate: Certificate | None
    path: Path | None = None

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"certificate": None if self.path is None else str(self.path)}


@verb
def certify(
    puzzle: Puzzle[Any],
    *,
    also_none: Annotated[
        bool, Option("Also prove that a puzzle has no answer, which then counts as success.")
    ] = False,
    timeout: Timeout = TIMEOUT,
) -> Certification:
    """Like `verify`, but a unique puzzle also gets a `certificate` that `audit` can check.

    Running out of time is the verdict `timeout`. A bad puzzle or keyword raises InputError.

    >>> proof = loopsat.certify(loopsat.load("mashu/6/6/36001399300b")).certificate
    >>> proof.save("proof.json")
    """
    must_be_a_puzzle(puzzle)
    budget = Budget(timeout)
    result = decide(puzzle, Method(), budget)
    verdict, stats, certificate = result.verdict, dict(result.stats), None
    if verdict is Verdict.UNIQUE or (also_none and verdict is Verdict.NONE):
        if read_puzzle(portable_text(puzzle)) != in_usual_form(puzzle):
            raise InputError("the puzzle cannot be written down exactly, so it has no certificate")
        try:
            certificate = proof_of(puzzle, next(iter(result.solutions), None), budget)
        except OutOfBudgetError:
            verdict = Verdict.TIMEOUT
        else:
            if certificate is None:
                raise EngineError("two searches disagree on a verdict; this is a bug in loopsat")
            stats |= {"proof_cuts": len(certificate.cuts), "proof_lemmas": len(certificate.proof)}
    return Certification(puzzle, verdict, result.solutions, stats, certificate)


def certify_into(
    folder: str | os.PathLike[str],
    puzzle: Puzzle[Any],
    *,
    timeout: float | None = TIMEOUT,
    dimacs: bool = False,
    also_none: bool = False,
) -> Certification:
    """Certify, and save any certificate in a folder, under a name that only this puzzle has."""
    result = certify(puzzle, timeout=timeout, also_none=also_none)
    if result.certificate is None:
        return result
    path = make_folder(folder) / file_name(puzzle)
    result.certificate.save(path)
    if dimacs:
        result.certificate.save_dimacs(path.with_suffix(".cnf"), path.with_suffix(".drat"))
    return replace(result, path=path)


def file_name(puzzle: Puzzle[Any]) -> str:
    genre = re.sub("[^a-z0-9]+", "-", puzzle.genre.lower())
    digest = sha256(portable_text(puzzle).encode(errors="backslashreplace")).hexdigest()
    return f"{genre}-{puzzle.width}x{puzzle.height}-{digest[:32]}.json"


class CertifiedCuts(LoopEncoding):
    """Lazy cuts of the one form that an audit can check. It keeps all that it has made."""

    lazy = allows_several = True

    @cached_property
    def made(self) -> list[Cut]:
        return []

    @cached_property
    def _small_anchors(self) -> list[Sequence[int]]:
        return sorted((a for a in anchors_of(self.graph, self.rules) if len(a) <= FEW), key=len)

    def cuts(self, loops: Sequence[Sequence[int]]) -> Iterator[Clause]:
        """Where an anchor lies wholly on one side, each of its nodes is the guard of one cut.

        The loop visits one of them, so together these are as strong as a cut without that guard.
        """
        loops = sorted(loops, key=len)
        for loop in self._budget.each(loops):
            nodes, inside = tuple(sorted(loop)), set(loop)
            other = loops[-2] if loop is loops[-1] else loops[-1]
            within = next(filter(inside.issuperset, self._small_anchors), loop[:1])
            beyond = next(filter(inside.isdisjoint, self._small_anchors), other[:1])
            leaving = self.graph.boundary(loop)
            for u, v in product(within, beyond):
                self.made.append(Cut(nodes, u, v))
                yield -u, -v, *leaving

    def tether_cuts(self, loops: Sequence[Sequence[int]]) -> Iterator[Clause]:
        offenders = self.graph.offenders(loops)
        self.made.extend(Cut(tuple(sorted(loop)), source, TRUE) for loop, source in offenders)
        return super().tether_cuts(loops)


# The proof must need no clause that an audit does not derive for itself.
_CERTIFIED = Method(
    encoding=CertifiedCuts, joining="off", squares="off", widening="off", bipartite="off"
)


def proof_of(puzzle: Puzzle[Any], answer: Answer | None, budget: Budget) -> Certificate | None:
    """Collect cuts until no rival is left, and then have a fresh solver refute the formula.

    Returns None if there is a rival, since the claim is then false.
    """
    model = Model(puzzle, budget)
    with Search(model, _CERTIFIED, budget) as search:
        if answer:
            search.exclude(answer)
        if search.find():
            return None
        assert isinstance(search.encoding, CertifiedCuts)
        cuts = search.encoding.made
    formula = AuditFormula(puzzle, parity := bool(model.board.inside), budget)
    given = [*formula.clauses, *([formula.blocking_clause(answer)] if answer else [])]
    cut_clauses = [formula.cut_clause(cut) for cut in budget.each(cuts)]
    lemmas = lemmas_refuting(given + cut_clauses, budget)
    kept, proof = Trimmer(formula.model.variables.count, given, budget).trim(cut_clauses, lemmas)
    return Certificate(
        puzzle, answer, parity, tuple(cuts[i] for i in kept), tuple(proof), formula.digest
    )
