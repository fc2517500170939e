import gc
import re
from importlib.metadata import EntryPoint
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from zlib import crc32

import pytest

from loopsat.kernel import arrays
from loopsat.modelling import registry

gc.set_threshold(200_000)  # as the command does, or each collection walks the brute force's loops

STRIDE = 11  # a prime, so that a sample of two crossed lists has some of each
MASYU = r"\[(.*-)?masyu(-.*)?]"


def pytest_addoption(parser):
    parser.addoption("--whole", action="store_true", help="run every case of the sampled tests")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Each sampled test starts at a case of its own, so that together they meet every genre.

    Masyu is always among them.
    """
    kept = []
    for name, (*cases,) in groupby(items, lambda item: item.nodeid.partition("[")[0]):
        is_sampled = cases[0].get_closest_marker("sampled") and not config.getoption("whole")
        first = crc32(name.encode()) % min(STRIDE, len(cases))
        sample = cases[first::STRIDE] if is_sampled else cases
        kept += (case for case in cases if case in sample or re.search(MASYU, case.name))
    items[:] = kept


@pytest.fixture
def stride(request):
    """For a test that samples its own data."""
    return 1 if request.config.getoption("whole") else STRIDE


def pytest_sessionstart():
    """An editable install would go on running the kernel as it was last compiled."""
    kernel = Path(arrays.__file__).parent
    if arrays.COMPILED and kernel.is_relative_to(Path(__file__).parents[1] / "engine"):
        built = Path(find_spec("loopsat.kernel.propagator").origin).stat().st_mtime
        sources = (
            types.with_suffix(end) for types in kernel.glob("*.pxd") for end in (".py", ".pxd")
        )
        if any(source.stat().st_mtime > built for source in sources):
            pytest.exit("the kernel has changed since it was compiled: pip install -e . again")


def pytest_runtest_setup(item):
    """OR-Tools has no build for the newest Python. There, the tests that need it are skipped."""
    needs_it = item.get_closest_marker("ortools") or re.search("cpsat|circuit", item.name)
    if needs_it and find_spec("ortools") is None:
        pytest.skip("ortools is not installed")


@pytest.fixture
def install(monkeypatch):
    """Makes a genre known, as another package's entry point would."""

    def install(genre):
        point = EntryPoint(genre.name, "another_package:Genre", "loopsat.genres")
        points, load = registry._entry_points() | {genre.name: point}, registry._load
        monkeypatch.setattr(registry, "_entry_points", lambda: points)
        monkeypatch.setattr(registry, "_load", lambda n: genre if n == genre.name else load(n))

    return lambda kind: install(kind())
