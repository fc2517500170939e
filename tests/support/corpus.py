"""Published puzzles, which belong to their authors and so are not part of the project."""

import json
import os
from pathlib import Path

import pytest

FOLDER = Path(os.environ.get("LOOPSAT_CORPUS") or Path(__file__).parents[3] / "shared" / "corpus")


def corpus(name):
    path = FOLDER / f"{name}.jsonl"
    if FOLDER.is_dir() and not path.exists():
        pytest.skip("the corpus has no puzzles of this genre")
    if not path.exists():
        pytest.skip("needs the puzzle corpus: set LOOPSAT_CORPUS to its folder")
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
