"""Slalom: a loop from the start through every gate, in the order of their numbers."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, cast

from loopsat.authoring import (
    FALSE,
    INK,
    PAPER,
    ArrowNumbers,
    Board,
    Clause,
    Codes,
    DirectedLoop,
    Direction,
    Drawing,
    Fact,
    FileReader,
    Genre,
    GridArrows,
    InputError,
    Label,
    Letters,
    LinkReader,
    Notation,
    Overlay,
    Part,
    PenpaArrows,
    Position,
    Puzzle,
    Pzprv3Arrows,
    Rule,
    Scheme,
    Shape,
    Stroke,
    Symmetry,
    Tokens,
    Violation,
    disc,
    exactly,
    numeral,
    place_name,
    step,
    tile,
)
from loopsat_models.arrows import Arrow
from loopsat_models.slalom_composer import SlalomComposer
from loopsat_models.slalom_course import (
    ACROSS,
    ALONG,
    BLACK_CELL,
    LEVEL,
    START,
    UPRIGHT,
    Clue,
    Mark,
    Post,
    course_of,
    starts_of,
    ways_along,
)
from loopsat_models.slalom_tactics import TACTICS
from loopsat_models.spellings import cell_block

# A link has the kind of each cell, then the number of each black one, then the start's index.

_TOO_OLD = "this Slalom {} is of the oldest kind: open it on puzz.link, and {} it anew"
_KINDS = Letters[Clue]({Post(): "1", UPRIGHT: "2", LEVEL: "3"}, first_blank="4")
_POSTS = ArrowNumbers(
    lambda number, way: Post(number, way) if number else Post(), lambda post: post
)


def _post(code: str) -> Post:
    return next(_POSTS.read(code))[1][0] or Post()


_NUMBERS = {
    "d": Codes(
        "[0-4][0-9a-f]|[5-9][0-9a-f]{2}|-[0-4][0-9a-f]{3}",
        _post,
        lambda post: _POSTS.write([post]),
        "g",
    ),
    "p": Codes("[0-9a-f]|-[0-9a-f]{2}", lambda code: Post(abs(int(code, 16)) or None), str, "g"),
}


def _read_link(link: LinkReader) -> Mapping[Position, Clue]:
    if link.version not in _NUMBERS:
        raise InputError(_TOO_OLD.format("link", "copy"))
    cells = link.board.cells()
    clues = link.items(_KINDS, cells)
    clues |= link.items(_NUMBERS[link.version], [at for at in clues if clues[at] == Post()])
    (index,) = map(int, link.take("/([0-9]{1,9})", "the place of its start"))
    if index >= len(cells) or cells[index] in clues:
        raise InputError(f"the start, cell {index}, is no empty cell of the board")
    return clues | {cells[index]: START}


def _write_link(puzzle: Puzzle[Clue], _walls: str) -> str:
    cells = [puzzle.clues.get(cell) for cell in puzzle.cells()]
    kinds = [Post() if isinstance(c, Post) else None if c is START else c for c in cells]
    numbers = [post if post.number else None for post in cells if isinstance(post, Post)]
    return f"{_KINDS.write(kinds)}{_NUMBERS['d'].write(numbers)}/{cells.index(START)}"


class _Tokens:
    """A table of tokens, and a spelling for the posts that are not in it."""

    def __init__(
        self, table: Mapping[Clue, str], posts: GridArrows[Post] | Pzprv3Arrows[Post]
    ) -> None:
        self._table, self._posts = Tokens(table), posts

    def read(self, token: str) -> Clue | None:
        if re.fullmatch("[0-9]{1,4}", token):
            return Post(int(token)) if int(token) else None  # a 0 may be a grid's blank
        return self._table.read(token) or self._posts.read(token)

    def write(self, clue: Clue) -> str | None:
        return self._table.write(clue) or self._posts.write(cast(Post, clue))


_IN_FILES = _Tokens({START: "o", LEVEL: "-", UPRIGHT: "i", Post(): "#"}, Pzprv3Arrows(_POSTS))


def _read_file(file: FileReader) -> Mapping[Position, Clue]:
    if file.version in ("", "0"):
        raise InputError(_TOO_OLD.format("file", "save"))
    return file.items("clues", _IN_FILES, file.board.cells())


def _write_file(puzzle: Puzzle[Clue], _walls: object) -> Iterator[Mapping[Position, str | None]]:
    yield cell_block(puzzle, _IN_FILES.write)


class _PenpaTokens:
    """The number in the start's circle is just the count of gates, so it is not kept."""

    _plain = Tokens[Clue](
        {START: "circle:1", LEVEL: "dashes:level", UPRIGHT: "dashes:upright", Post(): "cell:black"}
    )
    _numbers = PenpaArrows(_POSTS)

    def read(self, token: str) -> Clue | None:
        ground, _, number = token.replace("cell:dark", "cell:black").partition("+")
        if (clue := self._plain.read(ground)) is START:
            return START if number.isdigit() or not number else None
        return self._numbers.read(number) if number and clue == Post() else None if number else clue

    def write(self, clue: Clue) -> str | None:
        return self._plain.write(clue) or f"cell:black+{self._numbers.write(cast(Post, clue))}"


class Gates(Part[Clue]):
    rules = {
        BLACK_CELL: "The loop enters no black cell.",
        START: "It starts and ends at the circle, whose number is that of the gates.",
        "gate": "It passes every gate, which is a dotted line, just once.",
        ACROSS: "It goes straight across a dotted line, and never along it.",
        "number": "A number at the end of a gate says which gate that is, counting from the start.",
    }
    separable = ("number",)
    tactics = TACTICS
    placement, composer = Overlay[Clue]({}), SlalomComposer()
    clues_stand_alone = False
    notation = Notation(
        grid=_Tokens({START: "o O", LEVEL: "h", UPRIGHT: "v"}, GridArrows(_POSTS)),
        penpa=_PenpaTokens(),
    )

    def blocks(self, clue: Clue) -> bool:
        return isinstance(clue, Post)

    def speaks_of(self, name: str, board: Any, cell: Position, clue: Clue) -> bool:
        return isinstance(clue, Post) and clue.number is not None

    def board_rules(self, board: Board[Clue]) -> Iterator[Rule]:
        puzzle = board.puzzle
        for cell, clue in puzzle.clues.items():
            if isinstance(clue, Post):
                yield Rule(BLACK_CELL, cell, [(-board.visits(cell),)])
            elif clue is START:
                yield Rule(START, cell, [(board.visits(cell),)])
        for gate in course_of(puzzle).gates:
            for at in gate:
                yield Rule(ACROSS, at, [(-board.line(at, way),) for way in ways_along(puzzle, at)])
            yield Rule("gate", gate[0], counts=[exactly(1, [*map(board.visits, gate)])])

    def clue_rules(self, board: Board[Clue], cell: Position, clue: Clue) -> Iterator[Rule]:
        course = course_of(board.puzzle)
        for gate, number in course.numbered.get(cell, ()):
            if number > len(course.gates):
                yield Rule("number", cell, [(FALSE,)])
                continue
            passed = partial(course.is_past, board)
            clauses: list[Clause] = [[passed(at, number) for at in gate]]
            clauses += [(-board.visits(at), passed(at, number)) for at in gate]
            clauses += [(-passed(at, number + 1),) for at in gate]
            # Two redundant facts, without which a large board takes minutes: no other gate has
            # this number, and the loop has passed every gate when it comes back to the start.
            others = (at for other in course.gates if other != gate for at in other)
            clauses += [(-passed(at, number), passed(at, number + 1)) for at in others]
            (start,) = starts_of(board.puzzle)
            last = [at for way in Direction if (at := step(start, way)) in course.white]
            clauses += [(-board.heads(at, start), passed(at, len(course.gates))) for at in last]
            yield Rule("number", cell, clauses)

    def check(self, puzzle: Puzzle[Clue], drawing: Drawing) -> Iterator[Violation]:
        for cell, clue in puzzle.clues.items():
            if isinstance(clue, Post) and drawing.visits(cell):
                yield Violation(BLACK_CELL, cell, "the loop runs through a black cell")
            elif clue is START and not drawing.visits(cell):
                yield Violation(START, cell, "the loop misses the start")
        for gate in course_of(puzzle).gates:
            along = (
                at for at in gate for way in ways_along(puzzle, at) if drawing.has_line(at, way)
            )
            if first := next(along, None):
                yield Violation(ACROSS, first, "the loop must go straight across this gate")
            elif (times := sum(map(drawing.visits, gate))) != 1:
                problem = f"the loop passes this gate {times} times, not once"
                yield Violation("gate", gate[0], problem)

    def check_order(self, puzzle: Puzzle[Clue], route: Sequence[Position]) -> Iterator[Violation]:
        course = course_of(puzzle)
        gate_at = {cell: gate for gate in course.gates for cell in gate}
        order = [*dict.fromkeys(gate_at[cell] for cell in route if cell in gate_at)]
        for post, gates in course.numbered.items():
            for gate, number in gates:
                if gate in order and (found := order.index(gate) + 1) != number:
                    yield Violation("number", post, f"gate {number} is passed as number {found}")

    def wording(
        self, puzzle: Puzzle[Clue], rule: Label, known: Sequence[Fact], news: Sequence[Fact]
    ) -> str | None:
        name, cell = rule
        if name == ACROSS:
            return "the loop never runs along a gate"
        if name != "gate" or cell is None:
            return None
        if news[0].kind == "on loop":
            return (
                f"the loop must pass the gate at {place_name(cell)}, and has one cell left for it"
            )
        return f"the loop passes the gate at {place_name(cell)} only once"

    def transformed(self, clue: Clue, symmetry: Symmetry) -> Clue:
        swapped: dict[Clue, Clue] = {LEVEL: UPRIGHT, UPRIGHT: LEVEL} if symmetry.transpose else {}
        return swapped.get(clue, symmetry.clue(clue))

    def is_clue(self, clue: object) -> bool:
        if not isinstance(clue, Post) or clue == Post():
            return isinstance(clue, Mark | Post)
        return type(clue.number) is int and clue.number > 0 and clue.direction in (None, *Direction)

    def doubts(self, puzzle: Puzzle[Clue]) -> Sequence[str]:
        if len(starts := starts_of(puzzle)) != 1:
            extra = f"{place_name(starts[1])} is a second" if starts else "this has none"
            raise InputError(f"a Slalom puzzle needs one start, and {extra}")
        numbered = course_of(puzzle).numbered
        posts = ((at, clue) for at, clue in puzzle.clues.items() if isinstance(clue, Post))
        return [
            f"{place_name(at)}: as on puzz.link, the {post.number} is taken for "
            + ("no gate, and says nothing" if at not in numbered else "several gates")
            for at, post in posts
            if post.number and len(numbered.get(at, ())) != 1
        ]

    def label(self, clue: Clue) -> str:
        if isinstance(clue, Post):
            return Arrow(*clue).label() if clue.number else "███"
        return {START: "○", LEVEL: "╌╌╌", UPRIGHT: "╎"}[clue]

    def draw_at(self, puzzle: Puzzle[Clue], place: Position) -> Sequence[Shape]:
        if isinstance(clue := puzzle.clues[place], Post):
            return tile(INK) + (Arrow(*clue).shapes(PAPER) if clue.number else [])
        if clue is START:
            return disc(PAPER) + numeral(str(len(course_of(puzzle).gates)), size=0.42)
        down, right = ALONG[clue][1]
        dashes = ((start, start + 0.12) for start in (-0.435, -0.185, 0.065, 0.315))
        strokes = (tuple((t * right, t * down) for t in ends) for ends in dashes)
        return [Stroke(points, 0.07, sharp=True) for points in strokes]


class Slalom(Genre[Clue]):
    name, title = "slalom", "Slalom"
    line = DirectedLoop(ends=starts_of)
    parts = (Gates(),)
    example = "slalom/d/6/6/414262411342815151525251402h02i/14"
    usual_clue_share = 0.35
    notation = Notation(
        link_names=("slalom", "suraromu"),
        link=Scheme(_read_link, _write_link, versions="dp"),
        pzprv3=Scheme(_read_file, _write_file, versions="3"),
    )
