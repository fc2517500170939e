"""A setter's own rules, from a file."""

import json
from itertools import groupby

import pytest

import loopsat
from loopsat import InputError
from loopsat.modelling import registry, rules_file
from support import brute_force
from support.commands import MULTIPLE, records, run

BLANK = "masyu\n" + "- - - -\n" * 4
HEAD = "from loopsat.authoring import *\n"
TWO_A_ROW = """@rule("No row has more than two turns.")
def few(board):
    for row in board.rows:
        yield row[0], count(board.turns, row) <= 2
"""


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.setattr(registry, "_VARIATIONS", {})

    def saved(source, name="own.py"):
        (tmp_path / name).write_text(HEAD + source, encoding="utf-8")
        return tmp_path / name

    yield saved
    rules_file.LOADED.clear()


def loops_of(text, path):
    puzzle = loopsat.load(text, rules=path)
    return loopsat.count(puzzle).count


def test_a_rule_gives_its_constraints_its_check_and_its_complaint(saved):
    def fits(loop):
        rows = groupby(sorted(row for row, _ in brute_force.bends_of(loop)))
        return all(len([*turns]) <= 2 for _, turns in rows)

    loops, puzzle = brute_force.all_loops(4, 4), loopsat.load(BLANK, rules=saved(TWO_A_ROW))
    assert loopsat.count(puzzle).count == sum(map(fits, loops)) < len(loops)
    (broken, *_) = loopsat.check(puzzle, loopsat.Answer(min(loops, key=fits))).violations
    assert "No row has more than two turns" in broken.problem


def test_a_rule_is_replaced(saved):
    source = (
        '@rule("Any shading.", replaces="shaded cells apart")\ndef free(board):\n    return True'
    )
    assert loops_of(BLANK.replace("masyu", "yajilin"), saved(source)) == 213
    source = """@rule("The loop goes straight on.", replaces="black pearl")
def bland(board, cell, clue):
    return board.straight(cell)"""
    straight = [x for x in brute_force.all_loops(3, 4) if (1, 1) in {*x} - brute_force.bends_of(x)]
    assert loops_of("masyu\n- - - -\n- b - -\n- - - -", saved(source)) == len(straight)


def test_clues_of_ones_own_are_read_and_take_variants(saved):
    path = saved("""@symbol("The loop turns here.", "T")
def elbow(board, cell):
    return board.turns(cell)
@measure("The turns in its row.")
def turns(board, cell):
    return count(board.turns, board.rows[cell[0]])""")
    bends = [brute_force.bends_of(loop) for loop in brute_force.all_loops(3, 4)]
    expected = sum((1, 1) in each and sum(r == 0 for r, _ in each) in (2, 4) for each in bends)
    assert (
        loops_of("masyu+off-by-one\n3 - - -\n- T - -\n- - - -".replace("+", "+own.py+"), path)
        == expected
    )


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return board.turn((0, 0))", "own.py:4: AttributeError.* did you mean turns"),
        ("return board.turns((0, 0)) and board.turns((0, 1))", "own.py:4: this depends on the"),
        ("yield (0, 0), count(board.turns, board.cells)", "own.py:4: expected something true"),
        ("yield (9, 9), True", "own.py:4: expected a place on the board"),
        ("return board.turns(0)", "own.py:4: expected a place"),
        ("board.turns((0, 0))", "own.py:2: .* got nothing"),
        ("return board.arms((0, 0)) > 1 & board.arms((0, 1)) < 4", "own.py:4: .* in brackets"),
        ("return ~board.shaded((0, 0))", "own.py:4: Masyu has no shaded cells"),
        ("return True\ndef other(board):\n    return False", "own.py:5: other is never used"),
        ("return (", "own.py:4: this is not Python"),
    ],
)
def test_a_mistake_gets_its_line(saved, body, message):
    with pytest.raises(InputError, match=message):
        loops_of(BLANK, saved(f'@rule("A rule.")\ndef mine(board):\n    {body}\n'))


def test_a_file_with_no_rule_or_a_wrong_name_is_refused(saved):
    with pytest.raises(InputError, match="has no rule"):
        loops_of(BLANK, saved("def mine(board):\n    return True"))
    with pytest.raises(InputError, match="only 'white pearl'"):
        loops_of(BLANK, saved('@rule("A.", replaces="white")\ndef a(board):\n    return True'))


@pytest.mark.parametrize(
    ("genre", "decorator"), [("masyu", '@symbol("A.", "w")'), ("slitherlink", '@measure("A.")')]
)
def test_a_clue_cannot_take_the_token_of_another(saved, genre, decorator):
    path = saved(f"{decorator}\ndef mine(board, cell):\n    return board.turns(cell)")
    with pytest.raises(InputError, match=r"has a clue '.' already"):
        loops_of(BLANK.replace("masyu", genre), path)


def test_no_file_is_dropped_and_none_is_added_to_a_stored_puzzle_unasked(saved):
    own = saved(TWO_A_ROW)
    other = saved('@rule("Never.")\ndef never(board):\n    return False', "other.py")
    puzzle = loopsat.load(BLANK, rules=own)
    for format in "grid", "json", "penpa":
        text = loopsat.convert(puzzle, format)[0]
        assert loopsat.load(text, rules=own) == puzzle
        with pytest.raises(InputError, match="stored under other rules than other"):
            loopsat.load(text, rules=[own, other])
        both = loopsat.load(text, genre="masyu+own.py+other.py", rules=[own, other])
        assert loopsat.verify(both).verdict == "none"
    for text in MULTIPLE, BLANK:
        both = loopsat.load(text, genre="masyu+own.py", rules=[own, other])
        assert loopsat.verify(both).verdict == "none"


def test_what_is_stored_under_a_file_needs_that_very_file(saved, tmp_path):
    path = saved(TWO_A_ROW + "open(__import__('os').environ['TRACE'], 'a').close()")
    (board,) = records(
        run("generate", "masyu", "--size", 5, "--seed", 1, "--rules", path, "--json",
            "--certify", proofs := tmp_path / "proofs", env={"TRACE": str(tmp_path / "ran")}).stdout
    )  # fmt: skip
    text, trace = json.dumps(board), {"TRACE": str(tmp_path / "ran again")}
    for command in ("verify", "-"), ("audit", proofs):
        (record,) = records(run(*command, "--json", stdin=text, env=trace).stdout)
        assert (record["verdict"], "--rules own.py" in record["error"]) == ("error", True)
    assert not (tmp_path / "ran again").exists()

    both = f"{text}\n{MULTIPLE}"
    done = run("verify", "-", "--json", "--jobs", 2, "--rules", path, stdin=both, env=trace)
    assert [(r["verdict"], r["genre"]) for r in records(done.stdout)] == [
        (verdict, board["genre"]) for verdict in ("unique", "multiple")
    ]
    assert run("audit", proofs, "--rules", path, env=trace).returncode == 0
    with pytest.raises(InputError, match="another version of own"):
        loopsat.load(text, rules=saved(TWO_A_ROW.replace("<= 2", "<= 4")))
