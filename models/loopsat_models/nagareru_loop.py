"""Nagareru-Loop: a loop that follows every arrow, and is blown along by the wind of the fans."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

from loopsat.authoring import (
    DOWN,
    INK,
    LEFT,
    PAPER,
    RIGHT,
    UP,
    Board,
    Composer,
    Composition,
    DirectedLoop,
    Direction,
    Drawing,
    Fact,
    Genre,
    Label,
    Letters,
    Look,
    Notation,
    Overlay,
    Position,
    Puzzle,
    Rule,
    Symbols,
    Tokens,
    Violation,
    heading,
    place_name,
    pointer,
    step,
    tile,
)
from loopsat_models.arrows import ARROWS_IN_PENPA, SIGNS

BLACK_CELL, WIND = "black cell", "wind"


class Mark(NamedTuple):
    """An arrow in a white cell, a fan in a black one, or just a black cell."""

    black: bool
    direction: Direction | None = None


WAYS = UP, DOWN, LEFT, RIGHT
MARKS = [*(Mark(False, way) for way in WAYS), Mark(True), *(Mark(True, way) for way in WAYS)]


def _is_black(clue: object) -> bool:
    return isinstance(clue, Mark) and clue.black


def _look(clue: Mark) -> Look:
    colour, sign = PAPER if clue.black else INK, SIGNS[clue.direction]
    arrow = pointer(clue.direction, colour, -0.36, 0.38, 0.26) if clue.direction else []
    return Look(f"█{sign or '█'}█" if clue.black else sign, tile(INK) * clue.black + arrow)


def _in_penpa(clue: Mark) -> str:
    arrow = [ARROWS_IN_PENPA[clue.direction]] if clue.direction else []
    fills = [["cell:black"], ["cell:dark"]] if clue.black else [[]]
    return " ".join("+".join(fill + arrow) for fill in fills)


class _FanComposer(Composer):
    share, is_thinned, may_be_symmetric = 0.12, True, True

    def shapes(self, puzzle: Puzzle[Mark], site: Position) -> bool:
        return _is_black(puzzle.clues[site])

    def fuller(self, work: Composition, cell: Position) -> Puzzle[Mark]:
        """Mostly a fan, which blows into the board."""
        ways = [way for way in WAYS if len(_windy(work.puzzle, cell, way)) > 1]
        return work.puzzle.with_clues({cell: Mark(True, work.random.choice([*ways, *ways, None]))})

    def lighter(self, work: Composition, cell: Position) -> Puzzle[Mark]:
        return work.puzzle.with_clues({cell: None})


class Winds(Symbols[Mark]):
    rules = {
        BLACK_CELL: "The loop enters no black cell.",
        "arrow": "It is travelled one way round, and goes straight through every black arrow in "
        "that arrow's direction.",
        WIND: "A white arrow is a fan, whose wind blows as far as the next black cell. The loop "
        "never goes against the wind, or straight across it.",
    }
    separable = "arrow", WIND
    clues_stand_alone = False
    looks = {mark: _look(mark) for mark in MARKS}
    placement, composer = Overlay({Mark(False, way): 1 for way in WAYS}), _FanComposer()
    notation = Notation(
        grid=Tokens(dict(zip(MARKS, ["u ^ ↑", "d v ↓", "l < ←", "r > →", "x X ■", *"UDLR"]))),
        penpa=Tokens({mark: _in_penpa(mark) for mark in MARKS}),
    )

    def blocks(self, clue: Mark) -> bool:
        return clue.black

    def kind(self, clue: Mark) -> str:
        return "black" if clue.black else "arrow"

    def true_clues(self, puzzle: Puzzle[Mark], answer: Drawing, cell: Position) -> Sequence[Mark]:
        steps = answer.steps if answer.goes_straight(cell) else ()
        return [Mark(False, heading(a, b)) for a, b in steps if a == cell]

    def speaks_of(self, name: str, board: Any, cell: Position, clue: Mark) -> bool:
        return clue.direction is not None and clue.black == (name == WIND)

    def board_rules(self, board: Board[Mark]) -> Iterator[Rule]:
        for cell, clue in board.puzzle.clues.items():
            if clue.black:
                yield Rule(BLACK_CELL, cell, [(-board.visits(cell),)])

    def clue_rules(self, board: Board[Mark], cell: Position, clue: Mark) -> Iterator[Rule]:
        if (way := clue.direction) is None:
            return
        if not clue.black:
            steps = pairwise(step(cell, way, distance) for distance in (-1, 0, 1))
            lines = [(board.line(cell, each),) for each in (way, way.opposite)]
            yield Rule("arrow", cell, [*lines, *((board.heads(a, b),) for a, b in steps)])
            return
        windy, across = _windy(board.puzzle, cell, way), UP if way in (LEFT, RIGHT) else LEFT
        for at in windy:
            against = (-board.heads(at, step(at, way.opposite)),)
            yield Rule(
                WIND, at, [against, (-board.line(at, across), -board.line(at, across.opposite))]
            )

    def check(self, puzzle: Puzzle[Mark], drawing: Drawing) -> Iterator[Violation]:
        for cell, (black, way) in puzzle.clues.items():
            if black and drawing.visits(cell):
                yield Violation(BLACK_CELL, cell, "the loop runs through a black cell")
            if way and not black and set(drawing.exits(cell)) != {way, way.opposite}:
                yield Violation("arrow", cell, "the loop must go straight along the arrow")
        for at, way in _winds(puzzle):
            if drawing.goes_straight(at) and not drawing.has_line(at, way):
                yield Violation(WIND, at, "the loop goes straight across the wind")

    def check_order(self, puzzle: Puzzle[Mark], route: Sequence[Position]) -> Iterator[Violation]:
        leaves = {a: heading(a, b) for a, b in pairwise(route)}
        for cell, (black, way) in puzzle.clues.items():
            if way and not black and leaves.get(cell) == way.opposite:
                yield Violation("arrow", cell, "the loop goes against the arrow")
        for at, way in _winds(puzzle):
            if leaves.get(at) == way.opposite:
                yield Violation(WIND, at, "the loop goes against the wind")

    def wording(
        self, puzzle: Puzzle[Mark], rule: Label, known: Sequence[Fact], news: Sequence[Fact]
    ) -> str | None:
        name, cell = rule
        if name == WIND and cell and news[0].kind == "no line":
            return f"the loop cannot go straight across the wind at {place_name(cell)}"
        if name == "arrow" and cell:
            return f"the loop follows the arrow at {place_name(cell)}"
        return None


class NagareruLoop(Genre[Mark]):
    name, title = "nagareru-loop", "Nagareru-Loop"
    line = DirectedLoop()
    parts = (Winds(),)
    example = "nagare/6/6/h1a56f6a6a71b8i"
    usual_clue_share = 0.2
    notation = Notation(
        link_names=("nagare",),
        link=Letters(dict(zip(MARKS, "123456789")), first_blank="a"),
        pzprv3=Tokens(dict(zip(MARKS, "udlrNUDLR"))),
    )


def _windy(puzzle: Puzzle[Mark], fan: Position, way: Direction) -> list[Position]:
    return [*takewhile(lambda at: not _is_black(puzzle.clues.get(at)), puzzle.ray(fan, way))]


def _winds(puzzle: Puzzle[Mark]) -> Iterator[tuple[Position, Direction]]:
    """Each cell in a wind, with the way that it blows."""
    fans = ((fan, way) for fan, (black, way) in puzzle.clues.items() if black and way)
    return ((at, way) for fan, way in fans for at in _windy(puzzle, fan, way))
