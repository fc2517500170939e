"""The solve-and-cut loop, on any graph and on a board."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations
from time import perf_counter
from typing import Any, NamedTuple, Self

from loopsat.core.answer import Answer
from loopsat.core.budget import Budget
from loopsat.core.errors import OutOfBudgetError
from loopsat.modelling.graph import FreeGraph, Graph, Grid
from loopsat.modelling.model import Model
from loopsat.modelling.rules import FALSE, TRUE, Clause, Count, Rule, Variables, exactly, units_of
from loopsat.solving.aids import sides_cannot_balance, square_clauses, wide_cuts
from loopsat.solving.cardinality import FEW
from loopsat.solving.encodings import encoding_class
from loopsat.solving.encodings.base import TwoOf, add_cuts, checked_clauses, fault_of
from loopsat.solving.joiner import Joiner
from loopsat.solving.method import Method
from loopsat.solving.presolve import Residue, presolve
from loopsat.solving.work import Work

# Cuts alone settle a well-clued board, and fastest. Joining starts once they have had this many
# rounds, or sooner if many loops persist.
ROUNDS_BEFORE_JOINING = 64
ROUNDS_BEFORE_JOINING_MANY, MANY_LOOPS = 8, 16

# With saved phases, MiniSat meets each cut with the smallest change, and shows one new sub-loop a
# round. So we reset the phases, to level and upright lines in turn, and it shows many at once. But
# then it never settles on an answer where there are many, so this is for the first rounds only.
ROUNDS_OF_PHASE_RESETS = 16

# Inside-or-outside variables cost more than they save on an easy board. On a hard one they give
# short proofs that the loop crosses any closed curve an even number of times.
CONFLICTS_BEFORE_PARITY = 3000

ROUNDS_PER_WIDE_CUT = 16
MOST_CUTS_OF_ONE_DRAWING = 20
MOST_NODES_SHARED = 1000  # boards of one size share their degree clauses, up to this size


class Cover(NamedTuple):
    """An assignment, with the literal of variable v at v - 1, and the nodes of each loop in it."""

    values: list[int]
    loops: list[list[int]]


def _degrees(graph: Graph, nodes: Iterable[int]) -> tuple[list[Clause], list[Clause], list[Count]]:
    """A node on the cycle has two edges, and any other has none.

    Returns clauses, groups of edges of which at most two hold, and counts for nodes of many edges.
    """
    clauses: list[Clause] = []
    narrow: list[Clause] = []
    wide = []
    for node in nodes:
        edges = graph.network.edges_at(node)
        clauses += [(-edge, node) for edge in edges]
        if len(edges) > FEW:
            wide.append(exactly(2, edges, when=node))
        else:
            clauses += [(-node, *rest) for rest in combinations(edges, max(len(edges) - 1, 0))]
            narrow += [edges] if len(edges) > 2 else []
    return clauses, narrow, wide


_shared_degrees = lru_cache(maxsize=32)(_degrees)


class CycleSearch:
    """Finds single cycles, or where the graph has tethers, sets of cycles that break none.

    The `rules` given here always hold; more can be added behind selectors. A selector is a
    literal: its rules hold in the calls that assume it.
    """

    def __init__(
        self,
        graph: Graph,
        variables: Variables,
        rules: Sequence[Rule],
        method: Method,
        budget: Budget,
        residue: Residue | None = None,
    ) -> None:
        started = perf_counter()
        self.method = method = method.fitted(graph)
        self.graph, self.variables = graph, variables
        self._budget = budget
        self._backend = method.start(variables, budget)
        self._stated: list[tuple[list[Rule], int]] = []
        self._definitions_stated = self._cut_rounds = 0
        self._work = Work()
        self._times_cut: Counter[int] = Counter()
        nodes: range | tuple[int, ...] = graph.nodes
        if residue is not None:
            self._definitions_stated, self._work = residue.definition_count, residue.work
            open_edges = (edge for edge in graph.edges if not residue.values[edge - 1])
            nodes = tuple(sorted({node for edge in open_edges for node in graph.ends[edge]}))

        # The rules go first, so that the solver can drop the degree clauses that they settle.
        self.add(rules)
        is_shared = residue is None and len(graph.nodes) <= MOST_NODES_SHARED
        clauses, narrow, wide = (_shared_degrees if is_shared else _degrees)(graph, nodes)
        self._backend.add_counts(wide, TRUE)
        self._backend.add_clauses(clauses)
        self._backend.add_limits(narrow, 2)
        self._backend.add_clauses([list(graph.nodes) or [FALSE]])  # nothing drawn is no cycle
        self.encoding = encoding_class(method.encoding)(graph, rules, variables, budget)
        if method.anchors == "off":
            self.encoding.anchors = []
        units = set(residue.values) if residue else units_of([*rules, *variables.definitions])
        if method.squares == "on":
            self._backend.add_clauses(square_clauses(graph, self.encoding.anchors, units))
        self.encoding.encode(self._backend)
        if method.bipartite == "on" and sides_cannot_balance(graph, units):
            self._backend.add_clauses([(FALSE,)])
        self._work.encode_seconds = perf_counter() - started

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._backend.close()

    def add(self, rules: Iterable[Rule], selector: int = TRUE) -> None:
        rules = list(rules)  # stating them may define new variables
        self._state_definitions()
        clauses = chain.from_iterable(rule.clauses for rule in rules)
        self._backend.add_clauses(
            clauses if selector == TRUE else ([*c, -selector] for c in clauses)
        )
        self._backend.add_counts((count for rule in rules for count in rule.counts), selector)
        self._stated.append((rules, selector))

    def _state_definitions(self) -> None:
        if definitions := self.variables.definitions[self._definitions_stated :]:
            self._definitions_stated += len(definitions)
            self.add(definitions)

    def add_selected(self, rules: Iterable[Rule]) -> int:
        """Add rules behind a new selector, and return it."""
        selector = self.variables.new()
        self.add(rules, selector)
        return selector

    def retire(self, selector: int) -> None:
        """Turn a selector off for good, so that the solver can forget its rules."""
        self._backend.add_clauses([(-selector,)])

    def core(self) -> Sequence[int]:
        """After a search found nothing: assumptions that cannot all hold."""
        return self._backend.core()

    def cycle(self, assumptions: Sequence[int] = (), budget: Budget | None = None) -> Cover | None:
        """A cover that the graph accepts, or None once it is proven that there is none.

        Raises OutOfBudgetError.
        """
        budget, started = budget or self._budget, perf_counter()
        try:
            for cover in self._covers(assumptions, budget):
                if self.graph.accepts(cover.loops):
                    return cover
                self._cut(cover)
                budget.charge(1)
            return None
        finally:
            self._work.solve_seconds += perf_counter() - started

    def _cut(self, cover: Cover) -> None:
        encoding, drawing = self.encoding, hash(tuple(map(tuple, cover.loops)))
        cutter = encoding.cuts if self.graph.tethers is None else encoding.tether_cuts
        if not (cuts := checked_clauses(encoding, cutter(cover.loops))):
            raise fault_of(encoding, "let several loops through")
        # Cuts with variables of their own can only be judged by whether the drawing comes back.
        self._times_cut[drawing] += 1
        comes_back = self._times_cut[drawing] > MOST_CUTS_OF_ONE_DRAWING
        if comes_back or all(self._lets_through(cut, cover.values) for cut in cuts):
            raise fault_of(encoding, "gave cuts that do not rule out the loops that it was shown")
        self._cut_rounds += 1
        if self.method.widening == "on" and self._cut_rounds % ROUNDS_PER_WIDE_CUT == 0:
            cuts += wide_cuts(encoding, cover.loops)
        add_cuts(self._backend, cuts)
        self._work.cuts += len(cuts)

    def _lets_through(self, cut: Clause, values: Sequence[int]) -> bool:
        """Whether the values of the nodes and edges alone satisfy a cut."""
        known = self.graph.edges.stop
        true = [lit for lit in cut if abs(lit) < known and values[abs(lit) - 1] == lit]
        return len(true) >= (2 if isinstance(cut, TwoOf) else 1)

    def _covers(self, assumptions: Sequence[int], budget: Budget) -> Iterator[Cover]:
        """The solver's cover in each round, until the cuts leave none."""
        while True:
            self._work.rounds += 1
            if (values := self._solve(assumptions, budget)) is None:
                return
            yield self._cover(values)

    def _solve(self, assumptions: Sequence[int], budget: Budget) -> list[int] | None:
        return self._backend.solve(assumptions, budget)

    def _cover(self, values: list[int]) -> Cover:
        return Cover(values, self.graph.loops(self.graph.edges_in(values)))

    def stats(self) -> dict[str, Any]:
        self._work.clauses = self._backend.clause_count
        self._work.conflicts = self._backend.conflict_count
        return self._work.to_json(self.method, self.variables)


class Search(CycleSearch):
    """Finds a puzzle's answers, with the further aids: phases, parity and joining.

    `rules` stand in for the model's own. Without them, it presolves if the method says so.
    """

    def __init__(
        self,
        model: Model[Any],
        method: Method,
        budget: Budget,
        rules: Sequence[Rule] | Residue | None = None,
    ) -> None:
        self.model = model
        if method.parity == "on":
            model.board.define_inside()
        if rules is None:
            rules = presolve(model, budget) if method.presolve == "on" else model.rules()
        residue = None
        if isinstance(rules, Residue):
            residue, rules = rules, [rules.units(), *rules.rules]
        super().__init__(model.grid, model.variables, rules, method, budget, residue)
        resets = method.phases == "on" and self._backend.overwrites_phases
        self._resets_phases = resets and not isinstance(model.grid, FreeGraph)
        joins = self.method.joining != "off" and isinstance(model.grid, Grid | FreeGraph)
        self._joiner = Joiner(model.board) if joins else None
        self._joining_paid = False  # if it found the last answer, the next search joins at once

    def find(self, assumptions: Sequence[int] = (), budget: Budget | None = None) -> Answer | None:
        """An answer, or None once it is proven that there is none. Raises OutOfBudgetError."""
        cover = self.cycle(assumptions, budget)
        return cover and self.model.answer(cover.loops[0], cover.values)

    def exclude(self, answer: Answer) -> None:
        self.add([self.model.other_than(answer)])

    def prefer(self, literals: Sequence[int]) -> None:
        self._resets_phases = False
        self._backend.prefer(literals)

    def _solve(self, assumptions: Sequence[int], budget: Budget) -> list[int] | None:
        grid, board = self.model.grid, self.model.board
        if self._resets_phases and 1 < self._work.rounds <= 1 + ROUNDS_OF_PHASE_RESETS:
            drawn, missed = grid.level, grid.upright
            drawn, missed = (drawn, missed) if self._work.rounds % 2 else (missed, drawn)
            self._backend.prefer([*drawn, *range(1 - missed.stop, 1 - missed.start)])
        if self.method.parity == "auto" and not board.inside:
            patience = CONFLICTS_BEFORE_PARITY - self._backend.conflict_count
            try:
                return self._backend.solve(assumptions, Budget(steps=patience, within=budget))
            except OutOfBudgetError:
                budget.check()
            board.define_inside()
            self._state_definitions()
        return self._backend.solve(assumptions, budget)

    def _covers(self, assumptions: Sequence[int], budget: Budget) -> Iterator[Cover]:
        joining = self._joining_paid or self.method.joining == "always"
        self._joining_paid = False
        for rounds, cover in enumerate(super()._covers(assumptions, budget), 1):
            many = len(cover.loops) >= MANY_LOOPS
            joining |= rounds >= (ROUNDS_BEFORE_JOINING_MANY if many else ROUNDS_BEFORE_JOINING)
            if self._joiner and joining and len(cover.loops) > 1:
                cover = self._joined(self._joiner, cover, assumptions)
                self._joining_paid = len(cover.loops) == 1
            yield cover

    def _joined(self, joiner: Joiner, cover: Cover, assumptions: Sequence[int]) -> Cover:
        while self._stated:
            joiner.watch(*self._stated.pop())
        joined = self._cover(joiner.join(cover.values, cover.loops, assumptions))
        self._work.joins += len(cover.loops) - len(joined.loops)
        if isinstance(self.graph, Grid):
            self.prefer(joined.values + joiner.random_phases(joined.loops))
        # Cuts against the joined drawing may not rule out the solver's own drawing, which would
        # then come back for ever. So if a joined drawing recurs, we cut the solver's instead.
        return cover if len(joined.loops) > 1 and joiner.has_met(joined.loops) else joined
