"""Balance Loop: the two straight arms of a white circle are equal, and those of a black one not."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from loopsat.authoring import (
    Board,
    Clause,
    Direction,
    Drawing,
    InputError,
    Notation,
    Number,
    Numbers,
    Overlay,
    Position,
    Puzzle,
    Rule,
    Violation,
)
from loopsat_models.circles import (
    BLACK,
    LARGEST,
    WHITE,
    Circle,
    CircleGenre,
    CircleTokens,
    GridCircles,
)
from loopsat_models.full_loop import FULL_LOOP, check_all_visited, visit_all
from loopsat_models.runs import Run, arm_lengths, never


def _from_link(code: Number) -> Circle:
    if not isinstance(code, int):
        raise InputError("a circle must be white or black")
    if code // 2 > LARGEST:
        raise InputError(f"the number {code // 2} is over the limit of {LARGEST}")
    return Circle(code % 2 == 1, code // 2 or None)


class BalanceLoop(CircleGenre):
    name = "balance-loop"
    title = "Balance Loop"
    rules = {
        "arms": "The loop passes every circle. A circle's arms are the two straight lines that "
        "leave it, each as far as the next turn.",
        WHITE.name: "The arms of a white circle are equally long.",
        BLACK.name: "The arms of a black circle differ in length.",
        "number": "A number is the total length of its circle's arms.",
        FULL_LOOP: "The loop visits every cell.",
    }
    flags = {"f": FULL_LOOP}
    example = "balance/6/6/h7g9h7u4h4jbg7h"
    usual_clue_share = 0.27
    usual_what_ifs = 5
    placement = Overlay({WHITE: 0.38, BLACK: 0.62}, looks_far=True)
    notation = Notation(
        link_names=("balance",),
        link=Numbers(_from_link, lambda circle: 2 * (circle.number or 0) + circle.black),
        grid=GridCircles("w", "b"),
        pzprv3=CircleTokens("0,", "1,", no_number="-2"),
        penpa=CircleTokens("circle:1", "circle:2", before_number="+"),
        penpa_tag="balanceloop",
    )

    def board_rules(self, board: Board[Circle]) -> Iterator[Rule]:
        if "f" in board.puzzle.flags:
            yield visit_all(board, board.positions())

    def clue_rules(self, board: Board[Circle], cell: Position, clue: Circle) -> Iterator[Rule]:
        arms = [Run(board, cell, direction) for direction in Direction]
        if clue.number:
            clauses = _adding_up(arms, clue.number, clue.black)
        else:
            clauses = _unequal(arms) if clue.black else _equal(arms)
        yield Rule(clue.name, cell, [(board.visits(cell),), *clauses])

    def check(self, puzzle: Puzzle[Circle], drawing: Drawing) -> Iterator[Violation]:
        for cell, circle in puzzle.clues.items():
            if circle not in self.true_clues(puzzle, drawing, cell):
                yield Violation(circle.name, cell, _what_is_wrong(drawing, cell, circle))
        if "f" in puzzle.flags:
            yield from check_all_visited(drawing, puzzle.cells())

    def true_clues(
        self, puzzle: Puzzle[Circle], answer: Drawing, cell: Position
    ) -> Sequence[Circle]:
        if len(arms := arm_lengths(answer, cell)) != 2:
            return []
        return [Circle(arms[0] != arms[1], sum(arms)), Circle(arms[0] != arms[1])]


def _equal(arms: Sequence[Run]) -> Iterator[Clause]:
    for short, long in permutations(arms, 2):
        for length in range(1, min(short.room + 1, long.room)):
            yield never(short.exactly(length), long.at_least(length + 1))


def _unequal(arms: Sequence[Run]) -> Iterator[Clause]:
    for one, other in combinations(arms, 2):
        for length in range(1, min(one.room, other.room) + 1):
            yield never(one.exactly(length), other.exactly(length))


def _adding_up(arms: Sequence[Run], total: int, unequal: bool) -> Iterator[Clause]:
    """Once one arm has ended, the length of any other is known."""
    longest = total - 1 if unequal else total // 2
    for arm in arms:
        yield never(arm.at_least(longest + 1))
        for length in range(1, min(longest, arm.room) + 1):
            ended, rest = arm.exactly(length), total - length
            if (length != rest) != unequal:
                yield never(ended)
                continue
            for other in arms:
                if other is not arm and other.room:
                    for needed in other.exactly(rest):
                        if needed != other.lines[0]:
                            yield never(ended, other.at_least(1), [-needed])


def _what_is_wrong(drawing: Drawing, cell: Position, circle: Circle) -> str:
    if len(arms := arm_lengths(drawing, cell)) != 2:
        return f"the loop must pass through the {circle.name}"
    balanced = (arms[0] != arms[1]) == circle.black
    wanted = f"add up to {circle.number}" if balanced else "differ" if circle.black else "be equal"
    return f"the arms of the {circle.name} must {wanted}, but are {arms[0]} and {arms[1]} long"
