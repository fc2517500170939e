"""OR-Tools has no build for the newest Python. There, the tests that need it are skipped."""

import re
from importlib.util import find_spec

import pytest


def pytest_runtest_setup(item):
    needs_it = item.get_closest_marker("ortools") or re.search("cpsat|circuit", item.name)
    if needs_it and find_spec("ortools") is None:
        pytest.skip("ortools is not installed")
