"""One board as shapes, with a drawing on it. Its top-left corner is (0, 0), and a cell has side 1.

Whatever stands out does so by its form as well as its colour.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from loopsat.core.answer import Drawing, Sketch
from loopsat.core.geometry import DOWN, RIGHT, Position, Segment
from loopsat.core.puzzle import Puzzle
from loopsat.core.shapes import (
    INK,
    PAPER,
    Circle,
    Colour,
    Point,
    Polygon,
    Shape,
    Stroke,
    Text,
    corners,
    moved,
    pointer,
)
from loopsat.deduction.steps import Step
from loopsat.modelling.answer_key import Marking
from loopsat.modelling.registry import genre_named
from loopsat.pictures.ruling import (
    FRAME_WEIGHT,
    GRID_COLOUR,
    centre,
    clue_centre,
    given_marks,
    ruling,
)
from loopsat.pictures.sheet import FAINT, Layer, Sheet
from loopsat.pictures.step_shapes import StepShapes

_OVERHANG, _ARROW_ROOM = 0.75, 1


def board_shapes(
    puzzle: Puzzle[Any],
    under: Iterable[Shape] = (),
    over: Iterable[Shape] = (),
    pen: float = 1,
    walls: Colour = INK,
) -> list[Shape]:
    """The board, back to front, with what is painted `under` its grid and drawn `over` it.

    A line is drawn across a plain clue, but passes behind one that has to be read. `pen`
    multiplies the weight of the grid.
    """
    genre = genre_named(puzzle.genre)
    tiles: list[Shape] = []
    plain: list[Shape] = []
    lettered: list[Shape] = []
    for cell in puzzle.clues:
        shapes = genre.draw_at(puzzle, cell)
        layer = lettered if any(isinstance(shape, Text) for shape in shapes) else plain
        for shape in shapes:
            (tiles if _fills_cell(shape) else layer).append(
                moved(shape, *clue_centre(puzzle, cell))
            )
    frame, lines = ruling(puzzle, pen)
    stubs = [_stub(puzzle, ends, pen) for ends in sorted(genre.line.stubs(puzzle))]
    return [
        *tiles,
        *under,
        *lines,
        *_walls(puzzle, pen, walls),
        *frame,
        *stubs,
        *given_marks(puzzle, pen),
        *plain,
        *over,
        *lettered,
    ]


def _walls(puzzle: Puzzle[Any], pen: float, colour: Colour) -> Iterator[Shape]:
    for (top, left), (row, column) in puzzle.walls:
        yield Stroke(((column, row), (left + 1, top + 1)), FRAME_WEIGHT * pen, colour)


def _stub(puzzle: Puzzle[Any], ends: Segment, pen: float) -> Shape:
    """From the border to the middle of its cell."""
    (x0, y0), (x1, y1) = map(centre, sorted(ends, key=puzzle.__contains__))
    return Stroke((((x0 + x1) / 2, (y0 + y1) / 2), (x1, y1)), FRAME_WEIGHT * pen)


def _fills_cell(shape: Shape) -> bool:
    return isinstance(shape, Polygon) and all(abs(x) == abs(y) == 0.5 for x, y in shape.points)


def overhang(puzzle: Puzzle[Any]) -> float:
    """The room that a board needs all round, for a line that comes in from outside."""
    line = genre_named(puzzle.genre).line
    return _OVERHANG if line.is_open and line.crosses else 0


LOOP, SHADE, ACCENT, TINT = "#1d5fb4", "#3a3a3a", "#d9480f", "#ffe3c2"
HEAT = "#cfe3f7", "#08306b"
LINE_WEIGHT = 0.125
_BOLDEST_GRID = 1.5


class Panel(NamedTuple):
    """The marks of `drawing` that `base` lacks stand out.

    `boxed` holds cells; `faulted` and `tinted` hold positions that the loop could pass. The
    reason for a `step` is drawn too, as are the `shares` of lines and the arrows of a `marking`.
    """

    puzzle: Puzzle[Any]
    drawing: Drawing = Sketch()
    caption: str = ""
    base: Drawing | None = None
    boxed: Collection[Position] = ()
    faulted: Collection[Position] = ()
    tinted: Collection[Position] = ()
    step: Step | None = None
    shares: Mapping[Segment, float] = {}
    marking: Marking | None = None


def panel_shapes(panel: Panel, weight: float, in_black: bool = False) -> list[Shape]:
    """A loop in black has no colour to set it off, so it is heavier, and the walls turn grey."""
    puzzle, drawing = panel.puzzle, panel.drawing
    base = drawing if panel.base is None else panel.base
    inset = 0 if genre_named(puzzle.genre).line.on_grid_lines else 0.5

    def spot(position: Position) -> Point:
        return position[1] + inset, position[0] + inset

    under: list[Shape] = [_tint(puzzle, *spot(at)) for at in sorted(panel.tinted)]
    reason = panel.step and StepShapes(puzzle, panel.step)
    under += reason.halos() if reason else ()
    for cell in sorted(drawing.shaded):
        under += _shading(centre(cell), hatched=cell not in base.shaded)

    shared = [tuple(map(spot, path)) for path in paths(drawing.lines & base.lines)]
    own = [tuple(map(spot, path)) for path in paths(drawing.lines - base.lines)]
    pen = (1.3 * weight, INK) if in_black else (weight, LOOP)
    over: list[Shape] = [Stroke(path, *pen) for path in shared]
    for line, share in sorted(panel.shares.items(), key=lambda item: item[1]):
        over += [_heat(tuple(map(spot, line)), share, weight)] if share else []
    over += [Stroke(path, weight * 1.9, ACCENT) for path in own]
    over += [Stroke(path, weight * 0.6, PAPER) for path in own]
    if isinstance(drawing, Sketch):
        known = base if isinstance(base, Sketch) else Sketch()
        for ends in sorted(drawing.crosses):
            (x0, y0), (x1, y1) = map(spot, ends)
            over += _cross((x0 + x1) / 2, (y0 + y1) / 2, new=ends not in known.crosses)
        over += [_dot(centre(at), new=at not in known.unshaded) for at in sorted(drawing.unshaded)]
    over += [_diamond(*spot(at)) for at in sorted(panel.faulted)]
    boxes = [
        Stroke(_square(centre(at), 0.45 - 0.08 * (not inset)), 0.07, ACCENT)
        for at in sorted(panel.boxed)
    ]
    walls = GRID_COLOUR if in_black and drawing.lines else INK
    board = board_shapes(puzzle, under, over, min(weight / LINE_WEIGHT, _BOLDEST_GRID), walls)
    if not reason:
        return board + boxes
    return [*reason.tints(), *board, *boxes, *reason.directions(INK), *reason.chain()]


def arrow_room(marking: Marking | None) -> tuple[float, float]:
    """What its arrows need to the left of a board, and above it."""
    kinds = {lane.is_column for lane in marking.lanes} if marking else set()
    return _ARROW_ROOM * (False in kinds), _ARROW_ROOM * (True in kinds)


def with_arrows(board: Sheet, inset: float, panel: Panel) -> Sheet:
    """They stand outside the sheet, whose first cell is `inset` from its top and its left."""
    if not (marking := panel.marking):
        return board
    at_dots = marking.extent(panel.puzzle) != (panel.puzzle.height, panel.puzzle.width)
    (left, top), arrows = arrow_room(marking), []
    for is_column, number in marking.lanes:
        (arrow,) = pointer(DOWN if is_column else RIGHT, INK, 0, _ARROW_ROOM - 0.2, 0.26)
        offset = inset + number + (0 if at_dots else 0.5)
        arrows.append(
            moved(arrow, left + offset, 0) if is_column else moved(arrow, 0, top + offset)
        )
    return Sheet(board.width + left, board.height + top, [Layer(arrows), *board.at(left, top)])


def labels(puzzle: Puzzle[Any], of_cells: bool = False) -> list[Shape]:
    """Row and column numbers of the line's positions, which along grid lines are the dots."""
    extra = genre_named(puzzle.genre).line.on_grid_lines and not of_cells
    inset, away = 0 if extra else 0.5, overhang(puzzle)
    return [
        *(
            Text((c + inset, -0.45 - away), str(c + 1), 0.36, FAINT)
            for c in range(puzzle.width + extra)
        ),
        *(
            Text((-0.28 - away, r + inset), str(r + 1), 0.36, FAINT, "end")
            for r in range(puzzle.height + extra)
        ),
    ]


def paths(lines: Iterable[Segment]) -> Iterator[list[Position]]:
    """The lines as a few long paths, each given by its ends and corners."""
    left: dict[Position, list[Position]] = {}
    for a, b in sorted(lines):
        left.setdefault(a, []).append(b)
        left.setdefault(b, []).append(a)
    for start in sorted(left, key=lambda at: len(left[at]) % 2 == 0):  # loose ends first
        while left[start]:
            path = [start]
            while left[here := path[-1]]:
                onward = left[here].pop()
                left[onward].remove(here)
                if len(path) > 1 and (path[-2][0] == onward[0] or path[-2][1] == onward[1]):
                    path.pop()
                path.append(onward)
            yield path


def _heat(ends: tuple[Point, ...], share: float, weight: float) -> Shape:
    """From a pale hairline for next to no answer, to a dark band for all of them."""
    pale, dark = (bytes.fromhex(colour[1:]) for colour in HEAT)
    colour = bytes(round(a + share * (b - a)) for a, b in zip(pale, dark))
    return Stroke(ends, weight * (0.25 + 1.5 * share), f"#{colour.hex()}")


def _square(middle: Point, reach: float) -> tuple[Point, ...]:
    x, y = middle
    return corners(x - reach, y - reach, x + reach, y + reach)


def _tint(puzzle: Puzzle[Any], x: float, y: float) -> Shape:
    """Round a point on the border, it stops short of the row and column numbers."""
    right, bottom = min(x + 0.5, puzzle.width + 0.2), min(y + 0.5, puzzle.height + 0.2)
    return Polygon(corners(max(x - 0.5, -0.2), max(y - 0.5, -0.2), right, bottom)[:4], TINT)


def _diamond(x: float, y: float) -> Shape:
    """A circle could be taken for a clue."""
    points = (x - 0.36, y), (x, y - 0.36), (x + 0.36, y), (x, y + 0.36)
    return Stroke((*points, points[0]), 0.07, ACCENT)


def _shading(middle: Point, hatched: bool) -> Iterator[Shape]:
    yield Polygon(_square(middle, 0.5)[:4], ACCENT if hatched else SHADE)
    x, y = middle
    for shift in (-0.54, -0.27, 0, 0.27, 0.54) if hatched else ():
        low, high = max(-0.4, shift - 0.4), min(0.4, shift + 0.4)
        yield Stroke(((x + low, y + high), (x + high, y + low)), 0.06, PAPER)


def _cross(x: float, y: float, new: bool) -> Iterator[Shape]:
    reach, weight, colour = (0.12, 0.065, ACCENT) if new else (0.07, 0.03, FAINT)
    for slope in reach, -reach:
        yield Stroke(((x - reach, y - slope), (x + reach, y + slope)), weight, colour)


def _dot(middle: Point, new: bool) -> Shape:
    return Circle(middle, 0.12, ACCENT) if new else Circle(middle, 0.07, FAINT)
