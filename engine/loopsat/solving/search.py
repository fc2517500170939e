"""One incremental search for single loops that obey some rules."""

from collections.abc import Iterable, Sequence
from itertools import chain
from time import perf_counter
from typing import Any, Self

from loopsat.core.answer import Answer
from loopsat.core.errors import OutOfBudgetError
from loopsat.modelling.board import Board
from loopsat.modelling.graph import FIRST_NODE
from loopsat.modelling.rules import TRUE, Rule, units_of
from loopsat.solving.budget import Budget
from loopsat.solving.encodings import encoding_class
from loopsat.solving.encodings.base import LoopEncoding, add_cuts
from loopsat.solving.joining import Joiner
from loopsat.solving.method import Method
from loopsat.solving.parity import colours_cannot_balance
from loopsat.solving.tracing import tracer_for

# Cuts alone settle a well-clued board, and fastest. Joining starts once they have had this many
# rounds, or sooner if many loops persist.
ROUNDS_BEFORE_JOINING = 64
ROUNDS_BEFORE_JOINING_MANY, MANY_LOOPS = 8, 16

# Left alone, the solver meets each cut with the smallest change, and shows one new sub-loop at a
# time. Told to try the opposite of the last round, it shows many at once. But then it never settles
# on an answer where there are many, so this is for the first rounds only.
ROUNDS_OF_SHAKING = 16

# Inside-or-outside variables cost more than they save on an easy board. On a hard one they give
# short proofs that the loop crosses any closed curve an even number of times.
CONFLICTS_BEFORE_PARITY = 3000


class Search:
    """Finds answers. The `rules` given here always hold; more can be added behind switches.

    A switch is a literal: its rules hold in the calls to `find` that assume it.
    """

    def __init__(
        self, board: Board[Any], rules: Sequence[Rule], method: Method, budget: Budget
    ) -> None:
        started = perf_counter()
        self.board = board
        self.method = method
        self._joining_paid = False
        self._budget = budget
        self._backend = method.start(board, budget)
        self._shaking = self._backend.preferences_fade
        self._loops = tracer_for(board.grid.rows, board.grid.columns).loops
        self._joiner = Joiner(board)
        self._joined_drawings: set[int] = set()
        self._unwatched: list[tuple[list[Rule], int]] = []
        self._definitions_added = 0
        self._rounds = self._cuts = self._joins = 0
        self._solve_seconds = 0.0

        if method.parity == "on":
            board.define_inside()
        # The rules go first, so that the solver can drop the loop clauses that they settle.
        self.add(rules)
        units = units_of([*rules, *board.definitions])
        self._encoding = self._state_loop(rules, units)
        if colours_cannot_balance(board.grid, units):
            self._backend.add_clauses([(-TRUE,)])
        self._encoding.encode(self._backend)
        self._encode_seconds = perf_counter() - started

    def _state_loop(self, rules: Sequence[Rule], units: set[int]) -> LoopEncoding:
        """Make the edges form one loop or more. The encoding will do the rest."""
        grid = self.board.grid
        self._backend.add_clauses(grid.link_clauses())
        self._backend.add_limits(grid.incident[FIRST_NODE:], 2)
        self._backend.add_clauses([list(grid.nodes)])  # an empty drawing is no loop
        return encoding_class(self.method.encoding)(grid, rules, self.board, self._budget)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._backend.close()

    def add(self, rules: Iterable[Rule], switch: int = TRUE) -> None:
        rules = list(rules)  # stating them may define new variables
        self._add_definitions()
        clauses = chain.from_iterable(rule.clauses for rule in rules)
        self._backend.add_clauses(clauses if switch == TRUE else ([*c, -switch] for c in clauses))
        self._backend.add_counts(chain.from_iterable(rule.counts for rule in rules), switch)
        self._unwatched.append((rules, switch))

    def _add_definitions(self) -> None:
        if definitions := self.board.definitions[self._definitions_added :]:
            self._definitions_added += len(definitions)
            self.add(definitions)

    def add_switched(self, rules: Iterable[Rule]) -> int:
        """Add rules behind a new switch, and return it."""
        switch = self.board.new_variable()
        self.add(rules, switch)
        return switch

    def retire(self, switch: int) -> None:
        """Turn a switch off for good, so that the solver can forget its rules."""
        self._backend.add_clauses([(-switch,)])

    def exclude(self, answer: Answer, switch: int = TRUE) -> None:
        self.add([Rule("another answer", None, [self.board.other_than(answer)])], switch)

    def prefer(self, literals: Sequence[int]) -> None:
        self._shaking = False
        self._backend.prefer(literals)

    def core(self) -> Sequence[int]:
        """After `find` returned None: assumptions that cannot all hold."""
        return self._backend.core()

    def find(self, assumptions: Sequence[int] = (), budget: Budget | None = None) -> Answer | None:
        """An answer, or None once it is proven that there is none. Raises OutOfBudgetError."""
        started = perf_counter()
        try:
            return self._find(assumptions, budget or self._budget)
        finally:
            self._solve_seconds += perf_counter() - started

    def _find(self, assumptions: Sequence[int], budget: Budget) -> Answer | None:
        joining, self._joining_paid = self._joining_paid, False
        rounds = 0
        while (values := self._solve(assumptions, budget)) is not None:
            rounds += 1
            loops = self._loops(values)
            limit = ROUNDS_BEFORE_JOINING if len(loops) < MANY_LOOPS else ROUNDS_BEFORE_JOINING_MANY
            joining = joining or (rounds >= limit and self.method.joining == "on")
            if joining and len(loops) > 1:
                values, loops = self._join(values, loops, assumptions)
                self._joining_paid = len(loops) == 1
            if len(loops) == 1:
                return self.board.answer(loops[0], values)
            self._cuts += add_cuts(self._backend, self._encoding, loops)
            budget.charge(1)
        return None

    def _solve(self, assumptions: Sequence[int], budget: Budget) -> list[int] | None:
        if self._shaking and 0 < self._rounds <= ROUNDS_OF_SHAKING:
            self._backend.prefer(self.board.grid.stripes[self._rounds % 2])
        self._rounds += 1
        if self.method.parity == "auto" and not self.board.inside_variables:
            patience = CONFLICTS_BEFORE_PARITY - self._backend.conflict_count
            try:
                return self._backend.solve(assumptions, Budget(steps=patience, within=budget))
            except OutOfBudgetError:
                budget.check()
            self.board.define_inside()
            self._add_definitions()
        return self._backend.solve(assumptions, budget)

    def _join(
        self, values: list[int], loops: list[list[int]], assumptions: Sequence[int]
    ) -> tuple[list[int], list[list[int]]]:
        for rules, switch in self._unwatched:
            for rule in rules:
                self._joiner.watch(rule, switch)
        self._unwatched.clear()
        joined = self._joiner.join(values, loops, assumptions)
        fewer = self._loops(joined)
        self._joins += len(loops) - len(fewer)
        self.prefer(joined + self._joiner.stir(fewer))
        # Cuts against the joined drawing may spare the solver's own, which would then come back
        # for ever. So the second time, that is cut instead.
        drawing = hash(tuple(map(tuple, fewer)))
        if len(fewer) > 1 and drawing in self._joined_drawings:
            return values, loops
        self._joined_drawings.add(drawing)
        return joined, fewer

    def stats(self) -> dict[str, Any]:
        return {
            **self.method.to_json(),
            "variables": self.board.variable_count,
            "clauses": self._backend.clause_count,
            "rounds": self._rounds,
            "cuts": self._cuts,
            "joins": self._joins,
            "conflicts": self._backend.conflict_count,
            "encode_seconds": round(self._encode_seconds, 6),
            "solve_seconds": round(self._solve_seconds, 6),
        }
