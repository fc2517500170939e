"""Every answer of a small puzzle, by trying every loop. It shares no code with loopsat."""

from functools import cache, lru_cache

STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))

remembered = lru_cache(maxsize=50_000)  # the same loops come up on board after board


@cache
def all_loops(rows, columns):
    """Each cycle of the grid once, as a tuple of positions that starts at its smallest."""
    loops = []

    def extend(path):
        for dr, dc in STEPS:
            node = path[-1][0] + dr, path[-1][1] + dc
            if node == path[0] and len(path) > 2 and path[1] < path[-1]:
                loops.append(tuple(path))
            elif node > path[0] and node not in path and node[0] < rows and 0 <= node[1] < columns:
                extend([*path, node])

    for row in range(rows):
        for column in range(columns):
            extend([(row, column)])
    return loops


@cache
def all_crossing_loops(rows, columns):
    """The same for loops that may cross. Each is the outline of some set of squares."""
    outlines = [frozenset()]
    for r in range(rows - 1):
        for c in range(columns - 1):
            square = edges([(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c)])
            outlines += [outline ^ square for outline in outlines]
    walks = ((walk_round(outline), outline) for outline in outlines[1:])
    return [walk for walk, outline in walks if len(walk) == len(outline)]


def walk_round(outline):
    """From the top left, going straight on wherever that is possible."""
    start = min(min(edge) for edge in outline)
    walk, (dr, dc) = [start], (0, 1)
    while (node := (walk[-1][0] + dr, walk[-1][1] + dc)) != start:
        walk.append(node)
        ways = (dr, dc), (dc, dr), (-dc, -dr)
        dr, dc = next(w for w in ways if {node, (node[0] + w[0], node[1] + w[1])} in outline)
    return tuple(walk)


def edges(loop):
    return _edges(tuple(loop))


@remembered
def _edges(loop):
    return frozenset(frozenset((loop[i - 1], loop[i])) for i in range(len(loop)))


def is_inside(cell, loop):
    """Count crossings upwards, just right of the cell."""
    row, column = cell
    drawn = edges(loop)
    return sum(frozenset(((r, column), (r, column + 1))) in drawn for r in range(row)) % 2


def masyu(puzzle, loop):
    def bends(i):
        before, after = loop[(i - 1) % len(loop)], loop[(i + 1) % len(loop)]
        return before[0] != after[0] and before[1] != after[1]

    for cell, pearl in puzzle.clues.items():
        if cell not in loop:
            return None
        i = loop.index(cell)
        white = not bends(i) and (bends(i - 1) or bends(i + 1))
        black = bends(i) and not bends(i - 1) and not bends(i + 1)
        if not {"WHITE": white, "BLACK": black, "UNKNOWN": white or black}[pearl.name]:
            return None
    return None if "f" in puzzle.flags and len(loop) < puzzle.width * puzzle.height else ()


def slitherlink(puzzle, loop):
    drawn = edges(loop)
    for (r, c), number in puzzle.clues.items():
        square = edges([(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c)])
        if number != "?" and len(square & drawn) != number:
            return None
    points = (puzzle.width + 1) * (puzzle.height + 1)
    return None if "f" in puzzle.flags and len(loop) < points else ()


def missed(puzzle, loop):
    return _missed(puzzle.height, puzzle.width, loop)


@remembered
def _missed(rows, columns, loop):
    return frozenset((r, c) for r in range(rows) for c in range(columns)) - set(loop)


def shading(puzzle, loop, occupied):
    if not missed(puzzle, loop).issuperset(occupied):
        return None
    shaded = missed(puzzle, loop) - set(occupied)
    if any((r + dr, c + dc) in shaded for r, c in shaded for dr, dc in STEPS):
        return None
    if "o" in puzzle.flags and any(is_inside(cell, loop) for cell in shaded):
        return None
    return shaded


def yajilin(puzzle, loop):
    if (shaded := shading(puzzle, loop, puzzle.clues)) is None:
        return None
    for (r, c), (number, direction) in puzzle.clues.items():
        if number is not None:
            ray = {(r + k * direction[0], c + k * direction[1]) for k in range(1, 20)}
            if len(ray & shaded) != number:
                return None
    return shaded


def koburin(puzzle, loop):
    if (shaded := shading(puzzle, loop, puzzle.clues)) is None:
        return None
    reach = 2 if "m" in puzzle.flags else 1
    for (r, c), number in puzzle.clues.items():
        if number not in ("?", sum((y - r) ** 2 + (x - c) ** 2 <= reach for y, x in shaded)):
            return None
    return shaded


def simple_loop(puzzle, loop):
    return () if missed(puzzle, loop) == set(puzzle.clues) else None


def bends_of(loop):
    trios = zip(loop[-1:] + loop[:-1], loop, loop[1:] + loop[:1])
    return {
        cell for before, cell, after in trios if before[0] != after[0] and before[1] != after[1]
    }


def balance_loop(puzzle, loop):
    if not set(loop) >= set(puzzle.clues) or ("f" in puzzle.flags and missed(puzzle, loop)):
        return None
    bends = bends_of(loop)
    for cell, (black, number) in puzzle.clues.items():
        i = loop.index(cell)
        rest = [other in bends for other in loop[i + 1 :] + loop[:i]]
        ahead, behind = rest.index(True) + 1, rest[::-1].index(True) + 1
        if (ahead != behind) != black or number not in (None, ahead + behind):
            return None
    return ()


def castle_wall(puzzle, loop):
    drawn = edges(loop)
    for (r, c), (colour, (number, direction)) in puzzle.clues.items():
        if (r, c) in loop or colour == ("white", "black")[is_inside((r, c), loop)]:
            return None
        if number is not None:
            ray = {(r + k * direction[0], c + k * direction[1]) for k in range(1, 20)}
            if sum(edge <= ray for edge in drawn) != number:
                return None
    return ()


def stays(puzzle, region, loop):
    """How many separate stretches of the loop lie in a region. A wall inside it ends one too."""
    steps = ((loop[i - 1], loop[i]) for i in range(len(loop)) if loop[i] in region)
    walled = puzzle.inner_walls
    entries = sum(a not in region or (a, b) in walled or (b, a) in walled for a, b in steps)
    return entries or int(not set(region).isdisjoint(loop))


def numbers_count(puzzle, cells, silent=("?",)):
    counts = {at: len(set(region) & set(cells)) for region in puzzle.regions for at in region}
    return all(number in (*silent, counts[at]) for at, number in puzzle.clues.items())


def country_road(puzzle, loop):
    allowed = (0, 1) if "e" in puzzle.flags else (1,)
    off = missed(puzzle, loop)
    for region in puzzle.regions:
        beside = {(r + dr, c + dc) for r, c in off.intersection(region) for dr, dc in STEPS}
        if stays(puzzle, region, loop) not in allowed or (beside & off) - set(region):
            return None
    if any(off.issuperset(wall) for wall in puzzle.inner_walls):
        return None
    return () if numbers_count(puzzle, loop, silent=("?", 0)) else None


def detour(puzzle, loop):
    return () if not missed(puzzle, loop) and numbers_count(puzzle, bends_of(loop)) else None


def regional_yajilin(puzzle, loop):
    shaded = shading(puzzle, loop, ())
    return shaded if shaded is not None and numbers_count(puzzle, shaded) else None


def double_back(puzzle, loop):
    if missed(puzzle, loop) != set(puzzle.clues):
        return None
    white = (region for region in puzzle.regions if set(region) - set(puzzle.clues))
    return () if all(stays(puzzle, region, loop) == 2 for region in white) else None


def dotchi_loop(puzzle, loop):
    whites = {cell for cell, dot in puzzle.clues.items() if dot.name == "WHITE"}
    if whites != set(loop) & set(puzzle.clues):
        return None
    bends = bends_of(loop)
    ways = ({cell in bends for cell in whites.intersection(region)} for region in puzzle.regions)
    return None if {True, False} in ways else ()


def moon_or_sun(puzzle, loop):
    kind = {}
    for region in puzzle.regions:
        marks = {cell: puzzle.clues[cell] for cell in region if cell in puzzle.clues}
        passed = {mark for cell, mark in marks.items() if cell in loop}
        left = {mark for cell, mark in marks.items() if cell not in loop}
        if len(passed) != 1 or passed & left or stays(puzzle, region, loop) != 1:
            return None
        kind |= dict.fromkeys(region, (region, *passed))
    steps = ((kind[loop[i - 1]], kind[loop[i]]) for i in range(len(loop)))
    return None if any(a != b and a[1] == b[1] for a, b in steps) else ()


def pipelink(puzzle, loop):
    drawn = edges(loop)
    for (r, c), piece in puzzle.clues.items():
        beside = {"n": (r - 1, c), "s": (r + 1, c), "e": (r, c + 1), "w": (r, c - 1)}
        if piece != "?" and set(piece) != {s for s, at in beside.items() if {at, (r, c)} in drawn}:
            return None
    return None if missed(puzzle, loop) else ()


RULES = {
    "pipelink": pipelink,
    "castle-wall": castle_wall,
    "country-road": country_road,
    "detour": detour,
    "dotchi-loop": dotchi_loop,
    "double-back": double_back,
    "moon-or-sun": moon_or_sun,
    "regional-yajilin": regional_yajilin,
    "balance-loop": balance_loop,
    "koburin": koburin,
    "masyu": masyu,
    "simple-loop": simple_loop,
    "slitherlink": slitherlink,
    "yajilin": yajilin,
}


def loops_on(puzzle):
    if puzzle.genre == "pipelink":
        return all_crossing_loops(puzzle.height, puzzle.width)
    extra = puzzle.genre == "slitherlink"
    return all_loops(puzzle.height + extra, puzzle.width + extra)


def answers(puzzle):
    """The set of (loop, shaded cells)."""
    judged = ((loop, RULES[puzzle.genre](puzzle, loop)) for loop in loops_on(puzzle))
    return {(loop, frozenset(shaded)) for loop, shaded in judged if shaded is not None}
