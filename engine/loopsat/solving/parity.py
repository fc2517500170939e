"""The chessboard argument, which clause learning takes exponential time to find."""

from collections.abc import Set

from loopsat.modelling.graph import Grid


def colours_cannot_balance(grid: Grid, units: Set[int]) -> bool:
    """A loop alternates between dark and light nodes. Do the units demand more of one colour
    than they allow of the other?"""
    size = len(grid.nodes)
    if len(units) < size // 2:  # each one uses up at most one node of a colour's half
        return False
    required, allowed = [0, 0], [(size + 1) // 2, size // 2]
    for literal in units:
        if abs(literal) in grid.nodes:
            colour = sum(grid.position[abs(literal)]) % 2
            if literal > 0:
                required[colour] += 1
            else:
                allowed[colour] -= 1
    return max(required) > min(allowed)
