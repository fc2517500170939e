"""Ring-Ring: rectangles, which may cross, through all the white cells."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from random import Random

from loopsat.authoring import (
    Composer,
    Composition,
    CrossingLoops,
    FileReader,
    Genre,
    InputError,
    Notation,
    Overlay,
    Position,
    Puzzle,
    Scheme,
    Sketch,
    Solve,
    Tokens,
    Vocabulary,
)
from loopsat_models.blocked import BLOCK, BlackCells, Block
from loopsat_models.full_loop import FullLoop
from loopsat_models.rectangles import Rectangles

PACKINGS = 4
LONGEST = 9  # side of a generated rectangle
Gap = tuple[Position, Position]

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz."


class _Gaps:
    """A digit skips so many cells, and makes the next black. A full stop only skips 36."""

    def read(self, body: str) -> Iterator[tuple[int, Sequence[Block | None]]]:
        for end, digit in enumerate(body, 1):
            if digit not in _DIGITS:
                raise InputError(f"the link has {digit!r}, which means nothing in this genre")
            yield end, [*[None] * _DIGITS.index(digit), *[BLOCK] * (digit != ".")]
        while True:  # the last white cells are not written
            yield len(body), [None]

    def write(self, cells: Sequence[Block | None]) -> str:
        marks = "".join("x" if clue else "." for clue in cells)
        runs = re.findall(r"\.{36}|\.{0,35}x", marks)
        return "".join(_DIGITS[run.count(".")] for run in runs)


def _read_file(file: FileReader) -> Mapping[Position, Block]:
    return file.items("black cells", Tokens({BLOCK: "1"}), file.board.cells(), "[.0]")


def _write_file(puzzle: Puzzle[Block], _walls: object) -> list[Mapping[Position, str]]:
    return [{cell: "01"[cell in puzzle.clues] for cell in puzzle.cells()}]


class _RectangleComposer(Composer):
    def outline(self, puzzle: Puzzle[Block], random: Random, solve: Solve) -> Puzzle[Block]:
        """Rectangles are laid wherever they fit, the larger first. What they miss is black."""
        if puzzle.clues:
            return puzzle
        return _tightest(puzzle, frozenset(), random)

    def shifted(self, work: Composition, cell: Position) -> Puzzle[Block] | None:
        """The rectangles near a cell are laid anew."""
        puzzle, answer, random, _ = work
        near = {cell, *random.sample(Vocabulary(puzzle).around(cell), 1)}
        kept = [each for each in getattr(answer, "strands", ()) if near.isdisjoint(each.loop)]
        lines = frozenset(line for each in kept for line in each.lines)
        return _tightest(puzzle, lines, random)


def _tightest(puzzle: Puzzle[Block], lines: frozenset[Gap], random: Random) -> Puzzle[Block]:
    packings = (_packed(puzzle, lines, random) for _ in range(PACKINGS))
    return min(packings, key=lambda packing: len(packing.clues))


def _packed(puzzle: Puzzle[Block], lines: frozenset[Gap], random: Random) -> Puzzle[Block]:
    cells = {*puzzle.cells()}
    free = sorted(cells.difference(*lines))
    corners = [(a, b) for a in free for b in free if 0 < b[0] - a[0] <= LONGEST >= b[1] - a[1] > 0]
    corners.sort(key=lambda ends: (sum(ends[0]) - sum(ends[1])) * random.uniform(0.3, 1))
    missed = {*free}
    for (top, left), (bottom, right) in corners:
        if missed.issuperset(product((top, bottom), (left, right))):
            level = (((r, c), (r, c + 1)) for r in (top, bottom) for c in range(left, right))
            upright = (((r, c), (r + 1, c)) for r in range(top, bottom) for c in (left, right))
            own = {*level, *upright}
            if lines.isdisjoint(own) and all(map(cells.issuperset, own)):
                lines, missed = lines | own, missed.difference(*own)
    return replace(puzzle, clues=dict.fromkeys(missed, BLOCK), sketch=Sketch(lines))


class _BlackCells(BlackCells):
    placement, composer = Overlay[Block]({}), _RectangleComposer()
    clues_stand_alone = False

    def blocks(self, clue: Block) -> bool:
        return True


class RingRing(Genre[Block]):
    name, title = "ring-ring", "Ring-Ring"
    line = CrossingLoops()
    parts = Rectangles(), _BlackCells(), FullLoop("Every white cell is on a loop.")
    example = "ringring/6/6/7k"
    usual_clue_share = 0.11
    notation = Notation(
        link_names=("ringring",),
        link=_Gaps(),
        pzprv3=Scheme(_read_file, _write_file),
        penpa_tag="ring-ring",
    )
