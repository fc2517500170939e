cimport cython

from loopsat.kernel.network cimport Network
from loopsat.kernel.propagator cimport Propagator

cdef int ENDLESS


cdef class Prober(Propagator):
    cdef long long sweep_count
    cdef int suspect_count, hidden
    cdef int[::1] suspects, areas, queue
    cdef long long[::1] cleared

    cdef int _reserve(self, int capacity) except? -1
    cpdef hide(self, int switch)
    cpdef suspect(self, literals)
    cpdef suspect_all(self, int last)
    cdef int _suspect_both_ways(self, int variable) except? -1
    @cython.locals(last=int)
    cpdef reverse_suspects(self)
    cpdef bint is_decided(self) except? -1
    cpdef list undecided(self)
    @cython.locals(is_open=bint)
    cpdef list failures(self, int most_waves)
    cpdef list quickest_failures(self, int most_waves, bint loops)
    cpdef bint probe(self, int most_waves, bint loops) except? -1
    cdef int _waves_to_fail(self, int code, int most_waves, bint loops) except? -1
    @cython.locals(size=int, depth=int, place=int, places=cython.int[::1], lengths=cython.int[::1])
    cpdef bint complete(self, guesses, int most_dead_ends) except? -1
    cpdef list closings(self)
    cpdef int last_gap(self) except? -1
    cpdef list by_parity(self, Network dual)
    @cython.final
    cdef bint _is_open_pair(self, int code) except? -1
    cdef Network _checked(self, Network dual)
    cpdef list by_connectivity(self)
    @cython.locals(key=cython.longlong, first=int)
    cpdef list bottlenecks(self, Network dual)
    cdef int _nearest_on_loop(self, int start, int one, int other) except? -1
    cdef bint _owes_to_hidden(self, int node) except? -1
    @cython.locals(is_broken=bint)
    cdef int _broken_among(self, int watch) except? -1
    cdef int _show(self, int code, int shown) except? -1
    cdef int _retract(self, int length) except? -1
    cdef int _find_areas(self, Network graph, int passable) except? -1
