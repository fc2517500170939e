"""The manual's examples run, and its links lead somewhere."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from doctest import ELLIPSIS, OutputChecker
from importlib.util import find_spec
from pathlib import Path

import pytest

import loopsat
from loopsat.modelling.registry import all_genres
from support.commands import COMMAND, run

ROOT = Path(__file__).parents[1]
PAGES = ["README.md", *sorted(p.relative_to(ROOT).as_posix() for p in ROOT.glob("docs/**/*.md"))]

SOUND, FLAWED = "mashu/6/6/36001399300b", "mashu/6/6/36001399000b"
LEFT_OUT = ("--scheduler",)  # tests/batch/test_workers.py has a cluster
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
    return {
        "puzzle.txt": SOUND,
        "guests.txt": SOUND,
        "puzzles.jsonl": f'{{"puzzle": "{SOUND}"}}',
        "answer.txt": str(answer),
        "heart.txt": blocks("docs/guides/setters.md", "text")[1],
        "corners.py": blocks("docs/guides/setters.md", "python")[0],
        "marks.py": blocks("docs/extending.md", "python")[0],
        **dict(zip(("plan.toml", "round.toml"), blocks("docs/guides/publishers.md", "toml"))),
        "submissions.csv": blocks("docs/guides/editors.md", "csv")[0],
        "graphs/triangle.edge": "p edge 3 3\ne 1 2\ne 2 3\ne 3 1\n",
        **dict.fromkeys(("masyu.jsonl", "yajilin.jsonl", "slitherlink.jsonl"), SOUND),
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


def in_a_shell(folder, line, *options):
    script = f'loopsat() {{ {shlex.join(COMMAND)} "$@"; }}\n{line}'
    return run_in(folder, "bash", *options, "-c", script)


@pytest.mark.sampled
@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)])
@pytest.mark.ortools
def test_the_commands_run(page, folder):
    for line in commands(page):
        skip_without_what_it_needs(line)
        # cadical's status is its verdict, so only a pipe of our own must succeed throughout.
        done = in_a_shell(folder, line, *("-o", "pipefail") * line.startswith("loopsat"))
        assert done.returncode == 0, (line, done.stderr)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")])
def test_the_output_shown_is_the_real_one(page, folder):
    """Three dots stand for what is left out."""
    for line, shown in re.findall(r"^\$ (.*)\n([^$]*)", "".join(blocks(page, "console")), re.M):
        printed = in_a_shell(folder, f"{line} 2>&1").stdout
        assert OutputChecker().check_output(shown.strip(), printed.strip(), ELLIPSIS), printed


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


def picture(name):
    """What makes each. To draw them anew, run this file."""
    if name == "heart":
        theme = blocks("docs/guides/setters.md", "text")[1]
        (board,) = loopsat.generate("masyu", theme=theme, symmetry="mirror", seed=3)
        return loopsat.run("render", board.puzzle, show="both", cell=32).output
    examples = {genre.name: loopsat.load(genre.example) for genre in all_genres()}
    subject, options = {
        "every-genre": (examples.values(), {"show": "answer", "cell": 24}),
        "genres": (map(examples.get, ON_THE_FRONT.split()), {"show": "answer", "cell": 24}),
        "steps": (SOUND, {"steps": (1, 3), "cell": 32}),
        "key": (SOUND, {"key": "segments", "show": "both", "cell": 32}),
        "shares": (FLAWED, {"show": "shares", "cell": 32}),
    }[name]
    return loopsat.run("render", subject, **options).output


PICTURES = sorted(ROOT.glob("docs/images/*.svg"))
ON_THE_FRONT = (
    "masyu yajilin slitherlink castle-wall moon-or-sun geradeweg myopia nagareru-loop "
    "reflect-link slalom numberlink ice-barn"
)


@pytest.mark.parametrize("path", PICTURES, ids=lambda path: path.stem)
def test_a_picture_is_what_loopsat_draws(path):
    assert picture(path.stem).decode() == path.read_text(encoding="utf-8")


if __name__ == "__main__":
    for path in PICTURES:
        path.write_bytes(picture(path.stem))
