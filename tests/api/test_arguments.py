import doctest
import inspect

import pytest

import loopsat
from support.commands import NONE, UNIQUE

TUNED = "verify", "solve", "count", "diagnose", "export"
PLAIN = "check", "explain", "hint", "grade", "play"


@pytest.mark.parametrize("verb", [*TUNED, *PLAIN, "convert"])
def test_a_link_in_place_of_a_puzzle_is_sent_to_load(verb):
    with pytest.raises(loopsat.InputError, match="not str: use load"):
        getattr(loopsat, verb)(UNIQUE)


@pytest.mark.parametrize("verb", [*TUNED, *PLAIN, "render"])
def test_a_keyword_that_the_function_lacks_is_refused(verb):
    keyword = "timout" if verb in TUNED else "parity"
    answer = [loopsat.Sketch()] * (verb == "check")
    with pytest.raises(loopsat.InputError, match=f"no keyword '{keyword}'"):
        getattr(loopsat, verb)(loopsat.load(UNIQUE), *answer, **{keyword: "on"})


@pytest.mark.parametrize("limit", [0, 2.5, "9"])
def test_a_limit_is_a_whole_number(limit):
    with pytest.raises(loopsat.InputError, match="whole number"):
        loopsat.count(loopsat.load(UNIQUE), limit=limit)


def test_loading_names_the_bad_source_only_among_others():
    with pytest.raises(loopsat.InputError, match=r"^r1c1"):
        loopsat.load("masyu/3/3/z")
    with pytest.raises(loopsat.InputError, match=r"^arg1: r1c1"):
        list(loopsat.load_all("masyu/3/3/z", UNIQUE))
    with pytest.raises(loopsat.InputError, match="not list"):
        list(loopsat.load_all([UNIQUE]))


def test_bench_gives_each_puzzle_its_own_id():
    two = f"{UNIQUE}\n{NONE}"
    runs = loopsat.bench([loopsat.load(UNIQUE), two, two], encoding="lazy-cut").runs
    assert {run["id"] for run in runs} == {"arg1", "arg2:1", "arg2:2", "arg3:1", "arg3:2"}


FUNCTIONS = [name for name in loopsat.__all__ if name.islower()]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_help_names_the_keywords_and_errors_and_its_example_runs(name, tmp_path, monkeypatch):
    function = getattr(loopsat, name)
    if name == "book":
        pytest.importorskip("reportlab", reason="needs the extra `print`")
    parameters = inspect.signature(function).parameters.values()
    keywords = [p.name for p in parameters if p.kind is p.KEYWORD_ONLY]
    assert [word for word in keywords if f"\n  {word}: " not in inspect.getdoc(function)] == []
    assert "Error" in function.__doc__
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(function.__doc__, {"loopsat": loopsat}, name, "", 0)
    failed, tried = doctest.DocTestRunner().run(test)
    assert (failed, tried > 0) == (0, True)
