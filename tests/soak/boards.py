"""Seeded random boards, each solved in a random way and compared with brute force."""

import argparse
import gc
import sys
from collections import Counter, defaultdict
from contextlib import ExitStack, contextmanager
from operator import mul
from random import Random
from time import monotonic
from unittest.mock import patch

import loopsat
from loopsat.api.commands import BUILD
from loopsat.core.budget import Budget
from loopsat.formats.registry import portable_text
from loopsat.modelling.board import Board
from loopsat.modelling.registry import genre_named
from loopsat.solving import clauses, presolve, search
from loopsat.solving.cardinality import CLAUSAL
from loopsat.solving.encodings import ENCODINGS
from loopsat.solving.method import (
    AIDS,
    COUNTING_SOLVERS,
    JOININGS,
    ON_OFF,
    PARITIES,
    PROPAGATING_SOLVERS,
    SOLVERS,
    SWITCHES,
    Method,
)
from loopsat.solving.verdict import first_answers
from support.stacks import plain_board, stack_of_a_main_genre, stack_of_any_genre

PAIRS = [(backend, name) for name, kind in ENCODINGS.items() for backend in kind.backends]
SHARES = [200 if pair == ("sat", "lazy-cut") else 1 if "cpsat" in pair else 12 for pair in PAIRS]
MOST_ANSWERS = {"sat": 20, "search": 6, "cpsat": 3}
THOROUGH_SHARE = 0.1  # of boards, which are also counted exactly and listed further
KINDS = {plain_board: 8, stack_of_any_genre: 1, stack_of_a_main_genre: 1}
FEW_ANSWERS = 6  # these are always listed in full, as that is what shows a lost answer

# Small boards are solved long before these thresholds, so some runs lower them.
SHORTCUTS = {
    "wide cuts at once": (search, {"ROUNDS_PER_WIDE_CUT": 1}),
    "joining at once": (search, {"ROUNDS_BEFORE_JOINING": 0}),
    "parity after one conflict": (search, {"CONFLICTS_BEFORE_PARITY": 1}),
    "large counts as clauses": (clauses, {"MAX_NATIVE_BOUND": 1}),
}
WATCHED = {
    "wide cuts": (search, "wide_cuts"),
    "parity": (Board, "define_inside"),
    "joining": (search.Search, "_joined"),
    "a solver after presolve": (presolve.Residue, "units"),
}


def random_how(random, has_several):
    fits = (ENCODINGS[name].allows_several or not has_several for _, name in PAIRS)
    ((backend, encoding),) = random.choices(PAIRS, [*map(mul, SHARES, fits)])
    how = {"backend": backend, "encoding": encoding, "presolve": random.choice(ON_OFF)}
    if random.random() < 0.3:
        how["parity"] = random.choice(PARITIES)
        how |= {aid: "off" for aid in AIDS if random.random() < 0.3}
        if ENCODINGS[encoding].lazy:
            how["joining"] = random.choice(JOININGS)
        if backend == "sat":
            propagates = Method(encoding=encoding).propagates
            how["solver"] = random.choice(PROPAGATING_SOLVERS if propagates else SOLVERS)
            native = ["native"] * 3 * (how["solver"] in COUNTING_SOLVERS)
            how["cardinality"] = random.choice(["auto", *CLAUSAL, *native])
    return how


@contextmanager
def instrumented(shortcuts):
    """Lowers thresholds, and gives a set that gathers the watched paths as they are taken."""
    reached = set()

    def noting(name, function):
        return lambda *arguments: reached.add(name) or function(*arguments)

    with ExitStack() as stack:
        for module, values in map(SHORTCUTS.get, shortcuts):
            stack.enter_context(patch.multiple(module, **values))
        for name, (owner, method) in WATCHED.items():
            stack.enter_context(patch.object(owner, method, noting(name, getattr(owner, method))))
        yield reached


def disagreement(puzzle, how, expected, thorough):
    result = loopsat.verify(puzzle, **how)
    if result.verdict != verdict_of(expected):
        return f"the verdict is {result.verdict}, but brute force finds {len(expected)} answers"
    counted = loopsat.count(puzzle, limit=None, **how).count if thorough else len(expected)
    if counted != len(expected):
        return f"the frontier counts {counted} answers, but brute force finds {len(expected)}"
    listings = [(result.solutions, 2)]
    if len(expected) > 2 and (thorough or len(expected) <= FEW_ANSWERS):
        most = MOST_ANSWERS[how["backend"]]
        listings.append((first_answers(puzzle, Method.choose(**how), Budget(60), most), most))
    for answers, most in listings:
        found = {(frozenset(map(frozenset, answer.lines)), answer.shaded) for answer in answers}
        if false := found - expected:
            return f"brute force does not have the answer {false.pop()}"
        if not len(answers) == len(found) == min(len(expected), most):
            return f"{len(answers)} answers, {len(found)} distinct; brute force has {len(expected)}"
    return None


def verdict_of(answers):
    return ("none", "unique", "multiple")[min(len(answers), 2)]


def try_board(seed, covered):
    """Whether the engine agrees. A seed fixes the board and the way of solving it."""
    random = Random(seed)
    puzzle, expected = random.choices([*KINDS], [*KINDS.values()])[0](random)
    how = random_how(random, genre_named(puzzle.genre).line.has_several)
    shortcuts = [name for name in SHORTCUTS if random.random() < 0.35]
    thorough = random.random() < THOROUGH_SHARE
    with instrumented(shortcuts) as reached:
        try:
            problem = disagreement(puzzle, how, expected, thorough)
        except Exception as error:
            problem = repr(error)

    method, (genre, *additions) = Method.choose(**how), puzzle.genre.split("+")
    for topic, values in {
        "genre": [genre],
        "added": additions,
        "terrain": [name for name in ("holes", "large_cells", "given") if getattr(puzzle, name)],
        "flag": [f"{genre} {flag}" for flag in puzzle.flags],
        "verdict": [verdict_of(expected)],
        "encoding": [f"{method.backend} {method.encoding}"],
        "solver": filter(None, [method.solver]),
        "switch": [f"{s} {getattr(method, s)}" for s in (*SWITCHES, "presolve")],
        "forced": shortcuts,
        "reached": reached | ({"the exact count"} if thorough else set()),
    }.items():
        covered[topic].update(values)
    if problem:
        print(f"{portable_text(puzzle)} with {how} and {shortcuts}: {problem}")
        print(f"  to repeat: python -m soak.boards --first {seed} --boards 1", flush=True)
    return not problem


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m soak.boards", description=__doc__)
    parser.add_argument("--boards", type=int, default=100_000)
    parser.add_argument("--first", type=int, default=0, help="the first board's seed")
    parser.add_argument("--seconds", type=float, default=float("inf"), help="stop after this long")
    options = parser.parse_args(arguments)

    covered, agreed, deadline = defaultdict(Counter), Counter(), monotonic() + options.seconds
    for seed in range(options.first, options.first + options.boards):
        agreed[try_board(seed, covered)] += 1
        if agreed.total() % 10_000 == 0:
            print(f"{agreed.total():,} boards so far", file=sys.stderr)
        if monotonic() > deadline:
            break
    for topic, counts in covered.items():
        print(f"{topic}:", ", ".join(f"{name} {n:,}" for name, n in sorted(counts.items())))
    print(f"{BUILD}: {agreed.total():,} boards, {agreed[False]:,} disagreements")
    return int(agreed[False] > 0)


if __name__ == "__main__":
    gc.set_threshold(200_000)  # or each collection walks the brute force's loops
    sys.exit(main())
