"""Ways to state that the edges form one loop rather than several."""

from importlib.metadata import EntryPoint

from loopsat.core import plugins
from loopsat.core.errors import InputError, quoted
from loopsat.solving.encodings.base import LoopEncoding
from loopsat.solving.encodings.chinese_remainder import ChineseRemainder
from loopsat.solving.encodings.circuit import Circuit
from loopsat.solving.encodings.distance import Distance
from loopsat.solving.encodings.lazy_cut import LazyCut
from loopsat.solving.encodings.lazy_cycle import LazyCycle
from loopsat.solving.encodings.union_find import UnionFind
from loopsat.solving.encodings.vertex_elimination import VertexElimination

# Ours are listed here, so that using one never scans the installed packages.
ENCODINGS: dict[str, type[LoopEncoding]] = {
    "lazy-cut": LazyCut,
    "lazy-cycle": LazyCycle,
    "distance": Distance,
    "chinese-remainder": ChineseRemainder,
    "vertex-elimination": VertexElimination,
    "circuit": Circuit,
    "union-find": UnionFind,
}


def _entry_points() -> dict[str, EntryPoint]:
    return plugins.registered("loopsat.encodings")


def encoding_names() -> list[str]:
    """Ours, and then those that other packages register."""
    return [*ENCODINGS, *sorted(_entry_points().keys() - ENCODINGS.keys())]


def encoding_class(encoding: str | type[LoopEncoding]) -> type[LoopEncoding]:
    found: object = encoding
    if isinstance(encoding, str):
        found = ENCODINGS.get(encoding) or _registered(encoding)
    if not (isinstance(found, type) and issubclass(found, LoopEncoding)):
        raise InputError(f"the encoding {quoted(encoding)} is not a subclass of LoopEncoding")
    return found


def _registered(name: str) -> object:
    if name not in _entry_points():
        raise InputError(f"unknown encoding {quoted(name)}; use {', '.join(encoding_names())}")
    try:
        return _entry_points()[name].load()
    except (ImportError, AttributeError, ValueError) as error:
        raise InputError(f"the encoding {quoted(name)} cannot be loaded: {error}") from error
