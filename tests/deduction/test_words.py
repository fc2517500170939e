"""What a step says is true of the board at that moment. A wording that has no test here fails."""

import re
from collections import Counter
from dataclasses import replace

import pytest

import loopsat
from loopsat.authoring import Rule
from loopsat.deduction.places import MOST_PLACES, places_in
from loopsat.modelling.registry import genre_named
from loopsat_models.masyu import BLACK, WHITE
from loopsat_models.slitherlink import Slitherlink
from support.boards import CLASSICS, GENRES, random_puzzle
from support.corpus import corpus
from support.explanations import explained

WAYS = (-1, 0), (1, 0), (0, -1), (0, 1)
PLACE = r"((?:the \w+-\w+ corner of )?r\d+c\d+)"
CLUE = r"the [\w +-]+? at ((?:the \w+ of )?r\d+c\d+)"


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
        self.news = {fact.kind for fact in step.conclusions}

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
    "the lines run on": lambda b: {name for name, _ in b.step.rules} == {"two lines or none"},
    "the loop is complete": Board.has_closed_loop,
    "the loop would close too early": lambda b: b.crosses or b.closes(gaps_in(b.step.conclusions)),
    # Lines that cross, have a direction or end.
    "otherwise the loop would (?:close|end) too early": lambda b: "line" in b.news and b.crosses,
    "the loop would end too early": lambda b: b.crosses or b.joins_the_ends(),
    rf"the loop ends at {PLACE}": lambda b, at: at in b.ends,
    rf"the loop crosses the border at {PLACE}": lambda b, at: any(at in ends for ends in b.stubs),
    rf"three lines meet at {PLACE}, so it is a crossing": lambda b, at: b.round(at)["-"] == 3,
    rf"{PLACE} has two lines, and no room for a crossing": lambda b, at: (
        b.round(at)["-"] == 2 and b.round(at)["x"]
    ),
    "by where the line begins and ends": lambda b: not b.step.premises,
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
    rf"{CLUE} clears its ray": lambda b, cell: b.clues[cell].number == 0,
    rf"{CLUE} has just enough room": lambda b, cell: (
        b.puzzle.genre != "yajilin" or room_of(b, cell) == b.clues[cell].number
    ),
    "a free cell next to a shaded cell is on the loop": lambda b: any(
        b.has("shaded", moved(b.step.conclusions[0].at[0], way)) for way in WAYS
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
    rf"{PLACE} (?:has only two|lies in a).*, so to shade {PLACE} .*": lambda b, a, other: (
        b.round(a)["x"] == 2 and b.gap(a, other) == "?"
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
        (b.crossings()["-"], b.crossings()["?"]) == (0, 2)
        and {fact.at[0] in b.step.area for fact in b.step.premises if fact.kind == "on loop"}
        == {True, False}
    ),
    "by colouring, the squares beside this gap are on the same side of the loop": lambda b: (
        colours_agree(b, True)
    ),
    "by colouring, the squares beside this gap are on different sides of the loop": lambda b: (
        colours_agree(b, False)
    ),
    "by colouring, the squares beyond these two gaps are on .*": lambda b: (
        b.news == {"both or neither" if "same" in b.step.text else "exactly one"}
    ),
    "(?:exactly one|both or neither|at \\w+ one) of .*, and .* must allow for that": lambda b: any(
        b.step.text.lower().startswith(fact.kind) for fact in b.step.chain[-1].premises
    ),
    # What-ifs. The last link of the chain says again what breaks, and is tested as a step is.
    "suppose .*[.] Then .*[.] So .*": lambda b: b.step.chain[-1].text in b.step.text,
    "suppose .*": lambda b: not b.step.rules,
    "every way of going on from .* breaks a rule": lambda b: b.step.technique == "nested-what-if",
    "then the loop closes too early": lambda b: b.crosses or b.has_closed_loop(),
    "then the loop ends too early": Board.has_whole_path,
    rf"then the loop cannot end at {PLACE}": lambda b, at: (
        at in b.ends and (b.round(at)["-"] > 1 or b.round(at)["x"] == 4)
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
    row, column = map(int, re.findall("[0-9]+", words))
    if side := re.match(r"the (\w+) of", words):
        way = WAYS[("top", "bottom", "left", "right").index(side[1])]
        return moved((row - 1, column - 1), way, 0.5)
    return row - 1 + ("bottom" in words), column - 1 + ("right" in words)


def judged(board):
    """The wording of the step's reason, and whether it is true."""
    text = board.step.text
    why = (text[0].lower() + text[1:]).rpartition(":")[0] or text[0].lower() + text[1:-1]
    why = text[0].lower() + text[1:-1] if text.startswith("Suppose") else why
    why = re.sub(r"\b(?:the path|a loop)\b", "the loop", why)
    sentence = (
        genre_named(board.puzzle.genre).rules.get(board.step.rules[0][0])
        if board.step.rules
        else None
    )
    if sentence and sentence.rstrip(".") in text:
        if board.step.rules[0][1] is None:
            return "the rule sheet", True
        why = why.partition(", so ")[2]
    rules = [] if board.step.chain else [name for name, _ in board.step.rules]
    if rules == ["along the line"] and board.step.premises and "cannot do" not in text:
        # It recites its premises, which test_steps.py holds to be known and enough.
        places = {at for fact in board.step.premises for at in fact.at}
        recited = re.sub(r"region of r\d+c\d+", "", text.partition("hold:")[2] or why)
        return "its premises", places.issuperset(map(value_of, places_in(recited)))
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


def explanations(genre):
    seeds = range(60 if genre in CLASSICS else 12)
    small = (loopsat.explain(random_puzzle(genre, seed)) for seed in seeds)
    return [*explained(genre), *(each for each in small if each.solutions)]


@pytest.mark.parametrize("genre", GENRES)
def test_the_words_are_true_and_name_few_places(genre):
    for explanation in explanations(genre):
        for board in readings(explanation):
            assert judged(board)[1], (loopsat.convert(board.puzzle)[0], board.step.text)
            assert len(places_in(board.step.text)) <= MOST_PLACES, board.step.text


def test_false_words_are_noticed():
    explanation = loopsat.explain(loopsat.load("yajilin/8/8/zd33zg"))
    board = next(b for b in readings(explanation) if b.step.technique == "dead-end")
    assert judged(board)[1]
    board.step = replace(board.step, text="A free cell next to a shaded cell is on the loop: so.")
    assert not judged(board)[1]


def test_in_slitherlink_a_name_is_a_cell_and_a_clue_has_its_number():
    for explanation in explained("slitherlink"):
        clues = explanation.puzzle.clues
        for board in readings(explanation):
            assert all(value_of(name) in explanation.puzzle for name in places_in(board.step.text))
            for number, name in re.findall(r"[Tt]he (\w+) at (r\d+c\d+)", board.step.text):
                assert number == str(clues[value_of(name)])


@pytest.mark.parametrize("genre", GENRES)
def test_the_words_are_true_of_published_puzzles(genre):
    records = corpus(genre)[:: 40 if genre in CLASSICS else 25]
    for puzzle in (loopsat.load(record["puzzle"], genre=genre) for record in records):
        for board in (
            readings(loopsat.explain(puzzle)) if puzzle.width * puzzle.height < 200 else ()
        ):
            assert judged(board)[1], (loopsat.convert(puzzle)[0], board.step.text)
            assert len(places_in(board.step.text)) <= MOST_PLACES, board.step.text


def test_every_wording_is_met():
    boards = (board for genre in GENRES for each in explanations(genre) for board in readings(each))
    assert WORDINGS.keys() - {judged(board)[0] for board in boards} == set()


def test_a_pair_may_lead_to_a_rule_of_the_whole_board(install):
    class Tied(Slitherlink):
        name = "tied"

        def board_rules(self, board):
            yield Rule("tie", None, [(-board.visits((1, 1)), board.between((0, 0), (0, 1)))])

        patterns = Slitherlink.patterns

    install(Tied)
    steps = loopsat.explain(loopsat.Puzzle("tied", 3, 3, {(1, 1): 3})).steps
    assert any('the rule "tie" must allow for that' in step.text for step in steps)
