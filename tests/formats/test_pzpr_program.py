"""pzpr, the program behind puzz.link, reads what we write, and the reverse."""

import json
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

import pytest

from loopsat import Answer, Sketch, check, load, solve
from loopsat.formats.registry import write_puzzle
from support.boards import example, random_puzzle
from support.brute_force import all_loops


def node(*arguments, given=""):
    command = ["node", *arguments]
    return subprocess.run(command, input=given, capture_output=True, text=True, timeout=120)


@pytest.fixture(scope="module")
def pzpr():
    if not shutil.which("node") or node("-e", "require('pzpr')").returncode:
        pytest.skip("needs node, and npm's pzpr in NODE_PATH")

    def opened(puzzles, to):
        texts = [write_puzzle(puzzle, to)[0] for puzzle in puzzles]
        if to == "pzprv3-link":  # the published pzpr leaves this step to its web page
            texts = [unquote(text.partition("?")[2]) for text in texts]
        done = node(Path(__file__).with_name("pzpr_bridge.js"), given=json.dumps(texts))
        assert done.returncode == 0, done.stderr[-1000:]
        return zip(puzzles, json.loads(done.stdout), strict=True)

    return opened


def test_our_links_come_back_as_its_files(pzpr, linkable):
    for puzzle, result in pzpr(linkable, "link"):
        assert load(result["file"]) == puzzle


@pytest.mark.parametrize("to", ["pzprv3", "pzprv3-link"])
def test_our_files_come_back_as_its_links(pzpr, linkable, to):
    for puzzle, result in pzpr(linkable, to):
        assert load(result["link"]) == puzzle


def test_files_keep_the_clues_that_links_cannot(pzpr, scattered):
    for puzzle, result in pzpr(scattered, "pzprv3"):
        assert load(result["file"]) == puzzle


def test_we_read_its_kanpen_links(pzpr, solved):
    for puzzle, result in pzpr(solved, "link"):
        kanpen = load(result["kanpen"])
        assert (kanpen.genre, kanpen.clues.keys()) == (puzzle.genre, puzzle.clues.keys())
        for cell, clue in puzzle.clues.items():
            assert kanpen.clues[cell] == clue


@pytest.mark.parametrize("to", ["pzprv3", "pzprv3-link"])
def test_it_accepts_our_answers_and_keeps_our_credits(pzpr, solved, to):
    signed = [replace(puzzle, title="Tide {2/3", author="Zoë") for puzzle in solved]
    for puzzle, result in pzpr(signed, to):
        assert (result["solved"], result["comment"], result["author"]) == (True, "Tide {2/3", "Zoë")
        back = load(result["file"])
        assert (back.sketch, back.title, back.author) == (puzzle.sketch, "Tide {2/3", "Zoë")


def test_it_rejects_an_answer_with_a_cross_for_a_line(pzpr, solved):
    def spoiled(sketch):
        gap = frozenset([min(sketch.lines)])
        return replace(sketch, lines=sketch.lines - gap, crosses=gap)

    broken = [replace(puzzle, sketch=spoiled(puzzle.sketch)) for puzzle in solved]
    for puzzle, result in pzpr(broken, "pzprv3"):
        assert (result["solved"], load(result["file"]).sketch) == (False, puzzle.sketch)


@pytest.mark.parametrize("genre", ["country-road", "moon-or-sun"])  # all others that it knows
def test_it_reads_our_regions_and_judges_loops_as_we_do(pzpr, genre):
    boards = [example(genre), *(random_puzzle(genre, seed) for seed in range(60))]
    # This pzpr is older than the flag e, inner walls in a file, and "?" for a region in a link.
    boards = [
        replace(
            p,
            flags=frozenset(),
            inner_walls=frozenset(),
            clues={at: c for at, c in p.clues.items() if c != "?"},
        )
        for p in boards
    ]
    for puzzle, result in pzpr(boards, "link"):
        assert load(result["file"]) == load(result["link"]) == puzzle

    drawn = []
    for puzzle in boards:
        loops = all_loops(min(puzzle.height, 4), min(puzzle.width, 4))[::40]
        answers = [*solve(puzzle).solutions, *map(Answer, loops)]
        drawn += (replace(puzzle, sketch=Sketch(answer.lines)) for answer in answers)
    verdicts = []
    for puzzle, result in pzpr(drawn, "pzprv3"):
        assert result["solved"] == (check(puzzle, puzzle.sketch).verdict == "correct")
        assert (load(result["link"]), load(result["file"]).sketch) == (puzzle, puzzle.sketch)
        verdicts.append(result["solved"])
    assert min(verdicts.count(True), verdicts.count(False)) >= 20
