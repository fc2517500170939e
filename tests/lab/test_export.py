import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

import loopsat
from loopsat import InputError, Puzzle
from loopsat.api.exports import export
from loopsat.lab.solver_output import read_model
from loopsat.modelling.registry import all_genres
from loopsat.solving.cardinality import CLAUSAL
from loopsat.solving.encodings import encoding_class, encoding_names
from loopsat.solving.method import Method
from support import brute_force
from support.boards import CLASSICS, GENRES, OF_SEVERAL_LINES, example, random_puzzle
from support.commands import MULTIPLE, NONE, UNIQUE, run

QUESTIONS = ("answer", "second-answer")
# Without the single-loop rule it has a model, of two loops.
NEEDS_CUTS = Puzzle("slitherlink", 3, 1, {(0, 0): 4, (0, 2): 4})

needs_cadical = pytest.mark.skipif(not shutil.which("cadical"), reason="needs the program cadical")


def encodings_on(backend):
    usable = (name for name in encoding_names() if backend in encoding_class(name).backends)
    return [name for name in usable if not Method(encoding=name).propagates]


def questions(puzzles):
    """Each question that can be asked, with the answers that brute force finds."""
    for puzzle in puzzles:
        answers = brute_force.answers(puzzle)
        for needed, question in enumerate(QUESTIONS[: 1 + bool(answers)], 1):
            yield puzzle, question, answers, len(answers) >= needed


def of_each_verdict(genre, each):
    seen = Counter()
    for seed in range(200):
        puzzle = random_puzzle(genre, seed)
        verdict = min(2, len(brute_force.answers(puzzle)))
        if seen[verdict] < each and min(puzzle.width, puzzle.height) > 2:
            seen[verdict] += 1
            yield puzzle
        if seen.total() == 3 * each:
            return
    pytest.fail("too few boards of some verdict")


def cadical(formula, folder):
    formula.save(folder / "f.cnf")
    done = subprocess.run(["cadical", folder / "f.cnf"], capture_output=True, timeout=60)
    (folder / "model").write_bytes(done.stdout)
    return {10: True, 20: False}[done.returncode], read_model(folder / "f.cnf", folder / "model")


@pytest.mark.sampled
@needs_cadical
@pytest.mark.parametrize("encoding", encodings_on("sat"))
@pytest.mark.parametrize("genre", CLASSICS)
def test_cadical_agrees_with_brute_force_and_with_us(genre, encoding, tmp_path):
    lazy = encoding_class(encoding).lazy
    for puzzle, question, answers, expected in questions([*of_each_verdict(genre, 3), NEEDS_CUTS]):
        formula = export(puzzle, question, encoding=encoding)
        satisfiable, result = cadical(formula, tmp_path)
        ours = len(loopsat.verify(puzzle).solutions) > QUESTIONS.index(question)
        assert satisfiable == expected == ours
        assert formula.satisfiable == (expected if lazy else None)
        allowed = ["answer", *["several-loops"] * lazy] if expected else ["unsatisfiable"]
        assert result.verdict in allowed
        assert {(answer.loop, answer.shaded) for answer in result.solutions} <= answers
        found = QUESTIONS.index(question) + (result.verdict == "answer")
        assert len(set(result.solutions)) == found


@pytest.mark.sampled
@needs_cadical
@pytest.mark.parametrize("genre", all_genres(), ids=lambda genre: genre.name)
def test_cadical_proves_the_example_of_every_genre_unique(genre, tmp_path):
    puzzle = loopsat.load(genre.example, genre=genre.name)
    in_turn = encodings_on("sat")[all_genres().index(genre) % 4 :: 4]
    for encoding in ["lazy-cut"] if genre.line.has_several else in_turn:
        found = [cadical(export(puzzle, q, encoding=encoding), tmp_path)[0] for q in QUESTIONS]
        assert found == [True, False]


@pytest.mark.parametrize("cardinality", ["auto", *CLAUSAL])
def test_long_counts_become_clauses(cardinality):
    # An arrow over seven cells, which our default solver would count natively.
    for number in range(5):
        puzzle = loopsat.load(f"https://puzz.link/p?yajilin/8/3/4{number}w")
        text = export(puzzle, cardinality=cardinality, parity="on").text
        with Solver(name="minisat22", bootstrap_with=CNF(from_string=text)) as solver:
            assert solver.solve() == bool(brute_force.answers(puzzle))


@pytest.mark.sampled
@pytest.mark.parametrize("encoding", encodings_on("cpsat"))
@pytest.mark.ortools
def test_ortools_loads_the_cp_sat_model_and_agrees(encoding):
    from ortools.sat.python import cp_model

    puzzles = [puzzle for genre in CLASSICS for puzzle in of_each_verdict(genre, 1)]
    for puzzle, question, answers, expected in questions([*puzzles, NEEDS_CUTS]):
        text = export(puzzle, question, backend="cpsat", encoding=encoding).text
        model, solver = cp_model.CpModel(), cp_model.CpSolver()
        assert model.proto.parse_text_format(text)
        assert "hint" not in text
        solver.parameters.num_workers = 1
        assert solver.solve(model) == (cp_model.OPTIMAL if expected else cp_model.INFEASIBLE)
        if expected and not encoding_class(encoding).lazy:
            values = list(solver.response_proto.solution)
            rows = [map(int, row.split()[2:]) for row in text.split("\n") if row[:7] == "# line "]
            drawn = {frozenset([(a, b), (c, d)]) for v, a, b, c, d in rows if values[v - 1]}
            assert drawn in [brute_force.edges(loop) for loop, _ in answers]


def test_a_lazy_file_has_the_cuts_and_says_what_it_means():
    formula = export(NEEDS_CUTS)
    prose = " ".join(line[1:].strip() for line in formula.text.splitlines() if line[0] == "c")
    assert formula.cuts > 0
    assert f"includes the cuts ({formula.cuts})" in prose
    assert "may still hold several loops" in prose


def test_what_cannot_be_exported_is_refused():
    with pytest.raises(InputError, match="no native counts"):
        export(NEEDS_CUTS, cardinality="native")
    with pytest.raises(InputError, match="no format to export"):
        export(NEEDS_CUTS, backend="search")
    with pytest.raises(InputError, match="unknown question"):
        export(NEEDS_CUTS, "third")


def test_no_first_answer_gives_no_file(tmp_path):
    done = run("export", NONE, "--question", "second-answer", "-o", tmp_path / "f.cnf")
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [])
    assert "no first one to exclude" in done.stderr


def test_several_puzzles_go_into_a_folder_and_a_bad_one_costs_only_itself(tmp_path):
    assert "name a folder" in run("export", UNIQUE, MULTIPLE).stderr
    source = tmp_path / "in.jsonl"
    source.write_text(f'{{"id": "../up", "puzzle": "{UNIQUE}"}}\nmasyu/3/3/z\n{MULTIPLE}\n')
    assert run("export", source, "-o", tmp_path / "out").returncode == 2
    first, third = sorted(Path(tmp_path / "out").iterdir())
    assert (first.name, third.name[:4]) == ("0001-up.cnf", "0003")
    assert first.read_text() == run("export", UNIQUE).stdout
    assert "part of the input" in run("export", source, "-o", source).stderr


@pytest.mark.sampled
@needs_cadical
@pytest.mark.parametrize("genre", GENRES)
def test_every_genre_s_example_has_one_answer_for_cadical(genre, tmp_path):
    puzzle, encoding = example(genre), "lazy-cut" if genre in OF_SEVERAL_LINES else "distance"
    satisfiable, result = cadical(export(puzzle, "answer", encoding=encoding), tmp_path)
    assert (satisfiable, result.solutions) == (True, loopsat.verify(puzzle).solutions)
    assert not cadical(export(puzzle, "second-answer", encoding=encoding), tmp_path)[0]
