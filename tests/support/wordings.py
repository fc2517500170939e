"""Every wording of a step, with what must be so on the board for it to be true."""

import re
from collections import Counter

from loopsat.deduction.places import places_in
from loopsat.modelling.registry import genre_named
from loopsat.modelling.terrain import rules_in_force
from loopsat_models.masyu import BLACK, WHITE
from support.boards import OF_SEVERAL_LINES
from support.brute_force import is_walled, slalom_gates

WAYS = (-1, 0), (1, 0), (0, -1), (0, 1)
PLACE = r"((?:the \w+-\w+ corner of )?r\d+c\d+)"
ANY_PLACE = (
    r"(?:a corner of |the [a-z]+-[a-z]+ corner of |the (?:top|bottom|left|right) of )?r\d+c\d+"
)
CLUE = r"the [\w +-]+? at ((?:the \w+ of |a corner of )?r\d+c\d+)"


def moved(at, way, distance=1):
    return at[0] + distance * way[0], at[1] + distance * way[1]


class Board:
    """The marks that steps have put on a puzzle, and the step that comes next."""

    def __init__(self, puzzle, facts, step):
        self.puzzle, self.clues, self.facts, self.step = puzzle, puzzle.clues, facts, step
        extra = genre_named(puzzle.genre).line.on_grid_lines
        self.rows, self.columns = puzzle.height + extra, puzzle.width + extra
        line = genre_named(puzzle.genre).line
        self.crosses = line.crosses
        self.ends, self.stubs = line.open_ends(puzzle), line.stubs(puzzle)
        self.news = step and {fact.kind for fact in step.conclusions}

    @property
    def text(self):
        """The corner on which a dot stands must not be taken for a grid point."""
        return self.step.text.replace("dot at the bottom-right corner", "dot at a corner")

    def has(self, kind, *at):
        return (kind, tuple(sorted(at))) in self.facts

    def gap(self, a, b):
        if tuple(sorted((a, b))) in self.stubs:
            return "-"
        if not all(0 <= r < self.rows and 0 <= c < self.columns for r, c in (a, b)):
            return "x"
        return "-" if self.has("line", a, b) else "x" if self.has("no line", a, b) else "?"

    def round(self, at):
        return Counter(self.gap(at, moved(at, way)) for way in WAYS)

    def is_on(self, at):
        return self.has("on loop", at) or self.round(at)["-"]

    def is_off(self, at):
        return self.has("off loop", at) or self.has("shaded", at)

    def corners(self, cell):
        """At each, the two gaps that lead away from the cell."""
        for down, right in (0, 0), (0, 1), (1, 0), (1, 1):
            at = moved(cell, (down, right))
            ways = (2 * down - 1, 0), (0, 2 * right - 1)
            yield "".join(sorted(self.gap(at, moved(at, way)) for way in ways))

    def crossings(self):
        area = set(self.step.area)
        beyond = ((at, moved(at, way)) for at in area for way in WAYS)
        return Counter(self.gap(a, b) for a, b in beyond if b not in area)

    def gaps_at(self, at, walled):
        beside = (moved(at, way) for way in WAYS)
        return "".join(
            self.gap(at, to)
            for to in beside
            if to in self.puzzle and is_walled(self.puzzle, at, to) == walled
        )

    def border(self, cell):
        return Counter("".join(self.gaps_at(at, True) for at in self.puzzle.regions.at(cell)))

    def within(self, start, closed=()):
        """The cells that a line could reach, and cross no wall."""
        cells = [start]
        for at in cells:
            for to in (moved(at, way) for way in WAYS):
                is_open = to in self.puzzle and not is_walled(self.puzzle, at, to)
                if (
                    is_open
                    and to not in cells
                    and self.gap(at, to) != "x"
                    and {at, to} != {*closed}
                ):
                    cells.append(to)
        return set(cells)

    def is_directed(self):
        return any(kind == "heading" for kind, _ in self.facts)

    def cites_what_it_names(self):
        """test_steps.py holds the rules that it cites to be enough."""
        why = self.text.rpartition(":")[0] or self.text
        return {*map(value_of, re.findall(ANY_PLACE, why))} <= {at for _, at in self.step.rules}

    def path_ends(self, start):
        ends, seen = [], [start]
        for at in seen:
            ends += [at] * (self.round(at)["-"] == 1)
            onward = (moved(at, way) for way in WAYS)
            seen += [other for other in onward if self.gap(at, other) == "-" and other not in seen]
        return ends

    def has_closed_loop(self):
        lines = (fact.at[0] for fact in self.step.premises if fact.kind == "line")
        return any(not self.path_ends(at) for at in lines)

    def has_whole_path(self):
        return self.ends[1] in self.path_ends(self.ends[0])

    def joins_the_ends(self):
        one, other = ([*self.path_ends(end), end] for end in self.ends)
        return any({a, b} & {*one} and {a, b} & {*other} for a, b in gaps_in(self.step.conclusions))

    def closes(self, gaps):
        return any(sorted(self.path_ends(a)) == [a, b] for a, b in gaps)

    def margins(self, cell):
        return sorted(
            (min(cell[0], self.rows - 1 - cell[0]), min(cell[1], self.columns - 1 - cell[1]))
        )

    def beyond(self, cell, test):
        """Whether some direction passes a test on the way, and the next three positions."""
        return any(test(way, *(moved(cell, way, n) for n in (1, 2, 3))) for way in WAYS)

    def is_straight(self, at, way):
        across = way[1], way[0]
        is_corridor = self.gap(at, moved(at, across)) == self.gap(at, moved(at, across, -1)) == "x"
        return is_corridor or self.clues.get(at) is WHITE or self.gap(at, moved(at, way)) == "-"


def gaps_in(facts):
    return [fact.at for fact in facts if len(fact.at) == 2]


def distances(a, b):
    return sorted((abs(a[0] - b[0]), abs(a[1] - b[1])))


def count_is(board, cell, full):
    if board.puzzle.genre == "yajilin":
        counted = (
            board.has("shaded", at) or not (full or board.is_on(at)) for at in ray_of(board, cell)
        )
        return sum(counted) == board.clues[cell].number
    if board.puzzle.genre != "slitherlink":
        return len(board.news - {"on loop", "off loop"}) <= 1
    r, c = cell
    ends = (r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c), (r, c)
    sides = Counter(map(board.gap, ends, ends[1:]))
    return board.clues[cell] == sides["-"] + (0 if full else sides["?"])


def ray_of(board, cell):
    return [
        at for at in board.puzzle.ray(cell, board.clues[cell].direction) if at not in board.clues
    ]


def room_of(board, cell, passed=()):
    room, last = 0, None
    for at in ray_of(board, cell):
        beside = any(
            board.has("shaded", moved(at, board.clues[cell].direction, n)) for n in (1, -1)
        )
        is_free = not (board.is_on(at) or beside or at in passed)
        if is_free and (last is None or distances(at, last) != [0, 1]):
            room, last = room + 1, at
    return room


def gate_at(board, cell):
    return next(cells for cells, *_ in slalom_gates(board.puzzle) if cell in cells)


def has_blocked_end(board, a, b):
    along = b[0] - a[0], b[1] - a[1]
    first = max(a, b)
    across = (0, 1) if along[0] else (1, 0)
    second = moved(first, across)
    return "x" in (
        board.gap(first, moved(first, across, -1)),
        board.gap(second, moved(second, across)),
    )


def is_diagonal_of_twos(board, a, b):
    near, far = distances(a, b)
    way = (b[0] - a[0]) // far, (b[1] - a[1]) // far
    return near == far > 1 and all(board.clues[moved(a, way, n)] == 2 for n in range(1, far))


def colours_agree(board, same):
    """The squares beside a gap. One with no colour is the outside, which is the first side."""
    (a, b), *_ = gaps_in(board.step.conclusions)
    squares = a, moved(a, (-1, 0) if a[0] == b[0] else (0, -1))
    sides = {square in board.step.colours[1] for square in squares}
    return (len(sides) == 1) == same


WORDINGS = {
    # The line.
    rf"{PLACE} has its two lines": lambda b, at: b.round(at)["-"] == 2,
    rf"{PLACE} is off the loop": Board.is_off,
    rf"the loop has only one way through {PLACE}": lambda b, at: (
        b.is_on(at) and b.round(at)["x"] == 2
    ),
    rf"a line reaches {PLACE}": lambda b, at: b.round(at)["-"],
    rf"{PLACE} is a dead end": lambda b, at: b.round(at)["x"] >= 3 and not b.round(at)["-"],
    "the lines run on": lambda b: (
        {name for name, _ in b.step.rules} <= {"two lines or none", "shape of the loop"}
    ),
    "the loop is complete": lambda b: b.has_whole_path() if b.ends else b.has_closed_loop(),
    "the loop would close too early": lambda b: b.crosses or b.closes(gaps_in(b.step.conclusions)),
    # Lines that cross, have a direction or end.
    "otherwise the loop would (?:close|end) too early": lambda b: (
        b.news & {"line", "on loop"} and (b.crosses or b.puzzle.genre in OF_SEVERAL_LINES)
    ),
    rf"{PLACE} has two lines, and the loop cannot cross itself there": lambda b, at: (
        b.round(at)["-"] == 2
    ),
    "the line keeps its direction": lambda b: b.is_directed() and b.news == {"heading"},
    "by the direction shown.*": Board.is_directed,
    "(?:given|then the loop cannot both .*, given) (the direction shown)?.*": lambda b, shown: (
        b.cites_what_it_names() and (not shown or b.is_directed())
    ),
    "(?:otherwise,|then|the other way round,) counting along the line.* be met": (
        Board.cites_what_it_names
    ),
    "counted along the line, nothing else meets .*": Board.cites_what_it_names,
    "then the line at .* is too long or too short for .*": Board.cites_what_it_names,
    rf"the loop follows {CLUE}": lambda b, cell: not b.clues[cell].black,
    rf"the loop cannot go straight across the wind at {PLACE}": lambda b, at: b.round(at)["-"],
    # Several lines.
    "(?:otherwise,|then) following the lines, .* be met": Board.cites_what_it_names,
    "no rectangle that still fits has a side here": lambda b: b.news == {"no line"},
    # Slalom.
    "the loop never runs along a gate": lambda b: all(
        "gate" in str([b.clues.get(at) for at in gap]) for gap in gaps_in(b.step.conclusions)
    ),
    rf"the loop must pass the gate at {PLACE}, and has one cell left for it": lambda b, at: (
        sum(not b.is_off(cell) for cell in gate_at(b, at)) == 1
    ),
    rf"the loop passes the gate at {PLACE} only once": lambda b, at: any(
        map(b.is_on, gate_at(b, at))
    ),
    r"from (?:gate (\d+)|the start) the loop goes on to (?:gate (\d+)|the start), .*": (
        lambda b, one, other: (other or len(slalom_gates(b.puzzle)) + 1) == (one or 0) + 1
    ),
    r"the loop crosses the edge .* gate on that edge it has (\d+) so far, .*": lambda b, lines: (
        lines % 2 == ("line" in b.news) and b.crossings()["-"] <= lines and b.crossings()["?"]
    ),
    # Regions.
    rf"the loop must enter and leave {CLUE} (once|twice), and has just .*": lambda b, at, times: (
        b.border(at)["-"] + b.border(at)["?"] == 2 * times
    ),
    rf"the lines already enter and leave {CLUE} (once|twice)": lambda b, at, times: (
        b.border(at)["-"] == 2 * times
    ),
    rf"the loop visits {CLUE} only once, and within it cannot get from {PLACE} .*": (
        lambda b, _, at: (
            b.is_on(at) and b.within(at).isdisjoint(f.at[0] for f in b.step.conclusions)
        )
    ),
    rf"the loop visits {CLUE} only once, so within it .* must be joined": lambda b, _: all(
        other not in b.within(one, (one, other)) and any(map(b.is_on, b.within(end, (one, other))))
        for one, other in gaps_in(b.step.conclusions)
        for end in (one, other)
    ),
    rf"the loop must enter and leave {CLUE} at (.*), so it does nowhere else": lambda b, _, ends: (
        all(
            b.is_on(at)
            and ("-" in b.gaps_at(at, True) or len(b.gaps_at(at, False).replace("x", "")) < 2)
            for at in (ends if isinstance(ends, list) else [ends])
        )
    ),
    rf"one more line within {CLUE} would leave too few .*": lambda b, at: all(
        b.puzzle.regions.at(end)[0] == at for gap in gaps_in(b.step.conclusions) for end in gap
    ),
    rf"{CLUE} has room for just one more cell, not for two": lambda b, cell: (
        sum(map(bool, map(b.is_on, b.puzzle.regions.at(cell)))) >= b.clues[cell] - 1
    ),
    rf"coloured like a chessboard, {CLUE} has (one more|too many) .*": lambda b, at, excess: (
        min(abs(sum((-1) ** sum(cell) for cell in b.puzzle.regions.at(at))), 2)
        == 1 + (excess == "too many")
    ),
    "within a region, the loop cannot pass both a sun and a moon": lambda b: all(
        b.clues[one] != b.clues[other] for one, other in gaps_in(b.step.conclusions)
    ),
    r"the loop cannot go from one (\w+) region straight into another": lambda b, mark: all(
        b.clues[end] == mark for gap in gaps_in(b.step.conclusions) for end in gap
    ),
    rf"the region of {PLACE} has only (\w+)s": lambda b, at, mark: (
        {b.clues.get(cell, mark) for cell in b.puzzle.regions.at(at)} == {mark}
    ),
    rf"the loop passes {CLUE}": Board.is_on,
    rf"the loop misses {CLUE}": Board.is_off,
    # At a glance.
    rf"otherwise {CLUE}.* cannot (?:both |all )?be met(?:, or .* too early)?": lambda b, _: (
        b.cites_what_it_names()
    ),
    f"otherwise the loop (?:closes|ends) too early(?: through {PLACE})?": lambda b, _: (
        ("single loop", None) in b.step.rules and b.cites_what_it_names()
    ),
    f"otherwise the line branches or ends at {PLACE}": lambda b, at: (
        ("two lines or none", at) in b.step.rules
    ),
    "otherwise the rule .*": lambda b: len(b.step.rules) > 1,
    "otherwise (?:the lines?|the loop cannot both) .*": Board.cites_what_it_names,
    "the loop would end too early": lambda b: b.crosses or b.joins_the_ends(),
    rf"the loop ends at {PLACE}": lambda b, at: at in b.ends,
    rf"the loop crosses the border at {PLACE}": lambda b, at: any(at in ends for ends in b.stubs),
    rf"three lines meet at {PLACE}, so it is a crossing": lambda b, at: b.round(at)["-"] == 3,
    rf"{PLACE} has two lines, and no room for a crossing": lambda b, at: (
        b.round(at)["-"] == 2 and b.round(at)["x"]
    ),
    "by where the line begins and ends": lambda b: b.ends and b.news == {"heading"},
    rf"by the wind at {PLACE}": lambda b, at: ("wind", at) in b.step.rules,
    # One rule.
    rf"by the lines at {PLACE}": lambda b, cell: b.step.rules == (("shape of the loop", cell),),
    rf"{CLUE} allows no more": lambda b, cell: count_is(b, cell, full=True),
    rf"{CLUE} needs all that are left": lambda b, cell: count_is(b, cell, full=False),
    rf"by {CLUE}": lambda b, cell: b.step.rules[0][1] == cell,
    rf"at {PLACE}": lambda b, at: b.step.rules == (("two lines or none", at),),
    rf"{CLUE} is on the border, so .*": lambda b, cell: b.margins(cell)[0] == 0,
    rf"{CLUE} is next to the border, so .*": lambda b, cell: b.margins(cell)[0] == 1,
    rf"{CLUE} is in a corner, so .*": lambda b, cell: b.margins(cell) == [0, 0],
    rf"{CLUE} is near a corner, so .*": lambda b, cell: b.margins(cell)[1] == 1,
    "the loop passes every pearl": lambda b: all(f.at[0] in b.clues for f in b.step.conclusions),
    rf"the loop goes straight through {CLUE}": lambda b, at: (
        b.clues[at] is WHITE and b.round(at)["-"]
    ),
    rf"{CLUE} is blocked on one side, so .*": lambda b, at: (
        b.clues[at] is WHITE and b.round(at)["x"]
    ),
    rf"the loop goes straight on one side of {CLUE}, so .*": lambda b, at: b.beyond(
        at, lambda _, one, two, __: b.gap(one, two) == "-"
    ),
    rf"lines lead up to {CLUE} from both sides, so .*": lambda b, at: b.beyond(
        at,
        lambda way, one, two, _: (
            b.gap(one, two) == b.gap(moved(at, way, -1), moved(at, way, -2)) == "-"
        ),
    ),
    rf"{CLUE} has no room for a leg on one side, so .*": lambda b, at: b.beyond(
        at, lambda _, one, two, __: "x" in (b.gap(at, one), b.gap(one, two))
    ),
    rf"the loop turns on {CLUE}(?:, and each leg .*)?": lambda b, at: (
        b.clues[at] is BLACK and b.round(at)["-"]
    ),
    rf"each leg of {CLUE} goes .*": lambda b, at: b.clues[at] is BLACK and b.round(at)["-"],
    rf"{CLUE} clears its ray": lambda b, cell: b.clues[cell].number == 0,
    rf"{CLUE} has just enough room": lambda b, cell: (
        b.puzzle.genre != "yajilin" or room_of(b, cell) == b.clues[cell].number
    ),
    rf"{PLACE} is shaded, so no cell next to it is": lambda b, at: (
        b.has("shaded", at) and all(distances(at, f.at[0]) == [0, 1] for f in b.step.conclusions)
    ),
    "this gap has the inside of the loop on one side, .*": lambda b: colours_agree(b, False),
    "the two sides of this gap are both .*": lambda b: colours_agree(b, True),
    "only a line parts the inside of the loop from the outside": lambda b: (
        b.news <= {"inside", "outside"}
    ),
    # Patterns.
    rf"no line can come from outside to one corner of {CLUE}, so .*": lambda b, cell: (
        "xx" in b.corners(cell)
    ),
    rf"{CLUE} and {CLUE} are side by side, so .*": lambda _, a, b: distances(a, b) == [0, 1],
    rf"{CLUE} and {CLUE} touch at a corner, so .*": lambda _, a, b: distances(a, b) == [1, 1],
    rf"{CLUE} and {CLUE} end a diagonal of 2s, so .*": is_diagonal_of_twos,
    rf"a line arrives at {CLUE}, so .*": lambda b, cell: "-" in "".join(b.corners(cell)),
    rf"(?:a line must enter|one line enters) {CLUE} at \w+ corner, .*": lambda b, cell: (
        "-x" in b.corners(cell)
    ),
    rf"at one end no line can come between {CLUE} and {CLUE}, so .*": has_blocked_end,
    rf"{CLUE} is one of three in a row, so .*": lambda b, cell: b.beyond(
        cell, lambda _, one, two, __: b.clues.get(one) is b.clues.get(two) is WHITE
    ),
    rf"a leg of {CLUE} cannot go straight .* a line across it": lambda b, cell: b.beyond(
        cell,
        lambda way, one, *_: "-" in [b.gap(one, moved(one, way[::-1], n)) for n in (1, -1)],
    ),
    rf"a line points at {CLUE} and {CLUE}, so .*": lambda b, first, second: (
        b.gap(*(moved(first, (first[0] - second[0], first[1] - second[1]), n) for n in (1, 2)))
        == "-"
    ),
    rf"a leg of {CLUE} would leave {CLUE} no turn, as .*": lambda b, black, white: b.beyond(
        black, lambda way, _, two, three: two == white and b.is_straight(three, way)
    ),
    rf"{CLUE} has whites on both diagonals of one side, so .*": lambda b, cell: (
        b.clues[cell] is BLACK
        and b.beyond(
            cell,
            lambda way, one, *_: all(
                b.clues.get(moved(one, way[::-1], n)) is WHITE for n in (1, -1)
            ),
        )
    ),
    rf"going one way, the loop could turn neither before nor after {CLUE}": lambda b, cell: (
        b.beyond(
            cell,
            lambda way, one, *_: (
                b.is_straight(one, way)
                and b.is_straight(moved(cell, way, -1), moved((0, 0), way, -1))
            ),
        )
    ),
    rf"{PLACE} (?:has at most two|lies in a).*, so to shade {PLACE} .*": lambda b, a, other: (
        b.round(a)["x"] >= 2 and distances(a, other) == [0, 1] and not b.is_off(a)
    ),
    rf"{CLUE} needs {PLACE} or {PLACE} shaded": lambda b, cell, *two: (
        b.puzzle.genre != "yajilin" or room_of(b, cell, two) < b.clues[cell].number
    ),
    # Areas, pairs and colours.
    r"the loop crosses the edge .*has (\d+) crossings? so far, and one .*": lambda b, lines: (
        (b.crossings()["-"], b.crossings()["?"]) == (lines, 1)
    ),
    rf"the marked area is walled off from the loop at {PLACE}": lambda b, at: (
        set(b.crossings()) <= {"x"} and b.is_on(at) and at not in b.step.area
    ),
    "the loop must enter and leave the marked area, and has just two ways": lambda b: (
        b.crossings()["-"] + b.crossings()["?"] == 2
        and {fact.at[0] in b.step.area for fact in b.step.premises if fact.kind == "on loop"}
        == {True, False}
    ),
    "to cross a line .*, the squares beside this gap are on the same side": lambda b: colours_agree(
        b, True
    ),
    "to cross a line .*, the squares beside this gap are on different sides": lambda b: (
        colours_agree(b, False)
    ),
    "to cross a line .*, the squares beyond these two gaps are on .*": lambda b: (
        b.news == {"both or neither" if "same" in b.step.text else "exactly one"}
    ),
    "(?:exactly one|both or neither|at \\w+ one) of .*, and .* must allow for that": lambda b: any(
        b.step.text.lower().startswith(fact.kind) for fact in b.step.chain[-1].premises
    ),
    "from .*, tie by tie, to .*": Board.cites_what_it_names,
    f"(?:{PLACE} is .*|the loop (?:passes|misses) {PLACE}), and .* must allow for that": (
        lambda b, *places: b.step.chain[-1].premises[0].at[0] in places
    ),
    # What-ifs. The last link of the chain says again what breaks, and is tested as a step is.
    "suppose .*[.] Then .*[.] So .*": lambda b: b.step.chain[-1].text in b.step.text,
    "suppose .*": lambda b: not b.step.rules,
    "every way of going on from .* breaks a rule": lambda b: b.step.technique == "nested-what-if",
    "then the loop closes too early": lambda b: b.crosses or b.has_closed_loop(),
    "then the loop ends too early": lambda b: b.crosses or b.has_whole_path(),
    rf"then the (?:line cannot go on at or beside|loop cannot end at) {PLACE}": lambda b, at: (
        b.round(at)["-"] > 1 or b.round(at)["x"] == 4
        if at in b.ends
        else b.crosses and b.step.rules[0] == ("two lines or none", at)
    ),
    rf"then the line branches at {PLACE}": lambda b, at: b.round(at)["-"] > 2,
    rf"then a line runs into {PLACE}, which is (?:off the loop|shaded)": lambda b, at: (
        b.is_off(at) and b.round(at)["-"]
    ),
    rf"then the loop has no way through {PLACE}": lambda b, at: (
        b.is_on(at) and b.round(at)["x"] >= 3
    ),
    rf"then (?:{CLUE} cannot be met|the lines at {PLACE} cannot .*)": lambda b, *cells: (
        b.step.rules[0][1] in cells
    ),
    "then the lines do not part the inside of the loop from the outside": lambda b: (
        b.step.rules[0][0] == "inside and outside"
    ),
}


def value_of(words):
    if words is None or words.isdigit():
        return words and int(words)
    if len(names := places_in(words)) != 1:
        return [*map(value_of, names)] or {"once": 1, "twice": 2}.get(words, words)
    row, column = map(int, re.findall("[0-9]+", words))
    if side := re.match(r"the (\w+) of", words):
        way = WAYS[("top", "bottom", "left", "right").index(side[1])]
        return moved((row - 1, column - 1), way, 0.5)
    if words.startswith("a corner"):  # where a clue stands
        return row - 0.5, column - 0.5
    return row - 1 + ("bottom" in words), column - 1 + ("right" in words)


def judged(board):
    """The wording of the step's reason, and whether it is true."""
    text = board.text
    why = (text[0].lower() + text[1:]).rpartition(":")[0] or text[0].lower() + text[1:-1]
    why = text[0].lower() + text[1:-1] if text.startswith("Suppose") else why
    why = re.sub(r"\b(?:the path|a loop)\b", "the loop", why)
    if genre_named(board.puzzle.genre).line.has_several:
        why = re.sub(r"\bthe line\b(?! branches| cannot go on)", "the loop", why)
        why = re.sub(r"\b(closes?)(?=$|[.] | through)", r"\1 too early", why)
    sheet = genre_named(board.puzzle.genre).rules | rules_in_force(board.puzzle)
    cited = sheet.get(board.step.rules[0][0], "") if board.step.rules else ""
    if cited and (quoted := cited.removeprefix("But ")[1:-1]) in text and not board.step.chain:
        if f"{quoted}, so " not in why:
            return "the rule sheet", True
        why = why.partition(f"{quoted}, so ")[2]
    if statement := re.fullmatch(
        rf"{PLACE} is ((?:not )?a turn|in a \w+ region|(?:not )?passed straight)", why
    ):
        return "its premise", board.has(statement[2], value_of(statement[1]))
    for wording, is_true in WORDINGS.items():
        if match := re.fullmatch(wording, why):
            return wording, is_true(board, *map(value_of, match.groups()))
    return why, False


def readings(explanation):
    """The links of a chain may happen at once, so each sees of the others only its premises."""

    def read(step, facts):
        yield Board(explanation.puzzle, facts, step)
        for link in step.chain:
            yield from read(link, facts | set(link.premises))

    known = set()
    for step in explanation.steps:
        yield from read(step, known)
        known.update(step.conclusions)
