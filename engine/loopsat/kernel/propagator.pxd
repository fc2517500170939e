cimport cython

from loopsat.kernel.formula cimport Formula
from loopsat.kernel.network cimport Network

cdef int CHAIN, CLAUSE, TABLE


cdef class Propagator(Formula):
    cdef readonly int length, settled, conflict
    cdef int clash, drawn_stop, piece_count
    cdef long long wave_count
    cdef int[::1] values, listed, trail, causes, horizons, drawn, far_ends
    cdef unsigned long long[::1] columns

    cdef int _reserve(self, int capacity)
    cpdef int value(self, long long literal)
    cpdef list literals(self, int start=*)
    cpdef list assignment(self)
    cdef int _literal(self, int code)
    cpdef bint assume(self, literals, bint loops)
    cpdef record(self, literals)
    cpdef undo(self, int length)
    cdef int _undo(self, int length)
    cdef int _force(self, int code, int cause)
    cdef int _fail(self, int cause, int clash)
    cdef int _settle(self)
    @cython.locals(waves=int)
    cdef int _run(self, int most_waves, bint loops)
    @cython.locals(work=int)
    cdef int _wake(self, int start)
    cdef int _visit_node(self, int node)
    @cython.locals(negated=int)
    cdef int _apply_node(self, int node)
    cdef int _apply(self, int constraint)
    cdef int _apply_clause(self, int clause, int start, int stop)
    cdef int _apply_count(self, int count, int start, int stop)
    cdef bint _binds(self, int count, int least, int most)
    cdef int _force_rest(self, int count, int start, int stop, int negated)
    cdef int _apply_chain(self, int chain, int start, int stop)
    cdef bint _is_free(self, int index, int start)
    @cython.locals(live=cython.ulonglong, fixed=int, free=int, ones=int, zeros=int, choice=int)
    cdef int _apply_table(self, int table, int start, int stop)
    cdef int _trace(self, int start)
    cdef int _keep_paths_open(self, int first)
    cdef int _finish(self, int closing)
    cdef bint _has_several_pieces(self)
