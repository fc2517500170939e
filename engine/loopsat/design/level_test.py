"""Whether the techniques of one level solve a design. If they do, it is also unique."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from loopsat.core.answer import Answer
from loopsat.core.budget import Budget
from loopsat.core.geometry import Position
from loopsat.core.puzzle import Puzzle
from loopsat.deduction.knowledge import Knowledge
from loopsat.deduction.techniques import climb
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
        self._knowledge = Knowledge(self._model, budget)
        self._switches: dict[tuple[Position, Any], int] = {}
        self._placed: Clues = {}  # the clues among which patterns were last looked for
        self._trusted: Answer | None = None

    def solves(self, clues: Clues, answer: Answer, level: str) -> bool:
        """Whether a level's techniques find the answer, which must fit the clues."""
        switches = self._start(clues, answer)
        self._knowledge.learn(switches, loops=True)
        return climb(self._knowledge, level)

    def frontier(self) -> list[Position]:
        """Where the last test was stuck."""
        return self._knowledge.frontier()

    def spare(
        self, clues: Clues, answer: Answer, level: str, orbits: Sequence[Orbit], most: int
    ) -> set[Position]:
        """Up to `most` clues that can go together, if each of the orbits is tried in its turn.

        The clues must lie on the answer. The tests of one half of the orbits share all that follows
        from the other half, and so on down, which leaves each test only a little to do.
        """
        knowledge, gone = self._knowledge, set[Position]()
        self._start(clues, answer)

        def thin(orbits: Sequence[Orbit], others: Iterable[Position]) -> None:
            length = knowledge.kernel.length
            switches = (self._switches[at, clues[at]] for at in others if at not in gone)
            knowledge.learn([TRUE, *switches], loops=True)
            if climb(knowledge, level):
                for orbit in orbits:
                    gone.update(orbit if len(gone) + len(orbit) <= most else ())
            elif half := len(orbits) // 2:
                for part, rest in (orbits[:half], orbits[half:]), (orbits[half:], orbits[:half]):
                    if len(gone) < most:
                        thin(part, (cell for orbit in rest for cell in orbit))
            knowledge.kernel.undo(length)

        thin(orbits, clues.keys() - {cell for orbit in orbits for cell in orbit})
        return gone

    def _start(self, clues: Clues, answer: Answer) -> list[int]:
        """Forget the last test. Returns the literals that switch the clues on."""
        model = self._model
        if model.genre.placement.occupies:
            model = Model(self._blank.with_clues(clues))
            self._knowledge = Knowledge.of_puzzle(model, self._budget, model.literals_of(answer))
            return [TRUE]
        self._knowledge.kernel.undo(0)
        if answer is not self._trusted:
            self._knowledge.trust(model.literals_of(answer))
            self._trusted = answer
        switches = {item[0]: self._switches.get(item) or self._add(*item) for item in clues.items()}
        if not clues.items() <= self._placed.items():
            self._knowledge.patterns.place(clues, switches)
            self._placed = clues
        return [TRUE, *switches.values()]

    def _add(self, cell: Position, clue: Any) -> int:
        model = self._model
        rules = list(model.genre.clue_rules(model.board, cell, clue))
        model.size_of(rules)
        switch = self._switches[cell, clue] = model.variables.new()
        self._knowledge.add_clue(rules, switch)
        return switch
