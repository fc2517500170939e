import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import loopsat

FOLDER = Path(__file__).parents[1] / "notebooks"
NAMES = ["1-tour.ipynb", "2-encodings.ipynb", "3-clues.ipynb", "4-your-own.ipynb", "5-counts.ipynb"]

PATH_OR_HOST = re.compile(
    r"(?<![\w.<])/(?:home|Users|root|tmp|var|usr|opt|work)/|\b[A-Z]:\\|site-packages|localhost"
    r"|\b\d+(?:\.\d+){3}\b|\w+://(?!puzz\.link/|www\.w3\.org/)"
)


def cells_of(path, kind):
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    return [cell for cell in cells if cell["cell_type"] == kind]


def outputs_of(path):
    return [output for cell in cells_of(path, "code") for output in cell["outputs"]]


def words_in(value):
    """Every string in a notebook, except its bitmaps."""
    if isinstance(value, dict):
        value = [inner for key, inner in value.items() if key != "image/png"]
    if isinstance(value, list):
        return "".join(map(words_in, value))
    return value if isinstance(value, str) else ""


def assert_ran_cleanly(path):
    counts = [cell["execution_count"] for cell in cells_of(path, "code")]
    assert counts == list(range(1, len(counts) + 1))
    outputs = outputs_of(path)
    assert [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"] == []
    assert any(kind.startswith("image/") for output in outputs for kind in output.get("data", ()))
    assert cells_of(path, "code")[-1]["outputs"]


def run_quickly(name, folder, boards=""):
    """Run a copy, stripped of its output."""
    for package in "nbclient", "ipykernel", "matplotlib":
        pytest.importorskip(package, reason=f"{package} is missing: install the extra 'notebooks'")
    path = shutil.copytree(FOLDER, folder / "notebooks") / name
    notebook = json.loads(path.read_text(encoding="utf-8"))
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    path.write_text(json.dumps(notebook), encoding="utf-8")
    settings = {"LOOPSAT_QUICK": "1", "LOOPSAT_BOARDS": str(boards)}
    command = [sys.executable, path.with_name("run.py"), path]
    subprocess.run(command, env=os.environ | settings, check=True, timeout=300)
    return path


def test_every_notebook_is_tested():
    assert sorted(path.name for path in FOLDER.glob("*.ipynb")) == NAMES


@pytest.mark.parametrize("name", NAMES)
def test_it_runs(name, tmp_path):
    assert_ran_cleanly(run_quickly(name, tmp_path))


def test_a_variable_chooses_other_boards(tmp_path):
    boards = tmp_path / "mine.txt"
    boards.write_text("mashu/6/6/36001399300b\nmashu/3/3/000\n")
    path = run_quickly(NAMES[0], tmp_path, boards)
    assert "1 of 2 boards have a valid certificate" in words_in(outputs_of(path))


@pytest.mark.parametrize("name", NAMES)
def test_it_is_stored_with_its_output(name):
    path = FOLDER / name
    assert_ran_cleanly(path)
    assert PATH_OR_HOST.findall(words_in(json.loads(path.read_text(encoding="utf-8")))) == []
    assert path.stat().st_size < 400_000


@pytest.mark.parametrize("name", NAMES)
def test_its_links_lead_somewhere(name):
    prose = words_in(cells_of(FOLDER / name, "markdown"))
    targets = re.findall(r"\]\(([^)#]+)", prose)
    assert targets
    assert [target for target in targets if not (FOLDER / target).exists()] == []


def test_the_benchmark_boards_are_unique():
    puzzles = list(loopsat.load_all(FOLDER / "boards.jsonl"))
    assert len(set(puzzles)) == 48
    assert {loopsat.verify(puzzle).verdict for puzzle in puzzles} == {"unique"}
