"""Regions: how often the loop crosses into each, and the numbers that count something in them."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from loopsat.authoring import (
    DOWN,
    RIGHT,
    Board,
    Count,
    Drawing,
    Genre,
    Layout,
    Number,
    Overlay,
    Position,
    Puzzle,
    Region,
    Rule,
    Shape,
    Violation,
    corner_numeral,
    exactly,
    step,
)

REGION = "region"
_TIMES = {0: "never", 1: "once", 2: "twice"}


def border_lines(board: Board[Any], region: Region) -> list[int]:
    """The lines that leave or enter a region. One through an inner wall does both."""
    lines = board.border(region)
    for cell in region if board.puzzle.inner_walls else ():
        for beside in step(cell, RIGHT), step(cell, DOWN):
            if (cell, beside) in board.puzzle.inner_walls:
                lines += [board.between(cell, beside)] * 2
    return lines


def visited_once(board: Board[Any], region: Region, optional: bool = False) -> Rule:
    """A loop that can stay within one region visits it once without crossing a wall."""
    may_not_cross = optional or len(board.puzzle.regions) == 1
    count = Count(border_lines(board, region), 0 if may_not_cross else 2, 2)
    return Rule(REGION, region[0], counts=[count])


def visited_twice(board: Board[Any], region: Region) -> Rule:
    return Rule(REGION, region[0], counts=[exactly(4, border_lines(board, region))])


def check_visits(
    puzzle: Puzzle[Any], drawing: Drawing, regions: Sequence[Region], allowed: Sequence[int]
) -> Iterator[Violation]:
    crossed = drawing.lines.intersection(puzzle.walls)
    ends = Counter(puzzle.regions.at(cell)[0] for wall in crossed for cell in wall)
    for region in regions:
        visits = (ends[region[0]] + 1) // 2 or int(any(map(drawing.visits, region)))
        if visits not in allowed:
            problem = (
                f"is visited {_TIMES.get(visits, f'{visits} times')}" if visits else "is missed"
            )
            yield Violation(
                REGION,
                region[0],
                f"this region {problem}, but the loop must visit it {_TIMES[allowed[-1]]}",
            )


class NumberedRegions(Genre[Number]):
    """A genre in which a region's number counts those of its cells that are of some kind."""

    layout = Layout.CLUES_OF_REGIONS
    placement = Overlay[Number](dict.fromkeys(range(13), 1))
    counted: str
    """The cells that count, in words."""

    @abstractmethod
    def counts(self, board: Board[Number], cell: Position) -> int:
        """The literal which says that a cell counts."""

    @abstractmethod
    def is_counted(self, drawing: Drawing, cell: Position) -> bool:
        """The same, for the plain checker."""

    def asks_for(self, clue: Number) -> int | None:
        return clue if isinstance(clue, int) else None

    def clue_rules(self, board: Board[Number], cell: Position, clue: Number) -> Iterator[Rule]:
        if (number := self.asks_for(clue)) is not None:
            cells = [self.counts(board, member) for member in board.puzzle.regions.at(cell)]
            yield Rule("number", cell, counts=[exactly(number, cells)])

    def check_numbers(self, puzzle: Puzzle[Number], drawing: Drawing) -> Iterator[Violation]:
        for cell, number in puzzle.clues.items():
            found = sum(self.is_counted(drawing, member) for member in puzzle.regions.at(cell))
            if self.asks_for(number) not in (None, found):
                yield Violation(
                    "number", cell, f"{self.counted} in this region: {found}, not {number}"
                )

    def true_clues(
        self, puzzle: Puzzle[Number], answer: Drawing, cell: Position
    ) -> Sequence[Number]:
        if (region := puzzle.regions.at(cell))[0] != cell:
            return []
        number = sum(self.is_counted(answer, member) for member in region)
        return [] if self.asks_for(number) is None else [number]

    def is_clue(self, clue: object) -> bool:
        return clue == "?" or (type(clue) is int and clue >= 0)

    def label(self, clue: Number) -> str:
        return str(clue)

    def draw(self, clue: Number) -> Sequence[Shape]:
        return corner_numeral(str(clue))
