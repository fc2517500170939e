"""Every answer of a small puzzle, by trying every loop. It shares no code with loopsat."""

from functools import cache, lru_cache
from itertools import groupby, pairwise, permutations

from support import brute_strands
from support.brute_strands import STEPS, Several, all_sets_of_loops, all_sets_of_paths, verdict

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
    """The same for loops that may cross."""
    return [loops.strands[0] for loops in all_sets_of_loops(rows, columns) if not loops.strands[1:]]


@cache
def all_tours(rows, columns, start):
    """Each loop through a start, if there is one, one way and then the other."""
    loops = (loop for loop in all_loops(rows, columns) if start is None or start in loop)
    turned = (from_cell(loop, start or loop[0]) for loop in loops)
    return [way for loop in turned for way in sorted((loop, loop[:1] + loop[:0:-1]))]


@cache
def all_paths(rows, columns, start, goal, may_cross):
    """The ends may be just off the board. To cross is to go straight over a straight."""
    paths = []

    def extend(path, steps):
        if path[-1] == goal:
            paths.append(tuple(path))
            return
        for dr, dc in steps:
            node = path[-1][0] + dr, path[-1][1] + dc
            if node != goal and not (0 <= node[0] < rows and 0 <= node[1] < columns):
                continue
            if node not in path and not (node == goal and path[-1] == start and may_cross):
                extend([*path, node], STEPS)
            elif may_cross and path.count(node) == 1 and node != path[-2 % len(path)]:
                before, after = path[path.index(node) - 1], path[path.index(node) + 1]
                if before[0] == after[0] or before[1] == after[1]:
                    extend([*path, node], [(dr, dc)])

    extend([start], STEPS)
    return paths


def edges(loop):
    return loop.edges if isinstance(loop, Several) else _edges(tuple(loop))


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


@remembered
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


def fills(puzzle, loop, beyond=0):
    return len(set(loop)) == (puzzle.width + beyond) * (puzzle.height + beyond)


@remembered
def stretches(loop):
    """Each straight piece of a loop from one turn to the next, as its cells."""
    trios = zip(loop[-1:] + loop[:-1], loop, loop[1:] + loop[:1])
    turns = [i for i, (a, _, b) in enumerate(trios) if a[0] != b[0] and a[1] != b[1]]
    return [(loop * 2)[i : j + 1] for i, j in pairwise([*turns, turns[0] + len(loop)])]


def lengths_at(cell, loop):
    return [len(stretch) - 1 for stretch in stretches(loop) if cell in stretch]


def geradeweg(puzzle, loop):
    for cell, number in puzzle.clues.items():
        lengths = set(lengths_at(cell, loop))
        if len(lengths) != 1 or number not in (0, "?", *lengths):
            return None
    return verdict("f" not in puzzle.flags or fills(puzzle, loop))


def shingoki(puzzle, loop):
    found = ((clue, lengths_at(cell, loop)) for cell, clue in puzzle.clues.items())
    return verdict(all(len(ns) == 1 + black and n in (None, sum(ns)) for (black, n), ns in found))


def touches(a, b):
    return max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1


def linesweeper(puzzle, loop):
    seen = {cell: sum(touches(cell, at) for at in loop) for cell in puzzle.clues}
    return verdict(all(at not in loop and n in ("?", seen[at]) for at, n in puzzle.clues.items()))


def middle(a, b):
    return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2


@remembered
def middles(loop):
    return {middle(*edge) for edge in edges(loop)}


def grand_tour(puzzle, loop):
    given = {(r + 0.5, c + 0.5) for r, c in puzzle.clues}
    return verdict(fills(puzzle, loop, 1) and given <= middles(loop))


def entry_exit(puzzle, loop):
    return verdict(fills(puzzle, loop) and all(stays(puzzle, r, loop) == 1 for r in puzzle.regions))


def mid_loop(puzzle, loop):
    centres = {middle(stretch[0], stretch[-1]) for stretch in stretches(loop)}
    return verdict(
        centres >= set(puzzle.clues) and ("f" not in puzzle.flags or fills(puzzle, loop))
    )


def visit_lengths(loop, is_inside, is_parted=lambda a, b: False):
    """The cells in each visit of a loop to some area; none if it never comes in from outside."""
    fresh = [not is_inside(a) or is_parted(a, b) for a, b in pairwise(loop[-1:] + loop)]
    lengths = []
    for i in (i for i, cell in enumerate(loop) if is_inside(cell) and fresh[i]):
        rest = (
            is_inside(loop[j % len(loop)]) and not fresh[j % len(loop)]
            for j in range(i + 1, i + 1 + len(loop))
        )
        lengths.append([*rest].index(False) + 1)
    return lengths


def tapa_like_loop(puzzle, loop):
    for cell, clue in puzzle.clues.items():
        if cell in loop or all(touches(cell, at) for at in loop):
            return None
        lengths = visit_lengths(loop, lambda at, cell=cell: touches(cell, at)) or [0]
        orders = permutations(lengths) if len(lengths) == len(clue) else ()
        if not any(all(a in ("?", str(b)) for a, b in zip(clue, order)) for order in orders):
            return None
    return ()


def myopia(puzzle, loop):
    for (r, c), arrows in puzzle.clues.items():
        offsets = [(y - r - 0.5, x - c - 0.5) for y, x in middles(loop)]
        seen = [(abs(y + x), "du"[y < 0] if y else "rl"[x < 0]) for y, x in offsets if not y * x]
        if arrows != "?" and set(arrows) != {way for far, way in seen if far == min(seen)[0]}:
            return None
    return verdict("f" not in puzzle.flags or fills(puzzle, loop, 1))


def is_walled(puzzle, a, b):
    return puzzle.regions.at(a) != puzzle.regions.at(b) or not puzzle.inner_walls.isdisjoint(
        [(a, b), (b, a)]
    )


def maxi_loop(puzzle, loop):
    if not fills(puzzle, loop):
        return None
    for cell, number in puzzle.clues.items():
        inside = puzzle.regions.at(cell).__contains__
        lengths = visit_lengths(loop, inside, lambda a, b: is_walled(puzzle, a, b))
        if number not in ("?", max(lengths, default=len(loop))):
            return None
    return ()


@remembered
def crossings_of(line):
    return {cell for cell in line if line.count(cell) == 2}


def barns(puzzle, loop):
    ice = {at for at, clue in puzzle.clues.items() if clue == "ice"}
    slides = crossings_of(loop) <= ice and ice.isdisjoint(bends_of(loop))
    return verdict(fills(puzzle, loop) and slides and middles(loop).isdisjoint(puzzle.clues))


def reflect_link(puzzle, loop):
    if crossings_of(loop) != {at for at, clue in puzzle.clues.items() if clue == "crossing"}:
        return None
    for (r, c), clue in puzzle.clues.items():
        if clue != "crossing":
            (upright, level), number = clue
            open_sides = {
                (r + {"n": 0.5, "s": -0.5}[upright], c),
                (r, c + {"w": 0.5, "e": -0.5}[level]),
            }
            cells = sum(lengths_at((r, c), loop)) + 1
            if not open_sides <= middles(loop) or number not in (None, cells):
                return None
    return ()


def nagareru_loop(puzzle, loop):
    black = {at for at, clue in puzzle.clues.items() if clue.black}
    steps = {
        b: ((b[0] - a[0], b[1] - a[1]), (c[0] - b[0], c[1] - b[1]))
        for a, b, c in zip(loop[-1:] + loop[:-1], loop, loop[1:] + loop[:1])
    }
    for (r, c), (is_black, way) in puzzle.clues.items():
        if (r, c) in loop if is_black else steps.get((r, c)) != (way, way):
            return None
        for far in range(1, 9 if is_black and way else 0):
            if (at := (r + far * way[0], c + far * way[1])) in black:
                break
            along = [dr * way[0] + dc * way[1] for dr, dc in steps.get(at, [way])]
            if min(along) < 0 or max(along) == 0:
                return None
    return ()


@lru_cache(maxsize=10)
def slalom_gates(puzzle):
    """Each gate's cells, its direction, and its number or None, worked out as puzz.link does."""
    clues, gates, offers = puzzle.clues, [], []
    rows = [[(r, c) for c in range(puzzle.width)] for r in range(puzzle.height)]
    for kind, lines, (dr, dc) in ("level gate", rows, (0, 1)), ("upright gate", zip(*rows), (1, 0)):
        runs = (run for line in lines for clue, run in groupby(line, clues.get) if clue == kind)
        for cells in map(list, runs):
            (r0, c0), (r1, c1) = cells[0], cells[-1]
            ends = (
                (clues.get((r0 - dr, c0 - dc)), (dr, dc)),
                (clues.get((r1 + dr, c1 + dc)), (-dr, -dc)),
            )
            posts = [(post, way) for post, way in ends if isinstance(post, tuple) and post.number]
            gates.append((cells, (dr, dc)))
            offers.append([post.number for post, way in posts if post.direction in (None, way)])
    numbers = [offer[0] if offer[1:] and offer[0] == offer[1] else None for offer in offers]
    while True:
        offers = [
            [n for n in offer if n not in numbers] * (has is None)
            for offer, has in zip(offers, numbers)
        ]
        everything = [n for offer in offers for n in offer]
        picks = [
            o if len(o) == 1 and (offers.count(o) == 1 or o[0] >= len(gates)) else []
            for o in offers
        ]
        if not any(picks):
            picks = [[n for n in o if everything.count(n) == 1 and n < len(gates)] for o in offers]
        if not any(len(pick) == 1 for pick in picks):
            return [(*gate, number) for gate, number in zip(gates, numbers)]
        numbers = [pick[0] if len(pick) == 1 else has for pick, has in zip(picks, numbers)]


def slalom(puzzle, loop):
    if any(isinstance(puzzle.clues.get(at), tuple) for at in loop):
        return None
    passed = []
    for cells, (dr, dc), number in slalom_gates(puzzle):
        if len(hits := [at for at in cells if at in loop]) != 1:
            return None
        ((r, c),) = hits
        if not {(r + dc / 2, c + dr / 2), (r - dc / 2, c - dr / 2)} <= middles(loop):
            return None
        passed.append((loop.index((r, c)), number))
    return verdict(all(number in (None, k) for k, (_, number) in enumerate(sorted(passed), 1)))


def haisu(puzzle, path):
    if not fills(puzzle, path):
        return None
    for cell, (number, _) in puzzle.clues.items():
        region, so_far = puzzle.regions.at(cell), path[: path.index(cell) + 1]
        entries = sum(b in region and is_walled(puzzle, a, b) for a, b in pairwise(so_far))
        if number not in (None, "?", entries + (path[0] in region)):
            return None
    return ()


@lru_cache(maxsize=10)
def arrow_steps(puzzle):
    arrows = ((at, way) for at, way in puzzle.clues.items() if hasattr(way, "opposite"))
    return [
        tuple((round(r + k * dr), round(c + k * dc)) for k in (-0.5, 0.5))
        for (r, c), (dr, dc) in arrows
    ]


def slides(puzzle, path, ice):
    steps = arrow_steps(puzzle)
    whole = (
        *(a for a, _ in steps if a not in puzzle),
        *path,
        *(b for _, b in steps if b not in puzzle),
    )
    turns = {b for a, b, c in zip(whole, path, whole[2:]) if middle(a, c) != b}
    return crossings_of(path) <= ice and ice.isdisjoint(turns) and {*steps} <= {*pairwise(whole)}


def ice_barn(puzzle, path):
    ice = {at for at, clue in puzzle.clues.items() if clue == "ice"}
    reached = ice.intersection(path)
    for _ in ice:
        reached |= ice.intersection((r + dr, c + dc) for r, c in reached for dr, dc in STEPS)
    return verdict(reached == ice and slides(puzzle, path, ice))


def icelom(puzzle, path):
    spots = {at: clue for at, clue in puzzle.clues.items() if hasattr(clue, "ground")}
    ice = {at for at, spot in spots.items() if spot.ground == "ice"}
    numbers = {at: spot.number for at, spot in spots.items() if spot.number}
    if not {*path} >= {*puzzle.cells()} - ice | {*numbers}:
        return None
    passed = [numbers[at] for at in path if at in numbers]
    in_order = all(number in ("?", place) for place, number in enumerate(passed, 1))
    return verdict(in_order and slides(puzzle, path, ice))


def walks(puzzle, loop):
    """Ice Walk and Water Walk."""
    wet = {at for at, clue in puzzle.clues.items() if clue in ("ice", "water")}
    if not {*loop} >= puzzle.clues.keys() - wet or (puzzle.flags and not fills(puzzle, loop)):
        return None
    first = next((i for i, at in enumerate(loop) if (at in wet) != (loop[i - 1] in wet)), 0)
    for is_wet, cells in groupby(loop[first:] + loop[:first], wet.__contains__):
        length = len(cells := [*cells])
        if is_wet and puzzle.genre == "water-walk" and length > 2:
            return None
        if not is_wet and any(puzzle.clues.get(at, "?") not in ("?", length) for at in cells):
            return None
    is_icy = puzzle.genre == "ice-walk"
    return verdict(not is_icy or (crossings_of(loop) <= wet and wet.isdisjoint(bends_of(loop))))


def kurarin(puzzle, loop):
    for (r, c), dot in puzzle.clues.items():
        cells = [(y, x) for y, x in puzzle.cells() if abs(y - r) < 1 and abs(x - c) < 1]
        balance = sum(1 if at in missed(puzzle, loop) else -1 for at in cells)
        if dot.name != ("BLACK" if balance > 0 else "WHITE" if balance else "GREY"):
            return None
    return missed(puzzle, loop)


def all_or_nothing(puzzle, loop):
    off = missed(puzzle, loop)
    for region in puzzle.regions:
        if stays(puzzle, region, loop) != off.isdisjoint(region):
            return None
    return verdict(not any(map(off.issuperset, puzzle.regions.walls)))


def flooded(start, neighbours):
    found = [start]
    for at in found:
        found += [other for other in dict.fromkeys(neighbours(at)) if other not in found]
    return frozenset(found)


@lru_cache(maxsize=10)
def rooms_by_quarter(puzzle):
    """A quarter of a cell is known by the cell, and the step through its side."""

    def joined(quarter):
        (r, c), (dr, dc) = quarter
        clue, beyond = getattr(puzzle.clues.get((r, c)), "name", ""), (r + dr, c + dc)
        own = {"FALLING": [(-dc, -dr)], "RISING": [(dc, dr)], "": STEPS}[clue]
        is_open = beyond in puzzle and not is_walled(puzzle, (r, c), beyond)
        return [((r, c), way) for way in own] + [(beyond, (-dr, -dc))] * is_open

    rooms = {}
    for quarter in ((at, way) for at in puzzle.cells() for way in STEPS):
        if quarter not in rooms:
            rooms |= dict.fromkeys(room := flooded(quarter, joined), room)
    return rooms


def nanameguri(puzzle, loop):
    rooms, crossed = rooms_by_quarter(puzzle), []
    passed = {at: set() for at in loop}
    for a, b in zip(loop, loop[1:] + loop[:1]):
        sides = (a, (b[0] - a[0], b[1] - a[1])), (b, (a[0] - b[0], a[1] - b[1]))
        crossed += {*map(rooms.get, sides)} if is_walled(puzzle, a, b) else ()
        for at, way in sides:
            passed[at].add(way)
    for cell, clue in puzzle.clues.items():
        sign = -1 if clue.name == "FALLING" else 1
        if cell not in passed or passed[cell] != {(sign * c, sign * r) for r, c in passed[cell]}:
            return None
    visited = {rooms[at, way] for at in passed for way in passed[at]}
    return verdict(visited == {*rooms.values()} and all(crossed.count(r) < 3 for r in visited))


def rail_pool(puzzle, loop):
    black = {at for at, clue in puzzle.clues.items() if not isinstance(clue, tuple)}
    if missed(puzzle, loop) != black:
        return None

    def joined(at):
        beside = ((at[0] + dr, at[1] + dc) for dr, dc in STEPS)
        return [other for other in beside if other in puzzle.regions.at(at) and other not in black]

    for cell in puzzle.clues.keys() - black:
        pool = flooded(cell, joined)
        given = [length for at in pool for length in puzzle.clues.get(at, ())]
        found, known = {n for at in pool for n in lengths_at(at, loop)}, {*given} - {"?"}
        if not found >= known or len(found - known) != given.count("?"):
            return None
    return ()


RULES = {
    **brute_strands.RULES,
    "all-or-nothing": all_or_nothing,
    "ice-walk": walks,
    "icelom": icelom,
    "kurarin": kurarin,
    "nanameguri": nanameguri,
    "rail-pool": rail_pool,
    "water-walk": walks,
    "barns": barns,
    "entry-exit": entry_exit,
    "geradeweg": geradeweg,
    "grand-tour": grand_tour,
    "haisu": haisu,
    "ice-barn": ice_barn,
    "linesweeper": linesweeper,
    "maxi-loop": maxi_loop,
    "mid-loop": mid_loop,
    "myopia": myopia,
    "nagareru-loop": nagareru_loop,
    "reflect-link": reflect_link,
    "shingoki": shingoki,
    "slalom": slalom,
    "tapa-like-loop": tapa_like_loop,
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


def from_cell(loop, cell):
    return loop[loop.index(cell) :] + loop[: loop.index(cell)]


def loops_on(puzzle):
    """Every line that could be an answer. One with a direction comes both ways, if it has two."""
    genre, size = puzzle.genre, (puzzle.height, puzzle.width)
    if genre == "haisu":
        start, goal = (
            at for letter in "SG" for at, c in puzzle.clues.items() if c.letter == letter
        )
        return all_paths(*size, start, goal, may_cross=False)
    if genre == "numberlink":
        return all_sets_of_paths(*size, frozenset(puzzle.clues))
    if genre in brute_strands.RULES:
        return all_sets_of_loops(*size)
    if genre in ("ice-barn", "icelom"):
        steps = arrow_steps(puzzle)
        (start,) = (a for a, _ in steps if a not in puzzle)
        (goal,) = (b for _, b in steps if b not in puzzle)
        return [path[1:-1] for path in all_paths(*size, start, goal, may_cross=True)]
    if genre in ("pipelink", "barns", "reflect-link", "ice-walk"):
        return all_crossing_loops(*size)
    if genre in ("slalom", "nagareru-loop"):
        start = next((at for at, clue in puzzle.clues.items() if clue == "start"), None)
        return all_tours(*size, start)
    extra = genre in ("slitherlink", "grand-tour", "myopia")
    return all_loops(puzzle.height + extra, puzzle.width + extra)


def answers(puzzle):
    """The set of (loop, shaded cells). Two ways round one loop are one answer."""
    found = {}
    for loop in loops_on(puzzle):
        if (shaded := RULES[puzzle.genre](puzzle, loop)) is not None:
            drawing = loop if puzzle.genre in ("haisu", "ice-barn", "icelom") else edges(loop)
            found.setdefault(drawing, (loop, frozenset(shaded)))
    return set(found.values())
