"""Regions: how often the loop crosses into each, and the numbers that count something in them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from loopsat.authoring import (
    Board,
    Drawing,
    Fact,
    Label,
    Layout,
    Measures,
    Notation,
    Number,
    NumberTokens,
    Overlay,
    Part,
    Position,
    Puzzle,
    Quantity,
    Region,
    Rule,
    Shape,
    Violation,
    Vocabulary,
    corner_numeral,
    count,
    place_name,
    stated,
)
from loopsat_models.region_tactics import REGION, visit_tactics

_TIMES = {0: "never", 1: "once", 2: "twice"}


class Visits(Part[Any]):
    """The loop visits each region so many times, unless clues block all of it.

    Under the flag `optional_flag`, it may also miss one.
    """

    layout = Layout.REGIONS_ALONE
    heeds_inner_walls = True
    region_visits: int

    def __init__(self, times: int, optional_flag: str = "") -> None:
        self.region_visits, self.optional_flag = times, optional_flag
        self.rules = {REGION: f"The loop visits every region exactly {_TIMES[times]}."}
        self.tactics = visit_tactics(times, bool(optional_flag))

    def may_miss(self, puzzle: Puzzle[Any]) -> bool:
        return self.optional_flag in puzzle.flags

    def _regions(self, puzzle: Puzzle[Any]) -> list[Region]:
        blocked = {*Vocabulary(puzzle).genre.blocked(puzzle)}
        return [region for region in puzzle.regions if not blocked.issuperset(region)]

    def board_rules(self, board: Board[Any]) -> Iterator[Rule]:
        regions, crossings = self._regions(board.puzzle), 2 * self.region_visits
        # A loop that can stay within one region visits it once without crossing a wall.
        may_stay = self.region_visits == len(regions) == 1
        fewest = 0 if may_stay or self.may_miss(board.puzzle) else crossings
        vocabulary = Vocabulary(board.puzzle)
        for region in regions:
            border = count(vocabulary.border(region)).among(range(fewest, crossings + 1))
            yield stated(board, REGION, region[0], [border])

    def check(self, puzzle: Puzzle[Any], drawing: Drawing) -> Iterator[Violation]:
        crossed = drawing.lines.intersection(puzzle.walls)
        ends = Counter(puzzle.regions.at(cell)[0] for wall in crossed for cell in wall)
        for region in self._regions(puzzle):
            visits = (ends[region[0]] + 1) // 2 or int(any(map(drawing.visits, region)))
            if visits != self.region_visits and (visits or not self.may_miss(puzzle)):
                times, wanted = _TIMES.get(visits, f"{visits} times"), _TIMES[self.region_visits]
                fact = f"this region is visited {times}" if visits else "this region is missed"
                yield Violation(REGION, region[0], f"{fact}, but the loop must visit it {wanted}")

    def wording(
        self, puzzle: Puzzle[Any], rule: Label, known: Sequence[Fact], news: Sequence[Fact]
    ) -> str | None:
        name, cell = rule
        if name != REGION or cell is None:
            return None
        visits = f"enter and leave the region at {place_name(cell)} {_TIMES[self.region_visits]}"
        if any(fact.kind == "line" for fact in news):
            return f"the loop must {visits}, and has just enough ways left"
        return f"the lines already {visits}" if known and not puzzle.inner_walls else None


class RegionNumbers(Measures[Number]):
    """A number that belongs to a whole region."""

    layout = Layout.CLUES_OF_REGIONS
    placement = Overlay[Number](dict.fromkeys(range(13), 1))
    notation = Notation(grid=NumberTokens("?"), penpa=NumberTokens("?"))

    def true_clues(self, puzzle: Puzzle[Number], answer: Drawing, cell: Position) -> list[Number]:
        is_first = puzzle.regions.at(cell)[0] == cell
        return [*super().true_clues(puzzle, answer, cell)] if is_first else []

    def draw(self, clue: Number) -> Sequence[Shape]:
        return corner_numeral(str(clue))


class VisitedCells(RegionNumbers):
    rules = {"number": "A number says how many cells of its region are on a loop."}
    complaint = "visited cells in this region: {found}, not {number}"

    def measure(self, board: Vocabulary, cell: Position, clue: Number) -> Quantity:
        return count(board.visits, board.region(cell))
