"""What is known of two gaps together: that just one is a line, say, or at least one.

A pair is two gaps that meet at a corner, or that face each other across a square. It has three
variables, which say that just one is a line, that neither is, and that both are. The rules that
speak of both gaps pass such facts on to each other, but only while the `switch` is on.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from loopsat.core.geometry import Position
from loopsat.deduction.local_rules import LocalRule, LocalRules, degree_counts, scope_of
from loopsat.kernel.formula import tabled
from loopsat.kernel.network import Network
from loopsat.kernel.tables import MAX_VARIABLES, allowed_rows
from loopsat.modelling.graph import OUTSIDE, Grid
from loopsat.modelling.rules import PATH_RULE, TRUE, Count, Rule

Table = tuple[list[int], tuple[int, ...], list[tuple[int, int, int]]]
"""Variables, their allowed rows, and their pairs, as the kernel takes them."""


class PairIndex(NamedTuple):
    """The pairs of a grid: the number of each by its two lines, and the table at each node."""

    numbers: dict[tuple[int, int], int]
    lines: list[tuple[int, int]]
    nodes: dict[int, tuple[Table | None, LocalRule]]


@lru_cache(maxsize=32)
def _index_of(grid: Grid) -> PairIndex:
    lines = [pair for sides in grid.squares.values() for pair in combinations(sides, 2)]
    numbers = {ends: number for number, (a, b) in enumerate(lines) for ends in ((a, b), (b, a))}
    return PairIndex(numbers, lines, {})


def _node_table(grid: Grid, node: int) -> tuple[Table | None, LocalRule]:
    """A node's table, cached for each grid. One is made at a time, so a deadline can interrupt."""
    index = _index_of(grid)
    if node not in index.nodes:
        edges, position = grid.network.edges_at(node), grid.position[node]
        path = Rule(PATH_RULE, position, (), degree_counts(node, edges))
        index.nodes[node] = _table(index, path, []), LocalRule([(PATH_RULE, position)])
    return index.nodes[node]


def _table(index: PairIndex, rule: Rule, granted: Iterable[Count]) -> Table | None:
    variables, shape = tabled(rule.clauses, [*rule.counts, *granted])
    pairs = [
        (i, j, number)
        for (i, a), (j, b) in combinations(enumerate(variables), 2)
        if (number := index.numbers.get((a, b))) is not None
    ]
    rows = allowed_rows(len(variables), shape) if pairs else ()
    return (variables, rows, pairs) if rows else None


@lru_cache(maxsize=32)
def _faces(grid: Grid, first: int) -> tuple[list[tuple[int, int]], Network]:
    faces = [*grid.faces, *[(OUTSIDE, OUTSIDE)] * (first - grid.edges.stop)]
    for one, other in _index_of(grid).lines:
        beyond = set(grid.faces[one]).symmetric_difference(grid.faces[other])
        faces.append((min(beyond), max(beyond)) if beyond else (OUTSIDE, OUTSIDE))
    return faces, Network(grid.edges.start, faces)


class Pairs:
    """The pairs of one board. They are loaded on first use, since easy boards never need them."""

    def __init__(self, rules: LocalRules) -> None:
        self._rules, variables = rules, rules.model.variables
        self._count = 6 * len(rules.grid.squares)
        self.first = variables.count + 1
        variables.count += 3 * self._count
        self.switch = variables.new()
        self._waiting = [(rule, TRUE) for rule in rules.model.board_rules if rule.place]
        self._has_nodes = False

    @property
    def _grid(self) -> Grid:
        assert isinstance(self._rules.grid, Grid)
        return self._rules.grid

    @property
    def faces(self) -> list[tuple[int, int]]:
        """The two faces beside each edge, and beyond each pair.

        Just one of a pair is a line if its faces lie on different sides of the loop.
        """
        return _faces(self._grid, self.first)[0]

    @property
    def dual(self) -> Network:
        return _faces(self._grid, self.first)[1]

    def add_clue(self, rules: Iterable[Rule], switch: int) -> None:
        self._waiting += [(rule, switch) for rule in rules]

    def load(self) -> None:
        if self._has_nodes and not self._waiting:
            return
        kernel = self._rules.kernel
        kernel.declare(self.switch)
        kernel.hide(self.switch)
        for (variables, rows, pairs), rule, when in self._new_tables():
            number = kernel.add_pairs(
                variables, rows, pairs, self.first, self._count, self.switch, when
            )
            self._rules[number] = rule

    def _new_tables(self) -> Iterator[tuple[Table, LocalRule, int]]:
        index = _index_of(self._grid)
        if not self._has_nodes:
            self._has_nodes = True
            tables = (_node_table(self._grid, node) for node in self._grid.nodes)
            yield from ((table, rule, TRUE) for table, rule in tables if table)
        while self._waiting:
            rule, when = self._waiting.pop()
            if len(scope := scope_of(rule.clauses, rule.counts)) <= MAX_VARIABLES:
                path = self._rules.path_counts(rule, scope)
                labels = [(rule.name, rule.place), *[(PATH_RULE, rule.place)] * bool(path)]
                if table := _table(index, rule, path):
                    yield table, LocalRule(labels), when

    def meaning(self, literal: int) -> tuple[str, tuple[Position, ...]]:
        """How many of the pair are lines, in words, and the ends of its two gaps."""
        block, number = divmod(abs(literal) - self.first, self._count)
        one, other = sorted(
            map(self._grid.segments.__getitem__, _index_of(self._grid).lines[number])
        )
        denials = "both or neither", "at least one", "at most one"
        words = "exactly one" if literal > 0 else denials[block]
        return words, (*one, *other)
