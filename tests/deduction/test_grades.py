import pytest

import loopsat
from loopsat.core.geometry import SYMMETRIES
from loopsat.deduction import techniques
from loopsat.modelling.pattern import LEVELS
from loopsat.modelling.registry import genre_named
from loopsat.modelling.symmetry import transformed
from support.boards import CLASSICS
from support.commands import MULTIPLE, NONE, UNIQUE, records, run


@pytest.mark.parametrize("genre", CLASSICS)
def test_the_level_is_the_hardest_step_of_the_path_however_the_board_is_turned(genre):
    general = [each for each in vars(techniques).values() if type(each) is techniques.Technique]
    known = [*genre_named(genre).patterns, *reversed(general)]
    level_of, levels = {each.name: each.level for each in known}, set()
    for board in loopsat.generate(genre, size=(7, 6), seed=5, count=12):
        steps = loopsat.explain(board.puzzle).steps
        level = max((level_of[step.technique] for step in steps), key=LEVELS.index)
        images = (transformed(board.puzzle, symmetry) for symmetry in SYMMETRIES)
        assert {loopsat.grade(image).rating.level for image in images} == {level}
        levels.add(level)
    assert len(levels) > 1


@pytest.mark.parametrize(("link", "verdict"), [(NONE, "none"), (MULTIPLE, "multiple")])
def test_only_a_unique_puzzle_is_rated(link, verdict):
    result = loopsat.grade(loopsat.load(link))
    assert (result.verdict, result.rating) == (verdict, None)


def test_both_bases_from_the_command_line():
    (deduced,) = records(run("grade", UNIQUE, "--json").stdout)
    (counted,) = records(run("grade", UNIQUE, "--json", "--basis", "clue-density").stdout)
    assert deduced["rating"] == {"basis": "deduction", "level": "easy", "score": 0}
    assert counted["rating"] == {"basis": "clue-density", "level": "medium", "score": 77.78}
