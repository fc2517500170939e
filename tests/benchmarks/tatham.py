"""Generating graded boards, against the Pearl and Loopy of Simon Tatham's collection."""

import os
import shutil
import subprocess
import sys

from tables import print_head, print_row

import loopsat

# Each program with its genre, and each of its levels with ours that are timed against it.
GAMES = {
    "pearl": ("masyu", {"dt": ("easy", "medium", "hard")}),
    "loopy": ("slitherlink", {"t0de": ("easy",), "t0dh": ("medium", "hard")}),
}


def program_named(name):
    places = os.pathsep.join([os.environ.get("PATH", ""), "/usr/games"])
    return shutil.which(f"sgt-{name}", path=places)


def compare_generators(name, sides, count, seed):
    """Print the table, and return the disagreements."""
    genre, levels = GAMES[name]
    if (program := program_named(name)) is None:
        print(f"\nSkipped {name}: sgt-{name} is not installed (Debian has it in sgt-puzzles).")
        return []
    print(f"\n{name}, {run(program, '--version')[0].splitlines()[-1]}. CPU time for a board.")
    print_head("Its options", "Boards", "Its time", "Our level", "Our time", "Ratio")
    disagreements = []
    for side in sides:
        for their_level, our_levels in levels.items():
            options = f"{side}x{side}{their_level}"
            games, theirs = run(program, "--generate", count, f"{options}#{seed}")
            for level in our_levels:
                wishes = "--size", side, "--count", count, "--seed", seed, "--difficulty", level
                _, ours = run(
                    sys.executable,
                    "-m",
                    "loopsat",
                    "generate",
                    genre,
                    *wishes,
                    "--json",
                    "--jobs",
                    1,
                )
                each = [f"{1000 * seconds / count:.1f} ms" for seconds in (theirs, ours)]
                print_row(options, count, each[0], level, each[1], f"{theirs / ours:.2f}")
            for game in games.split():
                if (verdict := loopsat.verify(loopsat.load(game, genre=genre)).verdict) != "unique":
                    disagreements.append(f"{name} made {game}, and loopsat says {verdict}")
    return disagreements


def run(*command):
    """Its output, and the CPU time of the whole process."""
    before = os.times()
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, check=True)
    return done.stdout, sum(os.times()[2:4]) - sum(before[2:4])
