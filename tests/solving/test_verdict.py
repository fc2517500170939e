import pytest

import loopsat
from loopsat import EngineError, OutOfBudgetError, Puzzle
from loopsat.solving.search import Search
from loopsat_models.masyu import Masyu
from support.brute_force import edges
from support.commands import NONE, UNIQUE
from support.corpus import corpus


@pytest.mark.parametrize("genre", ["masyu", "yajilin", "slitherlink"])
def test_a_large_blank_board_does_not_drown_in_cuts(genre):
    result = loopsat.verify(Puzzle(genre, 40, 40))
    assert result.verdict == "multiple"
    assert result.stats["rounds"] < 100


@pytest.mark.parametrize("backend", ["sat", "cpsat"])
def test_running_out_of_time_is_its_own_verdict(backend):
    assert (
        loopsat.verify(loopsat.load(NONE), timeout=1e-9, backend=backend, presolve="off").verdict
        == "timeout"
    )


def test_an_unfinished_proof_keeps_the_answer_but_is_not_unique(monkeypatch):
    def give_up(*_):
        raise OutOfBudgetError

    monkeypatch.setattr(Search, "exclude", give_up)
    result = loopsat.verify(loopsat.load(UNIQUE), presolve="off")
    assert (result.verdict, len(result.solutions)) == ("timeout", 1)


def test_an_answer_that_breaks_the_plain_rules_is_never_shown(monkeypatch):
    monkeypatch.setattr(Masyu, "clue_rules", lambda *_: ())
    with pytest.raises(EngineError, match="fails the plain checker"):
        loopsat.verify(loopsat.load(NONE))


def published_lines(record):
    lines = set()
    for r, row in enumerate(record["answer"].strip().splitlines()[1:]):
        for c, token in enumerate(row.split()):
            if record["genre"] != "slitherlink":
                ends = [
                    end for side, end in (("e", (r, c + 1)), ("s", (r + 1, c))) if side in token
                ]
                lines |= {frozenset(((r, c), end)) for end in ends}
            elif token == "x":
                lines ^= edges([(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c)])
    return lines


@pytest.mark.parametrize("name", ["masyu", "yajilin", "slitherlink", "altered", "drafts"])
def test_corpus_verdicts_and_answers(name, stride):
    for record in corpus(name)[::stride]:
        result = loopsat.verify(loopsat.load(record["puzzle"]))
        assert result.verdict == record["verdict"], record["id"]
        if "answer" in record:
            assert edges(result.solutions[0].loop) == published_lines(record), record["id"]


def test_corpus_edge_cases():
    for record in corpus("edge-cases"):
        if record["verdict"] == "error":
            with pytest.raises(loopsat.InputError):
                loopsat.load(record["puzzle"])
        else:
            puzzle = loopsat.load(record["puzzle"])
            assert loopsat.count(puzzle).count == record["count"], record["id"]
            assert bool(puzzle.warnings) == record.get("warning", False), record["id"]
