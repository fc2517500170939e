"""All the answers of a puzzle at once: their number, any one by its index, and each line's share.

A frontier passes the nodes one by one. Partial drawings that leave the same path ends on it, and
the same subtotals of the rules, have the same completions, so only their number is kept.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Any

from loopsat.core.answer import Answer
from loopsat.core.budget import Budget
from loopsat.core.errors import InputError
from loopsat.counting.ledger import Ledger, Subtotals
from loopsat.counting.paths import CLOSED, WIDEST, FrontierEnds, Transit
from loopsat.counting.sweep import Station, stations
from loopsat.modelling.genre import checked
from loopsat.modelling.model import Model
from loopsat.modelling.rules import FALSE, TRUE, Count
from loopsat.solving.presolve import Residue

# Hidden variables may go either way, so one partial drawing can have several subtotals. They are
# kept together as one set, so that the drawing is counted once.
Demands = frozenset[Subtotals]
StateLayer = dict[Demands, dict[FrontierEnds, int]]
MoveResult = tuple[Sequence[int], Demands] | None
"""A move's literals and what is then demanded, or None if the move breaks a rule."""

# The most states in memory at once. New ends or new demands take more memory than a state that
# shares them, so each counts as NOVELTY_WEIGHT states.
MAX_STATES = 4_000_000
NOVELTY_WEIGHT = 16
MAX_REMEMBERED = 500_000  # ends whose transits are kept for later nodes

_NO_DEMANDS: Demands = frozenset([0])


class TooWideError(InputError):
    def __init__(self) -> None:
        super().__init__(
            f"it is too wide for an exact count, which may keep {MAX_STATES:,} states in "
            "under 1 GB; count it up to a limit instead"
        )


class Census:
    """A sweep of one puzzle, from what presolve left if there is a `residue`.

    Raises TooWideError.
    """

    def __init__(self, model: Model[Any], residue: Residue | None, budget: Budget) -> None:
        assert not model.line.has_several
        self._model, self._budget = model, budget
        rules = residue.rules if residue else [*model.rules(), *model.variables.definitions]
        self._fixed = set(residue.values if residue else ())
        counts = [Count(clause, 1, len(clause)) for rule in rules for clause in rule.clauses]
        counts += [count for rule in rules for count in rule.counts]
        counts = [count.tidied() for count in counts if count.when != FALSE]
        constant = [c for c in counts if not c.literals and c.when == TRUE]
        self._is_refuted = not all(c.low <= 0 <= c.high for c in constant)
        counts = [c for c in counts if c.literals or c.when != TRUE]

        self._stations = stations(model.board, counts, self._fixed)
        order = [v for s in self._stations for v in (s.node, *s.new, *s.shading, *s.hidden)]
        self._ledger = Ledger(budget.each(counts), {v: rank for rank, v in enumerate(order)})
        self._kinds: dict[tuple[int, tuple[int, ...], int], Transit] = {}
        self._transits = [] if self._is_refuted else list(self._transits_in_order())
        self._completions: list[StateLayer] = []
        self._uses: Counter[int] = Counter()

    def _transits_in_order(self) -> Iterator[Transit]:
        """Each station's transit. The frontier passes most nodes alike, so they share one."""
        frontier: list[int] = []
        for station in self._stations:
            kind = len(frontier), tuple(sorted(map(frontier.index, station.old))), len(station.new)
            if len(frontier) + len(station.new) > WIDEST:
                raise TooWideError
            if kind not in self._kinds:
                self._kinds[kind] = Transit(*kind)
            yield self._kinds[kind]
            frontier = [edge for edge in frontier if edge not in station.old] + [*station.new]

    def count(self) -> int:
        total = 0
        for layer in self._layers(are_kept=False):
            total = layer.get(_NO_DEMANDS, {}).get(CLOSED, 0)
        return total

    def _layers(self, are_kept: bool) -> Iterator[StateLayer]:
        """The number of partial drawings in each state, before each station and after the last."""
        layer: StateLayer = {} if self._is_refuted else {_NO_DEMANDS: {b"": 1}}
        room = MAX_STATES
        yield layer
        for station, transit in zip(self._stations, self._transits):
            self._forget()
            size = sum(map(len, layer.values())) + NOVELTY_WEIGHT * len(layer)
            room = (room if are_kept else MAX_STATES) - size
            layer = self._next_layer(layer, station, transit, room)
            yield layer

    def _forget(self) -> None:
        self._ledger.forget()
        if sum(map(len, self._kinds.values())) > MAX_REMEMBERED:
            for transit in self._kinds.values():
                transit.clear()

    def _next_layer(
        self, layer: StateLayer, station: Station, transit: Transit, room: int
    ) -> StateLayer:
        following: defaultdict[Demands, dict[FrontierEnds, int]] = defaultdict(dict)
        remembered, options = len(transit), self._options(station, transit)
        for demands, states in self._budget.each(layer.items()):
            room -= NOVELTY_WEIGHT * (len(demands) - 1)
            for results in self._results(demands, station, options):
                targets = [result and following[result[1]] for result in results]
                touched = {id(target): target for target in targets if target is not None}.values()
                room += sum(map(len, touched))
                for ends, number in states.items():
                    for move, after in transit[ends]:
                        if (target := targets[move]) is not None:
                            target[after] = target.get(after, 0) + number
                room -= sum(map(len, touched))
            if room < NOVELTY_WEIGHT * (len(transit) - remembered + len(following)):
                raise TooWideError
        return {demands: states for demands, states in following.items() if states}

    def _options(self, station: Station, transit: Transit) -> list[list[Sequence[int] | None]]:
        """For each way to shade, the literals of each move, or None if presolve rules it out."""
        options: list[list[Sequence[int] | None]] = []
        for shading in product(*((v, -v) for v in station.shading)):
            options.append([])
            for visits, ways in transit.moves:
                edges = (edge if way in ways else -edge for way, edge in enumerate(station.new))
                literals = station.node if visits else -station.node, *edges, *shading
                is_open = self._fixed.isdisjoint(-literal for literal in literals)
                options[-1].append(literals if is_open else None)
        return options

    def _results(
        self, demands: Demands, station: Station, options: Iterable[Iterable[Sequence[int] | None]]
    ) -> list[list[MoveResult]]:
        return [
            [self._result(demands, lits, station.hidden) if lits else None for lits in moves]
            for moves in options
        ]

    def _result(
        self, demands: Demands, literals: Sequence[int], hidden: Sequence[int]
    ) -> MoveResult:
        after, each = self._ledger.after, set(demands)
        for literal in literals:
            each = {new for old in each if (new := after(old, literal)) is not None}
            if not each:
                return None
        for v in hidden:
            each = {new for old in each for lit in (v, -v) if (new := after(old, lit)) is not None}
            if len(each) * NOVELTY_WEIGHT > MAX_STATES:
                raise TooWideError
        return (literals, frozenset(each)) if each else None

    def survey(self) -> int:
        """Count, and then sweep back to prepare `answer` and `uses`. This keeps every layer."""
        layers = list(self._layers(are_kept=True))
        total = layers.pop().get(_NO_DEMANDS, {}).get(CLOSED, 0)
        completions: list[StateLayer] = [{_NO_DEMANDS: {CLOSED: 1}}]
        for station, transit in reversed([*zip(self._stations, self._transits)]):
            self._forget()
            completions.append(self._earlier_layer(layers.pop(), completions[-1], station, transit))
        self._completions = completions[::-1]
        return total

    def _earlier_layer(
        self, layer: StateLayer, later: StateLayer, station: Station, transit: Transit
    ) -> StateLayer:
        """The number of ways to complete each state. Dead ends are left out."""
        earlier: defaultdict[Demands, dict[FrontierEnds, int]] = defaultdict(Counter)
        options = self._options(station, transit)
        for demands, states in self._budget.each(layer.items()):
            for results in self._results(demands, station, options):
                targets = [later.get(result[1], {}) if result else {} for result in results]
                answers = [0] * len(results)
                for ends, number in states.items():
                    for move, after in transit[ends]:
                        if ways := targets[move].get(after):
                            earlier[demands][ends] += ways
                            answers[move] += number * ways
                for result, number in zip(results, answers):
                    self._uses.update(dict.fromkeys(result[0] if result else (), number))
        return dict(earlier)

    def uses(self, literal: int) -> int:
        """The number of answers in which a node, an edge or some shading has this value."""
        return self._uses[literal]

    def answer(self, index: int) -> Answer:
        """Each index from 0 to one less than the count gives a different answer."""
        model, state = self._model, (_NO_DEMANDS, b"")
        values = [-variable for variable in range(1, model.variables.count + 1)]
        values[TRUE - 1] = TRUE
        self._budget.check()
        for station, transit, later in zip(self._stations, self._transits, self._completions[1:]):
            for literals, following in self._successors(state, station, transit):
                if index < (ways := later.get(following[0], {}).get(following[1], 0)):
                    state = following
                    for literal in literals:
                        values[abs(literal) - 1] = literal
                    break
                index -= ways
        (cycle,) = model.grid.loops(model.grid.edges_in(values))
        return checked(model.genre, model.puzzle, model.answer(cycle, values))

    def _successors(
        self, state: tuple[Demands, FrontierEnds], station: Station, transit: Transit
    ) -> Iterator[tuple[Sequence[int], tuple[Demands, FrontierEnds]]]:
        for results in self._results(state[0], station, self._options(station, transit)):
            for move, after in transit[state[1]]:
                if result := results[move]:
                    yield result[0], (result[1], after)
