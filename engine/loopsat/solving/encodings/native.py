"""The single-loop rule as a back end's own constraint, with no clauses and no lazy rounds."""

from loopsat.solving.backend import Backend
from loopsat.solving.encodings.base import LoopEncoding


class Circuit(LoopEncoding):
    """CP-SAT's own circuit constraint: two arcs for each edge, and no lazy rounds."""

    backends = ("cpsat",)

    def encode(self, backend: Backend) -> None:
        from loopsat.solving.cpsat import CpSatBackend

        assert isinstance(backend, CpSatBackend)
        backend.add_circuit(self.graph)


class UnionFind(LoopEncoding):
    """The loop rule of the back end `search`, which tracks the ends of the paths drawn so far."""

    backends, allows_several = ("search",), True

    def encode(self, backend: Backend) -> None:
        from loopsat.solving.backtracking import SearchBackend

        assert isinstance(backend, SearchBackend)
        backend.add_single_loop(self.graph)
