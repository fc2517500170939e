"""Boards too large for brute force, each counted in the default way and in a plain one."""

import argparse
import sys
from collections import Counter
from random import Random
from time import monotonic

import loopsat
from loopsat.formats.registry import portable_text
from support.boards import CLASSICS, random_clue

# It has no presolve, native constraints, cuts or joining.
PLAIN = {"solver": "glucose4", "encoding": "lazy-cycle", "joining": "off", "presolve": "off"}
GENRES = (*CLASSICS, *CLASSICS, "balance-loop", "koburin", "simple-loop")
VARIANTS_PER_BOARD, MOST_ANSWERS, SECONDS = 40, 6, 5


def variants(seed, largest):
    """A generated puzzle with a few clues lost, changed or added."""
    random = Random(seed)
    genre, size = random.choice(GENRES), (random.randint(6, largest), random.randint(6, largest))
    puzzle = next(iter(loopsat.generate(genre, size=size, seed=seed))).puzzle
    for _ in range(VARIANTS_PER_BOARD):
        changes = dict.fromkeys(random.choices(list(puzzle.clues), k=random.randrange(3)))
        if not changes or random.random() < 0.5:
            changes[random.choice(puzzle.cells())] = random_clue(genre, random)
        yield puzzle.with_clues(changes)


def outcome(puzzle):
    results = [
        loopsat.count(puzzle, limit=MOST_ANSWERS, timeout=SECONDS, **how)
        for how in ({"presolve": "on"}, PLAIN)
    ]
    if any(result.verdict == "timeout" for result in results):
        return "timeout"
    default, plain = ((result.count, result.exact) for result in results)
    if default != plain:
        print(f"{portable_text(puzzle)}: (count, exact) is {default}, but plainly {plain}")
        return "disagreement"
    return results[0].verdict.value


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m soak.rivals", description=__doc__)
    parser.add_argument("--seeds", type=int, default=250, help="each gives one generated board")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--largest", type=int, default=18, help="the longest side")
    parser.add_argument("--seconds", type=float, default=float("inf"), help="stop after this long")
    options = parser.parse_args(arguments)

    outcomes, deadline = Counter(), monotonic() + options.seconds
    for seed in range(options.first, options.first + options.seeds):
        outcomes.update(map(outcome, variants(seed, options.largest)))
        if monotonic() > deadline:
            break
    print(", ".join(f"{name} {number:,}" for name, number in sorted(outcomes.items())))
    print(f"{outcomes.total():,} boards, {outcomes['disagreement']:,} disagreements")
    return int(outcomes["disagreement"] > 0)


if __name__ == "__main__":
    sys.exit(main())
