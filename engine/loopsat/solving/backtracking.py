"""The back end `search`: plain backtracking, with no solver library and no learning.

It goes depth first through the edges, row by row, and then through any other variables.
A branch is left only when a constraint is broken, so the search is exhaustive. Before it guesses,
it tries each edge alone, which spares it from meeting the same dead end in the last rows under
every choice in the first. It learns no clauses, and its time grows exponentially with the board.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from loopsat.core.budget import Budget
from loopsat.modelling.graph import Graph
from loopsat.modelling.rules import FALSE, TRUE, Clause, Count, Variables
from loopsat.solving.cardinality import FEW, limit_clauses, subset_clauses, upper_bounds


class Paths:
    """The paths that the drawn edges form, in a union-find that can be undone."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.clear()

    def clear(self) -> None:
        nodes = range(self._graph.nodes.stop)
        self._parent = list(nodes)
        self._size = [1] * len(nodes)
        self._tips = [(node, node) for node in nodes]
        self.unions: list[tuple[int, int, tuple[int, int]]] = []

    def _find(self, node: int) -> int:
        parent = self._parent
        while parent[node] != node:
            node = parent[node]
        return node

    def draw(self, edge: int) -> Sequence[int]:
        """Add an edge, and give the literals that follow. FALSE is among them if it cannot be."""
        a, b = self._graph.ends[edge]
        large, small, size, tips = self._find(a), self._find(b), self._size, self._tips
        if a not in tips[large] or b not in tips[small]:
            return (FALSE,)  # a branch
        if large == small:  # the loop is closed, so it must be all there is
            if size[large] <= len(self.unions):
                return (FALSE,)
            return [-node for node in self._graph.nodes if self._find(node) != large]

        far_tips = sum(tips[large]) - a, sum(tips[small]) - b
        if size[large] < size[small]:
            large, small = small, large
        self.unions.append((large, small, tips[large]))
        self._parent[small], tips[large] = large, far_tips
        size[large] += size[small]
        closing = self._graph.edge_between.get(far_tips, edge)
        other_paths = size[large] <= len(self.unions)
        return (-closing,) if other_paths and closing != edge else ()

    def undo(self, union_count: int) -> None:
        while len(self.unions) > union_count:
            large, small, self._tips[large] = self.unions.pop()
            self._parent[small] = small
            self._size[large] -= self._size[small]


Mark = tuple[int, int]


class Assignment:
    """Constraints may be added at any time, and hold from the next `restart`."""

    def __init__(self) -> None:
        self.true: list[bool] = []  # by literal, so that negative ones count from the end
        self._trail: list[int] = []
        self._units = [TRUE]
        self._watching: defaultdict[int, list[list[int]]] = defaultdict(list)
        self._counting: defaultdict[int, list[tuple[Sequence[int], int, Clause]]] = defaultdict(
            list
        )
        self.add_single_loop(Graph(0, ()))

    def add_single_loop(self, graph: Graph) -> None:
        self._edges, self._paths = graph.edges, Paths(graph)

    def add_clause(self, clause: Clause) -> None:
        literals = [literal for literal in dict.fromkeys(clause) if literal != FALSE] or [FALSE]
        if len(literals) == 1:
            self._units += literals
        elif TRUE not in literals:
            for watched in literals[:2]:
                self._watching[-watched].append(literals)

    def add_at_most(self, literals: Sequence[int], bound: int, unless: Clause) -> None:
        for literal in {TRUE, *literals, *(-excuse for excuse in unless)}:
            self._counting[literal].append((literals, bound, unless))

    def restart(self, variable_count: int, assumptions: Sequence[int]) -> bool:
        self.true = [False] * (2 * variable_count + 1)
        self._trail = []
        self._paths.clear()
        return self.assume([*self._units, *assumptions])

    def mark(self) -> Mark:
        return len(self._trail), len(self._paths.unions)

    def undo(self, mark: Mark) -> None:
        length, union_count = mark
        true = self.true
        for literal in self._trail[length:]:
            true[literal] = False
        del self._trail[length:]
        self._paths.undo(union_count)

    def allows(self, literal: int) -> bool:
        before = self.mark()
        consistent = self.assume((literal,))
        self.undo(before)
        return consistent

    def assume(self, literals: Sequence[int]) -> bool:
        """Set literals and all that follows from them. False means a contradiction."""
        trail, done = self._trail, len(self._trail)
        if not self._set(literals):
            return False
        while done < len(trail):
            literal = trail[done]
            done += 1
            if not self._follow_clauses(literal):
                return False
            if literal in self._counting and not self._follow_counts(literal):
                return False
            if literal in self._edges and not self._set(self._paths.draw(literal)):
                return False
        return True

    def _set(self, literals: Sequence[int]) -> bool:
        true = self.true
        for literal in literals:
            if true[-literal]:
                return False
            if not true[literal]:
                true[literal] = True
                self._trail.append(literal)
        return True

    def _follow_clauses(self, literal: int) -> bool:
        """A clause is looked at only when one of its first two literals turns false."""
        true, watching, lost = self.true, self._watching, -literal
        clauses = watching[literal]
        for index in range(len(clauses) - 1, -1, -1):
            clause = clauses[index]
            other = clause[1] if clause[0] == lost else clause[0]
            if true[other]:
                continue
            for k in range(2, len(clause)):
                if not true[-(spare := clause[k])]:
                    clause[0], clause[1], clause[k] = other, spare, lost
                    watching[-spare].append(clause)
                    clauses[index] = clauses[-1]
                    clauses.pop()
                    break
            else:
                if true[-other]:
                    return False
                true[other] = True
                self._trail.append(other)
        return True

    def _follow_counts(self, literal: int) -> bool:
        true = self.true
        for literals, bound, unless in self._counting[literal]:
            if all(true[-excuse] for excuse in unless):
                room = bound - sum(map(true.__getitem__, literals))
                if room < 0 or (room == 0 and not self._set([-x for x in literals if not true[x]])):
                    return False
        return True


class Choice(NamedTuple):
    literal: int
    forced: bool
    """Whether the opposite value has already failed."""
    rank: int
    """Every variable before this place in the order has a value."""
    before: Mark


class SearchBackend:
    counts_natively = overwrites_phases = False

    def __init__(self, variables: Variables, budget: Budget) -> None:
        self._variables = variables
        self._building_budget = budget
        self._assignment = Assignment()
        self._edges: list[int] = []
        self._preferred: dict[int, int] = {}
        self._assumptions: list[int] = []
        self._choices: list[Choice] = []
        self.clause_count = self.conflict_count = 0

    def add_clauses(self, clauses: Iterable[Clause]) -> None:
        for clause in clauses:
            self._building_budget.check()
            self._assignment.add_clause(clause)
            self.clause_count += 1

    def add_counts(self, counts: Iterable[Count], selector: int) -> None:
        for count in counts:
            self._building_budget.check()
            unless = [-literal for literal in (count.when, selector) if literal != TRUE]
            if len(count.literals) <= FEW:
                self.add_clauses((*clause, *unless) for clause in subset_clauses(count))
                continue
            for literals, bound in upper_bounds(count):
                self._assignment.add_at_most(literals, bound, unless)
                self.clause_count += 1

    def add_limits(self, groups: Iterable[Iterable[int]], bound: int) -> None:
        self.add_clauses(limit_clauses(groups, bound))

    def add_single_loop(self, graph: Graph) -> None:
        self._assignment.add_single_loop(graph)
        self._edges = sorted(graph.edges, key=lambda edge: sorted(graph.ends[edge]))

    def prefer(self, literals: Sequence[int]) -> None:
        self._preferred.update(zip(map(abs, literals), literals))

    def solve(self, assumptions: Sequence[int], budget: Budget) -> list[int] | None:
        budget.check()
        # Constraints are only ever added, so under the same assumptions what has failed stays
        # failed, and the search carries on from where it stood. Counting relies on this.
        retrace = self._choices[::-1] if list(assumptions) == self._assumptions else []
        self._assumptions, self._choices = list(assumptions), []
        variables = range(1, self._variables.count + 1)
        order = [*self._edges, *variables]

        consistent = self._assignment.restart(len(variables), assumptions)
        while consistent and retrace:
            literal, forced, _, _ = retrace.pop()
            consistent = self._choose(literal, forced)
        while consistent or self._backtrack(budget):
            budget.check()
            guessing = not all(choice.forced for choice in reversed(self._choices))
            if not guessing and not self._look_ahead(budget):
                return None
            if (rank := self._first_open(order)) is None:
                return [v if self._assignment.true[v] else -v for v in variables]
            consistent = self._choose(self._preferred.get(order[rank], -order[rank]), False, rank)
        return None

    def _choose(self, literal: int, forced: bool, rank: int = 0) -> bool:
        self._choices.append(Choice(literal, forced, rank, self._assignment.mark()))
        return self._assignment.assume((literal,))

    def _backtrack(self, budget: Budget) -> bool:
        """After a contradiction, reverse the latest guesses until it is gone. False if it stays."""
        while self._choices:
            literal, forced, rank, before = self._choices.pop()
            if not forced:
                self.conflict_count += 1
                budget.charge(1)
                self._assignment.undo(before)
                if self._choose(-literal, True, rank):
                    return True
        return False

    def _look_ahead(self, budget: Budget) -> bool:
        """Settle every edge of which one value fails at once. False if both do."""
        true, settled = self._assignment.true, -1
        while settled < len(self._choices):
            settled = len(self._choices)
            for literal in (sign * edge for edge in self._edges for sign in (1, -1)):
                if not (true[literal] or true[-literal]):
                    budget.check()
                    if not self._assignment.allows(literal) and not self._choose(-literal, True):
                        return False
        return True

    def _first_open(self, order: Sequence[int]) -> int | None:
        true = self._assignment.true
        for rank in range(self._choices[-1].rank if self._choices else 0, len(order)):
            if not (true[order[rank]] or true[-order[rank]]):
                return rank
        return None

    def core(self) -> Sequence[int]:
        return self._assumptions

    def close(self) -> None:
        pass
