"""The names of genres, in links and above grids."""

import json
import os
import subprocess
from dataclasses import replace

import pytest

import loopsat
from support.boards import GENRES, example
from support.commands import COMMAND

PLUG_IN = """
from dataclasses import replace

from loopsat_models.masyu import Masyu


class Mine(Masyu):
    name, title = "{name}", "Mine"
    notation = replace(Masyu.notation, link_names=("{link_name}",), well_known=False)
"""


@pytest.mark.parametrize(("name", "link_name"), [("geradeweg", "geradeweg"), ("mine", "midloop")])
def test_a_plug_in_keeps_its_names(tmp_path, name, link_name):
    (tmp_path / "mine.py").write_text(PLUG_IN.format(name=name, link_name=link_name))
    (info := tmp_path / "mine-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: mine\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(f"[loopsat.genres]\n{name} = mine:Mine\n")
    done = subprocess.run(
        [*COMMAND, "verify", f"https://puzz.link/p?{link_name}/3/3/i02", "--json"],
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        timeout=120,
    )
    record = json.loads(done.stdout)
    assert (record.get("genre"), record["verdict"], done.stderr) == (name, "unique", b"")


@pytest.mark.parametrize("genre", GENRES)
def test_a_grid_that_we_write_is_read_as_its_own_genre(genre):
    puzzle = replace(example(genre), inner_walls=frozenset())  # which a grid cannot hold
    assert loopsat.load(loopsat.convert(puzzle, "grid")[0]) == puzzle


def test_a_grid_under_a_genres_own_name_is_of_no_other_genre():
    with pytest.raises(loopsat.InputError, match="r2c2: 'x' is not a Linesweeper clue"):
        loopsat.load("linesweeper\n- - -\n- x -\n- - -")


@pytest.mark.parametrize("genre", ["slalom", "haisu", "nagareru-loop", "shingoki", "myopia"])
def test_a_0_may_be_the_blank_where_it_is_no_clue(genre):
    grid = loopsat.convert(example(genre), "grid")[0]
    assert loopsat.load(grid.replace("-", "0").replace("0loop", "-loop")) == example(genre)


def test_the_list_of_genres_has_the_rules_in_force():
    (masyu,) = (genre for genre in loopsat.genres() if genre.name == "masyu")
    assert "single loop" in masyu.rules
    assert masyu.flags["f"] not in masyu.rules.values()
