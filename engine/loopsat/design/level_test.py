"""Whether the techniques of one level solve a design. If they do, it is also unique."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from loopsat.core.answer import Answer
from loopsat.core.budget import Budget
from loopsat.core.geometry import Position
from loopsat.core.puzzle import Puzzle
from loopsat.deduction.ladder import Ladder, Technique
from loopsat.deduction.local_rules import LocalRules, loaded
from loopsat.design.request import Orbit
from loopsat.modelling.model import Model
from loopsat.modelling.rules import TRUE

Clues = Mapping[Position, Any]


class LevelTest:
    """One board stays in the kernel, with a switch for each clue that it has met.

    But a clue that occupies its cell changes the rules round it, so such a board is loaded anew.
    """

    def __init__(self, blank: Puzzle[Any], budget: Budget) -> None:
        self._blank, self._budget = blank, budget
        self._model = Model(blank)
        self._ladder = Ladder(LocalRules(self._model, budget))
        self._switches: dict[tuple[Position, Any], int] = {}
        self._trusted: Answer | None = None

    def solves(self, clues: Clues, answer: Answer, top: Technique) -> bool:
        """Whether the rungs up to `top` find the answer, which must fit the clues."""
        switches = self._start(clues, answer)
        self._ladder.learn(switches, loops=True)
        return self._ladder.climb(top)

    def frontier(self) -> list[Position]:
        """Where the last test was stuck."""
        return self._ladder.frontier()

    def spare(
        self, clues: Clues, answer: Answer, top: Technique, orbits: Sequence[Orbit], most: int
    ) -> set[Position]:
        """Up to `most` clues that can go together, if each of the orbits is tried in its turn.

        The clues must lie on the answer. The tests of one half of the orbits share all that follows
        from the other half, and so on down, which leaves each test only a little to do.
        """
        ladder, gone = self._ladder, set[Position]()
        self._start(clues, answer)

        def thin(orbits: Sequence[Orbit], others: Iterable[Position]) -> None:
            length = ladder.kernel.length
            switches = (self._switches[at, clues[at]] for at in others if at not in gone)
            ladder.learn([TRUE, *switches], loops=True)
            if ladder.climb(top):
                for orbit in orbits:
                    gone.update(orbit if len(gone) + len(orbit) <= most else ())
            elif half := len(orbits) // 2:
                for part, rest in (orbits[:half], orbits[half:]), (orbits[half:], orbits[:half]):
                    if len(gone) < most:
                        thin(part, (cell for orbit in rest for cell in orbit))
            ladder.kernel.undo(length)

        thin(orbits, clues.keys() - {cell for orbit in orbits for cell in orbit})
        return gone

    def _start(self, clues: Clues, answer: Answer) -> list[int]:
        """Forget the last test. Returns the literals that switch the clues on."""
        model = self._model
        if model.genre.placement.occupies:
            model = Model(self._blank.with_clues(clues))
            self._ladder = Ladder(loaded(model, self._budget), model.literals_of(answer))
            return [TRUE]
        self._ladder.kernel.undo(0)
        if answer is not self._trusted:
            self._ladder.trust(model.literals_of(answer))
            self._trusted = answer
        return [TRUE, *(self._switches.get(item) or self._add(*item) for item in clues.items())]

    def _add(self, cell: Position, clue: Any) -> int:
        model = self._model
        rules = list(model.genre.clue_rules(model.board, cell, clue))
        model.size_of(rules)
        switch = self._switches[cell, clue] = model.variables.new()
        self._ladder.rules.add_clue(rules, switch)
        return switch
