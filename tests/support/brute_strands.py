"""The genres of several lines, by trying every set of loops or paths. It shares no engine code."""

from functools import cache
from itertools import groupby, pairwise

STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))


class Several(tuple):
    """The positions of some `strands`, one after another."""

    def __new__(cls, strands, are_closed=True):
        strands = sorted(strands)
        several = super().__new__(cls, (at for strand in strands for at in strand))
        several.strands = strands
        walks = (strand + strand[:1] * are_closed for strand in strands)
        several.edges = frozenset(frozenset(gap) for walk in walks for gap in pairwise(walk))
        return several


def walk_round(outline):
    """From the top left, going straight on wherever that is possible."""
    start = min(min(edge) for edge in outline)
    walk, (dr, dc) = [start], (0, 1)
    while (node := (walk[-1][0] + dr, walk[-1][1] + dc)) != start:
        walk.append(node)
        ways = (dr, dc), (dc, dr), (-dc, -dr)
        dr, dc = next(w for w in ways if {node, (node[0] + w[0], node[1] + w[1])} in outline)
    return tuple(walk)


@cache
def all_sets_of_loops(rows, columns):
    """They may cross. Each is the outline of some set of squares."""
    outlines, found = [frozenset()], []
    for r in range(rows - 1):
        for c in range(columns - 1):
            square = Several([((r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c))]).edges
            outlines += [outline ^ square for outline in outlines]
    for outline in outlines[1:]:
        loops = []
        while rest := outline - Several(loops).edges:
            loops.append(walk_round(rest))
        found.append(Several(loops))
    return found


@cache
def all_sets_of_paths(rows, columns, ends):
    """They join the ends in any way, and never meet."""
    found = []

    def extend(paths, path, used):
        for dr, dc in STEPS:
            node = path[-1][0] + dr, path[-1][1] + dc
            if node not in used and 0 <= node[0] < rows and 0 <= node[1] < columns:
                if node in ends:
                    begin([*paths, (*path, node)], used | {node})
                else:
                    extend(paths, (*path, node), used | {node})

    def begin(paths, used):
        if first := min(ends - used, default=None):
            extend(paths, (first,), used | {first})
        elif paths:
            found.append(Several(paths, are_closed=False))

    begin([], frozenset())
    return found


def verdict(holds):
    return () if holds else None


def exits(cell, lines):
    sides = zip("eswn", ((cell[0] + dr, cell[1] + dc) for dr, dc in STEPS))
    return {side for side, other in sides if {cell, other} in lines.edges}


def numberlink(puzzle, paths):
    return verdict(all(puzzle.clues[path[0]] == puzzle.clues[path[-1]] for path in paths.strands))


def are_rectangles(loops):
    def turns(loop):
        return sum(a[0] != b[0] and a[1] != b[1] for a, b in zip(loop, loop[2:] + loop[:2]))

    return all(turns(loop) == 4 for loop in loops.strands)


def ring_ring(puzzle, loops):
    return verdict(set(loops) == set(puzzle.cells()) - set(puzzle.clues) and are_rectangles(loops))


def nagenawa(puzzle, loops):
    counts = {at: len(set(puzzle.regions.at(at)).intersection(loops)) for at in puzzle.clues}
    fits = all(number in ("?", counts[at]) for at, number in puzzle.clues.items())
    return verdict(fits and are_rectangles(loops))


def onsen(puzzle, loops):
    if len(set(loops)) < len(loops) or not set(loops) >= set(puzzle.clues):
        return None
    walls = set(map(frozenset, puzzle.walls))
    for loop in loops.strands:
        circles = [puzzle.clues[at] for at in loop if at in puzzle.clues]
        starts = [i for i in range(len(loop)) if {loop[i - 1], loop[i]} in walls] or [0]
        lengths = {b - a for a, b in pairwise([*starts, starts[0] + len(loop)])}
        rooms = {puzzle.regions.at(loop[i]) for i in starts}
        if len(circles) != 1 or len(rooms) < len(starts) or len(lengths | {*circles} - {"?"}) > 1:
            return None
    return verdict(all(set(region).intersection(loops) for region in puzzle.regions))


def loop_special(puzzle, loops):
    circles = {at: clue for at, clue in puzzle.clues.items() if not str(clue).isalpha()}
    for cell, clue in puzzle.clues.items():
        if len(exits(cell, loops)) != 2 if cell in circles else exits(cell, loops) != set(clue):
            return None
    passed = [{circles[at] for at in loop if at in circles} for loop in loops.strands]
    numbers = sorted(number for each in passed for number in each - {"?"})
    is_shared = any(len([*same]) > 1 for _, same in groupby(numbers))
    are_apart = all(each and len(each - {"?"}) < 2 for each in passed)
    return verdict(len(set(loops)) == len(puzzle.cells()) and are_apart and not is_shared)


RULES = {
    "loop-special": loop_special,
    "nagenawa": nagenawa,
    "numberlink": numberlink,
    "onsen": onsen,
    "ring-ring": ring_ring,
}
