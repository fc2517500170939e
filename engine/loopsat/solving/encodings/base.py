"""The interface of a single-loop encoding."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice

from loopsat.core.budget import Budget
from loopsat.core.errors import EngineError, InputError
from loopsat.modelling.graph import Graph
from loopsat.modelling.rules import TRUE, Clause, Rule, Variables
from loopsat.solving.backend import Backend
from loopsat.solving.cardinality import FEW

MAX_CLAUSES = 5_000_000  # unless the back end sets its own `max_clauses`
CLAUSES_BETWEEN_CHECKS = 2000
ANCHORS_KEPT = 40


class TwoOf(list[int]):
    """A clause of distinct variables, of whose literals every answer satisfies at least two."""


class LoopEncoding:
    """Rules out all but one loop. The search has already made the edges form one loop or more.

    An eager encoding gives `clauses`. A `lazy` one gives `cuts`, and may give clauses too.
    `rules` are the constraints that will always hold, which an encoding may take advantage of.
    """

    lazy = False
    backends: tuple[str, ...] = ("sat", "cpsat")
    allows_several = False
    """Whether it states nothing that only a single loop obeys, so that `tether_cuts` can serve."""

    def __init__(
        self, graph: Graph, rules: Sequence[Rule], variables: Variables, budget: Budget
    ) -> None:
        self.graph = graph
        self.rules = rules
        self.new_variable = variables.new
        self._variables = variables
        self._budget = budget
        self._max_clauses = MAX_CLAUSES

    def clauses(self) -> Iterable[Clause]:
        """What is stated up front. Every single loop must be able to satisfy it."""
        return ()

    def cuts(self, loops: Sequence[Sequence[int]]) -> Iterable[Clause]:
        """Clauses that every answer satisfies and that these two or more loops do not."""
        return ()

    def tether_cuts(self, loops: Sequence[Sequence[int]]) -> Iterator[Clause]:
        """Among nodes that have none of a tether's targets, a source needs an edge to leave by."""
        for loop, source in self.graph.offenders(loops):
            yield -source, *self.graph.boundary(loop)

    def encode(self, backend: Backend) -> None:
        self._max_clauses = getattr(backend, "max_clauses", MAX_CLAUSES)
        clauses, total = iter(self.clauses()), 0
        while some := list(islice(clauses, CLAUSES_BETWEEN_CHECKS)):
            total += len(some)
            self.expect(total)
            backend.add_clauses(checked_clauses(self, some))

    def expect(self, clause_count: int) -> None:
        """Stop if time is up, or if this many clauses would not fit. Call it before long work."""
        self._budget.check()
        if clause_count > self._max_clauses:
            raise InputError(
                f"on {len(self.graph.nodes):,} nodes this encoding needs more than "
                f"{self._max_clauses:,} clauses, which could exhaust memory; use lazy-cut"
            )

    def two_edge_cut(self, inner: Sequence[int], outer: Sequence[int]) -> Clause:
        """If the loop is both among the `inner` nodes and outside them, two edges leave them.

        The first two `inner` nodes and the first two `outer` ones are guards, which stand for the
        "if". The cut has a literal "off the loop" for each guard and "drawn" for each edge that
        leaves, and at least two of them hold. The outer guards are dropped where an anchor already
        sends the loop outside.
        """
        inside = set(inner)
        if len({*inner[:2], *outer[:2]}) < 4 or not inside.isdisjoint(outer[:2]):
            raise fault_of(self, "asked for a cut without two different guards on each side")
        cut = TwoOf([-inner[1], -inner[0]])
        cut += self.graph.boundary(inner)
        if not any(inside.isdisjoint(anchor) for anchor in self.anchors):
            cut += -outer[1], -outer[0]
        return cut

    @cached_property
    def anchors(self) -> list[Sequence[int]]:
        """Lists of distinct nodes. By the rules, the loop visits at least one node of each."""
        return list(islice(anchors_of(self.graph, self.rules), ANCHORS_KEPT))


def anchors_of(graph: Graph, rules: Iterable[Rule]) -> Iterator[Sequence[int]]:
    """An anchor from each clause of nodes, and from each count that needs some of its edges."""
    nodes = graph.nodes
    for rule in rules:
        for clause in rule.clauses:
            if clause and clause[0] in nodes and all(literal in nodes for literal in clause):
                yield list(dict.fromkeys(clause))
        for count in rule.counts:
            literals, low, _, when = count.tidied()
            if (
                0 < low <= len(literals)
                and when == TRUE
                and all(e in graph.edges for e in literals)
            ):
                yield _touching([graph.ends[edge] for edge in literals], low)


def _touching(edges: list[tuple[int, int]], low: int) -> list[int]:
    """A few nodes that touch all but fewer than `low` of the edges."""
    if len(edges) > FEW:
        return list(dict.fromkeys(node for ends in edges for node in ends))
    chosen = []
    while len(edges) >= low:
        nodes = [node for ends in edges for node in ends]
        chosen.append(max(nodes, key=nodes.count))
        edges = [ends for ends in edges if chosen[-1] not in ends]
    return chosen


def fault_of(encoding: LoopEncoding, problem: str) -> EngineError:
    return EngineError(f"the encoding {type(encoding).__name__} {problem}")


def checked_clauses(encoding: LoopEncoding, clauses: Iterable[Clause]) -> list[Clause]:
    """An encoding's clauses, refused unless every literal is of a known variable.

    A solver would take a stray literal for a new variable, and loopsat would later use the same
    number for something else.
    """
    kept = list(clauses)
    try:
        kept = [clause if isinstance(clause, list | tuple) else [*clause] for clause in kept]
        literals = set(chain.from_iterable(kept))
    except TypeError:
        raise fault_of(encoding, "gave a clause that is not a sequence of literals") from None
    count = encoding._variables.count
    for literal in literals:
        if type(literal) is not int or not 0 < abs(literal) <= count:
            raise fault_of(encoding, f"used {literal!r}, but the variables are 1 to {count}")
    return kept


def add_cuts(backend: Backend, cuts: Iterable[Clause]) -> None:
    for cut in cuts:
        if isinstance(cut, TwoOf) and backend.counts_natively:
            backend.add_limits([[-literal for literal in cut]], len(cut) - 2)
        else:
            backend.add_clauses([as_clause(cut)])


def as_clause(cut: Clause) -> Clause:
    """A cut as a plain clause. If two literals hold, then one does even without the first."""
    return cut[1:] if isinstance(cut, TwoOf) else cut
