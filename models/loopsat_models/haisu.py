"""Haisu: a path through every cell, which passes a number on that visit to its region."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from loopsat.authoring import (
    PAPER,
    Board,
    Circle,
    Composer,
    Count,
    Drawing,
    Encoder,
    FileReader,
    Genre,
    InputError,
    Layout,
    LinkReader,
    Measures,
    Notation,
    Number,
    Numbers,
    NumberTokens,
    OpenPath,
    Ordinal,
    Overlay,
    Position,
    Puzzle,
    Quantity,
    Rule,
    Scheme,
    Shape,
    Solve,
    Text,
    Tokens,
    Vocabulary,
    place_name,
)
from loopsat_models.full_loop import FullLoop


class Mark(NamedTuple):
    """A cell may have both a `number` and a `letter`, S or G."""

    number: Number | None = None
    letter: str = ""


def _ends(puzzle: Puzzle[Any]) -> list[Position]:
    marks = [(cell, mark) for cell, mark in puzzle.clues.items() if isinstance(mark, Mark)]
    return [cell for letter in "SG" for cell, mark in marks if mark.letter == letter]


class VisitNumber(Ordinal):
    """On which visit to its region the path passes a cell, or 0 if it never does."""

    def __init__(self, board: Vocabulary, cell: Position) -> None:
        self._cell, self._region, self._start = cell, board.region(cell), board.ends[0]
        self._walls = {*board.walls}
        self._head_start = self._start in self._region  # the first visit then needs no way in

    @property
    def values(self) -> Sequence[int]:
        return range(len(self._region) + 2)

    def value(self, drawing: Drawing) -> int:
        at, seen, visits = self._start, {self._start}, int(self._head_start)
        while at != self._cell:
            if not (onward := [to for to in drawing.neighbours.get(at, ()) if to not in seen]):
                return 0
            gap, at = (min(at, onward[0]), max(at, onward[0])), onward[0]
            visits += gap in self._walls and at in self._region
            seen.add(at)
        return visits

    def at_least(self, encoder: Encoder, least: int, holds: bool) -> list[tuple[int, ...]]:
        board, region, entries = encoder.board, self._region, least - self._head_start
        ways_in = {(a, b) for wall in self._walls for a, b in (wall, wall[::-1]) if b in region}

        def words(entries: int) -> tuple[str, str]:
            visit = f"visit {entries + self._head_start} to the region of {place_name(region[0])}"
            return f"on or after {visit}", f"before {visit}"

        literal = board.has_taken(self._cell, entries, ways_in, words, board.puzzle.cells())
        literal = literal if entries else board.visits(self._cell)
        return [(literal if holds else -literal,)]


_GRID = {Mark(None, x): f"{x}{{}} {x} {x.lower()}{{}} {x.lower()}" for x in ("", "S", "G")}
_GRID |= {Mark("?", x): f"{x}? {x.lower()}?" for x in ("", "S", "G")}


class _EndComposer(Composer):
    def shapes(self, puzzle: Puzzle[Mark], site: Position) -> bool:
        return isinstance(mark := puzzle.clues[site], Mark) and bool(mark.letter)

    def outline(self, puzzle: Puzzle[Mark], random: Random, solve: Solve) -> Puzzle[Mark]:
        ends = zip(random.sample(puzzle.cells(), 2), "" if _ends(puzzle) else "SG")
        return puzzle.with_clues({cell: Mark(None, letter) for cell, letter in ends})


class Marks(Measures[Mark]):
    rules = {
        "number": "A number says on which visit to its region the path passes it: 1 for the first, "
        "2 for the second, and so on.",
    }
    complaint = "the path passes the {number} on visit {found} to its region"
    layout = Layout.CLUES_IN_REGIONS
    heeds_inner_walls = True
    clues_stand_alone = False
    placement, composer = Overlay({Mark(n): 1 for n in range(1, 10)}), _EndComposer()
    notation = Notation(grid=Tokens(_GRID), penpa=Tokens(_GRID))

    def measure(self, board: Vocabulary, cell: Position, clue: Mark) -> Quantity:
        return VisitNumber(board, cell)

    def clue_rules(self, board: Board[Mark], cell: Position, clue: Mark) -> list[Rule]:
        rules, puzzle = super().clue_rules(board, cell, clue), board.puzzle
        if not self.is_plain or puzzle.inner_walls or not isinstance(clue.number, int):
            return rules
        # Redundant, but a solver takes long to see it: each visit needs a way in and a way out.
        region = puzzle.regions.at(cell)
        least = 2 * clue.number - sum(end in region for end in _ends(puzzle))
        border = board.border(region)
        return [rules[0]._replace(counts=[Count(border, least, len(border))])]

    def kind(self, clue: Mark) -> str:
        return self.label(clue).lower()

    def is_clue(self, clue: object) -> bool:
        if not isinstance(clue, Mark) or clue == Mark() or clue.letter not in ("", "S", "G"):
            return False
        return clue.number in (None, "?") or (type(clue.number) is int and clue.number > 0)

    def doubts(self, puzzle: Puzzle[Mark]) -> Sequence[str]:
        for letter in "SG":
            cells = [cell for cell, mark in puzzle.clues.items() if mark.letter == letter]
            if len(cells) != 1:
                extra = f"{place_name(cells[1])} is a second" if cells else "this has none"
                raise InputError(f"a Haisu puzzle needs one {letter}, and {extra}")
        return ()

    def label(self, clue: Mark) -> str:
        return f"{clue.letter}{clue.number or ''}"

    def draw(self, clue: Mark) -> Sequence[Shape]:
        text = self.label(clue)
        size = 0.58 if len(text) < 2 else 0.9 / len(text)
        return [Circle((0, 0), 0.3, PAPER), Text((0, 0), text, size, bold=bool(clue.letter))]


# Links and files give the column and the row of S and of G, then the walls, then the numbers.


def _marks(numbers: Mapping[Position, Number], indexes: Sequence[int]) -> dict[Position, Mark]:
    marks = {cell: Mark(number) for cell, number in numbers.items()}
    start, goal = (indexes[1], indexes[0]), (indexes[3], indexes[2])
    if start == goal:
        raise InputError(f"S and G are both at {place_name(start)}")
    return marks | {start: Mark(numbers.get(start), "S"), goal: Mark(numbers.get(goal), "G")}


def _indexes(puzzle: Puzzle[Mark]) -> list[int]:
    return [index for row, column in _ends(puzzle) for index in (column, row)]


def _numbers(puzzle: Puzzle[Mark]) -> list[Number | None]:
    return [puzzle.clues.get(cell, Mark()).number for cell in puzzle.cells()]


def _read_link(link: LinkReader) -> Mapping[Position, Mark]:
    digits = link.take("([0-9a-f]|-[0-9a-f]{2})" * 4, "the places of S and G")
    link.take_walls()
    numbers = link.items(Numbers[Number](), link.board.cells())
    return _marks(numbers, [abs(int(number, 16)) - 1 for number in digits])


def _write_link(puzzle: Puzzle[Mark], walls: str) -> str:
    spelled = Numbers[Number]().write
    return spelled([index + 1 for index in _indexes(puzzle)]) + walls + spelled(_numbers(puzzle))


def _read_file(file: FileReader) -> Mapping[Position, Mark]:
    odd = file.take(r"\s+".join(["([0-9]{0,3}[13579])"] * 4), "the places of S and G")
    file.take_walls()
    numbers = file.items("clues", NumberTokens("-"), file.board.cells())
    return _marks(numbers, [int(number) // 2 for number in odd])


def _write_file(puzzle: Puzzle[Mark], walls: Sequence[object]) -> Iterator[object]:
    yield " ".join(str(2 * index + 1) for index in _indexes(puzzle))
    yield from walls
    tokens = (NumberTokens("-").write(number) if number else "." for number in _numbers(puzzle))
    yield dict(zip(puzzle.cells(), tokens))


class Haisu(Genre[Mark]):
    name, title = "haisu", "Haisu"
    line = OpenPath(ends=_ends)
    parts = FullLoop("The path runs from S to G, and visits every cell."), Marks()
    example = "haisu/5/5/11558mb268r4n1i23g1l2h"
    usual_clue_share, usual_region_size = 0.2, 7
    notation = Notation(
        link_names=("haisu",),
        link=Scheme(_read_link, _write_link),
        pzprv3=Scheme(_read_file, _write_file),
        penpa_tag="haisu",
    )
