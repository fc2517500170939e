"""What one clue or region shows at a glance, together with the rules of the line and the board.

A mark is ruled out if it, and the marks that it forces at once, break a rule. That is two waves.
Each clue's constraints have an *owner*, a number by which the kernel can heed that clue alone.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from loopsat.deduction.local_rules import LocalRules, Rank

WAVES = 2
NO_CLUE = 1
"""An owner that has no constraint, so that only routine rules act."""


class Glances:
    def __init__(self, rules: LocalRules) -> None:
        self._rules, self._kernel = rules, rules.kernel
        self._numbers: dict[object, int] = {}
        self._owners: dict[int, int] = {}
        self._first_unowned = rules.grid.edges.stop

    def failures(self) -> dict[int, int]:
        """Each literal that fails at a glance, with the owner whose constraints that needs."""
        self._give_owners()
        found = {}
        for literal in self._kernel.failures(WAVES):
            for owner in self._owners_near(literal):
                with self.heeding(owner):
                    if not self._kernel.suppose([literal], WAVES, True):
                        found[literal] = owner
                        break
        return found

    @contextmanager
    def heeding(self, owner: int) -> Iterator[None]:
        """Within this context, no clue acts but the owner's. Afterwards the trail is undone."""
        kernel, length = self._kernel, self._kernel.length
        kernel.only = owner
        try:
            yield
        finally:
            kernel.only = 0
            kernel.undo(length)

    def _owners_near(self, literal: int) -> list[int]:
        kernel, length = self._kernel, self._kernel.length
        with self.heeding(NO_CLUE):
            kernel.suppose([literal], WAVES, True)
            causes = kernel.woken_by(kernel.literals(length))
        return [NO_CLUE, *dict.fromkeys(filter(None, map(self._owners.get, causes)))]

    def _give_owners(self) -> None:
        """The rules and the clues of one region are read together."""
        regions = self._rules.model.puzzle.regions.number
        for cause in range(self._first_unowned, self._kernel.constraint_stop):
            labels, rank, _ = self._rules[cause]
            if rank is Rank.CLUE:
                name, place = labels[0]
                key = name if place is None else regions.get(place, place)
                owner = self._numbers.setdefault(key, NO_CLUE + 1 + len(self._numbers))
                self._owners[cause] = owner
                self._kernel.set_owner(cause, owner)
        self._first_unowned = self._kernel.constraint_stop
