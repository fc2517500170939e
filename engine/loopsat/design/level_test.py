"""What the techniques of one level leave open in a design. If nothing, it is also unique."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from loopsat.core.budget import Budget
from loopsat.core.geometry import Position
from loopsat.core.puzzle import Puzzle
from loopsat.deduction.knowledge import Knowledge
from loopsat.deduction.techniques import climb
from loopsat.design.clue_kernel import ClueKernel
from loopsat.design.edits import Design
from loopsat.design.request import Orbit
from loopsat.modelling.genre import Genre
from loopsat.modelling.model import Model
from loopsat.modelling.rules import TRUE
from loopsat.modelling.switches import Clues, Switches


def _frame(genre: Genre[Any], puzzle: Puzzle[Any], clues_can_move: bool) -> Puzzle[Any]:
    """The part of a puzzle on which the rules of the whole board depend."""
    is_apart = genre.clues_stand_alone and (clues_can_move or not genre.placement.occupies)
    return replace(puzzle, clues={}) if is_apart else puzzle


class ProbingTest:
    """The test for no level in particular: presolve's reasoning, which any line allows."""

    def __init__(self, genre: Genre[Any], budget: Budget) -> None:
        self._genre, self._budget = genre, budget
        self._loaded: ClueKernel | None = None

    def undecided(self, design: Design) -> list[int]:
        puzzle, kernel = design.puzzle, self._loaded
        frame = _frame(self._genre, puzzle, clues_can_move=True)
        if kernel is None or kernel.model.puzzle != frame or kernel.is_worn:
            model = Model(frame, self._budget, movable_clues=not frame.clues)
            kernel = self._loaded = ClueKernel(model, model.rules(), self._budget)
        clues = {} if frame.clues else puzzle.clues
        occupied = self._genre.blocked(puzzle) if kernel.model.board.occupied else ()
        return kernel.undecided(clues, occupied, design.answer)


class LevelTest:
    """One board stays in the kernel, with a switch for each clue that it has met.

    But a clue that occupies its cell changes the rules round it, so such a board is loaded anew.
    """

    def __init__(self, genre: Genre[Any], budget: Budget) -> None:
        self._genre, self._budget = genre, budget
        self._frame: Puzzle[Any] | None = None

    def undecided(self, design: Design, level: str) -> list[int]:
        """The variables that stay open."""
        switches = self._start(design)
        self._knowledge.learn(switches, loops=True)
        climb(self._knowledge, level)
        return self._knowledge.kernel.undecided()

    def spare(self, design: Design, level: str, orbits: Sequence[Orbit], most: int) -> list[Orbit]:
        """Up to `most` clues that can go together, if each of the orbits is tried in its turn.

        The clues must stand alone. The tests of one half of the orbits share all that follows
        from the other half, and so on down, which leaves each test only a little to do.
        """
        self._start(design)
        knowledge, clues = self._knowledge, design.puzzle.clues
        spare: list[Orbit] = []
        gone: set[Position] = set()

        def thin(orbits: Sequence[Orbit], others: Iterable[Position]) -> None:
            length = knowledge.kernel.length
            switches = (self._switches.met[at, clues[at]] for at in others if at not in gone)
            knowledge.learn([TRUE, *switches], loops=True)
            if climb(knowledge, level):
                for orbit in orbits:
                    if len(gone) + len(orbit) <= most:
                        spare.append(orbit)
                        gone.update(orbit)
            elif half := len(orbits) // 2:
                for part, rest in (orbits[:half], orbits[half:]), (orbits[half:], orbits[:half]):
                    if len(gone) < most:
                        thin(part, (cell for orbit in rest for cell in orbit))
            knowledge.kernel.undo(length)

        thin(orbits, clues.keys() - {cell for orbit in orbits for cell in orbit})
        return spare

    def _start(self, design: Design) -> list[int]:
        """Forget the last test. Returns the literals that switch the clues on."""
        frame, clues = _frame(self._genre, design.puzzle, False), design.puzzle.clues
        if frame != self._frame:
            self._frame, self._trusted = frame, None
            load = Knowledge.of_puzzle if frame.clues else Knowledge
            self._knowledge = load(Model(frame, self._budget), self._budget)
            self._switches = Switches(self._knowledge.model, self._knowledge.add_clue)
            self._placed: Clues | None = None  # the clues among which patterns were last looked for
        knowledge = self._knowledge
        knowledge.kernel.undo(0)
        if design.answer is not self._trusted:
            knowledge.trust(knowledge.model.literals_of(design.answer))
            self._trusted = design.answer
        if frame.clues:
            return [TRUE]
        switches = dict(zip(clues, self._switches.of(clues)))
        if self._placed is None or not clues.items() <= self._placed.items():
            knowledge.patterns.place(clues, switches)
            self._placed = clues
        return [TRUE, *switches.values()]
