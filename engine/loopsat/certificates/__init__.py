"""Proofs of uniqueness that can be checked without a solver. docs/certificates.md describes them.

An audit trusts `certificate`, `formula`, `propagation` and `auditor`, and no other module here.
"""
