"""Proofs of uniqueness that can be checked without a solver. docs/certificates.md describes them.

An audit trusts every module here but `prover`, `lemmas` and `renewal`.
"""
