"""The manual's examples run, and its links lead somewhere."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import pytest

import loopsat
from loopsat.modelling.registry import all_genres
from support.commands import COMMAND, run

ROOT = Path(__file__).parents[1]
PAGES = ["README.md", *sorted(f"docs/{path.name}" for path in ROOT.glob("docs/*.md"))]

SOUND, FLAWED = "mashu/6/6/36001399300b", "mashu/6/6/36001399000b"
LEFT_OUT = ("--scheduler",)  # tests/batch/test_workers.py has a cluster
MEANT_TO_FAIL = ("loopsat diagnose",)  # its examples are of flawed puzzles
EXTRAS = {".pdf": "reportlab", ".png": "pypdfium2", "--plots": "matplotlib", "cactus": "matplotlib"}


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", text_of(page), re.S)


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines()
    return [
        line
        for line in lines
        if re.search(r"(^|\| )loopsat ", line) and not any(word in line for word in LEFT_OUT)
    ]


def skip_without_what_it_needs(example):
    for word, module in EXTRAS.items():
        if word in example and not find_spec(module):
            pytest.skip(f"needs {module}")
    if re.search(r"\bcadical ", example) and not shutil.which("cadical"):
        pytest.skip("needs cadical")


@pytest.fixture(scope="module")
def named_files():
    puzzle = loopsat.load(SOUND)
    answer = loopsat.solve(puzzle).solutions[0]
    drawing = f'{{"loop": {[list(position) for position in answer.loop]}}}'
    drawn = replace(puzzle, sketch=loopsat.Sketch(answer.lines))
    begun = replace(puzzle, sketch=loopsat.Sketch(frozenset(sorted(answer.lines)[:3])))
    sets = ("puzzles", "masyu", "yajilin", "slitherlink")
    return {
        "puzzle.txt": SOUND,
        "draft.txt": FLAWED,
        "answer.txt": drawing,
        "intended.txt": drawing,
        "so-far.txt": loopsat.convert(begun, "pzprv3")[0],
        "solved.pzprv3": loopsat.convert(drawn, "pzprv3")[0],
        "heart.txt": blocks("docs/generating.md", "text")[0],
        **dict(zip(("corners.py", "marks.py"), blocks("docs/extending.md", "python"))),
        "plan.toml": blocks("docs/books.md", "toml")[0],
        "submissions.csv": f"link,author\n{SOUND},A setter\n",
        "archive/links.txt": SOUND,
        "graphs/triangle.edge": "p edge 3 3\ne 1 2\ne 2 3\ne 3 1\n",
        "submissions/links.txt": SOUND,
        **{f"{name}.jsonl": f'{{"puzzle": "{SOUND}"}}' for name in sets},
    }


@pytest.fixture
def folder(named_files, tmp_path):
    for name, text in named_files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path


def run_in(folder, *command):
    # `true` stands in for the browser.
    env = os.environ | {"BROWSER": "true", "TMPDIR": str(folder)}
    return subprocess.run(
        command, cwd=folder, env=env, capture_output=True, text=True, timeout=300, check=False
    )


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)])
@pytest.mark.ortools
def test_the_commands_run(page, folder):
    for line in commands(page):
        skip_without_what_it_needs(line)
        script = f'loopsat() {{ {shlex.join(COMMAND)} "$@"; }}\n{line}'
        # cadical's status is its verdict, so only a pipe of our own must succeed throughout.
        strict = ("-o", "pipefail") * line.startswith("loopsat")
        done = run_in(folder, "bash", *strict, "-c", script)
        assert done.returncode == int(line.startswith(MEANT_TO_FAIL)), (line, done.stderr)
        assert "Traceback" not in done.stderr


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")])
def test_the_python_runs(page, folder):
    program = "\n".join(blocks(page, "python"))
    skip_without_what_it_needs(program)
    done = run_in(folder, sys.executable, "-c", program)
    assert done.returncode == 0, done.stderr


def prose(page):
    return re.sub("```.*?```", "", text_of(page), flags=re.S)


def anchors(page):
    headings = re.findall("^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, "notebooks/README.md", "CHANGELOG.md"])
def test_every_link_leads_somewhere(page):
    broken = []
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
        name, _, anchor = link.partition("#")
        target = (ROOT / page).parent / name if name else ROOT / page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def test_the_readme_lists_every_page_and_genre():
    readme = " ".join(text_of("README.md").split())
    expected = [*PAGES[1:], *(genre.title for genre in all_genres())]
    assert [name for name in expected if name not in readme] == []


def test_the_readme_shows_what_its_first_command_prints():
    link = re.search("'(.*)'", blocks("README.md", "sh")[0])[1]
    assert run("verify", link).stdout.strip() == blocks("README.md", "text")[0].strip()


def test_every_public_name_is_documented():
    page = text_of("docs/python.md")
    assert [name for name in loopsat.__all__ if not re.search(rf"`{name}[`(]", page)] == []


def test_the_picture_of_a_theme_is_what_its_command_makes(named_files):
    (board,) = loopsat.generate("masyu", theme=named_files["heart.txt"], symmetry="mirror", seed=3)
    picture = loopsat.run("render", board.puzzle, show="both", cell=32).output
    assert picture.decode() == text_of("docs/images/heart.svg")


def test_the_picture_of_every_genre_shows_each_example():
    examples = [loopsat.load(genre.example) for genre in all_genres()]
    picture = loopsat.run("render", examples, show="answer", cell=24).output
    assert picture.decode() == text_of("docs/images/every-genre.svg")


def test_the_table_of_genres_tells_the_truth():
    rows = re.findall(r"^\| `(.*?)` \| (.*?) \|$", text_of("docs/genres.md"), re.M)
    assert rows == [
        (
            genre.name,
            f"`{genre.notation.link_names[0]}`" if genre.notation.link else "Not on puzz.link",
        )
        for genre in all_genres()
    ]
