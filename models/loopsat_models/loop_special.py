"""Loop Special: loops through every cell, which may cross, with one for each number."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from loopsat.authoring import (
    Claim,
    Clues,
    Codes,
    Composer,
    CrossingLoops,
    Direction,
    Genre,
    Notation,
    Number,
    Numbers,
    NumberTokens,
    Overlay,
    Position,
    Puzzle,
    Shape,
    Solve,
    Vocabulary,
    count,
)
from loopsat_models.circles import CircledNumbers, in_a_circle
from loopsat_models.full_loop import FullLoop
from loopsat_models.pins import is_number, kept_apart
from loopsat_models.pipelink import PZPR, Pieces
from loopsat_models.spellings import SymbolsOrNumbers

CIRCLE = "circle"
CELLS_OF_A_LOOP, REACH = 24, 5
_IN_LINKS = dict(zip(PZPR, "ghijklm"))
_PIECES = {letter: piece for piece, letter in _IN_LINKS.items()}


def _pins(puzzle: Puzzle[Number]) -> Mapping[Position, str | None]:
    circles = ((cell, clue) for cell, clue in puzzle.clues.items() if is_number(clue))
    return {cell: None if clue == "?" else f"the {clue}" for cell, clue in circles}


class _CircleComposer(Composer):
    def shapes(self, puzzle: Puzzle[Number], site: Position) -> bool:
        return is_number(puzzle.clues[site])

    def outline(self, puzzle: Puzzle[Number], random: Random, solve: Solve) -> Puzzle[Number]:
        """Each number stands a few times, within a few steps of its first circle."""
        circles: dict[Position, Number] = {}
        for number in range(1, 0 if _pins(puzzle) else 2 + len(puzzle.cells()) // CELLS_OF_A_LOOP):
            row, column = random.choice(puzzle.cells())
            near = [(r, c) for r, c in puzzle.cells() if abs(r - row) + abs(c - column) <= REACH]
            circles |= dict.fromkeys(random.choices(near, k=random.randint(2, 3)), number)
        return puzzle.with_clues({at: n for at, n in circles.items() if at not in puzzle.clues})


class NumberedCircles(Clues[Number]):
    rules = {
        CIRCLE: "Every loop passes a circle, and no lines cross in one.",
        "number": "Equal numbers are on the same loop, and different numbers on different loops.",
    }
    inseparable = CIRCLE, "number"
    clues_stand_alone = False
    placement, composer = Overlay[Number]({}), _CircleComposer()
    notation = Notation(grid=NumberTokens("?"), penpa=CircledNumbers())

    def is_clue(self, clue: object) -> bool:
        return clue >= 0 if type(clue) is int else clue == "?"

    def claims(self, board: Vocabulary, cell: Position, clue: Number) -> Iterator[Claim]:
        lines = count(board.line(cell, way) for way in Direction)
        yield CIRCLE, lines <= 2, "lines cannot cross in a circle"
        if clue != "?":
            yield "number", kept_apart(board, cell), "its loop passes another number"

    def draw(self, clue: Number) -> Sequence[Shape]:
        return in_a_circle(clue)


def _from_code(code: str) -> Number:
    return _PIECES.get(code) or ("?" if code == "." else abs(int(code, 16)))


def _code(clue: Number) -> str:
    return _IN_LINKS.get(str(clue)) or Numbers[Number]().write([clue])


class LoopSpecial(Genre[Number]):
    name, title = "loop-special", "Loop Special"
    line = CrossingLoops(pins=_pins)
    parts = FullLoop("Every cell is on a loop."), NumberedCircles(), Pieces()
    example = "loopsp/6/6/r1nms1l21qhn2tkp"
    usual_clue_share = 0.22
    notation = Notation(
        link_names=("loopsp",),
        link=Codes(r"[.0-9a-m]|-[0-9a-f]{2}|\+[0-9a-f]{3}", _from_code, _code, first_blank="n"),
        pzprv3=SymbolsOrNumbers(PZPR, "-2"),
    )
