"""Simon Tatham's Pearl and Loopy read what we write, and the reverse."""

import os
import re
import shutil
import subprocess

import pytest

import loopsat
from loopsat.formats.registry import write_puzzle
from loopsat_models.masyu import BLACK, WHITE

GAMES = {"masyu": "sgt-pearl", "slitherlink": "sgt-loopy"}


def run(genre, *arguments, given=""):
    program = shutil.which(GAMES[genre], path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
    if program is None:
        pytest.skip("needs Debian's sgt-puzzles")
    return subprocess.run(
        [program, *arguments], input=given, capture_output=True, text=True, timeout=60, check=True
    ).stdout


def printed_clues(genre, game_id, height):
    """The clues on the page that the game prints. Its cells are about 512 units wide."""
    page = run(genre, "--print", "1x1", given=game_id + "\n")
    if genre == "masyu":
        circles = re.findall(r"(\d+) (\d+) \d+ 0 360 arc closepath\ngsave\n([01]) setgray", page)
        marks = [(x, y, WHITE if grey == "1" else BLACK) for x, y, grey in circles]
    else:
        digits = re.findall(r"(\d+) exch sub (\d+) exch moveto pop pop\n\((\d)\)", page)
        marks = [(x, y, int(digit)) for y, x, digit in digits]
    return {(height - round(int(y) / 512), round(int(x) / 512) - 1): clue for x, y, clue in marks}


@pytest.mark.parametrize(("genre", "options"), [("masyu", "7x6de"), ("slitherlink", "6x4t0de")])
def test_we_read_the_boards_that_it_makes(genre, options):
    ids = run(genre, "--generate", "4", f"{options}#loopsat")
    puzzles = list(loopsat.load_all(ids))
    assert [puzzle.genre for puzzle in puzzles] == [genre] * 4
    for game_id, puzzle in zip(ids.split(), puzzles):
        assert puzzle.clues == printed_clues(genre, game_id, puzzle.height)
        assert loopsat.verify(puzzle).verdict == "unique"
        assert write_puzzle(puzzle, "tatham")[0] == game_id


@pytest.mark.parametrize("genre", GAMES)
def test_it_reads_the_boards_that_we_make(genre, solved):
    ours = [puzzle for puzzle in solved if puzzle.genre == genre]
    sparse = loopsat.Puzzle(genre, 9, 8, {(6, 2): WHITE if genre == "masyu" else 3})
    for puzzle in [*ours, sparse]:
        game_id, _ = write_puzzle(puzzle, "tatham")
        assert printed_clues(genre, game_id, puzzle.height) == puzzle.clues
