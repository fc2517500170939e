"""The soaks can fail."""

import re

import pytest

from loopsat.solving.encodings.lazy_cut import LazyCut
from loopsat.solving.search import Search
from soak import rivals
from soak.boards import main


@pytest.mark.ortools
def test_the_soak_reports_a_lost_answer_and_how_to_repeat_it(monkeypatch, capsys):
    assert main(["--boards", "20"]) == 0
    assert "20 boards, 0 disagreements" in capsys.readouterr().out

    monkeypatch.setattr(Search, "find", lambda *_: None)
    assert main(["--boards", "20"]) == 1
    report = capsys.readouterr().out
    assert "the verdict is none, but brute force finds" in report
    assert main(re.search("python -m soak.boards (.*)", report)[1].split()) == 1
    assert "1 boards, 1 disagreements" in capsys.readouterr().out


def test_the_plain_rival_notices_a_lost_answer(monkeypatch, capsys):
    puzzles = list(rivals.variants(seed=2, largest=6))
    assert "disagreement" not in set(map(rivals.outcome, puzzles))

    monkeypatch.setattr(LazyCut, "clauses", lambda _: [(-1,)])
    assert "disagreement" in set(map(rivals.outcome, puzzles))
    assert "is (0, True), but plainly" in capsys.readouterr().out
