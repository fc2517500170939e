"""Seeded random boards, small enough for brute force."""

from dataclasses import replace
from functools import cache
from random import Random

from loopsat import Answer, Puzzle, generate, genres, load
from loopsat.authoring import Direction, Layout, cells_at, heading, is_side, side
from loopsat.core.answer import Strands, Tour, Trail
from loopsat.core.regions import Regions
from loopsat.modelling.registry import genre_named
from loopsat_models import haisu, icelom, kurarin, myopia, nagareru_loop, reflect_link, slalom
from loopsat_models.arrows import Arrow
from loopsat_models.blocked import BLOCK
from loopsat_models.castle_wall import COLOURS, Wall
from loopsat_models.circles import Circle
from loopsat_models.dotchi_loop import Dot
from loopsat_models.masyu import Pearl
from loopsat_models.moon_or_sun import Mark
from loopsat_models.nanameguri_rooms import Diagonal
from support import brute_force
from support.brute_strands import are_rectangles

GENRES = tuple(genre.name for genre in genres())
OF_SEVERAL_LINES = tuple(name for name in GENRES if genre_named(name).line.has_several)
CLASSICS = ("masyu", "slitherlink", "yajilin")
"""Enough for tests of parts that treat all genres alike, and the only ones in every format."""

SIZES = ((1, 3), (2, 2), (2, 7), (8, 2), (3, 3), (3, 4), (4, 4), (4, 4), (5, 4), (4, 5), (7, 3))
SMALL_SIZES = ((1, 3), (2, 2), (2, 6), (5, 2), (3, 3), (3, 4), (4, 3), *[(4, 4)] * 8)

CLUES = {
    "ice-walk": [*["ice"] * 12, 1, 2, 3, 3, 4, 5, 6, 8, "?"],
    "icelom": [
        *[icelom.Spot("ice")] * 9,
        *(icelom.Spot(ground, n) for ground in ("ice", "white cell") for n in (1, 1, 2, 3, "?")),
    ],
    "kurarin": [*kurarin.Dot],
    "loop-special": [1, 1, 1, 2, 2, 3, "?", "?", "nsew", "ns", "ew", "ne", "nw", "sw", "se"],
    "nagenawa": [0, 1, 2, 2, 3, 4, 5, 6, "?"],
    "nanameguri": [*Diagonal],
    "onsen": [1, 2, 2, 3, 4, "?"],
    "rail-pool": [
        (1,),
        (2,),
        (1, 2),
        (2, 1),
        (1, 3),
        (1, 2, 3),
        ("?",),
        (1, "?"),
        ("?", "?"),
        BLOCK,
    ],
    "ring-ring": [BLOCK],
    "water-walk": [*["water"] * 9, 1, 2, 3, 3, 4, 5, 6, 8, "?"],
    "balance-loop": [Circle(b, n) for b in (False, True) for n in (*[None] * 4, *range(1, 7))],
    "country-road": [1, 1, 2, 2, 3, 3, 4, 5, "?"],
    "detour": [0, 1, 1, 2, 2, 3, 4, 5, "?"],
    "dotchi-loop": [*Dot, Dot.WHITE, Dot.WHITE],
    "double-back": [BLOCK],
    "geradeweg": [0, 1, 1, 1, 2, 2, 2, 3, 3, 4, "?", "?"],
    "grand-tour": ["given line"],
    "haisu": [1, 1, 2, 2, 3, 3, 4, "?"],
    "linesweeper": [*range(9), 2, 3, 4, 5, "?"],
    "maxi-loop": [1, 1, 2, 2, 3, 3, 4, 5, 6, 8, "?"],
    "mid-loop": ["dot"],
    "myopia": [*myopia.NUMBERS],
    "nagareru-loop": nagareru_loop.MARKS,
    "reflect-link": [
        *["crossing"] * 12,
        *(
            reflect_link.Triangle(at, n)
            for at in reflect_link.CORNERS
            for n in (None, None, None, 2, 3, 4, 5, 6)
        ),
    ],
    "shingoki": [Circle(b, n) for b in (False, True) for n in (None, None, 1, 2, 2, 3, 3, 4, 5)],
    "slalom": [
        *[slalom.LEVEL, slalom.UPRIGHT] * 9,
        slalom.Post(),
        *(slalom.Post(n, way) for n in (1, 2, 3) for way in (None, None, *Direction)),
    ],
    "tapa-like-loop": [
        *"01223345678?",
        "??",
        "11",
        "12",
        "13",
        "22",
        "23",
        "33",
        "2?",
        "1??",
        "113",
    ],
    "koburin": [0, 0, 0, 1, 1, 2, 3, 4, "?"],
    "masyu": [*Pearl, Pearl.WHITE],
    "moon-or-sun": [*Mark],
    "pipelink": ["nsew", "nsew", "ns", "ew", "ne", "nw", "sw", "se", "?"],
    "regional-yajilin": [0, 0, 1, 1, 2, 3, "?"],
    "simple-loop": [BLOCK],
    "slitherlink": [0, 1, 1, 2, 2, 2, 3, 3, 4, "?"],
}
CLUES_TRIED = {
    **dict.fromkeys(("ice-walk", "kurarin", "nanameguri", "water-walk"), 24),
    **dict.fromkeys(("numberlink", "onsen", "ring-ring"), 4),
    "all-or-nothing": 1,
    "castle-wall": 18,
    "dotchi-loop": 24,
    "double-back": 3,
    "simple-loop": 3,
    "barns": 14,
    "entry-exit": 1,
    "grand-tour": 24,
    "ice-barn": 24,
    "mid-loop": 16,
    "myopia": 24,
    "nagareru-loop": 16,
    "reflect-link": 30,
    "shingoki": 16,
    "slalom": 24,
    "tapa-like-loop": 20,
}
SMALL = {"grand-tour": 1, "myopia": 1}  # their loops join grid points, of which there are more


VARIANTS = [
    *(f"masyu+{name}" for name in ("full", "short", "connected", "alternating", "total", "grey")),
    *(f"slitherlink+{name}" for name in ("liar", "cipher", "sheep")),
    *(
        f"yajilin+{name}"
        for name in ("full", "outside", "off-by-one", "minesweeper", "cross-sum", "masyu")
    ),
]


@cache
def board_of(variant):
    (board,) = generate(variant, size=4 if "liar" in variant else 6, seed=1)
    return board


def example(genre):
    return load(genre_named(genre).example)


def random_clue(genre, random):
    if genre == "yajilin":
        return random_arrow(random)
    if genre == "castle-wall":
        return Wall(random.choice(COLOURS), random_arrow(random))
    return random.choice(CLUES[genre])


def with_a_random_clue(puzzle, random):
    """No start or goal is lost."""
    genre, sites = puzzle.genre, genre_named(puzzle.genre).sites
    if sites.has_sides:
        place = random.choice(
            [*sites.on(puzzle), *puzzle.cells() * (genre in ("barns", "ice-barn"))]
        )
    else:
        place = random.randrange(puzzle.height), random.randrange(puzzle.width)
    old, ends = puzzle.clues.get(place), cells_at(place)
    if genre == "numberlink":  # now and then, a number stands four times
        free = [cell for cell in puzzle.cells() if cell not in puzzle.clues]
        number = random.choice([*[len(puzzle.clues) + 1] * 9, 1, "?"])
        return puzzle.with_clues(dict.fromkeys(random.sample(free, min(len(free), 2)), number))
    if (
        genre in ("entry-exit", "all-or-nothing")
        or old == "start"
        or (genre in ("ice-barn", "icelom") and not all(at in puzzle for at in ends))
    ):
        return puzzle
    if genre in ("barns", "ice-barn"):
        across = is_side(place) and random.choice([heading(*ends), heading(*ends[::-1])])
        return puzzle.with_clues(
            {place: ("wall" if genre == "barns" else across) if across else "ice"}
        )
    clue = random_clue(genre, random)
    return with_clues(
        puzzle, {place: haisu.Mark(clue, old.letter if old else "") if genre == "haisu" else clue}
    )


def with_ends(blank, random):
    """With what every puzzle of its genre must have."""
    if blank.genre == "slalom":
        return blank.with_clues({random.choice(blank.cells()): slalom.START})
    if blank.genre == "haisu":
        cells = min(
            (random.sample(blank.cells(), 2) for _ in range(3)),
            key=lambda ends: (sum(map(sum, ends)) + len(blank.cells()) + 1) % 2,
        )
        return blank.with_clues({at: haisu.Mark(None, letter) for at, letter in zip(cells, "SG")})
    if blank.genre == "numberlink":
        return with_a_random_clue(with_a_random_clue(blank, random), random)
    if blank.genre in ("ice-barn", "icelom"):
        doors = [(at, way) for at in blank.cells() for way in Direction if not blank.ray(at, way)]
        entrance, exit = random.sample(doors, 2)
        return blank.with_clues({side(*entrance): entrance[1].opposite, side(*exit): exit[1]})
    return blank


def answer_of(puzzle, loop, shaded=()):
    """One of the brute force's lines as an answer."""
    line = genre_named(puzzle.genre).line
    kind = Trail if line.is_open else Tour if line.is_directed else Answer
    if isinstance(loop, brute_force.Several):
        return Strands.of(map(kind, loop.strands))
    return kind(loop, frozenset(shaded))


def true_answers(puzzle):
    return [answer_of(puzzle, *answer) for answer in sorted(brute_force.answers(puzzle))]


def random_arrow(random):
    if random.random() < 0.25:
        return Arrow(None, random.choice([None, *Direction]))
    return Arrow(random.choice([0, 0, 1, 1, 1, 2, 3]), random.choice(list(Direction)))


def with_clues(puzzle, changes):
    """As `Puzzle.with_clues`, but keeping to the genre's layout."""
    layout = genre_named(puzzle.genre).layout
    if layout is Layout.CLUES_OF_REGIONS:
        changes = {puzzle.regions.at(cell)[0]: clue for cell, clue in changes.items()}
    return layout.applied(puzzle.with_clues(changes))


def with_regions(puzzle, random, seeds=None):
    """If its genre has regions, they are grown from `seeds`, which name a few of their cells."""
    if not genre_named(puzzle.genre).layout:
        return puzzle
    cells = list(puzzle.cells())
    names = dict(seeds or ((at, at) for at in random.choices(cells, k=random.randint(1, 7))))
    while len(names) < len(cells):
        (row, column), (down, right) = random.choice(list(names)), random.choice(brute_force.STEPS)
        if (row + down, column + right) in puzzle:
            names.setdefault((row + down, column + right), names[row, column])
    return replace(puzzle, regions=Regions.by_name(names))


def with_inner_walls(puzzle, random):
    """A few more walls, which may divide a region or nothing."""
    layout = genre_named(puzzle.genre).layout
    gaps = [((r, c), cell) for r, c in puzzle.cells() for cell in ((r, c + 1), (r + 1, c))]
    more = [gap for gap in gaps if gap[1] in puzzle and random.random() < 0.1]
    return (
        layout.divided(puzzle, [*puzzle.walls, *more])
        if layout and random.random() < 0.4
        else puzzle
    )


def classic_start(genre, random):
    width, height = (max(1, side - (genre == "slitherlink")) for side in random.choice(SIZES))
    flags = {"o" if genre == "yajilin" else "f"} if random.random() < 0.2 else set()
    return Puzzle(genre, width, height, flags=flags)


def blocked_round(puzzle, loop):
    return with_clues(puzzle, dict.fromkeys(brute_force.missed(puzzle, loop), BLOCK))


def twice_visited(blank, loop, random):
    for _ in range(30):
        puzzle = blocked_round(with_inner_walls(with_regions(blank, random), random), loop)
        if brute_force.double_back(puzzle, loop) is not None:
            break
    return puzzle


def pinned(blank, candidates, random):
    """With a circle on each of some loops."""
    is_onsen = blank.genre == "onsen"
    loops = max(
        random.choices(
            [x for x in candidates if not is_onsen or len({*x}) == len(x)], k=9 if is_onsen else 200
        ),
        key=lambda each: len({*each}),
    )
    stays, circles = {}, {}
    for number, loop in enumerate(loops.strands, 1):
        stay = random.choice([n for n in range(1, 9) if len(loop) % n == 0])
        stays |= {cell: (number, index // stay) for index, cell in enumerate(loop)}
        circles[random.choice(loop)] = random.choice([stay if is_onsen else number] * 2 + ["?"])
    return with_inner_walls(with_regions(blank, random, stays), random).with_clues(circles)


def planted_start(genre, random):
    """A board laid out round some loop, since few other layouts have any answer."""
    flags = {letter for letter in genre_named(genre).flags if random.random() < 0.25}
    size = (max(1, side - SMALL.get(genre, 0)) for side in random.choice(SMALL_SIZES))
    blank = with_ends(Puzzle(genre, *size, flags=flags), random)
    loops = brute_force.loops_on(blank) or [((0, 0),)]
    loop = max(random.choices(loops, k=random.choice([1, 3, 30, 300])), key=len)
    if genre == "ring-ring":
        loops = [each for each in loops if len(each) == 1 or are_rectangles(each)]
        loop = max(random.choices(loops, k=random.choice([3, 30, 300])), key=lambda x: len({*x}))
    if genre in ("simple-loop", "ring-ring"):
        return blocked_round(blank, loop)
    if genre == "rail-pool":
        return blocked_round(
            with_regions(blank, random), max([loop, *random.choices(loops, k=30)], key=len)
        )
    if genre in ("onsen", "loop-special") and len(loop) > 1:
        return pinned(blank, loops, random)
    if genre == "double-back":
        return twice_visited(blank, max([loop, *random.choices(loops, k=99)], key=len), random)
    if (
        genre in ("country-road", "moon-or-sun", "entry-exit", "nanameguri")
        and random.random() < 0.9
    ):
        count = random.choice([1, 2, 2, 4, 4, 5, 6])
        stretches = {cell: i * count // len(loop) for i, cell in enumerate(loop)}
        puzzle = with_inner_walls(with_regions(blank, random, stretches), random)
        marks = {n: (cell, [*Mark][n % 2]) for cell, n in stretches.items()}
        return puzzle.with_clues(dict(marks.values())) if genre == "moon-or-sun" else puzzle
    return with_inner_walls(with_regions(blank, random), random)


@cache
def random_puzzle(genre, seed):
    """Most added clues keep the board solvable, so that all three verdicts are common."""
    random = Random(f"{genre}{seed}")
    puzzle = (classic_start if genre in CLASSICS else planted_start)(genre, random)
    for _ in range(random.randrange(CLUES_TRIED.get(genre, 10))):
        changed = with_a_random_clue(puzzle, random)
        fits = (brute_force.RULES[genre](changed, loop) for loop in brute_force.loops_on(changed))
        if random.random() < 0.08 or any(shaded is not None for shaded in fits):
            puzzle = changed
    return puzzle


def planted_puzzle(genre, random):
    """Its clues are tried on one loop only, which is quick, and may be many. A few are false."""
    puzzle = (classic_start if genre in CLASSICS else planted_start)(genre, random)
    rules, loops = brute_force.RULES[genre], brute_force.loops_on(puzzle)
    shuffled = random.sample(loops, len(loops))
    loop = next((loop for loop in shuffled if rules(puzzle, loop) is not None), None)
    for _ in range(random.choice([2, 6, 12, 20, 40]) if loop else 2):
        changed = with_a_random_clue(puzzle, random)
        if not loop or random.random() < 0.015 or rules(changed, loop) is not None:
            puzzle = changed
    return puzzle
