"""Scores put other people's levels in order, on the half that the costs were not fitted to."""

import subprocess
from collections import defaultdict
from itertools import combinations
from pathlib import Path

import pytest

import loopsat
from support.corpus import corpus

LOOPY = Path("/usr/games/sgt-loopy")
LABELS = ["easy", "medium", "normal", "tricky", "hard", "expert"]


def rated(labelled):
    """Boards by size, as their label's rank and their rating."""
    sizes = defaultdict(list)
    for label, text, genre in labelled:
        puzzle = loopsat.load(text, genre=genre)
        if puzzle.width <= 15:
            sizes[puzzle.width, puzzle.height].append(
                (LABELS.index(label), loopsat.grade(puzzle).rating)
            )
    return sizes


def share_in_order(sizes):
    """A tie counts as wrong."""
    pairs = [pair for boards in sizes.values() for pair in combinations(sorted(boards), 2)]
    right = [low.score < high.score for (one, low), (other, high) in pairs if one != other]
    return sum(right) / len(right)


def share_easy(sizes, label):
    boards = [board for boards in sizes.values() for board in boards]
    levels = [rating.level for rank, rating in boards if rank == LABELS.index(label)]
    return levels.count("easy") / len(levels)


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("name", "publisher", "least"),
    [
        ("masyu-graded", None, 0.965),
        ("slitherlink-graded", "puzzle-loop.com", 0.95),
        ("slitherlink-graded", "Krazydad", 0.92),
    ],
)
def test_published_labels(name, publisher, least):
    records = [record for record in corpus(name) if record.get("publisher") == publisher][1::2]
    sizes = rated((record["level"], record["puzzle"], None) for record in records)
    assert share_in_order(sizes) >= least


def test_the_levels_that_setters_gave_their_yajilin():
    posts = [record for record in corpus("posted") if record["genre"] == "yajilin"]
    boards = [(post["level"], loopsat.load(post["puzzle"])) for post in posts]
    tens = [(n, loopsat.grade(p).rating) for n, p in boards if p.width == p.height == 10]
    assert share_in_order({10: [board for board in tens if board[1]]}) >= 0.87


@pytest.mark.skipif(not LOOPY.exists(), reason="sgt-loopy is not installed")
def test_the_levels_of_loopy():
    labelled = []
    for label in "easy", "normal", "tricky", "hard":
        for size in "7x7", "10x10":
            command = [LOOPY, "--generate", "30", f"{size}t0d{label[0]}#2"]
            games = subprocess.check_output(command, text=True).split()
            labelled += [(label, game, "slitherlink") for game in games]
    sizes = rated(labelled)
    assert share_in_order(sizes) >= 0.9
    assert share_easy(sizes, "easy") >= 0.9
    assert share_easy(sizes, "hard") <= 0.05
