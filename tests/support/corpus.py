"""Published puzzles, which belong to their authors and so are not part of the project."""

import json
import os
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path

import pytest

import loopsat
from support.boards import GENRES, board_of, example

FOLDER = Path(os.environ.get("LOOPSAT_CORPUS") or Path(__file__).parents[3] / "shared" / "corpus")


@cache
def corpus(name):
    path = FOLDER / f"{name}.jsonl"
    if FOLDER.is_dir() and not path.exists():
        pytest.skip("the corpus has no puzzles of this genre")
    if not path.exists():
        pytest.skip("needs the puzzle corpus: set LOOPSAT_CORPUS to its folder")
    records = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    if name == "numberlink":  # large ones take minutes
        return [record for record in records if len(record["puzzle"].split()) <= 2 + 81]
    return records


def published(genre, most_cells):
    """Boards of a genre or a variant, from its own file and from those of several genres."""
    own = corpus(genre) if (FOLDER / f"{genre}.jsonl").exists() else []
    for record in (*corpus("posted"), *corpus("posted-new-genres"), *corpus("variants"), *own):
        if record["genre"] == genre and record["verdict"] == "unique":
            with suppress(loopsat.InputError):  # a few have typos
                puzzle = loopsat.load(record["puzzle"], genre=genre)
                if puzzle.width * puzzle.height <= most_cells:
                    yield puzzle


def small_board(genre):
    """A published one. Where none is small, one of our own stands in."""
    boards = islice(published(genre, most_cells=100), 30)
    smallest = min(boards, key=lambda puzzle: puzzle.width * puzzle.height, default=None)
    return smallest or (example(genre) if genre in GENRES else board_of(genre).puzzle)
