import pytest

import loopsat
from loopsat.core.budget import Budget
from loopsat.solving import search
from loopsat.solving.method import Method
from loopsat.solving.verdict import first_answers


@pytest.mark.parametrize("encoding", ["lazy-cut", "lazy-cycle"])
def test_the_search_ends_even_if_the_solver_ignores_what_was_joined(encoding, monkeypatch):
    """Two blocks of cells with a wall between them: four squares can be joined, but only to two."""
    monkeypatch.setattr(search, "ROUNDS_BEFORE_JOINING", 0)
    monkeypatch.setattr(search.Search, "prefer", lambda *_: None)
    monkeypatch.setattr(search, "ROUNDS_OF_PHASE_RESETS", 0)
    puzzle = loopsat.load("yajilin/4/5/h0.0.0.0.h")
    method = Method.choose(encoding=encoding, presolve="off")
    assert first_answers(puzzle, method, Budget(steps=2000), limit=1) == []
