"""Themes, levels, mending and effort, against published puzzles. Times are CPU seconds."""

import argparse
import json
from contextlib import suppress
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from tables import machine, print_head, print_row
from tatham import program_named, run

import loopsat
from loopsat.deduction.techniques import technique_levels
from loopsat.modelling.registry import all_genres, genre_of

MAIN = ("masyu", "yajilin", "slitherlink")
THEMES, BOARDS, SPOILED = 40, 20, 40


def published(folder, genre, fits):
    """The unique puzzles in a genre's file, shuffled."""
    puzzles = []
    for line in (folder / f"{genre}.jsonl").read_text(encoding="utf-8").splitlines():
        with suppress(loopsat.InputError):
            puzzles.append(loopsat.load(json.loads(line)["puzzle"], genre=genre))
    Random(1).shuffle(puzzles)
    return [p for p in puzzles if fits(p) and loopsat.verify(p).verdict == "unique"]


def with_a_file(folder):
    """The genres that can be generated, and of which some are published."""
    genres = (genre for genre in all_genres() if genre.placement.readable)
    return [genre for genre in genres if (folder / f"{genre.name}.jsonl").exists()]


def is_ten_by_ten(puzzle):
    return puzzle.width == puzzle.height == 10


def timed_board(genre, **options):
    """The puzzle, or None if there was none in time."""
    started, puzzle = process_time(), None
    with suppress(loopsat.GenerationError, loopsat.OutOfBudgetError):
        puzzle = next(loopsat.generate(genre, **options)).puzzle
    return puzzle, process_time() - started


def themes(folder, yardstick):
    print_head("Genre", "Level", "Themes", "Filled within Y", "Median")
    for genre in MAIN:
        sources = published(folder, genre, is_ten_by_ten)[:THEMES]
        for level in None, "easy":
            times = []
            for source in sources:
                marks = [
                    ["?" if (r, c) in source.clues else "-" for c in range(10)] for r in range(10)
                ]
                theme = "\n".join(map(" ".join, marks))
                wishes = {"theme": theme, "no_extra_clues": True, "difficulty": level}
                puzzle, seconds = timed_board(genre, seed=1, timeout=1.2 * yardstick, **wishes)
                assert puzzle is None or puzzle.clues.keys() == source.clues.keys()
                times.append(seconds if puzzle else float("inf"))
            filled = sum(seconds < yardstick for seconds in times)
            print_row(genre, level or "any", len(times), filled, f"{median(times):.2f}")


def what_ifs(grade):
    """The hard techniques are the what-ifs. In some genres the shortest kind counts as easy."""
    levels = technique_levels(genre_of(grade.puzzle))
    return sum(count for name, count in grade.techniques.items() if levels[name] == "hard")


def levels(folder, _yardstick):
    print_head("Genre", "Easy", "Hard", "What-ifs when hard", "In published hard ones")
    for genre in (genre.name for genre in with_a_file(folder)):
        medians = []
        for level in "easy", "hard":
            made = [timed_board(genre, seed=seed, difficulty=level) for seed in range(BOARDS)]
            puzzles, times = zip(*made)
            grades = [loopsat.grade(puzzle) for puzzle in puzzles]
            assert all(
                loopsat.verify(p, backend="cpsat", presolve="off").verdict == "unique"
                for p in puzzles
            )
            assert {grade.rating.level for grade in grades} == {level}
            medians.append(f"{median(times):.2f}")
        theirs = map(loopsat.grade, published(folder, genre, is_ten_by_ten))
        hard = [what_ifs(grade) for grade in theirs if grade.rating.level == "hard"]
        usual = f"{median(hard):g} (of {len(hard)})" if hard else ""
        print_row(genre, *medians, f"{median(map(what_ifs, grades)):g}", usual)


def spoiled(genre, puzzles):
    """Each has lost a clue, or has another in its place, and is no longer unique."""
    random, clues = Random(1), [clue for puzzle in puzzles for clue in puzzle.clues.values()]
    while True:
        puzzle = random.choice(puzzles)
        change = {random.choice(list(puzzle.clues)): random.choice([None, random.choice(clues)])}
        if (
            loopsat.verify(draft := genre.layout.applied(puzzle.with_clues(change))).verdict
            != "unique"
        ):
            yield draft


def mending(folder, _yardstick):
    print_head("Genre", "Spoiled", "Mended", "By one change", "Median")
    left_out = "entry-exit", "numberlink"  # one has no clues, and the other takes too long
    for genre in (genre for genre in with_a_file(folder) if genre.name not in left_out):
        puzzles = published(folder, genre.name, lambda p: p.clues and max(p.width, p.height) <= 12)
        fixes, times = [], []
        for draft, _ in zip(spoiled(genre, puzzles), range(SPOILED)):
            started = process_time()
            fixes += loopsat.diagnose(draft).suggestions[:1]
            times.append(process_time() - started)
        assert all(loopsat.verify(fix.puzzle, presolve="off").verdict == "unique" for fix in fixes)
        single = sum(len(fix.changes) + len(fix.walls) == 1 for fix in fixes)
        print_row(genre.name, SPOILED, len(fixes), single, f"{median(times):.2f}")


def effort(_folder, _yardstick):
    print_head("Genre", "Effort", "Clues", "Median", "Longest")
    for genre, amounts in {"masyu": (0, 5, 16), "yajilin": (0, 5, 12)}.items():
        for amount in amounts:
            puzzles, times = zip(*(timed_board(genre, seed=s, effort=amount) for s in range(11)))
            clues = median(len(puzzle.clues) for puzzle in puzzles)
            print_row(genre, amount, clues, f"{median(times):.2f}", f"{max(times):.2f}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (themes, levels, mending, effort)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with GENRE.jsonl for each genre")
    parser.add_argument("--part", action="append", choices=parts, help="may be repeated")
    options = parser.parse_args()
    if (pearl := program_named("pearl")) is None:
        parser.error("the yardstick is sgt-pearl, which Debian has in sgt-puzzles")
    yardstick = run(pearl, "--generate", 100, "10x10dt#1")[1] / 4
    print(f"{machine()}\nY, Pearl's time for 25 Tricky 10x10 boards, is {yardstick:.1f} s.")
    for name in options.part or parts:
        parts[name](options.corpus, yardstick)
