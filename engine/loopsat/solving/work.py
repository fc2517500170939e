"""What a search did: a result's `stats`."""

from dataclasses import dataclass
from typing import Any

from loopsat.modelling.rules import Variables
from loopsat.solving.method import Method


@dataclass
class Work:
    fixed: int = 0
    clauses: int = 0
    rounds: int = 0
    cuts: int = 0
    joins: int = 0
    conflicts: int = 0
    presolve_seconds: float = 0.0
    encode_seconds: float = 0.0
    solve_seconds: float = 0.0

    def to_json(self, method: Method, variables: Variables) -> dict[str, Any]:
        counters = {name: round(value, 6) for name, value in vars(self).items()}
        setting = {"presolve": method.presolve, "variables": variables.count}
        return method.to_json() | setting | counters
