"""Ways to state that the edges form one loop rather than several."""

from loopsat.core.errors import InputError, quoted
from loopsat.modelling.registry import registered
from loopsat.solving.encodings.base import LoopEncoding
from loopsat.solving.encodings.directed_cut import DirectedCut
from loopsat.solving.encodings.eager import ChineseRemainder, Distance, Lfsr, VertexElimination
from loopsat.solving.encodings.lazy_cut import LazyCut
from loopsat.solving.encodings.lazy_cycle import LazyCycle
from loopsat.solving.encodings.native import Circuit, UnionFind
from loopsat.solving.encodings.propagation import PathEnds

ENCODINGS: dict[str, type[LoopEncoding]] = {
    "lazy-cut": LazyCut,
    "lazy-cycle": LazyCycle,
    "directed-cut": DirectedCut,
    "path-ends": PathEnds,
    "distance": Distance,
    "lfsr": Lfsr,
    "chinese-remainder": ChineseRemainder,
    "vertex-elimination": VertexElimination,
    "circuit": Circuit,
    "union-find": UnionFind,
}


GROUP = "loopsat.encodings"


def encoding_names() -> list[str]:
    """Ours, and then those that other packages register."""
    return [*ENCODINGS, *sorted(registered(GROUP).keys() - ENCODINGS.keys())]


def encoding_class(encoding: str | type[LoopEncoding]) -> type[LoopEncoding]:
    found: object = encoding
    if isinstance(encoding, str):
        found = ENCODINGS.get(encoding) or _registered(encoding)
    if not (isinstance(found, type) and issubclass(found, LoopEncoding)):
        raise InputError(f"the encoding {quoted(encoding)} is not a subclass of LoopEncoding")
    return found


def _registered(name: str) -> object:
    if name not in registered(GROUP):
        raise InputError(f"unknown encoding {quoted(name)}; use {', '.join(encoding_names())}")
    try:
        return registered(GROUP)[name].load()
    except Exception as error:  # another package's code may raise anything
        raise InputError(f"the encoding {quoted(name)} cannot be loaded: {error}") from error
