"""Variants, hybrids and terrain by trying every loop. It shares no code with loopsat."""

from dataclasses import dataclass, field
from itertools import permutations, product

from support.brute_force import STEPS, all_loops, bends_of, edges, is_inside

ARROWS = dict(zip("eswn", STEPS))


@dataclass
class Board:
    """Its clues are the tokens of a grid, and its lines are sets of two positions."""

    names: list
    height: int
    width: int
    holes: set = field(default_factory=set)
    large: list = field(default_factory=list)
    lines: set = field(default_factory=set)
    crosses: set = field(default_factory=set)
    tokens: dict = field(default_factory=dict)

    @property
    def on_sides(self):
        return self.names[0] == "slitherlink"

    @property
    def shades(self):
        return bool({"yajilin", "koburin"} & {*self.names})

    @property
    def cells(self):
        return {*product(range(self.height), range(self.width))} - self.holes

    def outline(self, cell):
        found = frozenset()
        for r, c in self.large if cell in self.large else [cell]:
            found ^= edges([(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c)])
        return found

    def loops(self):
        if not self.on_sides:
            return [x for x in all_loops(self.height, self.width) if self.holes.isdisjoint(x)]
        gaps = frozenset().union(*map(self.outline, self.cells))
        return [x for x in all_loops(self.height + 1, self.width + 1) if edges(x) <= gaps]

    def having(self, tokens):
        return {cell for cell, token in self.tokens.items() if token in tokens}


def colour(loop, cell):
    """Of the pearl that could stand there."""
    if cell not in loop:
        return None
    bends, i = bends_of(loop), loop.index(cell)
    beside = loop[i - 1] in bends or loop[(i + 1) % len(loop)] in bends
    return ("b" if not beside else None) if cell in bends else ("w" if beside else None)


def truth(board, loop, shaded, cell, arrow):
    if board.on_sides:
        return len(board.outline(cell) & edges(loop))
    offsets = [(r - cell[0], c - cell[1]) for r, c in shaded]
    if "minesweeper" in board.names:
        return sum(max(abs(r), abs(c)) == 1 for r, c in offsets)
    if "cross-sum" in board.names:
        return sum(r * c == 0 for r, c in offsets)
    if not arrow:
        return sum(abs(r) + abs(c) == 1 for r, c in offsets)
    down, right = ARROWS[arrow]
    return sum((k * down, k * right) in offsets for k in range(1, 9))


def numbers_fit(board, loop, shaded):
    numbers = {at: token for at, token in board.tokens.items() if token[0] in "0123456789AB"}
    truths = {at: truth(board, loop, shaded, at, token[1:]) for at, token in numbers.items()}
    if "liar" in board.names:
        lies = [at for at in numbers if int(numbers[at][0]) != truths[at]]
        return all(
            sorted(x[i] for x in lies) == sorted({x[i] for x in board.cells}) for i in (0, 1)
        )
    error = "off-by-one" in board.names
    return any(
        all(
            abs(int({"A": a, "B": b}.get(t[0], t[0])) - truths[at]) == error
            for at, t in numbers.items()
        )
        for a, b in (permutations(range(10), 2) if "cipher" in board.names else [(0, 0)])
    )


def pearls_fit(board, loop):
    pearls = board.having("wb")
    for cell in pearls:
        if (
            colour(loop, cell) not in ("w", "b")
            if "grey" in board.names
            else (colour(loop, cell) != board.tokens[cell])
        ):
            return False
    colours = [colour(loop, cell) for cell in loop if cell in pearls]
    if "alternating" in board.names and any(c == colours[i - 1] for i, c in enumerate(colours)):
        return False
    return "total" not in board.names or not any(colour(loop, c) for c in {*loop} - pearls)


def is_connected(cells):
    reached = [*cells][:1]
    for r, c in reached:
        reached += {(r + dr, c + dc) for dr, dc in STEPS} & cells - {*reached}
    return len(reached) == len(cells)


def shading(board, loop):
    """The shaded cells, if the loop is an answer."""
    names, drawn, missed = board.names, edges(loop), board.cells - {*loop}
    blocked = set() if board.on_sides else board.tokens.keys() - board.having("wb")
    shaded = missed - blocked if board.shades else set()
    places = board.cells - blocked
    if board.on_sides and "full" in names:
        places = {end for cell in board.cells for gap in board.outline(cell) for end in gap}
    bends = bends_of(loop)
    faults = (
        lambda: not board.lines <= drawn or board.crosses & drawn or not blocked <= missed,
        lambda: any((r + dr, c + dc) in shaded for r, c in shaded for dr, dc in STEPS),
        lambda: "full" in names and not places <= {*loop},
        lambda: "short" in names and any(bends.isdisjoint(x) for x in drawn),
        lambda: "connected" in names and not is_connected(missed),
        lambda: "outside" in names and any(is_inside(cell, loop) for cell in shaded),
        lambda: any(not is_enclosed(cell, loop) for cell in board.having("S")),
        lambda: any(is_enclosed(cell, loop) for cell in board.having("W")),
        lambda: not pearls_fit(board, loop) or not numbers_fit(board, loop, shaded),
    )
    return None if any(fault() for fault in faults) else frozenset(shaded)


def is_enclosed(cell, loop):
    """By the level lines at or above its row, just right of its column."""
    return is_inside((cell[0] + 1, cell[1]), loop)


def answers(board):
    shadings = {edges(loop): shading(board, loop) for loop in board.loops()}
    return {(lines, shaded) for lines, shaded in shadings.items() if shaded is not None}
