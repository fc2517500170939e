"""Auditing a certificate of any age. A proof that is made afresh must pass the auditor too."""

import os
from dataclasses import replace

from loopsat.certificates.auditor import OUT_OF_TIME, Audit, answer_flaw, audit_as_given
from loopsat.certificates.certificate import Certificate, from_json, read_certificate
from loopsat.core.budget import Budget
from loopsat.core.errors import OutOfBudgetError
from loopsat.core.options import TIMEOUT, Timeout, verb
from loopsat.modelling.rules_file import RulesFiles, load_rules


@verb
def audit(
    source: Certificate | str | os.PathLike[str],
    *,
    timeout: Timeout = TIMEOUT,
    rules: RulesFiles = None,
) -> Audit:
    """Check a certificate or its file: `valid`, `invalid` with a `reason`, or `timeout`.

    What cannot be read as a certificate raises InputError.

    >>> proof = loopsat.certify(loopsat.load("mashu/6/6/36001399300b")).certificate
    >>> loopsat.audit(proof).verdict
    'valid'
    """
    load_rules(rules)
    budget = Budget(timeout)
    if isinstance(source, Certificate):
        certificate = from_json(source.to_json())  # an object gets no more trust than a file
    else:
        certificate = read_certificate(source)
    result = audit_as_given(certificate, budget)
    if result.verdict != "invalid" or answer_flaw(certificate):
        return result
    try:
        is_current = certificate.digest == certificate.formula(budget).digest
        return result if is_current else _proven_afresh(certificate, result, budget)
    except OutOfBudgetError:
        return replace(result, verdict="timeout", reason=OUT_OF_TIME)


def _proven_afresh(certificate: Certificate, failure: Audit, budget: Budget) -> Audit:
    """Prove the claim again, since the stored proof may be of constraints that have changed."""
    from loopsat.certificates.prover import proof_of  # so that other audits load no solver

    if (fresh := proof_of(certificate.puzzle, certificate.answer, budget)) is None:
        other = "another answer" if certificate.answer else "an answer"
        return replace(failure, reason=f"its claim is false, since the puzzle has {other}")
    return replace(audit_as_given(fresh, budget), afresh=True)
