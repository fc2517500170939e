import re
from pathlib import Path

import pytest

import loopsat
from loopsat import EngineError, Puzzle
from loopsat.authoring import LoopEncoding
from support.commands import records, run

BLANK = "https://puzz.link/p?mashu/4/4/000000"

MANUAL = (Path(__file__).parents[2] / "docs/encodings.md").read_text(encoding="utf-8")
PLUGIN = re.search("```python\n([^`]*class OneCut.*?)```", MANUAL, re.S)[1]


@pytest.fixture
def installed(tmp_path):
    (tmp_path / "plugin.py").write_text(PLUGIN)
    (info := tmp_path / "plugin-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: plugin\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(
        "[loopsat.encodings]\none-cut = plugin:OneCut\nlost = plugin:Lost\n"
    )
    return {"PYTHONPATH": str(tmp_path)}


def test_another_package_registers_an_encoding(installed):
    (record,) = records(run("count", BLANK, "--encoding=one-cut", "--json", env=installed).stdout)
    assert (record["count"], record["stats"]["encoding"]) == (213, "one-cut")


@pytest.mark.parametrize(
    ("name", "message"), [("nonesuch", "lost, one-cut"), ("lost", "'lost' cannot be loaded")]
)
def test_a_missing_encoding_is_explained(installed, name, message):
    result = run("count", BLANK, "--encoding", name, env=installed)
    assert result.returncode == 2
    assert message in result.stderr


def test_a_class_needs_no_registration():
    exec(PLUGIN, notebook := {})
    result = loopsat.count(Puzzle("masyu", 4, 4), encoding=notebook["OneCut"], presolve="off")
    assert (result.count, result.stats["encoding"]) == (213, "OneCut")


def test_an_encoding_that_lets_several_loops_through_is_caught():
    with pytest.raises(EngineError, match="let several loops through"):
        loopsat.count(Puzzle("masyu", 4, 4), encoding=LoopEncoding, presolve="off")
