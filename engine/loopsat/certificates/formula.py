"""The formula that a certificate refutes.

Every clause here is true of every answer but the certified one, so if they cannot all hold, there
is no other. docs/certificates.md gives the numbering of the variables.
"""

import json
from collections.abc import Iterator
from hashlib import sha256
from itertools import combinations
from typing import Any, NamedTuple

from loopsat.core.answer import Answer
from loopsat.core.budget import Budget
from loopsat.core.errors import InputError
from loopsat.core.puzzle import Puzzle
from loopsat.modelling.line import Loop
from loopsat.modelling.model import Model
from loopsat.modelling.rules import FALSE, TRUE, Clause, Count

FEW = 4  # literals; a longer count gets a counter
MAX_GATES = 500_000


class Cut(NamedTuple):
    """If the loop visits both guards, some drawn edge leaves the `nodes`.

    The guard `inside` is one of the nodes, and `outside` is not. With several lines, `outside` is
    TRUE, and a tether makes the line through `inside` leave.
    """

    nodes: tuple[int, ...]
    inside: int
    outside: int


class AuditFormula:
    """`clauses` hold for any set of loops that obeys the rules. Cuts then ask for just one."""

    def __init__(self, puzzle: Puzzle[Any], parity: bool, budget: Budget) -> None:
        self.model = model = Model(puzzle, budget)
        self.board, self.grid = model.board, model.grid
        if parity:
            self.board.define_inside()
        self._gates: dict[tuple[int, int, int], int] = {}
        self.clauses: list[Clause] = [(TRUE,)]
        for rule in (*model.rules(), *model.variables.definitions):
            self.clauses += rule.clauses
            for count in budget.each(rule.counts):
                self._add_count(count)
        self.clauses += self._degree_clauses()
        self.clauses.append(tuple(self.grid.nodes))  # an empty drawing is no loop

    @property
    def digest(self) -> str:
        """Tells whether a stored proof is about these very clauses. No proof passes by it."""
        text = json.dumps([self.model.variables.count, [*map(list, self.clauses)]])
        return sha256(text.encode()).hexdigest()[:32]

    def cut_clause(self, cut: Cut) -> Clause:
        """The caller must have checked that each guard is on its own side of the cut."""
        nodes, grid = set(cut.nodes), self.grid
        leaving = [
            edge
            for node in nodes
            for edge in grid.incident[node]
            if edge != FALSE and not nodes.issuperset(grid.ends[edge])
        ]
        return (-cut.inside, -cut.outside, *sorted(leaving))

    def blocking_clause(self, answer: Answer) -> Clause:
        """A second answer differs in some line or in its shading. The search's own clause is not
        used here, so that a fault in it cannot pass an audit."""
        lines = [line if ends in answer.lines else -line for ends, line in self.grid.lines.items()]
        if type(self.model.line) is Loop:  # no loop contains another, so a drawn line must go
            lines = [line for line in lines if line > 0]
        shading = [
            literal if cell in answer.shaded else -literal
            for cell, literal in self.board.shading.items()
            if abs(literal) >= self.grid.stop  # the loop fixes the rest
        ]
        return [-literal for literal in lines + shading]

    def _degree_clauses(self) -> Iterator[Clause]:
        """A node on the loop has two edges, and any other has none. A missing edge is FALSE."""
        for node in self.grid.nodes:
            edges = [*self.grid.incident[node]]
            edges += [FALSE] * (4 - len(edges))
            yield from ((-edge, node) for edge in edges)
            yield from ((-node, *rest) for rest in combinations(edges, len(edges) - 1))
            yield from combinations([-edge for edge in edges], 3)

    def _add_count(self, count: Count) -> None:
        literals, low, high, when = count.tidied()
        size = len(literals)
        clauses: list[Clause]
        if low > high:
            clauses = [(FALSE,)]
        elif size <= FEW:
            clauses = [*combinations([-literal for literal in literals], high + 1)]
            clauses += combinations(literals, size - low + 1)
        else:
            at_least = [TRUE] + [FALSE] * (high + 1)  # of the literals read so far
            for literal in reversed(literals):  # so that counts with a common tail share gates
                pairs = zip(at_least[1:], at_least)
                at_least = [TRUE, *(self._gate(*pair, literal) for pair in pairs)]
            clauses = [(at_least[low],), (-at_least[high + 1],)]
        self.clauses += clauses if when == TRUE else [(-when, *clause) for clause in clauses]

    def _gate(self, enough: int, nearly: int, literal: int) -> int:
        """A literal for `enough or (nearly and literal)`, where `enough` implies `nearly`."""
        if nearly == FALSE:
            return FALSE
        if (enough, nearly) == (FALSE, TRUE):
            return literal
        key = enough, nearly, literal
        if key not in self._gates:
            if len(self._gates) == MAX_GATES:
                raise InputError(
                    "the puzzle's counts are too large for a certificate: they need over "
                    f"{MAX_GATES:,} counter gates"
                )
            gate = self._gates[key] = self.board.new_variable()
            self.clauses += (-enough, gate), (-nearly, -literal, gate)
            self.clauses += (-gate, nearly), (-gate, enough, literal)
        return self._gates[key]
