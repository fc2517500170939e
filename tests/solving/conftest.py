import pytest

from loopsat.solving.encodings import ENCODINGS


@pytest.fixture(
    params=[(backend, name) for name, kind in ENCODINGS.items() for backend in kind.backends],
    ids="-".join,
)
def how(request):
    """Each encoding on each back end that can take it."""
    return dict(zip(("backend", "encoding"), request.param))
