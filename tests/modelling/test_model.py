import pytest

import loopsat
from loopsat.modelling import model
from loopsat_models.circles import Circle


def test_clues_that_need_too_many_literals_are_refused_as_they_are_stated(monkeypatch):
    monkeypatch.setitem(model.Model.__init__.__kwdefaults__, "most_literals", 10_000)
    blank = loopsat.Puzzle("balance-loop", 60, 60)
    assert model.Model(blank.with_clues({(0, 0): Circle(True)})).rules()
    with pytest.raises(loopsat.InputError, match="up to r1c3 already need over 10,000 literals"):
        loopsat.verify(blank.with_clues(dict.fromkeys(blank.cells(), Circle(True))))
