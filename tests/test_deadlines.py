"""Long work stops at the deadline. The clock here stands still until a chosen piece of work."""

from pkgutil import resolve_name

import pytest

import loopsat
from support.boards import example
from support.commands import MULTIPLE, NONE, UNIQUE


@pytest.fixture
def time_ends_at(monkeypatch):
    """Time runs out in the first call of a function. Gives the list of all its calls."""
    calls = []
    monkeypatch.setattr("loopsat.core.budget.perf_counter", lambda: 1000 * len(calls))

    def watch(name):
        function = resolve_name(f"loopsat.{name}")
        monkeypatch.setattr(
            f"loopsat.{name}", lambda *args, **more: calls.append(args) or function(*args, **more)
        )
        return calls

    return watch


@pytest.mark.parametrize(
    ("verb", "work"),
    [
        (loopsat.explain, "deduction.narration.Narrator._step"),
        (loopsat.explain, "deduction.reasons.of_cause"),
        (loopsat.grade, "deduction.knowledge.Knowledge.learn"),
    ],
)
def test_deduction_stops(time_ends_at, verb, work):
    calls = time_ends_at(work)
    record = verb(example("yajilin")).to_json()
    assert record["verdict"] == "timeout" or not record["complete"]
    assert (len(calls), len(record["solutions"])) == (1, 1)


def test_an_explanation_keeps_its_finished_steps(time_ends_at):
    whole = loopsat.explain(example("yajilin"))
    time_ends_at("deduction.explanation.simplest")
    part = loopsat.explain(whole.puzzle)
    assert not part.complete
    assert () != part.steps == whole.steps[: len(part.steps)]


@pytest.mark.parametrize("link", [UNIQUE, MULTIPLE, NONE])
def test_a_diagnosis_sets_up_no_search_once_time_is_up(time_ends_at, link):
    calls = time_ends_at("solving.search.Search.__exit__")
    assert not loopsat.diagnose(loopsat.load(link), presolve="off").complete
    assert len(calls) == 1


def test_the_choice_of_a_new_clue_stops(time_ends_at):
    calls = time_ends_at("design.suggestions.Mender._proven")
    assert not loopsat.diagnose(loopsat.load(MULTIPLE)).complete
    assert len(calls) == 1


def test_trimming_a_proof_stops(time_ends_at):
    calls = time_ends_at("certificates.propagation.UnitPropagator.add")
    result = loopsat.certify(loopsat.load(UNIQUE))
    assert (result.verdict, len(result.solutions), len(calls)) == ("timeout", 1, 1)


def test_writing_out_clauses_stops(time_ends_at):
    time_ends_at("lab.export.ExportHeader")
    with pytest.raises(loopsat.OutOfBudgetError):
        loopsat.export(loopsat.load(UNIQUE))


@pytest.mark.parametrize(
    ("genre", "work"),
    [("haisu", "modelling.line_rules.Rule"), ("balance-loop", "modelling.model.Model.size_of")],
)
def test_stating_the_rules_stops(time_ends_at, genre, work):
    calls = time_ends_at(work)
    assert (loopsat.verify(example(genre)).verdict, len(calls)) == ("timeout", 1)


def test_stating_the_rules_of_a_theme_stops(time_ends_at):
    calls = time_ends_at("modelling.model.Model.size_of")
    with pytest.raises(loopsat.OutOfBudgetError):
        list(loopsat.generate("balance-loop", theme=example("balance-loop"), timeout=60))
    assert len(calls) == 1
