"""Proofs of uniqueness that can be checked without a solver. docs/certificates.md describes them.

An audit trusts `certificate`, `formula`, `propagation` and `auditing`, and no other module here.
"""

from loopsat.certificates.auditing import Audit, audit
from loopsat.certificates.certificate import Certificate
from loopsat.certificates.certifying import Certification, certify, certify_into

__all__ = ["Audit", "Certificate", "Certification", "audit", "certify", "certify_into"]
