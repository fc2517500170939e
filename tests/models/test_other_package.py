"""The package of docs/extending.md, installed by pip, adds its genre to the command."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import loopsat

PAGE = (Path(__file__).parents[2] / "docs" / "extending.md").read_text(encoding="utf-8")
LAMPS = re.search("```python\n([^`]*class Lamps.*?)```", PAGE, re.S)[1]
RELEASED_LAMPS = (Path(__file__).parents[1] / "released" / "loopsat_lamps.py").read_text("utf-8")
CANNOT_BUILD = "No module named pip|No matching distribution found for hatchling"


def python(*arguments, env=None):
    command = [sys.executable, "-m", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=env, timeout=300)


def test_a_package_adds_a_genre_through_the_entry_point(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    source.mkdir()
    (source / "pyproject.toml").write_text(re.search("```toml\n(.*?)```", PAGE, re.S)[1], "utf-8")
    (source / "loopsat_lamps.py").write_text(LAMPS, "utf-8")
    installed = python("pip", "install", "--no-deps", "--target", site, source)
    if installed.returncode and re.search(CANNOT_BUILD, installed.stderr):
        pytest.skip("needs pip, and an index that has hatchling")
    assert installed.returncode == 0, installed.stderr

    def record(*arguments):
        env = os.environ | {"PYTHONPATH": str(site)}
        return json.loads(python("loopsat", *arguments, "--json", env=env).stdout)

    example = record("genres", "lamps")["example"]
    result = record("verify", example)
    assert (result["genre"], result["verdict"]) == ("lamps", "unique")
    loop = [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2], [2, 1], [2, 0], [1, 0]]
    assert result["solutions"][0]["loop"] == loop
    assert record("verify", "lamps\n- - -\n- - -\n- - -")["verdict"] == "multiple"
    assert "unknown genre 'lamps'" in python("loopsat", "verify", example).stderr


def test_a_broken_genre_costs_only_its_own_puzzles(tmp_path):
    (tmp_path / "broken.py").write_text("len()")
    (info := tmp_path / "broken-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: broken\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[loopsat.genres]\nbroken = broken:Broken\n")
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = python("loopsat", "verify", "broken/3/3/0", "b - -\n- - -\n- - b", "--json", env=env)
    assert [json.loads(line)["verdict"] for line in done.stdout.splitlines()] == ["error", "unique"]
    assert (done.returncode, done.stderr.count("warning: the genre broken is installed")) == (2, 1)


@pytest.mark.parametrize("source", [LAMPS, RELEASED_LAMPS], ids=["in parts", "by hand"])
def test_a_genre_with_numbers_can_be_checked_made_and_drawn(install, source):
    exec(source, module := {"__name__": "loopsat_lamps"})
    install(module["Lamps"])
    loopsat.check_genre("lamps", boards=10)
    assert loopsat.verify(loopsat.load(module["Lamps"].example)).verdict == "unique"
    (board,) = loopsat.generate("lamps", size=5, seed=1)
    assert loopsat.load(loopsat.convert(board.puzzle, "grid")[0]) == board.puzzle
    assert loopsat.render(board)[0].count(b"</text>") >= len(board.puzzle.clues) > 0
