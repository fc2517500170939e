"""Slitherlink: one loop along the grid lines, using as many sides of a cell as its number says."""

from collections.abc import Iterator, Sequence

from loopsat.authoring import (
    Board,
    Count,
    Drawing,
    Genre,
    Loop,
    Notation,
    Number,
    Overlay,
    Position,
    Puzzle,
    Rule,
    SmallNumbers,
    TathamGame,
    Tokens,
    Violation,
)
from loopsat_models.full_loop import FULL_LOOP, check_all_visited, grid_points, visit_all
from loopsat_models.slitherlink_patterns import PATTERNS

DIGITS: dict[Number, str] = {number: str(number) for number in range(5)}


class Slitherlink(Genre[Number]):
    name = "slitherlink"
    title = "Slitherlink"
    rules = {
        "number": "A number says how many of its cell's four sides are on the loop.",
        FULL_LOOP: "The loop visits every grid point.",
    }
    flags = {"f": FULL_LOOP}
    line = Loop(on_grid_lines=True)
    example = "slither/6/6/8dibdgddg1c362c7a"
    patterns = PATTERNS
    usual_clue_share = 0.41
    placement = Overlay[Number]({0: 0.1, 1: 0.23, 2: 0.44, 3: 0.23})
    notation = Notation(
        link_names=("slither", "slitherlink"),
        link=SmallNumbers(),
        grid=Tokens(DIGITS | {"?": "?"}),
        well_known=True,
        pzprv3=Tokens(DIGITS | {"?": "-"}),
        penpa=Tokens(DIGITS | {"?": "?"}),
        penpa_tag="slitherlink",
        kanpen=Tokens[Number](DIGITS),
        tatham=TathamGame("loopy", Tokens(DIGITS), 3, "(t0)?(d[enth])?", suffix="t0"),
    )

    def board_rules(self, board: Board[Number]) -> Iterator[Rule]:
        if "f" in board.puzzle.flags:
            yield visit_all(board, board.positions())

    def clue_rules(self, board: Board[Number], cell: Position, clue: Number) -> Sequence[Rule]:
        if not isinstance(clue, int):
            return ()
        return [Rule("number", cell, (), [Count(board.sides(cell), clue, clue)])]

    def check(self, puzzle: Puzzle[Number], drawing: Drawing) -> Iterator[Violation]:
        for cell, number in puzzle.clues.items():
            if number not in ("?", used := _sides_used(drawing, cell)):
                yield Violation("number", cell, f"the {number} has {used} of its sides on the loop")
        if "f" in puzzle.flags:
            yield from check_all_visited(drawing, grid_points(puzzle))

    def true_clues(
        self, puzzle: Puzzle[Number], answer: Drawing, cell: Position
    ) -> Sequence[Number]:
        return [_sides_used(answer, cell)]

    def is_clue(self, clue: object) -> bool:
        return clue == "?" or (type(clue) is int and 0 <= clue <= 4)

    def label(self, clue: Number) -> str:
        return str(clue)


def _sides_used(drawing: Drawing, cell: Position) -> int:
    row, column = cell
    # Each side joins the top-left or bottom-right corner to one of the other two.
    neighbours, right, below = drawing.neighbours, (row, column + 1), (row + 1, column)
    first, last = neighbours.get(cell, ()), neighbours.get((row + 1, column + 1), ())
    return (right in first) + (below in first) + (right in last) + (below in last)
