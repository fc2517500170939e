import json

import pytest

import loopsat
from loopsat import Answer, Sketch
from support import brute_force
from support.commands import run

SNAKE = "┌──┐┌┐\n│┌─┘││\n│└──┘│\n└─┐┌─┘\n┌─┘└─┐\n└────┘\n"


def fits_alone(genre, loop, size):
    """Whether some clues force a loop, by the generator, and what it showed."""
    try:
        (board,) = loopsat.generate(genre, answer=Answer(loop), size=size, seed=1)
    except loopsat.GenerationError as error:
        return False, error.evidence
    return True, board


@pytest.mark.sampled
@pytest.mark.parametrize("genre", ["masyu", "slitherlink", "yajilin"])
def test_every_loop_is_forced_or_shown_with_a_true_rival(genre):
    size = (3, 3) if genre == "slitherlink" else (4, 4)
    outcomes = set()
    for loop in brute_force.all_loops(4, 4)[::3]:
        forced, result = fits_alone(genre, loop, size)
        loops = {loop for loop, _ in brute_force.answers(result.puzzle)}
        assert result.solutions[0].loop == loop
        assert loops == {loop} if forced else loops >= {a.loop for a in result.solutions} > {loop}
        outcomes.add(forced)
    assert outcomes == {True, False}


def test_the_board_is_the_drawings_own(tmp_path):
    (board,) = loopsat.generate("masyu", answer=SNAKE, seed=1)
    assert (board.puzzle.width, board.puzzle.height) == (6, 6)
    assert loopsat.check(board.puzzle, SNAKE).verdict == "correct"

    record = run("solve", loopsat.convert(board.puzzle)[0], "--json").stdout
    bare = json.dumps(board.solutions[0].to_json())
    for source in record, bare, board.solutions[0]:
        (again,) = loopsat.generate("masyu", answer=source, seed=2)
        assert (again.solutions, again.puzzle.width) == (board.solutions, 6)


@pytest.mark.parametrize("genre", ["masyu", "slitherlink"])
def test_the_record_remakes_its_board(genre):
    (first,) = loopsat.generate(genre, size=5, seed=1)
    (board,) = loopsat.generate(genre, answer=first.solutions[0], size=5, seed=2)
    options = json.loads(json.dumps(board.to_json()))["options"]
    assert list(loopsat.generate(genre, seed=board.seed, **options)) == [board]


def test_a_loop_that_cannot_be_forced_is_shown(tmp_path):
    (path := tmp_path / "loop.txt").write_text(SNAKE, encoding="utf-8")
    result = run("generate", "yajilin", "--answer", str(path), "--json")
    record = json.loads(result.stdout)
    assert (record["verdict"], len(record["solutions"])) == ("multiple", 2)
    assert "force the loop at r" in result.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"answer": SNAKE, "size": 7}, "it is 6x6, not 7x7"),
        ({"answer": Sketch(frozenset({((0, 0), (0, 1))}))}, "r1c1: the line ends here"),
        ({"answer": "┌┐┌┐\n└┘└┘"}, "not joined"),
        ({"answer": "┌┐.\n└┘.", "flags": "f"}, "r1c3: the loop must pass here"),
        ({"answer": Answer(((0, 0), (0, 1), (1, 1), (1, 0))), "size": (1, 5)}, "leaves the board"),
    ],
)
def test_a_drawing_that_is_no_answer_is_refused(options, message):
    with pytest.raises(loopsat.InputError, match=message):
        loopsat.generate("masyu", **options)
