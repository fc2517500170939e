"""Finding the grids in loose lines of text, each with its heading and its answer grid."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from loopsat.core.puzzle import MAX_SIDE
from loopsat.formats.grid.answer import is_answer_to, looks_like_an_answer
from loopsat.formats.grid.rows import (
    BLANKS,
    LONGEST_TOKEN,
    OUTSIDE_LIMITS,
    as_rows,
    could_be_row,
    is_comment,
    is_common_clue,
    is_gap,
    is_prose,
    is_row_beside,
    is_row_of_names,
    normalised,
    rough_cells,
    stated_size,
)

_SECTION = re.compile(
    r'[\s"]*\[?(setup|begin|problem|solution|answer|areas|given|crosses|moves|end)\]?:?[\s",;]*',
    re.IGNORECASE,
)
SECTIONS_BELOW = "areas", "given", "crosses", "solution"
_MOST_HEADING_LINES = 100


@dataclass
class Block:
    """Some lines of prose, and the rows of a grid under them. Either may be missing.

    `source` has the lines as they came, with their numbers. `comments` and `heading` stood above
    the rows, and `footer` below. `areas` and `solution` are the rows of further grids that belong
    to this one. `section` is the name that it stood under, such as [problem]. `size` is what its
    size line says, as rows and columns, and `height` counts the rows so far without that line.
    """

    source: list[tuple[int, str]] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    heading: list[str] = field(default_factory=list)
    rows: list[str] = field(default_factory=list)
    areas: list[str] = field(default_factory=list)
    solution: list[str] = field(default_factory=list)
    sections: dict[str, list[str]] = field(default_factory=dict)
    """The rows of each further grid that stood under a section's name, by that name."""
    footer: list[str] = field(default_factory=list)
    section: str = ""
    size: tuple[int, int] | None = None
    has_cells: bool = False
    height: int = 0

    @property
    def is_grid(self) -> bool:
        return self.height > 1 or (self.height == 1 and bool(self.size or self.section))

    @property
    def is_complete(self) -> bool:
        return self.size is not None and self.height >= self.size[0]

    @property
    def refusal(self) -> str:
        """Why it is too large to be read, if it is."""
        if self.height <= 5 * MAX_SIDE and (not self.rows or len(self.rows[-1]) <= MAX_SIDE):
            return ""
        cells = (
            re.findall(rf"[\w.-]{{1,{LONGEST_TOKEN}}}", self.rows[-1]) if self.height > 1 else ()
        )
        is_wide = len(cells) > MAX_SIDE + 1 and len(rough_cells(self.rows[-1])) > 2 * MAX_SIDE
        return OUTSIDE_LIMITS if is_wide or self.height > 5 * MAX_SIDE else ""

    def add_row(self, row: str) -> None:
        if not self.has_cells and (size := stated_size(row)):
            self.size, self.height = size, 0
        else:
            self.height += 1
        self.has_cells = self.has_cells or any(rough_cells(row))
        self.rows.append(row)

    def is_row_despite_hash(self, line: str, below: str) -> bool:
        """Whether a line that begins with # is a row, and no comment."""
        if self.size:
            all_black = rough_cells(line) == ["#"] * self.size[1]
            return not self.is_complete and (all_black or could_be_row(line, self.size[1]))
        return any(is_row_beside(line, other) for other in (*self.rows[-1:], below))

    def ends_before(self, row: str, after_gap: bool) -> bool:
        """Whether a row begins another grid. `after_gap` says that a blank line is above it."""
        if not self.height:
            return False
        if self.size:
            return (
                self.is_complete
                and any(rough_cells(row))
                and (after_gap or self._is_new_size_line(row))
            )
        if not after_gap:
            return False
        width = len(rough_cells(self.rows[0]))
        square = self.height == width and "" not in self.rows[:-1]
        return square or len(rough_cells(row)) != width or self._is_new_size_line(row)

    def _is_new_size_line(self, row: str) -> bool:
        is_edge_list = stated_size(self.rows[-1]) and len(rough_cells(row)) == 2
        return stated_size(row) is not None and "" not in rough_cells(row) and not is_edge_list


def blocks(lines: Iterable[tuple[int, str]]) -> list[Block]:
    """Grids, and runs of lines that belong to none."""
    found: list[Block] = []
    for block in _cut(lines):
        last = found[-1] if found else Block()
        if last.rows and not (last.refusal or block.refusal) and _absorbs(last, block):
            last.source += block.source
        else:
            found.append(block)
    return found


def _absorbs(grid: Block, block: Block) -> bool:
    """Make a block part of the grid above it if it belongs there, and say whether it did."""
    unbroken = block.source[0][0] == grid.source[-1][0] + 1 and not is_gap(grid.source[-1][1])
    closed = grid.is_complete or grid.areas or grid.solution or grid.sections or grid.footer
    if unbroken and block.rows and not (closed or block.size or block.section):
        grid.rows += block.heading + block.rows  # prose amid rows is a mistyped row
        grid.height += len(block.heading) + block.height
        return True
    if not grid.is_grid:
        return False
    if block.section in ("moves", "end") or (block.section == "solution" and not block.rows):
        return True
    if not block.rows:
        is_footer = not grid.footer and not any("/" in line for line in block.heading)
        if is_footer:
            grid.footer += block.heading
        return is_footer
    if block.section in SECTIONS_BELOW and block.section not in grid.sections:
        grid.sections[block.section] = block.rows
        if block.section in ("given", "crosses"):
            return True
    if not grid.areas and (block.section == "areas" or _names_regions_of(grid, block)):
        grid.areas = block.rows
        return True
    if grid.solution:
        return False
    if block.section == "solution" or (not block.heading and is_answer_to(grid.rows, block.rows)):
        grid.solution = block.rows
        return True
    return False


def _names_regions_of(grid: Block, block: Block) -> bool:
    """Whether rows that follow a grid after a gap are its regions."""
    if block.heading or block.section or block.size or grid.solution:
        return False
    cells = [cell for row in block.rows for cell in rough_cells(row)]
    if not grid.size and all(map(is_common_clue, cells)):  # another puzzle, with no blanks
        return False
    return (
        grid.height == block.height == (grid.size[0] if grid.size else grid.height)
        and all(cell.isdigit() or (len(cell) == 1 and cell.isalpha()) for cell in cells)
        and not looks_like_an_answer(cells)
        and any(not BLANKS.isdisjoint(rough_cells(row)) for row in grid.rows)
    )


def _cut(lines: Iterable[tuple[int, str]]) -> Iterator[Block]:
    """The lines as blocks of one grid each. `blocks` then joins those that belong to one puzzle."""
    block, after_gap, skipping, comments = Block(), False, False, deque[str](maxlen=5)
    rows = [(0, ""), *((number, row) for number, line in lines for row in as_rows(line)), (0, "")]
    for (_, above), (number, source), (_, below) in zip(rows, rows[1:], rows[2:]):
        if skipping:  # the rest of a block over the limit
            skipping = not (is_gap(source) or (len(source) <= MAX_SIDE and is_prose(source)))
            continue
        line = normalised(source)
        marker = _SECTION.fullmatch(line) if len(line) < 1000 else None
        names = is_row_of_names(line, above, below)
        if is_gap(line) or (
            is_comment(line) and not (names or block.is_row_despite_hash(line, below))
        ):
            if not is_gap(line):
                comments.append(line)
            elif not after_gap:  # of several blank lines, only the first is kept
                after_gap = True
                if block.rows:
                    block.rows.append("")
                if block.source:
                    block.source.append((number, ""))
            continue
        prose = bool(marker) or (not names and is_prose(line))
        if _starts_anew(block, line, bool(marker), prose, after_gap):
            yield block
            block = Block()
        block.source.append((number, source))
        if not block.has_cells:
            block.comments += comments
        comments.clear()
        if marker:
            block.section = marker[1].lower().replace("answer", "solution")
        elif prose:
            block.heading.append(line)
            block.rows, block.height = [], 0  # any rows so far were empty, and part of the heading
        elif block.section != "moves":
            block.add_row(line)
        after_gap = False
        if skipping := bool(block.refusal):
            yield block
            block = Block()
    if block.source:
        yield block


def _starts_anew(block: Block, line: str, marker: bool, prose: bool, after_gap: bool) -> bool:
    if block.section == "end" or (marker and block.section in (*SECTIONS_BELOW, "moves")):
        return True
    if prose:
        return block.has_cells or len(block.heading) >= _MOST_HEADING_LINES
    return block.ends_before(line, after_gap)
