import re
from importlib.util import find_spec

import pytest

from loopsat.modelling import registry


def pytest_runtest_setup(item):
    """OR-Tools has no build for the newest Python. There, the tests that need it are skipped."""
    needs_it = item.get_closest_marker("ortools") or re.search("cpsat|circuit", item.name)
    if needs_it and find_spec("ortools") is None:
        pytest.skip("ortools is not installed")


@pytest.fixture
def install(monkeypatch):
    """Makes a genre known, as another package's entry point would."""

    def install(genre):
        points, load = registry._entry_points() | {genre.name: None}, registry._load
        monkeypatch.setattr(registry, "_entry_points", lambda: points)
        monkeypatch.setattr(registry, "_load", lambda n: genre if n == genre.name else load(n))

    return lambda kind: install(kind())
