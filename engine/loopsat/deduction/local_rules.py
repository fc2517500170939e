"""A puzzle's rules in the kernel, cut into the pieces that a person applies one at a time."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import IntEnum, auto
from itertools import chain
from typing import Any, NamedTuple

from loopsat.core.budget import Budget
from loopsat.kernel.formula import tabled
from loopsat.kernel.reasoner import Reasoner
from loopsat.kernel.tables import MAX_VARIABLES
from loopsat.modelling.board import CARRIED_RULE
from loopsat.modelling.graph import CrossingGrid
from loopsat.modelling.model import Model
from loopsat.modelling.rules import LOOP_RULE, PATH_RULE, TRUE, Clause, Count, Label, Rule
from loopsat.modelling.tally import TallyClauses


class Rank(IntEnum):
    """If two rules force the same, a person cites the lower rank. All below CLUE are routine."""

    PATH = auto()
    BOARD = auto()
    DIRECTION = auto()
    TALLY = auto()
    CLUE = auto()


class LocalRule(NamedTuple):
    """`labels` names the rule, and then any that it takes for granted.

    One that `has_cases` may force several things at once, each for its own reason.
    """

    labels: Sequence[Label]
    rank: Rank = Rank.CLUE
    has_cases: bool = False


class LocalRules:
    """The board's rules are loaded at once. The caller adds clues, and starts the kernel."""

    def __init__(self, model: Model[Any], budget: Budget) -> None:
        budget.check()
        self.model, self.grid = model, model.grid
        self.kernel = Reasoner(model.grid.network, model.variables.count, budget.check)
        self._rules: dict[int, LocalRule] = {}
        self._binary_clauses: defaultdict[int, list[tuple[str, Clause]]] = defaultdict(list)
        self._definition_count = 0
        self.tables: dict[int, int] = {}
        """For each literal of a passage, where the line may cross, the table of its position."""
        for rule in model.board_rules:
            self._add_board_rule(rule, is_definition=False)
        self._add_definitions()
        for tally in model.board.tallies.values():
            for ends, clause in tally.undirected_clauses():
                labels: list[Label] = [(CARRIED_RULE, at) for at in ends]
                self[self.kernel.add_clause(clause, TRUE)] = LocalRule(labels, Rank.TALLY)

    def __getitem__(self, cause: int) -> LocalRule:
        """The rule that one of the kernel's causes stands for."""
        if cause in self.grid.nodes:
            return LocalRule([(PATH_RULE, self.grid.place[cause])], Rank.PATH)
        return LocalRule([(LOOP_RULE, None)]) if cause in self.grid.edges else self._rules[cause]

    def __setitem__(self, cause: int, rule: LocalRule) -> None:
        self._rules[cause] = rule

    def is_in_a_table(self, cause: int) -> bool:
        """Where the line may cross, the tables of its positions stand for the graph's nodes."""
        return bool(self.tables) and cause in self.grid.nodes

    def _add_definitions(self) -> None:
        variables = self.model.variables
        self.kernel.declare(variables.count)
        self.kernel.carry(self.model.board.carried)
        for rule in variables.definitions[self._definition_count :]:
            self._add_board_rule(rule, is_definition=True)
        self._definition_count = len(variables.definitions)

    def _add_board_rule(self, rule: Rule, is_definition: bool) -> None:
        labels, genre = [(rule.name, rule.place)], self.model.genre
        if is_definition and rule.name == PATH_RULE:
            self._add_passages(rule, LocalRule(labels, Rank.PATH))
            return
        thoughtful = routine = LocalRule(labels)
        if is_definition and rule.name not in genre.rules:
            thoughtful = routine = LocalRule(labels, _rank_of_definition(rule))
        elif not (is_definition or rule.counts or rule.name in genre.added_rules):
            routine = LocalRule(labels, Rank.BOARD)
        statements = () if is_definition else set(self.model.board.statements.values())
        for count in rule.counts:
            self._rules[self._add_count(count, TRUE)] = thoughtful
        for clause in rule.clauses:
            is_routine = not statements or statements.isdisjoint(map(abs, clause))
            number = self.kernel.add_clause(clause, TRUE)
            self._rules[number] = routine if is_routine else thoughtful
            if len(clause) == 2 and rule.place is None:
                self._binary_clauses[abs(clause[0])].append((rule.name, clause))

    def _add_passages(self, rule: Rule, local: LocalRule) -> None:
        """Load a crossing's rule as one table, so that lines force lines directly.

        A person sees only lines, and not the passages between them.
        """
        assert isinstance(self.grid, CrossingGrid)
        assert rule.place is not None
        table = self.kernel.add_table(*tabled(rule.clauses, []), TRUE)
        self._rules[table] = local
        for passage in self.grid.passages[rule.place]:
            self.tables[passage] = self.tables[-passage] = table

    def _add_count(self, count: Count, switch: int) -> int:
        scope = scope_of([], [count])
        if len(scope) <= MAX_VARIABLES and len(scope) < len(count.tidied().literals):
            # Counting would miss what follows from a variable that stands twice.
            return self.kernel.add_table(*tabled([], [count]), switch)
        return self.kernel.add_count(count, switch, False)

    def add_clue(self, rules: Iterable[Rule], switch: int = TRUE) -> None:
        """Add rules that hold while the `switch` is true. Nothing may have been assumed yet."""
        self._add_definitions()
        for rule in rules:
            self._add_clue_rule(rule, switch)

    def _add_clue_rule(self, rule: Rule, switch: int) -> None:
        """A clue is read together with the small rules that lie wholly within its reach."""
        name, place, clauses, counts = rule
        kernel, labels = self.kernel, [(name, place)]
        scope = scope_of(clauses, counts)
        is_small = len(scope) <= MAX_VARIABLES
        is_one_count = len(counts) == 1 and not clauses
        path = self.path_counts(rule, scope) if is_small else []
        binary = [
            (other, clause)
            for variable in (sorted(scope) if self._binary_clauses else ())
            for other, clause in self._binary_clauses.get(variable, ())
            if abs(clause[1]) in scope
        ]
        granted: list[Label] = [(PATH_RULE, place)] * bool(path)
        granted += dict.fromkeys((other, None) for other, _ in binary)
        together = [clause for _, clause in binary]
        if is_one_count and together and not path and _form_a_chain(counts[0], together):
            numbers, labels = [kernel.add_count(counts[0], switch, True)], labels + granted
        elif is_small and (granted or not is_one_count):
            numbers = [kernel.add_table(*tabled([*clauses, *together], [*counts, *path]), switch)]
            labels += granted
        else:
            numbers = [self._add_count(count, switch) for count in counts]
            numbers += [kernel.add_clause(clause, switch) for clause in clauses]
        self._rules.update(dict.fromkeys(numbers, LocalRule(labels, has_cases=not counts)))

    def path_counts(self, rule: Rule, scope: set[int]) -> list[Count]:
        """The degree counts at a rule's place, if its scope has the node and all of its edges."""
        node = self.grid.node_at.get(rule.place or (-1, -1), 0)
        if (
            node in scope
            and node in self.grid.nodes  # where lines cross, a position is no node
            and not self.tables
            and scope.issuperset(edges := self.grid.network.edges_at(node))
        ):
            return degree_counts(node, edges)
        return []


def degree_counts(node: int, edges: Sequence[int]) -> list[Count]:
    """A node has two lines if it is visited, and none otherwise."""
    return [Count(edges, 2, 2, node), Count(edges, 0, 0, -node)]


def _rank_of_definition(rule: Rule) -> Rank:
    if rule.name != CARRIED_RULE:
        return Rank.BOARD
    return Rank.TALLY if isinstance(rule.clauses, TallyClauses) else Rank.DIRECTION


def scope_of(clauses: Iterable[Clause], counts: Iterable[Count]) -> set[int]:
    scope = set(map(abs, chain(*clauses)))
    for literals, _, _, when in counts:
        scope.update(map(abs, literals), (abs(when),))
    scope.discard(TRUE)
    return scope


def _form_a_chain(count: Count, binary: Iterable[Clause]) -> bool:
    """Whether each binary clause forbids two neighbouring literals of the count together.

    The kernel's count can use no other kind. It takes all or none, since to use just some would
    make a grade depend on which way up the board is.
    """
    place = {-literal: index for index, literal in enumerate(count.literals)}
    return all(a in place and b in place and abs(place[a] - place[b]) == 1 for a, b in binary)
