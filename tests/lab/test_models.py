"""Reading back a solver's model. The golden files are an export and CaDiCaL's output for it."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

import loopsat
from loopsat import InputError, OutOfBudgetError, Puzzle
from loopsat.api.exports import export
from loopsat.lab.solver_output import read_model
from support import brute_force
from support.commands import NONE, run

GOLDEN = Path(__file__).parents[1] / "golden" / "lab"
FORMULA, MODEL = GOLDEN / "export-v1.cnf", GOLDEN / "export-v1.model"
LITERALS = [int(word) for line in MODEL.read_text().splitlines()[1:] for word in line.split()[1:]][
    :-1
]
BARE = " ".join(map(str, LITERALS))


@pytest.fixture
def read(tmp_path):
    def read(model, formula=FORMULA):
        (tmp_path / "model").write_text(model)
        return read_model(formula, tmp_path / "model")

    return read


@pytest.mark.parametrize(
    "text",
    [
        MODEL.read_text(),
        "c a comment\r\n" + MODEL.read_text().replace("\n", "\r\n") + "c exit 10",
        f"SAT\n{BARE} 0\n",
        BARE,
        BARE.replace(" ", "\n") + " 0",
        json.dumps(LITERALS[::-1]),
    ],
    ids=["competition", "windows", "minisat", "bare", "one a line", "list"],
)
def test_each_form_of_a_model_gives_both_answers(text, read):
    result = read(text)
    found = {(answer.loop, answer.shaded) for answer in result.solutions}
    assert (result.verdict, len(found)) == ("answer", 2)
    assert found <= brute_force.answers(result.puzzle)
    assert all(shaded for _, shaded in found)
    assert result == read_model(FORMULA, LITERALS)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no model here"),
        ("s SATISFIABLE\n", "no model here"),
        (f"SAT\n{BARE}", "truncated"),
        (" ".join(map(str, LITERALS[:20])), "truncated"),
        ("v 1 2 -", "truncated"),
        (f"{BARE} 99999", "another formula"),
        (" ".join(str(abs(literal)) for literal in LITERALS), "another formula: it breaks"),
        (f"{BARE} -1", "both true and false"),
        ("s UNSATISFIABLE", "another formula: this one is satisfiable"),
        (f"UNSAT\n{BARE} 0", "yet gives a model"),
        (MODEL.read_text() * 2, "more than one result"),
        ("1 2\nSegmentation fault", "line 2 is not a solver's result"),
        ("9" * 5000, "line 1 is not"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_model_is_refused_with_its_cause(text, message, read):
    with pytest.raises(InputError, match=f"model: .*{message}"):
        read(text)


def test_a_model_may_be_one_very_long_line_in_utf_16(tmp_path):
    (tmp_path / "model").write_text(f"SAT\n{BARE}{' ' * 5_000_000}0\n", encoding="utf-16")
    assert read_model(FORMULA, tmp_path / "model").verdict == "answer"


def test_no_prefix_of_a_model_or_of_a_formula_is_misread(read, tmp_path):
    text = MODEL.read_text().rstrip()
    for end in range(len(text)):
        with pytest.raises(InputError):
            read(text[:end])
    whole = FORMULA.read_text().rstrip()
    for end in [*range(0, len(whole), 53), len(whole) - 1]:
        (tmp_path / "f.cnf").write_text(whole[:end])
        with pytest.raises(InputError, match=r"f\.cnf"):
            read_model(tmp_path / "f.cnf", LITERALS)


@pytest.mark.parametrize("text", ["s UNKNOWN", "INDET"])
def test_giving_up_is_not_unsatisfiable(text, read):
    with pytest.raises(OutOfBudgetError):
        read(text)


@pytest.mark.parametrize("text", ["s UNSATISFIABLE\n", "UNSAT\n"])
def test_unsatisfiable_is_reported_as_the_solvers_word(text, tmp_path):
    export(Puzzle("masyu", 2, 2), "second-answer").save(tmp_path / "f.cnf")
    done = run("export", tmp_path / "f.cnf", "--model", "-", stdin=text)
    assert done.returncode == 0
    assert "says the solver: then the puzzle has only this answer" in done.stdout


def test_several_loops_are_no_answer(tmp_path):
    formula = export(Puzzle("masyu", 8, 8))
    formula.save(tmp_path / "f.cnf")
    with Solver(name="minisat22", bootstrap_with=CNF(from_string=formula.text)) as solver:
        rows = [row.split()[2:] for row in formula.text.splitlines() if row.startswith("c line ")]
        line = {tuple(map(int, ends)): int(literal) for literal, *ends in rows}
        for r in (2, 5):  # two unit squares
            for ends in (r, r, r, r + 1), (r, r, r + 1, r), (r + 1, r, r + 1, r + 1):
                solver.add_clause([line[ends]])
            solver.add_clause([line[r, r + 1, r + 1, r + 1]])
        assert solver.solve()
        model = str(solver.get_model())
    done = run("export", tmp_path / "f.cnf", "--model", "-", "--json", stdin=model)
    record = json.loads(done.stdout)
    assert (done.returncode, record["verdict"], record["solutions"]) == (1, "several-loops", [])
    assert record["loops"] >= 2


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("loopsat-export 1", "loopsat-export 2", "reads version 1"),
        ("c question second-answer", "c question", "header is damaged"),
        ("c shaded ", "c ignored ", "fails the plain checker"),
    ],
)
def test_a_changed_formula_is_refused(old, new, message, tmp_path):
    (tmp_path / "f.cnf").write_text(FORMULA.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        read_model(tmp_path / "f.cnf", MODEL)


def test_the_header_is_still_written_as_in_the_golden_file():
    def facts(text):
        keys = ("c format", "c puzzle", "c question", "c encoding", "c visit", "c line", "c shaded")
        return [line for line in text.splitlines() if line.startswith(keys)]

    puzzle = read_model(FORMULA, MODEL).puzzle
    assert facts(export(puzzle, "second-answer").text) == facts(FORMULA.read_text())


def test_the_title_and_the_author_come_back_with_a_model(tmp_path):
    puzzle = replace(loopsat.load(NONE), title='A "knot"\nin two lines', author="Zoë")
    export(puzzle).save(formula := tmp_path / "formula.cnf")
    (model := tmp_path / "model.txt").write_text("s UNSATISFIABLE\n", encoding="utf-16")
    again = loopsat.read_model(formula, model).puzzle
    assert (again.title, again.author) == (puzzle.title, puzzle.author)
