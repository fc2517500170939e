"""Haisu: a path through every cell, which passes a number on that visit to its region."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from loopsat.authoring import (
    FALSE,
    PAPER,
    Board,
    Circle,
    Drawing,
    FileReader,
    Genre,
    InputError,
    Layout,
    LinkReader,
    Notation,
    Number,
    Numbers,
    NumberTokens,
    OpenPath,
    Position,
    Puzzle,
    Rule,
    Scheme,
    Shape,
    Text,
    Violation,
    place_name,
)
from loopsat_models.full_loop import FULL_LOOP, check_all_visited, visit_all


class Mark(NamedTuple):
    """A cell may have both a `number` and a `letter`, S or G."""

    number: Number | None = None
    letter: str = ""


def _ends(puzzle: Puzzle[Mark]) -> list[Position]:
    return [cell for letter in "SG" for cell, mark in puzzle.clues.items() if mark.letter == letter]


class Haisu(Genre[Mark]):
    name = "haisu"
    title = "Haisu"
    line = OpenPath(ends=_ends)
    layout = Layout.CLUES_IN_REGIONS
    rules = {
        FULL_LOOP: "The path runs from S to G, and visits every cell.",
        "number": "A number says on which visit to its region the path passes it: 1 for the first, "
        "2 for the second, and so on.",
    }
    example = "haisu/5/5/11558mb268r4n1i23g1l2h"
    usual_clue_share = 0.2
    heeds_inner_walls = True
    clues_stand_alone = False

    @cached_property
    def notation(self) -> Notation[Mark]:
        return Notation(
            link_names=("haisu",),
            link=Scheme(_read_link, _write_link),
            grid=_GridMarks(),
            pzprv3=Scheme(_read_file, _write_file),
        )

    def board_rules(self, board: Board[Mark]) -> Iterator[Rule]:
        yield visit_all(board, board.positions())

    def clue_rules(self, board: Board[Mark], cell: Position, clue: Mark) -> Iterator[Rule]:
        if not isinstance(clue.number, int):
            return
        puzzle, region = board.puzzle, board.puzzle.regions.at(cell)
        if clue.number > len(region):
            yield Rule("number", cell, [(FALSE,)])
            return
        walls = [
            wall for wall in puzzle.walls if any(puzzle.regions.at(at) is region for at in wall)
        ]
        ways_in = {(a, b) for wall in walls for a, b in (wall, wall[::-1]) if b in region}
        head_start = _ends(puzzle)[0] in region  # the first visit then needs no way in

        def words(entries: int) -> tuple[str, str]:
            visit = f"visit {entries + head_start} to the region of {place_name(region[0])}"
            return f"on or after {visit}", f"before {visit}"

        entries = clue.number - head_start
        enough, too_many = (
            board.has_taken(cell, number, ways_in, words, puzzle.cells())
            for number in (entries, entries + 1)
        )
        yield Rule("number", cell, [(enough,), (-too_many,)])

    def check(self, puzzle: Puzzle[Mark], drawing: Drawing) -> Iterator[Violation]:
        return check_all_visited(drawing, puzzle.cells(), "path")

    def check_order(self, puzzle: Puzzle[Mark], route: Sequence[Position]) -> Iterator[Violation]:
        walls, visits = set(puzzle.walls), Counter[int]()
        for before, cell in pairwise([route[0], *route]):
            region = puzzle.regions.number[cell]
            visits[region] += before == cell or (min(before, cell), max(before, cell)) in walls
            number = puzzle.clues.get(cell, Mark()).number
            if number not in (None, "?", visits[region]):
                problem = f"the path passes the {number} on visit {visits[region]} to its region"
                yield Violation("number", cell, problem)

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


class _GridMarks:
    def read(self, token: str) -> Mark | None:
        if not token or not (match := re.fullmatch(r"([SG]?)([1-9][0-9]{0,3}|\??)", token.upper())):
            return None
        return Mark(int(match[2]) if match[2].isdigit() else match[2] or None, match[1])

    def write(self, clue: Mark) -> str:
        return f"{clue.letter}{clue.number or ''}"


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
