import re
import subprocess
import sys
from pathlib import Path

import pytest

from support.commands import MULTIPLE, UNIQUE, run

DOCS = Path(__file__).parents[2] / "docs"


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)


def test_the_status_tells_what_the_picture_shows():
    assert run("render", MULTIPLE.replace("3/2", "2/3")).returncode == 0
    done = run("render", MULTIPLE, "--show", "answer", "--cell", "10mm")
    assert (done.returncode, done.stdout[:4]) == (1, "<svg")


def test_each_puzzle_gets_a_file_and_a_bad_one_stops_nothing(tmp_path):
    done = run("render", UNIQUE, "missing.txt", MULTIPLE, "-o", tmp_path / "{n}.svg")
    assert done.returncode == 2
    assert "missing.txt" in done.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["1.svg", "3.svg"]


def test_neither_input_nor_an_earlier_picture_is_lost(tmp_path):
    path = tmp_path / "puzzle.svg"
    path.write_text(UNIQUE)
    assert "part of the input" in run("render", path, "-o", path).stderr
    assert run("render", "missing.txt", "-o", path).returncode == 2
    assert path.read_text() == UNIQUE


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "board.gif"], "should end in .svg, .png or .pdf"),
        (["-o", "no/such/board.svg"], "no such folder"),
        (["--cell", "big"], "write a length"),
        (["--per-page", "4"], "is for a book"),
        (["--show", "check"], "nothing is drawn"),
    ],
)
def test_mistakes_get_a_message(arguments, message):
    done = run("render", UNIQUE, *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_without_the_extra_the_message_gives_the_command():
    done = python(
        "import sys; sys.modules.update(reportlab=None, pypdfium2=None)\n"
        f"from loopsat.cli.main import main; main(['render', '{UNIQUE}', '--to', 'png'])"
    )
    assert done.returncode == 2
    assert re.search(
        r"needs the extra `print`: .* -m pip install .*pypdfium2.*reportlab", done.stderr
    )


def test_other_commands_load_no_drawing_code():
    done = python(
        "import sys; from loopsat.cli.main import main; "
        f"main(['verify', '{UNIQUE}'], standalone_mode=False); print(*sys.modules)"
    )
    assert "loopsat.api.verdicts" in done.stdout
    assert not re.search(r"reportlab|pdfium|loopsat\.(pictures|design|lab)", done.stdout)


def test_a_book_warns_of_levels_that_only_count_clues(tmp_path):
    pytest.importorskip("reportlab")
    warned = {}
    for basis in "clue-density", "deduction":
        rated = tmp_path / f"{basis}.jsonl"
        run("grade", UNIQUE, UNIQUE, "--basis", basis, "--json", "--output", rated)
        warned[basis] = run("render", rated, "--output", tmp_path / "book.pdf").stderr
    assert "2 of 2 levels only count clues" in warned["clue-density"]
    assert warned["deduction"] == ""
