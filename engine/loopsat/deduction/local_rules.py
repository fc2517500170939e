"""A puzzle's rules cut into the pieces that a person applies one at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any

from loopsat.deduction.tables import MAX_TRUTH_TABLE, table_for
from loopsat.modelling.graph import Lattice
from loopsat.modelling.model import Model
from loopsat.modelling.rules import FALSE, TRUE, Count, Label, Rule

PATH_RULE = "two lines or none"


class LocalRule:
    """`labels` names the rule, and then any that it takes for granted."""

    __slots__ = ("is_long", "labels", "literals", "read", "routine", "table", "variables")

    def __init__(self, labels: Sequence[Label], counts: Sequence[Count], routine: bool) -> None:
        self.labels, self.routine = labels, routine
        counts = [count.tidied() for count in counts if count.when != FALSE]
        self.variables = _variables(counts)
        self.is_long = len(self.variables) > MAX_TRUTH_TABLE  # and so slow to consult
        # Indexed by a table's signed index, this gives the literal.
        self.literals = [0, *self.variables, *(-v for v in reversed(self.variables))]
        index = {TRUE: 0} | {
            sign * v: sign * i for i, v in enumerate(self.variables, 1) for sign in (1, -1)
        }
        shape = tuple(
            Count(tuple(index[literal] for literal in literals), low, high, index[when])
            for literals, low, high, when in counts
        )
        self.table = table_for(len(self.variables), shape)
        # itemgetter gives a tuple only for two or more items.
        self.read = itemgetter(*self.variables) if len(self.variables) > 1 else self._read_few

    def _read_few(self, values: Sequence[int]) -> tuple[int, ...]:
        return tuple(values[variable] for variable in self.variables)


def _variables(counts: Iterable[Count]) -> list[int]:
    mentioned = (abs(literal) for count in counts for literal in (*count.literals, count.when))
    return [variable for variable in dict.fromkeys(mentioned) if variable != TRUE]


def _as_counts(rule: Rule) -> list[Count]:
    return [*rule.counts, *(Count(clause, 1, len(clause)) for clause in rule.clauses)]


def _path_counts(grid: Lattice, node: int) -> list[Count]:
    edges = [edge for edge in grid.incident[node] if edge != FALSE]
    return [Count(edges, 2, 2, node), Count(edges, 0, 0, -node)]


@lru_cache(maxsize=2)
def _path_rules_made(_grid: Lattice) -> dict[int, LocalRule]:
    return {}


def _path_rules(grid: Lattice) -> Iterator[LocalRule]:
    """Shared by all the puzzles of a size, yet made one by one, so that a caller can stop."""
    made = _path_rules_made(grid)
    for node in grid.nodes:
        if node not in made:
            label = PATH_RULE, grid.position[node]
            made[node] = LocalRule([label], _path_counts(grid, node), routine=True)
        yield made[node]


def local_rules(model: Model[Any]) -> Iterator[LocalRule]:
    grid = model.grid
    yield from _path_rules(grid)

    pairs: defaultdict[int, list[tuple[str, Count]]] = defaultdict(list)
    statements = set(model.board.statements.values())
    for index, rule in enumerate((*model.board_rules, *model.variables.definitions)):
        for count in _as_counts(rule):
            takes_thought = rule.counts or not statements.isdisjoint(_variables([count]))
            routine = not takes_thought or index >= len(model.board_rules)
            yield LocalRule([(rule.name, rule.place)], [count], routine)
            if rule.place is None and count[1:] == (1, 2, TRUE) and len(count.literals) == 2:
                pairs[abs(count.literals[0])].append((rule.name, count))

    for rules in model.clue_rules.values():
        for rule in rules:
            yield from _clue_rules(grid, rule, pairs)


def _clue_rules(
    grid: Lattice, rule: Rule, pairs: dict[int, list[tuple[str, Count]]]
) -> Iterator[LocalRule]:
    """A clue is read together with the small rules that lie wholly within its reach."""
    counts = _as_counts(rule)
    scope = set(_variables(counts))
    if len(scope) > MAX_TRUTH_TABLE and len(counts) > 1:
        yield from (LocalRule([(rule.name, rule.place)], [c], routine=False) for c in counts)
        return
    labels: list[Label] = [(rule.name, rule.place)]
    node = grid.node_at.get(rule.place or (-1, -1), 0)
    path = _path_counts(grid, node) if node in scope and len(scope) <= MAX_TRUTH_TABLE else []
    if path and scope.issuperset(_variables(path)):
        labels.append((PATH_RULE, rule.place))
        counts += path
    within = [
        (name, pair)
        for variable in sorted(scope)
        for name, pair in pairs.get(variable, ())
        if abs(pair.literals[1]) in scope
    ]
    if len(scope) <= MAX_TRUTH_TABLE or _form_a_chain(counts[0], [pair for _, pair in within]):
        labels += [(name, None) for name, _ in within]
        counts += [pair for _, pair in within]
    yield LocalRule(list(dict.fromkeys(labels)), counts, routine=False)


def _form_a_chain(count: Count, pairs: Iterable[Count]) -> bool:
    """A long count can use only pairs of its neighbouring literals. To use just some of the pairs
    would make a grade depend on which way up the board is."""
    place = {abs(literal): index for index, literal in enumerate(count.literals)}
    ends = ([place.get(abs(literal), -2) for literal in pair.literals] for pair in pairs)
    return all(abs(a - b) == 1 for a, b in ends)
