"""Clues that come and go, while a solver or the kernel keeps what it has loaded."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from loopsat.core.geometry import Position
from loopsat.modelling.model import Model
from loopsat.modelling.rules import Rule

Clues = Mapping[Position, Any]


class Switches:
    """Each clue is stated once, behind a literal. `load` is given its rules and that literal."""

    def __init__(self, model: Model[Any], load: Callable[[Sequence[Rule], int], object]) -> None:
        self._model, self._load = model, load
        self.met: dict[tuple[Position, Any], int] = {}

    def of(self, clues: Clues) -> list[int]:
        """The literals that switch some clues on, in their order."""
        return [self.met.get(item) or self._new(*item) for item in clues.items()]

    def _new(self, cell: Position, clue: Any) -> int:
        model = self._model
        rules = list(model.genre.clue_rules(model.board, cell, clue))
        model.size_of(rules)
        switch = self.met[cell, clue] = model.variables.new()
        self._load(rules, switch)
        return switch
