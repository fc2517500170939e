"""Several kinds of clue on one board, as a single part."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import Any

from loopsat.core.answer import Drawing
from loopsat.core.geometry import Position, Symmetry
from loopsat.core.puzzle import Puzzle
from loopsat.core.shapes import Shape
from loopsat.modelling.board import Board
from loopsat.modelling.facts import Fact
from loopsat.modelling.layout import Layout
from loopsat.modelling.notation import Notation, SharedSpelling
from loopsat.modelling.part import Part
from loopsat.modelling.rules import Label, Rule, Violation


class Mixture(Part[Any]):
    """A clue belongs to the first of the `owners` that knows it, which sees no other's clues.

    The `riders` have no clues of their own, but a rule about each of the others'.
    """

    def __init__(self, owners: Sequence[Part[Any]], riders: Sequence[Part[Any]]) -> None:
        self.owners, self._riders = owners, riders
        self.sites = reduce(or_, [owner.sites for owner in owners] or [self.sites])
        layouts = {owner.layout for owner in owners}
        if any(layouts):
            self.layout = layouts.pop() if len(layouts) == 1 else Layout.CLUES_IN_REGIONS
        self.measures_large_cells = any(owner.measures_large_cells for owner in owners)
        notations = [owner.notation for owner in owners]
        self.notation = Notation(
            grid=SharedSpelling([(owner.notation.grid, owner.is_clue) for owner in owners]),
            penpa=SharedSpelling([(owner.notation.penpa, owner.is_clue) for owner in owners])
            if all(notation.penpa for notation in notations)
            else None,
        )

    def owner(self, clue: object) -> Part[Any]:
        """Only the number of a large cell may be known to none."""
        for owner in self.owners:
            if owner.is_clue(clue):
                return owner
        return next(owner for owner in self.owners if owner.measures_large_cells)

    def can_use(self, owner: Part[Any], clue: object) -> bool:
        """Not if an earlier owner has taken the clue, or its token."""
        shared = self.notation.grid if owner.notation.grid and owner is not self.owners[0] else None
        return self.owner(clue) is owner and (shared is None or shared.write(clue) is not None)

    def _share(self, owner: Part[Any], puzzle: Puzzle[Any]) -> Puzzle[Any]:
        own = {at: clue for at, clue in puzzle.clues.items() if self.owner(clue) is owner}
        return replace(puzzle, clues=own)

    def _view(self, owner: Part[Any], board: Board[Any]) -> Board[Any]:
        if owner not in board.views:
            board.views[owner] = board.of(self._share(owner, board.puzzle))
        return board.views[owner]

    def board_rules(self, board: Board[Any]) -> Iterator[Rule]:
        for owner in self.owners:
            yield from owner.board_rules(self._view(owner, board))

    def clue_rules(self, board: Board[Any], cell: Position, clue: Any) -> Iterator[Rule]:
        owner = self.owner(clue)
        yield from owner.clue_rules(self._view(owner, board), cell, clue)
        for rider in self._riders:
            yield from rider.clue_rules(board, cell, clue)

    def check(self, puzzle: Puzzle[Any], drawing: Drawing) -> Iterator[Violation]:
        for owner in self.owners:
            yield from owner.check(self._share(owner, puzzle), drawing)

    def check_order(self, puzzle: Puzzle[Any], route: Sequence[Position]) -> Iterator[Violation]:
        for owner in self.owners:
            yield from owner.check_order(self._share(owner, puzzle), route)

    def doubts(self, puzzle: Puzzle[Any]) -> list[str]:
        doubts: list[str] = []
        for owner in self.owners:
            share = self._share(owner, puzzle)
            owner.sites.check(share, "clue of this kind")
            doubts += owner.doubts(share)
        return doubts

    def wording(
        self, puzzle: Puzzle[Any], rule: Label, known: Sequence[Fact], news: Sequence[Fact]
    ) -> str | None:
        name, place = rule
        clue = puzzle.clues.get(place or (-1, -1))
        owner = self if clue is None else self.owner(clue)
        return owner.wording(puzzle, rule, known, news) if name in owner.rules else None

    def is_clue(self, clue: object) -> bool:
        return any(owner.is_clue(clue) for owner in self.owners)

    def blocks(self, clue: Any) -> bool:
        return self.owner(clue).blocks(clue)

    def label(self, clue: Any) -> str:
        return self.owner(clue).label(clue)

    def draw(self, clue: Any) -> Sequence[Shape]:
        return self.owner(clue).draw(clue)

    def draw_at(self, puzzle: Puzzle[Any], place: Position) -> Sequence[Shape]:
        owner = self.owner(puzzle.clues[place])
        return owner.draw_at(self._share(owner, puzzle), place)

    def transformed(self, clue: Any, symmetry: Symmetry) -> Any:
        return self.owner(clue).transformed(clue, symmetry)

    def kind(self, clue: Any) -> str:
        return self.owner(clue).kind(clue)

    def restated(self, clue: Any, truths: Sequence[Any]) -> Any:
        owner = self.owner(clue)
        return owner.restated(clue, [truth for truth in truths if self.owner(truth) is owner])

    def true_clues(self, puzzle: Puzzle[Any], answer: Drawing, cell: Position) -> list[Any]:
        """The owners take turns to come first, so that a generated board has clues of each."""
        first = hash((cell, len(answer.neighbours))) % max(len(self.owners), 1)
        return [
            clue
            for owner in (*self.owners[first:], *self.owners[:first])
            if not self.sites.has_sides or cell in owner.sites.on(puzzle)
            for clue in owner.true_clues(self._share(owner, puzzle), answer, cell)
            if self.can_use(owner, clue) and self._suits_the_riders(puzzle, answer, cell, clue)
        ]

    def _suits_the_riders(
        self, puzzle: Puzzle[Any], answer: Drawing, cell: Position, clue: Any
    ) -> bool:
        checks = (r.check(replace(puzzle, clues={cell: clue}), answer) for r in self._riders)
        return not any(map(any, checks))
