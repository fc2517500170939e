"""How the time and memory of verify grow with the board. A flat column is linear growth."""

import argparse
import resource
import sys
import tracemalloc
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from random import Random
from time import perf_counter

import pysolvers
from tables import machine, print_head, print_row

import loopsat
from loopsat.design.random_loops import winding_loop
from loopsat.modelling.model import Model
from loopsat.modelling.registry import genre_named
from loopsat.solving import verdict

GENRES = "masyu", "yajilin", "slitherlink"
STRETCH = 1.2
PARTS = "Reading", "Encoding", "Rounds", "Checking", "All ours", "Solver"


def loop_on(name, side, seed, scale):
    grid = Model(loopsat.Puzzle(name, side // scale, side // scale)).board.grid
    corners = winding_loop(grid, Random(seed), STRETCH).loop
    return loopsat.Answer(
        tuple(
            (scale * r + k * (onward[0] - r), scale * c + k * (onward[1] - c))
            for (r, c), onward in zip(corners, corners[1:] + corners[:1])
            for k in range(scale)
        )
    )


def clued_loop(name, side, seed, loose):
    """A link to a board with every true clue of a winding loop. It need not be unique."""
    genre, blank = genre_named(name), loopsat.Puzzle(name, side, side)
    # A loop through cells allows far more clues when it is drawn at twice the scale.
    answer = loop_on(name, side, seed, scale=1 if loose or genre.line.on_grid_lines else 2)
    cells = list(blank.cells())
    if genre.placement.blocker is not None:
        missed = [cell for cell in cells if not answer.visits(cell)]
        answer = loopsat.Answer(answer.loop, {cell for cell in missed if sum(cell) % 2})
        cells = [cell for cell in missed if cell not in answer.shaded]
        blank = blank.with_clues(dict.fromkeys(cells, genre.placement.blocker))
    clues = {at: clue for at in cells for clue in genre.true_clues(blank, answer, at)[:1]}
    return loopsat.convert(blank.with_clues(clues))[0]


def clock(owner, name, spent, part):
    """Add the time of every call of a function to `spent[part]`."""
    function = getattr(owner, name)

    def clocked(*arguments):
        started = perf_counter()
        try:
            return function(*arguments)
        finally:
            spent[part] += perf_counter() - started

    setattr(owner, name, clocked)


def peak_bytes():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else 1024 * peak


def time_parts(link, timeout):
    before, spent = peak_bytes(), Counter()
    for name in dir(pysolvers):
        if name.endswith("_solve_lim"):
            clock(pysolvers, name, spent, "Solver")
    clock(verdict, "checked", spent, "Checking")
    started = perf_counter()
    puzzle = loopsat.load(link)
    spent["Reading"] = perf_counter() - started
    result = loopsat.verify(puzzle, timeout=timeout)
    total, searching = perf_counter() - started, result.stats["solve_seconds"]
    spent["Encoding"] = total - searching - spent["Reading"] - spent["Checking"]
    spent["Rounds"] = searching - spent["Solver"]
    spent["All ours"] = total - spent["Solver"]
    return result.verdict, result.stats["rounds"], total, spent, before, peak_bytes()


def python_bytes(link, timeout):
    """Tracing slows Python several times over, so this takes a run of its own."""
    tracemalloc.start()
    loopsat.verify(loopsat.load(link), timeout=timeout)
    return tracemalloc.get_traced_memory()[1]


def warm_up(name):
    loopsat.verify(loopsat.load(genre_named(name).example))


def afresh(name, work, *arguments):
    """In a new process that has done its imports. The fork server keeps our own peak out of it."""
    with ProcessPoolExecutor(1, get_context("forkserver"), warm_up, (name,)) as pool:
        return pool.submit(work, *arguments).result()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sides", nargs="*", type=int, default=[10, 30, 100])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--timeout", type=float, default=20, help="seconds for each board")
    parser.add_argument("--heap", action="store_true", help="also trace Python's part of memory")
    parser.add_argument("--loose", action="store_true", help="boards with few clues, like drafts")
    options = parser.parse_args()
    print(f"{machine()}. From Reading to Solver, figures are microseconds a cell.")
    memory = "Peak", "Added kB a cell", *["Python's kB a cell"] * options.heap
    print_head("Genre", "Size", "Verdict", "Solver calls", "Time", *PARTS, *memory)
    for name in GENRES:
        for side in options.sides:
            link = afresh(name, clued_loop, name, side, options.seed, options.loose)
            cells, task = side * side, (link, options.timeout)
            said, rounds, total, spent, before, peak = afresh(name, time_parts, *task)
            row = [name, f"{side}x{side}", said, rounds, f"{total:.3f} s"]
            row += [f"{1e6 * spent[part] / cells:.1f}" for part in PARTS]
            row += [f"{peak / 1e6:.0f} MB", f"{(peak - before) / cells / 1e3:.1f}"]
            if options.heap:
                row.append(f"{afresh(name, python_bytes, *task) / cells / 1e3:.1f}")
            print_row(*row)


if __name__ == "__main__":
    main()
