"""Joining the loops of a drawing by local moves, where cuts alone would take too many rounds.

On a large board with few clues the solver can dodge cuts almost for ever. But there, two loops that
run side by side can usually be joined by flipping the four edges of one square. In any graph, that
is a 2-opt move. And a loop that no clue needs can be rubbed out. Each such move is kept only if
every constraint still holds. Joining only ever finds answers, which are checked; it takes no part
in proving that there are none.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from random import Random
from typing import Any

from loopsat.modelling.board import Board
from loopsat.modelling.rules import FALSE, Clause, Count, Rule

LONGEST_SPARE_LOOP = 100  # a longer one most likely meets a clue, and is slow to try
RANDOM_SPOTS = 2
RANDOM_RADIUS = 2


class Joiner:
    def __init__(self, board: Board[Any]) -> None:
        self._board = board
        self._clauses_of: defaultdict[int, list[Clause]] = defaultdict(list)
        self._counts_of: defaultdict[int, list[tuple[Count, int]]] = defaultdict(list)
        self._random = Random(0)
        self._true: set[int] = set()
        self._assumed: set[int] = set()
        self._met: set[int] = set()

    def watch(self, rules: Sequence[Rule], selector: int) -> None:
        """No move may break these rules while their selector is true."""
        for rule in rules:
            for clause in rule.clauses:
                guarded = (*clause, -selector)
                for literal in clause:
                    self._clauses_of[literal].append(guarded)
            for count in rule.counts:
                for literal in (*count.literals, count.when):
                    self._counts_of[abs(literal)].append((count, selector))

    def has_met(self, loops: Sequence[Sequence[int]]) -> bool:
        """Whether an earlier call had these very loops."""
        drawing = hash(tuple(map(tuple, loops)))
        met = drawing in self._met
        self._met.add(drawing)
        return met

    def join(
        self, values: Sequence[int], loops: Sequence[Sequence[int]], assumptions: Iterable[int]
    ) -> list[int]:
        """An assignment with as few loops as these moves can reach."""
        self._true, self._assumed = set(values), set(assumptions)
        groups = self._merge_neighbours(loops)
        self._rub_out_spare(groups)
        return sorted(self._true, key=abs)

    def random_phases(self, loops: Sequence[Sequence[int]]) -> list[int]:
        """Random phases round a few spots on each loop but the longest.

        Left alone, the solver meets each cut with the smallest change, and the loops never touch.
        """
        grid, inside = self._board.grid, self._board.inside
        reach = range(-RANDOM_RADIUS, RANDOM_RADIUS + 1)
        literals = []
        for loop in sorted(loops, key=len)[:-1]:
            for centre in self._random.choices(loop, k=RANDOM_SPOTS):
                row, column = grid.position[centre]
                for at in ((row + r, column + c) for r in reach for c in reach):
                    if at in grid.node_at:
                        _, down, _, right = grid.exits[at]
                        around = [v for v in (right, down, inside.get(at, FALSE)) if v != FALSE]
                        literals.append(grid.node_at[at])
                        literals += [v * self._random.choice((1, -1)) for v in around]
        return literals

    def _merge_neighbours(self, loops: Sequence[Sequence[int]]) -> list[list[int]]:
        grid = self._board.grid
        group_of = {node: group for group in map(list, loops) for node in group}
        for loop in sorted(loops, key=len)[:-1]:
            for node in loop:
                for other in grid.adjacent[node]:
                    here, there = group_of[node], group_of.get(other)
                    if (
                        there
                        and there is not here
                        and any(map(self._try_flip, self._moves(node, other)))
                    ):
                        small, large = sorted((here, there), key=len)
                        large += small
                        group_of.update(dict.fromkeys(small, large))
        return list({id(group): group for group in group_of.values()}.values())

    def _moves(self, a: int, c: int) -> Iterator[Sequence[int]]:
        """For neighbours on two loops: what to flip, to swap a-b and c-d for a-c and b-d."""
        grid, between = self._board.grid, self._board.grid.edge_between
        ahead = ([x for x in grid.adjacent[end] if between[end, x] in self._true] for end in (a, c))
        for b, d in product(*ahead):
            if (b, d) in between:
                sides = between[a, b], between[c, d], between[a, c], between[b, d]
                inside = self._board.inside.get(grid.position[min(a, b, c, d)])
                yield (*sides, inside) if inside else sides

    def _rub_out_spare(self, groups: list[list[int]]) -> None:
        incident, remaining = self._board.grid.incident, len(groups)
        for group in sorted(groups, key=len):
            if remaining == 1 or len(group) > LONGEST_SPARE_LOOP:
                return
            edges = {edge for node in group for edge in incident[node] if edge in self._true}
            remaining -= self._try_flip([*group, *edges, *self._squares_within(edges)])

    def _squares_within(self, edges: set[int]) -> list[int]:
        """The inside-or-outside variables of the squares that one loop encloses."""
        grid, inside = self._board.grid, self._board.inside
        if not inside:
            return []
        lines = (grid.segments[edge] for edge in edges)
        sides = sorted(top for top, bottom in lines if top[1] == bottom[1])
        spans = zip(sides[::2], sides[1::2])
        return [inside[row, c] for (row, left), (_, right) in spans for c in range(left, right)]

    def _try_flip(self, variables: Sequence[int]) -> bool:
        true = self._true
        lost = [v if v in true else -v for v in variables]
        both = [*variables, *(-v for v in variables)]
        true.symmetric_difference_update(both)
        if all(map(self._can_do_without, lost)):
            return True
        true.symmetric_difference_update(both)
        return False

    def _can_do_without(self, literal: int) -> bool:
        true = self._true
        if literal in self._assumed or any(map(true.isdisjoint, self._clauses_of.get(literal, ()))):
            return False
        return all(
            low <= sum(literal in true for literal in literals) <= high
            for (literals, low, high, when), selector in self._counts_of.get(abs(literal), ())
            if when in true and selector in true
        )
