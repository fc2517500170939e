"""Boards in a terminal: four characters and two lines to a cell."""

from collections.abc import Collection, Sequence
from itertools import product, zip_longest
from typing import Any, NamedTuple

from loopsat.core.answer import Drawing, Sketch
from loopsat.core.geometry import DOWN, LEFT, RIGHT, UP, Position
from loopsat.core.puzzle import Puzzle
from loopsat.deduction.steps import Step, after, breach_of, clues_used, link_letter
from loopsat.modelling.registry import genre_named
from loopsat.modelling.terrain import LARGE_CELL, line_positions, missing_gaps

# _JUNCTIONS and _WALLS are indexed by the sum of the bits of a position's exits.
_EXIT_BITS = {UP: 1, DOWN: 2, LEFT: 4, RIGHT: 8}
_JUNCTIONS = "·╹╻┃╸┛┓┫╺┗┏┣━┻┳╋"
_WALLS = " ╵╷│╴┘┐┤╶└┌├─┴┬┼"
_TO_ASCII = str.maketrans(
    dict(zip("·━┃─│═║█▒○●☾□■↑↓←→", ".-|-|=!#%O@CO@^v<>"))
    | dict(zip("╰╯╭╮✕•◆░╌╎◣◢◥◤◍", "'',.Xo*:~:\\/\\/Q"))
    | {"╲": "N", "\u2571": "Z", "◐": "G"}
    | dict.fromkeys("╹╻╸╺┛┓┫┗┏┣┻┳╋┌┐└┘┤├┴┬┼", "+")
)
_DOTTED = str.maketrans(dict.fromkeys(_WALLS[1:], ":") | {"─": "~"})
_FAINT, _BOLD, _LOOP, _MARKED, _CHAIN = "2", "1", "36", "1;31", "35"  # ANSI styles
_GAP = "    "


class Style(NamedTuple):
    """What the terminal can do."""

    unicode: bool = True
    colour: bool = False
    columns: int = 80


def draw_boards(
    puzzle: Puzzle[Any],
    drawings: Sequence[Drawing] = (),
    style: Style = Style(),  # noqa: B008
    marked: Collection[Position] = (),
) -> str:
    """A board for each drawing. If there are two, their differences are highlighted."""
    drawings = drawings or [Sketch()]
    boards = [
        _Canvas(puzzle, drawing, rival, marked)
        for drawing, rival in zip(drawings, reversed(drawings))
    ]
    blocks = [board.lines(style) for board in boards]
    if sum(board.width + len(_GAP) for board in boards) <= style.columns:
        blocks = [[_GAP.join(parts) for parts in zip_longest(*blocks, fillvalue="")]]
    return "\n\n".join("\n".join(line.rstrip() for line in block) for block in blocks)


def draw_step(puzzle: Puzzle[Any], before: Sketch, step: Step, style: Style) -> str:
    """The board after a step, with its reason."""
    canvas = _Canvas(puzzle, after(before, [step]), before, clues_used(step, puzzle))
    canvas.draw_reason(step)
    return "\n".join(line.rstrip() for line in canvas.lines(style))


STEP_KEY = (
    "New: ═ ▒ ✕ •. It rests on: [clue] ◆ x. Its area: ░. The loop's two sides: + -. "
    "Its chain, by letter: ╌a╌ a line, xa none. It breaks at: !"
)


def in_style(text: str, style: Style) -> str:
    return text if style.unicode else text.translate(_TO_ASCII)


def difference_key(style: Style) -> str:
    return "Double lines mark where they differ." if style.unicode else "= and ! mark differences."


class _Canvas:
    """One board as rows of characters, each with its ANSI style.

    What the `drawing` has and its `rival` lacks is highlighted, and `marked` cells are in brackets.
    """

    def __init__(
        self, puzzle: Puzzle[Any], drawing: Drawing, rival: Drawing, marked: Collection[Position]
    ) -> None:
        self._puzzle, self._genre = puzzle, genre_named(puzzle.genre)
        self._margin = len(str(puzzle.height)) + 1
        self.width = self._margin + 4 * puzzle.width + 1
        self._spots = [[(" ", "")] * self.width for _ in range(2 * puzzle.height + 2)]
        self._draw_board()
        self._draw_lines(*map(self._with_given_lines, (drawing, rival)))
        for cell in drawing.shaded:
            if cell in rival.shaded:
                self._label(cell, "███", "")
            else:
                self._label(cell, "▒▒▒", _MARKED)
        for cell, clue in puzzle.clues.items():
            self._label(cell, self._genre.label(clue), _MARKED if cell in marked else _BOLD)
        for cell in marked:
            self._bracket(cell)

    def _with_given_lines(self, drawing: Drawing) -> Drawing:
        given = self._puzzle.given.lines
        return Sketch(drawing.lines | given) if given else drawing

    def _put(self, y: int, x: int, text: str, ansi: str) -> None:
        """Write at a spot counted from the board's top-left corner."""
        row = self._spots[y + 1]
        for column, character in enumerate(text, x + self._margin):
            if 0 <= column < self.width:
                row[column] = character, ansi

    def _label(self, cell: Position, text: str, ansi: str) -> None:
        self._put(int(2 * cell[0]) + 1, int(4 * cell[1]) + 2 - len(text) // 2, text, ansi)

    def _bracket(self, cell: Position) -> None:
        if cell in self._puzzle.clues or cell in self._puzzle:
            y, x = int(2 * cell[0]) + 1, int(4 * cell[1]) + 2
            clue = self._puzzle.clues.get(cell)
            length = 1 if clue is None else len(self._genre.label(clue))
            self._put(y, x - length // 2 - 1, "[", _MARKED)
            self._put(y, x + (length + 1) // 2, "]", _MARKED)

    def _spot(self, position: Position) -> tuple[int, int]:
        """The row and column of the character at which a line passes a position."""
        centred = not self._genre.line.on_grid_lines
        return 2 * position[0] + centred, 4 * position[1] + 2 * centred

    def _draw_board(self) -> None:
        puzzle, line = self._puzzle, self._genre.line
        for column in range(puzzle.width):
            self._label((-1, column), str(column + 1), _FAINT)
        for row in range(puzzle.height):
            self._put(2 * row + 1, -self._margin, str(row + 1).rjust(self._margin - 1), _FAINT)
        for position in line_positions(puzzle, line.on_grid_lines):
            self._put(*self._spot(position), "·", _FAINT)
        for hole in puzzle.holes:
            self._label(hole, "///", _FAINT)
        for gap, rule in missing_gaps(puzzle, line.on_grid_lines).items():
            if rule == LARGE_CELL:
                self._mark(gap, "~", _FAINT)
        for gap in puzzle.given.crosses:
            self._mark(gap, "x", _BOLD)
        if not (line.on_grid_lines or line.on_points):
            self._draw_walls()

    def _draw_walls(self) -> None:
        """The frame of the board, and its walls."""
        puzzle = self._puzzle
        region = puzzle.regions.number or dict.fromkeys(puzzle.cells(), 0)
        for row, column in product(range(puzzle.height + 1), range(puzzle.width + 1)):
            nw, ne, sw, se = product((row - 1, row), (column - 1, column))
            sides = {UP: (nw, ne), DOWN: (sw, se), LEFT: (nw, sw), RIGHT: (ne, se)}
            walls = {
                way: region.get(a) != region.get(b) or (a, b) in puzzle.inner_walls
                for way, (a, b) in sides.items()
            }
            if bits := sum(_EXIT_BITS[way] for way, wall in walls.items() if wall):
                self._put(2 * row, 4 * column, _WALLS[bits] + "───" * walls[RIGHT], _FAINT)
            if walls[DOWN]:
                self._put(2 * row + 1, 4 * column, "│", _FAINT)

    def _draw_lines(self, drawing: Drawing, rival: Drawing) -> None:
        whole = self._genre.line.with_stubs(self._puzzle, drawing)
        for position in {*drawing.neighbours, *filter(self._puzzle.__contains__, whole.neighbours)}:
            exits = sum(_EXIT_BITS[direction] for direction in whole.exits(position))
            self._put(*self._spot(position), _JUNCTIONS[exits], _LOOP)
        for line in drawing.lines:
            y, x = self._spot(line[0])
            level, upright, ansi = ("━", "┃", _LOOP) if line in rival.lines else ("═", "║", _MARKED)
            if line[0][0] == line[1][0]:
                self._put(y, x + 1, level * 3, ansi)
            else:
                self._put(y + 1, x, upright, ansi)

    def draw_reason(self, step: Step) -> None:
        for position in step.area:
            y, x = self._spot(position)
            for offset in -1, 0, 1:
                self._fill(y, x + offset, "░", _FAINT)
        for sign, squares in zip("-+", step.colours):
            for corner in squares:
                y, x = self._spot(corner)
                self._fill(y + 1, x + 2 + self._genre.line.on_grid_lines, sign, _CHAIN)
        for kind, at in step.premises:
            if kind not in ("inside", "outside", "shaded"):
                self._mark(at, "x" if kind in ("no line", "off loop") else "◆", _BOLD)
        for index, link in enumerate(step.chain):
            letter = link_letter(index)
            for kind, at in link.conclusions:
                if kind == "line":
                    self._mark(at, f"╌{letter}╌" if at[0][0] == at[1][0] else f"╎{letter}", _CHAIN)
                elif kind in ("no line", "shaded"):
                    self._mark(at, f"{'x' if kind == 'no line' else '▒'}{letter}", _CHAIN)
        for kind, at in step.conclusions:
            if kind == "no line":
                self._mark(at, "✕", _MARKED)
            elif kind in ("on loop", "unshaded") and self._genre.notation.shading:
                self._mark(at, "•", _MARKED)
        if breach := breach_of(step):
            (row, column), is_cell = breach
            y, x = (int(2 * row) + 1, int(4 * column) + 2) if is_cell else self._spot((row, column))
            self._put(y, x + 1 + is_cell, "!", _MARKED)

    def _mark(self, at: Sequence[Position], text: str, ansi: str) -> None:
        """Write mid-gap, or at a position, where a single character hides no line or clue."""
        (top, left), (bottom, right) = self._spot(at[0]), self._spot(at[-1])
        write = self._put if len(at) > 1 or len(text) > 1 else self._fill
        write((top + bottom) // 2, (left + right) // 2 - (len(text) - 1) // 2, text, ansi)

    def _fill(self, y: int, x: int, character: str, ansi: str) -> None:
        """Write one character, unless something more than background is there."""
        row = self._spots[y + 1]
        if 0 <= x + self._margin < self.width and row[x + self._margin][0] in " ·░┼":
            self._put(y, x, character, ansi)

    def lines(self, style: Style) -> list[str]:
        lines = []
        for row in self._spots:
            if self._puzzle.regions and not style.unicode:  # or walls would look like the loop
                row = [(character.translate(_DOTTED), ansi) for character, ansi in row]
            text = "".join(
                f"\x1b[{ansi}m{character}\x1b[0m" if ansi and style.colour else character
                for character, ansi in row
            )
            lines.append(in_style(text, style))
        return lines
