"""Steps are true, and their stated reasons alone imply them."""

import re
from itertools import combinations, pairwise

import pytest
from pysat.card import CardEnc
from pysat.solvers import Solver

import loopsat
from loopsat import Sketch
from loopsat.authoring import Direction
from loopsat.authoring import step as step_from
from loopsat.core.budget import Budget
from loopsat.deduction import techniques
from loopsat.deduction.techniques import Technique
from loopsat.modelling.facts import fact_table
from loopsat.modelling.model import Model
from loopsat.modelling.rules import LOOP_RULE, PATH_RULE
from loopsat.solving.method import Method
from loopsat.solving.search import Search
from support import brute_force
from support.boards import CLASSICS, GENRES, example, random_puzzle, true_answers
from support.corpus import corpus
from support.explanations import explained

HOW_MANY = {
    "exactly one": {1},
    "both or neither": {0, 2},
    "at least one": {1, 2},
    "at most one": {0, 1},
}
OPPOSITES = {"no ": "", "not ": "", "off": "on", "outside": "inside", "before": "on or after"}


def has_tally(kind, at, route, puzzle):
    """Whether a position is past so many gates, or so many visits to a region."""
    so_far = route[: route.index(at) + 1] if at in route else ()
    number, *cell = map(int, re.findall("[0-9]+", kind))
    if puzzle.genre == "slalom":
        return sum("gate" in str(puzzle.clues.get(each)) for each in so_far) >= number
    region = puzzle.regions.at((cell[0] - 1, cell[1] - 1))
    entries = (b in region and brute_force.is_walled(puzzle, a, b) for a, b in pairwise(so_far))
    return (route[0] in region) + sum(entries) >= number


def is_followed(kind, at, loop, puzzle):
    """Whether the loop goes on for so many steps within a region, having left a cell one way."""
    way, steps = re.search("(up|down|left|right).* ([0-9]+) ", kind).groups()
    beside = step_from(at, Direction[way.upper()])
    walks = (brute_force.from_cell(each, at)[: int(steps) + 1] for each in (loop, loop[::-1]))
    return any(
        walk[1] == beside and not any(brute_force.is_walled(puzzle, *s) for s in pairwise(walk))
        for walk in walks
    )


def is_true(fact, answer, puzzle):
    kind, at = fact
    if kind in HOW_MANY:
        return (at[:2] in answer.lines) + (at[2:] in answer.lines) in HOW_MANY[kind]
    for denial, assertion in OPPOSITES.items():
        if kind.startswith(denial):
            return not is_true((kind.replace(denial, assertion, 1), at), answer, puzzle)
    if kind.startswith(("past", "on or after")):
        return has_tally(kind, at[0], answer.loop, puzzle)
    if kind.startswith("followed"):
        return is_followed(kind, at[0], answer.loop, puzzle)
    if kind.endswith(" region"):
        passed = [c for c in puzzle.regions.at(at[0]) if c in answer.loop and c in puzzle.clues]
        if puzzle.genre == "moon-or-sun":
            return kind == f"in a {puzzle.clues[passed[0]]} region"
        return ("turning" in kind) == (passed[0] in brute_force.bends_of(answer.loop))
    if kind == "inside":
        return brute_force.is_inside((at[0][0] + 1, at[0][1]), answer.loop)
    route = answer.loop + answer.loop[: "loop" in answer.to_json()]
    return {
        "line": at in answer.lines,
        "heading": at in pairwise(route),
        "on loop": at[0] in answer.loop,
        "a turn": at[0] in brute_force.bends_of(answer.loop),
        "shaded": at[0] in answer.shaded,
    }[kind]


def follows(puzzle, step):
    """Whether the step's rules and premises leave no way to deny one of its conclusions.

    With no conclusions, they must leave no way at all.
    """
    model = Model(puzzle)
    board = model.board
    literal = {fact: value for value, fact in fact_table(board).items()}
    every_rule = [*model.rules(), *board.variables.definitions]
    rules = [r for r in every_rule if {(r.name, r.place), (r.name, None)} & set(step.rules)]
    premises = [*board.grid.closure, *(literal[fact] for fact in step.premises)]
    denials = [[*premises, -literal[fact]] for fact in step.conclusions] or [premises]
    if (LOOP_RULE, None) in step.rules:
        with Search(model, Method(), Budget(), rules) as search:
            return not any(map(search.find, denials))

    with Solver(bootstrap_with=[[1], *(list(c) for rule in rules for c in rule.clauses)]) as solver:
        top = board.variables.count
        for count in (count.tidied() for rule in rules for count in rule.counts):
            if count.low > len(count.literals):
                return True
            formula = CardEnc.equals(list(count.literals), count.low, top_id=top)
            top = max(top, formula.nv)
            solver.append_formula(formula.clauses)
        for node in (n for n in board.grid.nodes if (PATH_RULE, board.grid.place[n]) in step.rules):
            edges = board.grid.incident[node]
            solver.append_formula([[-edge, node] for edge in edges])
            solver.append_formula([[-node, *rest] for rest in combinations(edges, len(edges) - 1)])
            solver.append_formula([[-e for e in three] for three in combinations(edges, 3)])
        return not any(map(solver.solve, denials))


@pytest.mark.sampled
@pytest.mark.parametrize("genre", GENRES)
def test_the_path_draws_the_whole_answer_from_earlier_steps_only(genre):
    for explanation in explained(genre):
        known = set()
        for step in explanation.steps:
            assert known.issuperset(step.premises)
            assert known.isdisjoint(step.conclusions)
            known.update(step.conclusions)
        assert {fact.at for fact in known if fact.kind == "line"} == explanation.solutions[0].lines


@pytest.mark.sampled
@pytest.mark.parametrize("genre", GENRES)
def test_the_stated_reasons_alone_imply_each_step(genre):
    for explanation in explained(genre):
        for step in explanation.steps:
            assert follows(explanation.puzzle, step), step.text


@pytest.mark.parametrize("genre", GENRES)
def test_each_link_of_a_chain_follows_from_those_before_it(genre):
    for explanation in explained(genre):
        puzzle, (answer,) = explanation.puzzle, explanation.solutions
        for step in (step for step in explanation.steps if step.chain):
            known, is_what_if = set(step.premises), not step.chain[0].rules
            for link in step.chain:
                assert known.issuperset(link.premises), step.text
                known.update(link.conclusions)
                if is_what_if:
                    assert not link.rules or follows(puzzle, link), link.text
                else:
                    assert all(is_true(fact, answer, puzzle) for fact in link.conclusions)
            last = step.chain[-1].conclusions
            assert last == () if is_what_if else set(last) == set(step.conclusions)


def test_those_paths_climb_the_whole_ladder():
    paths = (path for genre in (*CLASSICS, "pipelink") for path in explained(genre))
    used = {step.technique for path in paths for step in path.steps}
    assert used >= {each.name for each in vars(techniques).values() if type(each) is Technique}


def test_a_step_without_its_premises_does_not_follow():
    explanation = explained("masyu")[0]
    steps = [step for step in explanation.steps if step.premises and step.technique == "one-rule"]
    weakened = (type(step)(**vars(step) | {"premises": step.premises[1:]}) for step in steps)
    assert steps
    assert not any(follows(explanation.puzzle, step) for step in weakened)


@pytest.mark.sampled
@pytest.mark.parametrize("genre", GENRES)
def test_on_any_board_the_path_is_exactly_what_all_answers_share(genre):
    for seed in range(120 if genre in CLASSICS else 40):
        puzzle = random_puzzle(genre, seed)
        answers = true_answers(puzzle)
        explanation = loopsat.explain(puzzle)
        facts = [fact for step in explanation.steps for fact in step.conclusions]
        assert explanation.verdict == ("none", "unique", "multiple")[min(len(answers), 2)]
        assert all(is_true(fact, answer, puzzle) for fact in facts for answer in answers), seed
        if answers:
            shared = frozenset.intersection(*(answer.lines for answer in answers))
            assert {fact.at for fact in facts if fact.kind == "line"} == shared, seed


@pytest.mark.sampled
@pytest.mark.parametrize("genre", GENRES)
def test_corpus_steps_agree_with_the_answer(genre):
    puzzles = (
        loopsat.load(record["puzzle"], genre=genre)
        for record in corpus(genre)[:: 15 if genre in CLASSICS else 60]
    )
    for puzzle in (puzzle for puzzle in puzzles if puzzle.width * puzzle.height <= 200):
        explanation = loopsat.explain(puzzle)
        (answer,) = explanation.solutions[:1]
        facts = (fact for step in explanation.steps for fact in step.conclusions)
        assert all(is_true(fact, answer, puzzle) for fact in facts)


@pytest.mark.sampled
@pytest.mark.parametrize("genre", GENRES)
def test_following_hints_solves_the_puzzle(genre):
    puzzle = example(genre)
    drawn = Sketch()
    while steps := loopsat.hint(puzzle, drawn).steps:
        facts = steps[-1].conclusions
        lines = {fact.at for fact in facts if fact.kind == "line"}
        shaded = {fact.at[0] for fact in facts if fact.kind == "shaded"}
        assert (lines - drawn.lines) or (shaded - drawn.shaded)
        drawn = Sketch(drawn.lines | lines, drawn.shaded | shaded)
    assert loopsat.check(puzzle, drawn).verdict == "correct"


def test_a_hint_points_at_the_mistake():
    result = loopsat.hint(loopsat.load("masyu/3/3/i02"), Sketch(frozenset({((0, 1), (1, 1))})))
    assert (result.steps, [mistake.place for mistake in result.mistakes]) == ((), [(0, 1)])


def test_running_out_of_time_is_said():
    result = loopsat.explain(loopsat.load("masyu/3/3/i02"), timeout=1e-9)
    assert (result.verdict, result.complete, result.steps) == ("timeout", False, ())


@pytest.mark.sampled
@pytest.mark.parametrize("genre", GENRES)
def test_with_no_answer_the_path_ends_on_what_breaks(genre):
    for explanation in (loopsat.explain(random_puzzle(genre, seed)) for seed in range(12)):
        breaches = [step for step in explanation.steps if not step.conclusions]
        assert breaches == [*explanation.steps[-1:]] * (explanation.verdict == "none")
        assert all(follows(explanation.puzzle, step) for step in breaches)


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("mashu/5/5/900000000", "The white pearl at r1c1 cannot be met. The loop goes straight"),
        ("simpleloop/3/2/80", 'The rule "The loop visits every white cell" is broken at r1c1.'),
    ],
)
def test_the_last_step_names_the_rule_and_its_place(link, words):
    assert loopsat.explain(loopsat.load(link)).steps[-1].text.startswith(words)


def test_two_threes_of_a_slitherlink_may_have_the_whole_loop():
    explanation = loopsat.explain(loopsat.Puzzle("slitherlink", 4, 3, {(1, 1): 3, (1, 2): 3}))
    drawn = {f.at for step in explanation.steps for f in step.conclusions if f.kind == "line"}
    assert ((1, 1), (2, 1)) in drawn
    assert ((1, 2), (2, 2)) not in drawn
