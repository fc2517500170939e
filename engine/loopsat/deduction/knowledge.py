"""What is known so far, and what follows from it wave by wave.

Each wave reads the state as the last one left it, so no result depends on the order of the rules.
That is why grades do not change when a board is turned.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from loopsat.core.budget import Budget
from loopsat.core.errors import EngineError
from loopsat.deduction.local_rules import LocalRule, local_rules
from loopsat.modelling.model import Model
from loopsat.modelling.rules import FALSE

Cause = LocalRule | int
"""The rule that forced a literal, or the edge at which a loop closed or would have."""

Wave = dict[int, Cause]
"""Literals with their causes. FALSE among them is a contradiction."""


class Knowledge:
    """Work past the `budget` raises OutOfBudgetError, and leaves the knowledge unfit for use."""

    def __init__(self, model: Model[Any], budget: Budget) -> None:
        self.grid, self.budget = model.grid, budget
        self.rules = list(budget.each(local_rules(model)))
        self.values = [0] * (model.variables.count + 1)
        self.rules_of: list[list[LocalRule]] = [[] for _ in self.values]
        for rule in self.rules:
            for variable in rule.variables:
                self.rules_of[variable].append(rule)
        self.other_end: dict[int, int] = {}  # of each open path
        self._untraced: list[int] = []
        self._closed_at = 0

    def holds(self, literal: int) -> bool:
        return self.values[abs(literal)] * literal > 0

    def learn(self, literals: Iterable[int]) -> None:
        for literal in literals:
            if not self.values[abs(literal)]:
                self.values[abs(literal)] = 1 if literal > 0 else -1
                self._untraced.append(literal)

    def touched_by(self, literals: Iterable[int]) -> list[LocalRule]:
        return list(dict.fromkeys(r for lit in literals for r in self.rules_of[abs(lit)]))

    def wave(self, rules: Iterable[LocalRule]) -> Wave:
        """What these rules force, each by itself."""
        self.budget.check()
        values = self.values
        forced: Wave = {}
        for rule in rules:
            if rule.is_long:
                self.budget.check()
            indexes = rule.table[rule.read(values)]
            if indexes:
                for index in indexes:
                    forced.setdefault(rule.literals[index], rule)
            elif indexes is None:
                return {FALSE: rule}
        return forced

    def propagate(self, literals: Collection[int], loops: bool) -> None:
        """Learn some literals and all that single rules then force, and early loops if asked."""
        while literals:
            if FALSE in literals or any(self.holds(-literal) for literal in literals):
                raise EngineError("deduction found a contradiction in a puzzle that has an answer")
            self.learn(literals)
            literals = self.wave(self.touched_by(literals))
            if loops and not literals:
                literals = self.early_loops()

    def early_loops(self) -> Wave:
        """What follows from there being only one loop. The local rules must be at rest."""
        self._closed_at = self._trace(self.other_end, self._untraced) or self._closed_at
        self._untraced.clear()
        return self._loop_wave(self.other_end, self._closed_at)

    def _trace(self, other_end: dict[int, int], literals: Iterable[int]) -> int:
        """Extend the paths by new edges. Returns an edge that closed one, or 0."""
        closed, first, ends = 0, self.grid.edges.start, self.grid.ends
        for edge in literals:
            if first <= edge < len(ends):
                a, b = ends[edge]
                far_a, far_b = other_end.pop(a, a), other_end.pop(b, b)
                if far_a == b:
                    closed = edge
                else:
                    other_end[far_a], other_end[far_b] = far_b, far_a
        return closed

    def _loop_wave(self, other_end: dict[int, int], closed_at: int) -> Wave:
        grid, values = self.grid, self.values
        if closed_at:
            if self.beyond(closed_at):
                return {FALSE: closed_at}
            return {-edge: closed_at for edge in grid.edges if not values[edge]}
        forced: Wave = {}
        for end, far_end in other_end.items():
            edge = grid.edge_between.get((end, far_end))
            if edge and not values[edge] and (len(other_end) > 2 or self.beyond(edge)):
                forced[-edge] = edge
        return forced

    def path_through(self, edge: int) -> list[int]:
        """The known lines that are connected to either end of an edge."""
        grid, values = self.grid, self.values
        nodes = list(grid.ends[edge])
        lines: dict[int, None] = {}
        for node in nodes:
            for line in grid.incident[node]:
                if line != FALSE and values[line] > 0 and line not in lines:
                    lines[line] = None
                    nodes += grid.ends[line]
        return list(lines)

    def beyond(self, edge: int) -> int:
        """A node or edge known to be on the loop, away from the path through an edge; or 0."""
        grid, lines = self.grid, self.path_through(edge)
        here = {*lines, *(node for line in lines for node in grid.ends[line])}
        graph = range(grid.nodes.start, grid.edges.stop)
        return next((v for v in graph if self.values[v] > 0 and v not in here), 0)

    def what_if(self, literal: int, limit: float, loops: bool) -> tuple[list[Wave], bool]:
        """The waves that follow a supposition, and whether they end in a contradiction.

        It looks at most `limit` waves ahead, and at early loops only if asked.
        """
        values, rules_of = self.values, self.rules_of
        other_end = dict(self.other_end) if loops else {}
        waves: list[Wave] = []
        fresh: Sequence[int] | Wave = (literal,)
        assigned = []
        refuted = False
        while fresh and len(waves) < limit and not refuted:
            touched: list[LocalRule] = []
            for new in fresh:
                variable = abs(new)
                values[variable] = 1 if new > 0 else -1
                assigned.append(variable)
                touched += rules_of[variable]
            wave = self.wave(touched)
            if loops and FALSE not in wave:
                closed_at = self._trace(other_end, fresh)
                wave = self._loop_wave(other_end, closed_at) | wave
            waves.append(fresh := wave)
            refuted = FALSE in wave or any(-forced in wave for forced in wave)
        for variable in assigned:
            values[variable] = 0
        return waves, refuted
