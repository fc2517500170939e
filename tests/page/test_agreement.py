"""The page's feedback on random drawings, against `check`, the plain checker and brute force.

1. The page says solved exactly when `check` says `correct`.
2. If anything is red, other than "as it stands", `check` says `wrong`. The converse fails only for
   a dead end.
3. Where the line does not branch, every other violation that `check` names is marked at its place.
   Where a closed loop breaks the board's rules in more than 12 places, the first rule stands for
   all, and a stray line is marked instead of a correct loop.
4. Where, besides, no line crosses shading, the red clues are exactly those that `check` names. The
   green ones are those that the plain checker passes as the drawing stands, and pearls that lack
   only a segment which the border or other marks force.

All four are tested in Masyu, Yajilin and Slitherlink, and the verdicts in the other genres.
"""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import chain, combinations, islice, pairwise, product
from random import Random

import pytest

import loopsat
from loopsat import Answer, Puzzle, Sketch
from loopsat.api.pages import play
from loopsat.authoring import Rule, exactly, place_name
from loopsat.modelling.model import Model
from loopsat.modelling.registry import genre_named
from loopsat.modelling.terrain import rules_in_force
from loopsat_models.slitherlink import Slitherlink
from loopsat_models.yajilin import Yajilin
from support import brute_force
from support.boards import CLASSICS, GENRES, VARIANTS, board_of, example, random_puzzle, with_clues
from support.player import MASYU, OPEN_WITH, SEEN, SLITHERLINK, YAJILIN, in_pages, marks_of, name

EXAMPLES = {"masyu": MASYU, "slitherlink": SLITHERLINK, "yajilin": YAJILIN}

SHOW_EACH = f"""(cases) => {{
  const [openWith, seen, data] = [{OPEN_WITH}, {SEEN}, JSON.parse(boards.textContent)];
  return JSON.stringify(JSON.parse(cases).map(([index, marks]) => {{
    openWith(data, index, marks);
    const read = () => document.getElementById("status").textContent;
    const status = read();
    hint.click();
    return {{ ...seen(), status, said: read() }};
  }}));
}}"""


def playable_puzzles(genre, number):
    candidates = dict.fromkeys(random_puzzle(genre, seed) for seed in range(number))
    first = loopsat.load(EXAMPLES[genre]) if genre in EXAMPLES else example(genre)
    return [first, *(p for p in candidates if loopsat.solve(p).solutions)]


def random_sketch(puzzle, answers, random):
    """Some or all of an answer or of any other loop, with a few stray marks."""
    genre = genre_named(puzzle.genre)
    rows, columns = (
        puzzle.height + genre.line.on_grid_lines,
        puzzle.width + genre.line.on_grid_lines,
    )
    points = product(range(rows), range(columns))
    edges = [(a, b) for a, b in combinations(points, 2) if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
    cells = list(Model(puzzle).board.shading)
    base = random.choice(answers)
    if random.random() < 0.3:
        base = Answer(random.choice(brute_force.all_loops(min(rows, 4), min(columns, 4))))
    kept, noted = random.choice([0.3, 0.6, 0.9, 1, 1]), random.choice([0, 0.3, 0.8])
    stray = random.choice([0, 0, 0.04, 0.12])

    def pick(spots, right, share):
        return frozenset(s for s in spots if random.random() < (share if right(s) else stray))

    lines = pick(edges, base.lines.__contains__, kept)
    shaded = pick(cells, base.shaded.__contains__, noted)
    crosses = pick(edges, lambda edge: edge not in base.lines, noted) - lines
    return Sketch(lines, shaded, crosses, pick(cells, base.visits, noted / 2) - shaded)


def holds_however_it_goes_on(puzzle, cell, sketch):
    """Whether each way of giving the loose ends beside a pearl one more segment meets it."""
    ends = [end for end in sketch.neighbours[cell] if len(sketch.neighbours[end]) == 1]
    ways = [
        [
            line
            for down, right in brute_force.STEPS
            if (beside := (end[0] + down, end[1] + right)) in puzzle
            and len(sketch.neighbours.get(beside, ())) < 2
            and (line := tuple(sorted((end, beside)))) not in sketch.crosses
        ]
        for end in ends
    ]
    longer = (replace(sketch, lines=sketch.lines.union(lines)) for lines in product(*ways))
    check = genre_named(puzzle.genre).check
    return not any(v[1] == cell and v.rule != "full loop" for s in longer for v in check(puzzle, s))


def assert_same_verdict(result, unique, seen):
    assert bool(seen["solved"]) == (result.verdict == "correct")
    if seen["broken"] or seen["fault"] or seen["wrong"]:
        assert result.verdict == "wrong"
    if unique or "mistake" in seen["said"]:
        assert ("mistake" in seen["said"]) == (result.verdict == "wrong")


def assert_agreement(puzzle, unique, sketch, seen):
    genre, result = genre_named(puzzle.genre), loopsat.check(puzzle, sketch)
    assert_same_verdict(result, unique, seen)
    branches = {name(at) for at, others in sketch.neighbours.items() if len(others) > 2}
    assert branches <= set(seen["fault"])
    if branches:
        return result.verdict
    named = [v for v in result.violations if v.rule != "dead end"]
    if seen["status"].startswith("The loop is right"):
        lines = frozenset(line for line in sketch.lines if name(*line) not in seen["wrong"])
        assert loopsat.check(puzzle, replace(sketch, lines=lines)).verdict == "correct"
        return result.verdict
    on_wrong_lines = {end for line in seen["wrong"] for end in line.split("-")}
    if not {name(v.place) for v in named} <= {*seen["broken"], *seen["fault"], *on_wrong_lines}:
        positions = (puzzle.width + genre.line.on_grid_lines) * (
            puzzle.height + genre.line.on_grid_lines
        )
        assert len(seen["wrong"]) == len(sketch.lines) > 0
        assert positions - len(sketch.neighbours) + len(sketch.shaded) > 12
    if any(map(sketch.visits, sketch.shaded)):
        return result.verdict

    def clues_in(violations):
        return {v.place for v in violations if v.rule not in ("single loop", "full loop")}

    assert set(seen["broken"]) == set(map(name, clues_in(named).intersection(puzzle.clues)))
    unmet = clues_in(genre.check(puzzle, result.drawing))
    for cell, clue in puzzle.clues.items():
        if genre.label(clue).startswith("?") and puzzle.genre != "masyu":
            assert name(cell) not in seen["met"]
        elif cell not in unmet:
            assert name(cell) in seen["met"]
        elif name(cell) in seen["met"]:
            assert puzzle.genre == "masyu"
            assert holds_however_it_goes_on(puzzle, cell, sketch)
    return result.verdict


def try_drawings(player, puzzles, number, first=0):
    """`first` is the index of the first puzzle on the page."""
    random, results = Random(7), [loopsat.verify(puzzle) for puzzle in puzzles]
    indexes = [random.choice([0] * 5 + [*range(len(puzzles))]) for _ in range(number)]
    cases = [(k, random_sketch(puzzles[k], results[k].solutions, random)) for k in indexes]
    cases.append((0, Sketch(results[0].solutions[0].lines, results[0].solutions[0].shaded)))
    marks = [(first + k, marks_of(sketch)) for k, sketch in cases]
    shown = player.page.evaluate(SHOW_EACH, json.dumps(marks))
    return [(results[k], sketch, seen) for (k, sketch), seen in zip(cases, json.loads(shown))]


@pytest.mark.parametrize("genre", CLASSICS)
def test_feedback_agrees_with_check(sit_down, genre):
    puzzles, tally = playable_puzzles(genre, 40), Counter()
    for result, sketch, seen in try_drawings(sit_down(*puzzles), puzzles, 80):
        tally[assert_agreement(result.puzzle, result.verdict == "unique", sketch, seen)] += 1
        tally.update(what for what in ("met", "broken", "fault", "wrong") if seen[what])
    assert len(tally) == 6
    assert min(tally.values()) >= 5


@in_pages([genre for genre in GENRES if genre not in CLASSICS])
def test_every_genre_gets_the_verdicts_of_check(sit_down, genres):
    groups = [playable_puzzles(genre, 5) for genre in genres]
    player, first = sit_down(*chain(*groups)), 0
    for puzzles in groups:
        verdicts = set()
        for result, sketch, seen in try_drawings(player, puzzles, 12, first):
            checked = loopsat.check(result.puzzle, sketch)
            assert_same_verdict(checked, result.verdict == "unique", seen)
            verdicts.add(checked.verdict)
        assert verdicts == {"correct", "wrong", "unfinished"}, puzzles[0].genre
        first += len(puzzles)


def near_misses(puzzle, random):
    """Finished drawings: the answer with some squares turned over, or that of a changed puzzle."""
    model, (answer,) = Model(puzzle), loopsat.solve(puzzle).solutions
    gaps, squares = (
        model.grid.lines,
        [*product(range(model.grid.rows - 1), range(model.grid.columns - 1))],
    )
    for _ in range(40):
        lines = set(answer.lines)
        for r, c in random.sample(squares, random.choice([1, 1, 2, 3])):
            corners = (r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c), (r, c)
            lines ^= {tuple(sorted(ends)) for ends in pairwise(corners)}
        if lines <= gaps.keys():
            yield Sketch(frozenset(lines))
    for cell in random.sample(sorted(puzzle.clues), min(6, len(puzzle.clues))):
        with suppress(loopsat.InputError):  # as when that clue is the start
            rivals = loopsat.verify(with_clues(puzzle, {cell: None})).solutions
            yield from (Sketch(rival.lines) for rival in rivals)


def unmarked_mistakes(player, puzzles, number, random):
    """The finished wrong drawings of which the page names no rule of `check` at its place."""
    cases = []
    for index, puzzle in enumerate(puzzles):
        line = genre_named(puzzle.genre).line
        drawings = [*dict.fromkeys(near_misses(puzzle, random))]
        results = (loopsat.check(puzzle, d) for d in random.sample(drawings, len(drawings)))
        wrong = (r for r in results if r.verdict == "wrong" and line.is_finished(puzzle, r.drawing))
        cases += ((index, result) for result in islice(wrong, number))
        assert cases[-1][0] == index
    marks = [(index, marks_of(Sketch(result.drawing.lines))) for index, result in cases]
    for (_, result), seen in zip(
        cases, json.loads(player.page.evaluate(SHOW_EACH, json.dumps(marks)))
    ):
        genre = genre_named(result.puzzle.genre)
        texts = genre.rules | rules_in_force(result.puzzle)
        ends = {end for line in seen["wrong"] for end in line.split("-")}
        marked = {*seen["broken"], *seen["fault"], *seen["area"], *ends}
        named = [v for v in result.violations if v.place is None or place_name(v.place) in marked]
        is_said = (texts.get(v.rule, genre.line.sentence) in seen["status"] for v in named)
        rest = frozenset(line for line in result.drawing.lines if name(*line) not in seen["wrong"])
        if "is no part of it" in seen["status"]:
            is_said = [loopsat.check(result.puzzle, Sketch(rest)).verdict == "correct"]
        if not any(is_said):
            yield seen["status"], result.violations


@in_pages([*GENRES, *VARIANTS])
def test_the_page_names_what_is_wrong_with_a_finished_drawing(sit_down, genres):
    puzzles = [example(genre) if genre in GENRES else board_of(genre).puzzle for genre in genres]
    assert [*unmarked_mistakes(sit_down(*puzzles), puzzles, 4, Random(3))] == []


def test_a_mark_that_the_loop_will_miss_is_not_ticked_before_the_end(sit_down):
    puzzle = example("moon-or-sun")
    player, loop = sit_down(puzzle), loopsat.solve(puzzle).solutions[0].loop
    assert player.sees("met") == set()
    player.drag(*loop[:12])
    assert (
        player.sees("met") == {name(cell) for cell in loop[1:11] if cell in puzzle.clues} != set()
    )


def by_loose_choices(self, board, cell, clue):
    """One variable for each set of sides, and each is only implied one way."""
    if clue != "?":
        sides = board.sides(cell)
        choices = {board.new_variable(): used for used in combinations(sides, clue)}
        clauses = [(-v, s if s in used else -s) for v, used in choices.items() for s in sides]
        yield Rule("number", cell, [*clauses, tuple(choices)])


def by_defined_copies(self, board, cell, clue):
    if clue != "?":
        copies = {board.new_variable(): side for side in board.sides(cell)}
        clauses = [c for v, side in copies.items() for c in ((-v, side), (v, -side))]
        board.variables.definitions.append(Rule("copy", None, clauses))
        yield Rule("number", cell, counts=[exactly(clue, list(copies))])


@pytest.mark.parametrize("restated", [by_loose_choices, by_defined_copies])
def test_rules_may_use_variables_of_their_own(sit_down, monkeypatch, tmp_path, restated):
    puzzles = playable_puzzles("slitherlink", 12)
    with monkeypatch.context() as patch:
        patch.setattr(Slitherlink, "clue_rules", restated)
        player = sit_down(*puzzles, file=play(puzzles, tmp_path / "page.html"))
    greens = 0
    for result, sketch, seen in try_drawings(player, puzzles, 40):
        puzzle, checked = result.puzzle, loopsat.check(result.puzzle, sketch)
        assert bool(seen["solved"]) == (checked.verdict == "correct")
        named = {name(v.place) for v in checked.violations if v.rule == "number"}
        assert set(seen["broken"]) == named
        unmet = {name(v.place) for v in Slitherlink().check(puzzle, sketch) if v.rule == "number"}
        assert unmet.isdisjoint(seen["met"])
        greens += len(seen["met"])
    assert greens > 20


def test_the_answer_is_recognised_where_variables_stay_open(sit_down, monkeypatch, tmp_path):
    def either_of_two(self, board):
        yield Rule("number", None, [(board.new_variable(), board.new_variable())])

    monkeypatch.setattr(Slitherlink, "board_rules", either_of_two)
    puzzle = loopsat.load(SLITHERLINK)
    player = sit_down(puzzle, file=play(puzzle, tmp_path / "page.html"))
    player.draw_loop(loopsat.solve(puzzle).solutions[0].loop)
    assert player.sees("solved")


def test_shading_with_variables_of_its_own_has_to_be_drawn(sit_down, monkeypatch, tmp_path):
    def free_shading(self, board):
        return {cell: board.new_variable() for cell in board.positions()}

    def one_shaded_off_the_loop(self, board):
        apart = [(-lit, -board.visits(cell)) for cell, lit in board.shading.items()]
        yield Rule("loop or shade", None, apart, [exactly(1, list(board.shading.values()))])

    monkeypatch.setattr(Yajilin, "shading", free_shading)
    monkeypatch.setattr(Yajilin, "board_rules", one_shaded_off_the_loop)
    monkeypatch.setattr(Yajilin, "check", lambda *_: ())
    puzzle = Puzzle("yajilin", 3, 2)
    player = sit_down(puzzle, file=play(puzzle, tmp_path / "page.html"))
    player.draw_loop([(0, 0), (0, 1), (1, 1), (1, 0)])
    assert not player.sees("solved") | player.sees("wrong")
    player.tap((0, 0))
    assert player.sees("fault") == {"r1c1"}
    player.press("Undo")
    player.tap((1, 2))
    assert player.sees("solved")
