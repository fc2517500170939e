"""Every command on the example of every genre."""

import pytest

import loopsat
from support.boards import GENRES, example


@pytest.mark.sampled
@pytest.mark.parametrize("backend", ["sat", "cpsat", "search"])
@pytest.mark.parametrize("genre", GENRES)
def test_the_commands_that_take_a_back_end(genre, backend, tmp_path):
    puzzle = example(genre)
    (answer,) = loopsat.verify(puzzle).solutions
    for command in "solve", "count", "grade", "explain":
        (record,) = loopsat.run(command, puzzle, backend=backend).records
        assert (record["verdict"], record["solutions"]) == ("unique", [answer.to_json()])
    begun = loopsat.Sketch(frozenset(sorted(answer.lines)[:3]))
    assert loopsat.check(puzzle, begun, backend=backend).verdict == "unfinished"
    assert loopsat.hint(puzzle, begun, backend=backend).steps
