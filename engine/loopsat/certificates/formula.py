"""Version 1 of the formula that a certificate refutes. It is frozen: never tune it.

Every clause here is true of every answer but the certified one, so if they cannot all hold, there
is no other. docs/certificates.md gives the numbering of the variables.
"""

from collections.abc import Iterator
from itertools import combinations
from math import inf
from typing import Any, NamedTuple

from loopsat.core.answer import Answer
from loopsat.core.deadline import until
from loopsat.core.errors import InputError
from loopsat.core.puzzle import Puzzle
from loopsat.modelling.model import Model
from loopsat.modelling.rules import FALSE, TRUE, Clause, Count

FEW = 4  # literals; a longer count gets a counter
MAX_GATES = 500_000


class Cut(NamedTuple):
    """If the loop visits `inside`, among the nodes, and `outside`, not among them, it crosses."""

    nodes: tuple[int, ...]
    inside: int
    outside: int


class Formula:
    """`clauses` hold for any set of loops that obeys the rules. Cuts then ask for just one."""

    def __init__(self, puzzle: Puzzle[Any], parity: bool, deadline: float = inf) -> None:
        self.model = model = Model(puzzle)
        self.board, self.grid = model.board, model.board.grid
        if parity:
            self.board.define_inside()
        self._gates: dict[tuple[int, int, int], int] = {}
        self.clauses: list[Clause] = [(TRUE,)]
        for rule in (*model.rules(), *self.board.definitions):
            self.clauses += rule.clauses
            for count in until(deadline, rule.counts):
                self._add_count(count)
        self.clauses += self._degree_clauses()
        self.clauses.append(tuple(self.grid.nodes))  # an empty drawing is no loop

    def cut_clause(self, cut: Cut) -> Clause:
        """The caller must have seen that the guards are on the sides that they claim."""
        nodes, grid = set(cut.nodes), self.grid
        leaving = [
            edge
            for node in nodes
            for edge in grid.incident[node]
            if edge != FALSE and not nodes.issuperset(grid.ends[edge])
        ]
        return (-cut.inside, -cut.outside, *sorted(leaving))

    def blocking_clause(self, answer: Answer) -> Clause:
        """No single loop contains another, so a second answer lacks a line or shades otherwise."""
        lines = sorted(self.grid.edge_between(*line) for line in answer.lines)
        shading = [
            literal if cell in answer.shaded else -literal
            for cell, literal in self.board.shading.items()
            if abs(literal) >= self.grid.edges.stop  # the loop fixes the rest
        ]
        return [-literal for literal in lines + shading]

    def _degree_clauses(self) -> Iterator[Clause]:
        """A node on the loop has two edges, and any other has none. A missing edge is FALSE."""
        for node in self.grid.nodes:
            a, b, c, d = self.grid.incident[node]
            yield from ((-a, node), (-b, node), (-c, node), (-d, node))
            yield from ((-node, a, b, c), (-node, a, b, d), (-node, a, c, d), (-node, b, c, d))
            yield from ((-a, -b, -c), (-a, -b, -d), (-a, -c, -d), (-b, -c, -d))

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
