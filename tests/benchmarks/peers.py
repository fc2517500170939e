"""Time loopsat against the peers that can be installed, and check that they agree with it."""

import argparse
import json
import os
import subprocess
import sys
import venv
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median

from serving import timed
from tables import machine, print_head, print_row
from tatham import GAMES, compare_generators

import loopsat
from loopsat.formats.registry import portable_text
from loopsat.formats.sources import entries

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SOLVERS = {"puzzlekit": "puzzlekit==0.3.4", "grilops": "grilops==0.10.3"}
PEERS = [*SOLVERS, *GAMES]
TITLES = (
    *("Genre", "Puzzles", "Refused", "Out of time", "Agreed", "Peer", "loopsat"),
    *("Ratio", "Median ratio", "CPU ratio"),
)


class MissingPeerError(Exception):
    pass


def interpreter_with(name, folder):
    """The Python of the peers' own environment, which is made and filled when first needed."""
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        venv.create(folder, with_pip=True)
    install = [python, "-m", "pip", "install", "--quiet", SOLVERS[name]]
    if (done := subprocess.run(install, capture_output=True, text=True)).returncode:
        raise MissingPeerError(f"pip could not install it: {done.stderr.strip()[-200:]}")
    return python


def grid_of(puzzle):
    """Every program starts from this text. It has no answer drawn, and no heading."""
    text, _ = loopsat.convert(replace(puzzle, sketch=loopsat.Sketch()), "grid")
    return text.removeprefix(f"{puzzle.genre}\n")


def grids_by_genre(inputs, largest, sample, seed):
    grids = defaultdict(list)
    for entry in entries(inputs, None):
        try:
            puzzle = entry.puzzle()
            if not largest or max(puzzle.width, puzzle.height) <= largest:
                grids[puzzle.genre].append(grid_of(puzzle))
        except loopsat.InputError as error:
            print(f"Left out {entry.place}: {error}", file=sys.stderr)
    return {
        genre: Random(seed).sample(texts, min(sample or len(texts), len(texts)))
        for genre, texts in grids.items()
    }


def verify(genre, grid, timeout):
    return loopsat.verify(loopsat.load(grid, genre=genre), timeout=timeout)


def agrees(reply, result):
    """The verdicts fit, and the peer's loop is ours wherever there is only one."""
    fitting = ("unique", "multiple") if reply["verdict"] == "solved" else (reply["verdict"],)
    if result.verdict not in fitting:
        return False
    lines = {tuple(map(tuple, line)) for line in reply["lines"] or ()}
    return result.verdict != "unique" or lines == result.solutions[0].lines


def ask(peer, *task):
    if task:
        print(json.dumps(task), file=peer.stdin, flush=True)
    if not (line := peer.stdout.readline()):
        raise MissingPeerError("its process ended early")
    return json.loads(line)


def compare_on(genre, grids, peer, timeout):
    """Print one row, and return the disagreements. The two take turns on each puzzle."""
    example = next(known.example for known in loopsat.genres() if known.name == genre)
    warm_up = genre, grid_of(loopsat.load(example)), timeout
    ask(peer, *warm_up)
    verify(*warm_up)
    pairs, disagreements, agreed, late = [], [], 0, [0, 0]
    for grid in grids:
        reply = ask(peer, genre, grid, timeout)
        if reply["verdict"] == "refused":
            continue
        result, clocks = timed(verify, genre, grid, timeout)
        pairs.append((reply, clocks))
        verdicts = reply["verdict"], result.verdict
        if "timeout" in verdicts:
            late = [count + (verdict == "timeout") for count, verdict in zip(late, verdicts)]
        elif agrees(reply, result):
            agreed += 1
        else:
            disagreements.append(
                f"{portable_text(result.puzzle)}: {verdicts[0]}, where loopsat says {verdicts[1]}"
            )
    counts = len(grids), len(grids) - len(pairs), f"{late[0]}, {late[1]}", agreed
    print_row(genre, *counts, *(figures(pairs, late[0] and not late[1]) if pairs else [""] * 5))
    return disagreements


def figures(pairs, understated):
    theirs, ours, their_cpu, our_cpu = (
        sum(pair[side][clock] for pair in pairs) for clock in ("wall", "cpu") for side in (0, 1)
    )
    typical = median(slow["wall"] / fast["wall"] for slow, fast in pairs)
    ratios = theirs / ours, typical, their_cpu / our_cpu
    sign = "≥ " if understated else ""
    return f"{theirs:.2f} s", f"{ours:.3f} s", *(f"{sign}{ratio:.1f}" for ratio in ratios)


def compare_solvers(name, grids, options):
    disagreements = []
    try:
        command = [interpreter_with(name, options.venv), HERE / f"{name}_peer.py"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(command, text=True, **pipes) as peer:
            print(f"\n{ask(peer)}, with {options.timeout:g} s for each puzzle.")
            print_head(*TITLES)
            for genre, texts in grids.items():
                disagreements += compare_on(genre, texts, peer, options.timeout)
    except (MissingPeerError, OSError, subprocess.CalledProcessError) as error:
        print(f"\nSkipped {name}: {error}.")
    return [f"{name} on {disagreement}" for disagreement in disagreements]


def read_options():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("inputs", nargs="*", default=[ROOT / "notebooks/boards.jsonl"], help="puzzles to time")
    add("--peer", action="append", choices=PEERS, help="only this peer; may be repeated")
    add("--sample", type=int, help="so many puzzles of each genre, and not all")
    add("--largest", type=int, metavar="SIDE", help="leave out boards with a longer side")
    add("--seed", type=int, default=1, help="for the sample and the generators")
    add("--timeout", type=float, default=10, help="seconds for each puzzle (default: 10)")
    add("--venv", type=Path, default=ROOT / ".peers", help="where to keep the Python peers")
    add("--size", type=int, action="append", help="a side to generate at (default: 10)")
    add("--boards", type=int, default=100, help="how many to generate (default: 100)")
    return parser.parse_args()


def main():
    options = read_options()
    grids = grids_by_genre(options.inputs, options.largest, options.sample, options.seed)
    if not grids:
        sys.exit("There is no puzzle to time.")
    print(f"{machine()}. A ratio is the peer's time over ours.")
    disagreements = []
    for name in options.peer or PEERS:
        if name in SOLVERS:
            disagreements += compare_solvers(name, grids, options)
        else:
            disagreements += compare_generators(
                name, options.size or [10], options.boards, options.seed
            )
    if disagreements:
        sys.exit("\n".join(["Disagreements:", *disagreements]))


if __name__ == "__main__":
    main()
