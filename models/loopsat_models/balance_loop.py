"""Balance Loop: the two straight arms of a white circle are equal, and those of a black one not."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from loopsat.authoring import (
    Board,
    Claim,
    Clause,
    Direction,
    Drawing,
    Genre,
    InputError,
    Notation,
    Number,
    Numbers,
    Overlay,
    Position,
    Puzzle,
    Tokens,
    Vocabulary,
    any_of,
)
from loopsat_models.circles import BLACK, GRID, LARGEST, PENPA, WHITE, Circle, Circles
from loopsat_models.full_loop import EVERY_CELL, FULL_LOOP
from loopsat_models.runs import RunLines, never


class BalanceCircles(Circles):
    rules = {
        "arms": "The loop passes every circle. A circle's arms are the two straight lines that "
        "leave it, each as far as the next turn.",
        WHITE.name: "The arms of a white circle are equally long.",
        BLACK.name: "The arms of a black circle differ in length.",
        "number": "A number is the total length of its circle's arms.",
    }
    inseparable = ("arms",)
    placement = Overlay({WHITE: 0.38, BLACK: 0.62}, looks_far=True)
    notation = Notation(grid=GRID, penpa=PENPA)

    def claims(self, board: Vocabulary, cell: Position, clue: Circle) -> Iterator[Claim]:
        passed = "arms" if clue.name in self.dropped else clue.name
        yield passed, board.visits(cell), f"the loop must pass through the {clue.name}"
        runs = [board.run(cell, way) for way in Direction]
        differ = any_of((a > 0) & (b > 0) & (a != b) for a, b in combinations(runs, 2))
        problem = f"the arms of the {clue.name} must {'differ' if clue.black else 'be equal'}"
        yield clue.name, differ if clue.black else ~differ, problem

    def clauses(self, board: Board[Circle], cell: Position, clue: Circle) -> Iterator[Clause]:
        arms = [RunLines(board, cell, direction) for direction in Direction]
        if clue.number:
            return _adding_up(arms, clue.number, clue.black)
        return _comparing(arms, clue.black)

    def readings(self, puzzle: Puzzle[Circle], answer: Drawing, cell: Position) -> list[Circle]:
        board = Vocabulary(puzzle)
        arms = [board.run(cell, way).value(answer) for way in answer.exits(cell)]
        return [Circle(len(set(arms)) > 1, number) for number in (sum(arms), None) if arms]


def _comparing(arms: Sequence[RunLines], unequal: bool) -> Iterator[Clause]:
    for one, other in combinations(arms, 2) if unequal else permutations(arms, 2):
        for length in range(1, min(one.room + 1, other.room + unequal)):
            wrong = other.exactly(length) if unequal else other.at_least(length + 1)
            yield never(one.exactly(length), wrong)


def _adding_up(arms: Sequence[RunLines], total: int, unequal: bool) -> Iterator[Clause]:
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


def _from_link(code: Number) -> Circle:
    if not isinstance(code, int):
        raise InputError("a circle must be white or black")
    if code // 2 > LARGEST:
        raise InputError(f"the number {code // 2} is over the limit of {LARGEST}")
    return Circle(code % 2 == 1, code // 2 or None)


class BalanceLoop(Genre[Circle]):
    name, title = "balance-loop", "Balance Loop"
    parts = BalanceCircles(), EVERY_CELL
    flags = {"f": FULL_LOOP}
    example = "balance/6/6/h7g9h7u4h4jbg7h"
    usual_clue_share, usual_what_ifs = 0.27, 5
    notation = Notation(
        link_names=("balance",),
        link=Numbers(_from_link, lambda circle: 2 * (circle.number or 0) + circle.black),
        pzprv3=Tokens({WHITE: "0,-2 0,{}", BLACK: "1,-2 1,{}"}),
        penpa_tag="balanceloop",
    )
