"""Random loops that wind over a whole grid. They obey no genre: the solver takes them as a hint."""

from collections.abc import Set
from functools import cache
from random import Random

from loopsat.core.answer import Answer
from loopsat.core.geometry import Position
from loopsat.modelling.graph import Lattice

SWEEPS = 6


def winding_loop(grid: Lattice, random: Random, stretch: float) -> Answer:
    """Grow the inside of a loop square by square, then let its outline wander.

    A step that lengthens the loop is `stretch` times as likely as one that shortens it.
    """
    stride = grid.columns + 1  # a margin of outside squares runs all round
    squares = [(r + 1) * stride + c + 1 for r, c in grid.squares]
    ring = (-stride, 1 - stride, 1, stride + 1, stride, stride - 1, -1, -stride - 1)
    inside = [False] * (stride * (grid.rows + 1))
    surroundings = [0] * len(inside)  # which of the eight squares round each are inside, as bits
    touching, bits = _sides_touched(), [(offset, 1 << k) for k, offset in enumerate(ring)]

    def flip(square: int) -> None:
        inside[square] = not inside[square]
        for offset, bit in bits:
            surroundings[square - offset] ^= bit

    on_board = set(squares)
    flip(start := random.choice(squares))
    frontier = [start + offset for offset in ring[::2]]
    while frontier:
        square = frontier.pop(random.randrange(max(0, len(frontier) - 12), len(frontier)))
        if square in on_board and not inside[square] and touching[surroundings[square]] == 1:
            flip(square)
            frontier += [square + offset for offset in ring[::2]]

    for square in random.choices(squares, k=SWEEPS * len(squares)):
        if sides := touching[surroundings[square]]:
            shortens = sides == (1 if inside[square] else 3)
            if not shortens or random.random() * stretch < 1:
                flip(square)

    outline: set[int] = set()
    for square, sides_of_square in zip(squares, grid.squares.values()):
        if inside[square]:
            outline.symmetric_difference_update(sides_of_square)
    (loop,) = grid.loops(outline)
    return Answer(tuple(grid.position[node] for node in loop))


@cache
def _sides_touched() -> list[int]:
    """For each bit mask of a square's surroundings: on how many sides it touches the inside, or 0
    if flipping the square would break the loop."""
    table = []
    for mask in range(256):
        bits = [mask >> bit & 1 for bit in range(8)]
        changes = sum(bits[k] != bits[k - 1] for k in range(8))
        table.append(sum(bits[::2]) % 4 if changes == 2 else 0)
    return table


def bare_patches(grid: Lattice, positions: Set[Position], answer: Answer) -> list[list[Position]]:
    """Among some positions, the blocks of about nine that the loop misses."""
    height = min(3, grid.rows) if grid.columns > 2 else 5
    width = -(-9 // height)
    missed = {*positions}.difference(answer.neighbours)
    patches = (
        [(row + r, column + c) for r in range(height) for c in range(width)]
        for row, column in sorted(missed)
        if (row + height - 1, column + width - 1) in missed
    )
    return [*filter(missed.issuperset, patches)]
