cimport cython

from loopsat.kernel.formula cimport Formula
from loopsat.kernel.network cimport Network

cdef int CHAIN, CLAUSE, PAIRS, TABLE


cdef class Propagator(Formula):
    cdef readonly int length, settled, conflict
    cdef public int only
    cdef bint carries
    cdef int clash, drawn_stop, piece_count
    cdef long long wave_count
    cdef int[::1] values, listed, trail, causes, horizons, drawn, far_ends, carried
    cdef unsigned long long[::1] columns

    cdef int _reserve(self, int capacity) except? -1
    cpdef carry(self, variables)
    cpdef int value(self, literal) except? -1
    cpdef list literals(self, int start=*)
    cpdef list literals_up_to(self, int last, int start)
    cpdef list assignment(self)
    cdef int _literal(self, int code) except? -1
    cpdef bint assume(self, literals, bint loops) except? -1
    cpdef bint suppose(self, literals, int most_waves, bint loops) except? -1
    cpdef record(self, literals)
    cpdef undo(self, int length)
    cdef int _undo(self, int length) except? -1
    @cython.final
    cdef int _force(self, int code, int cause) except? -1
    @cython.final
    cdef int _fail(self, int cause, int clash) except? -1
    @cython.final
    cdef int _settle(self, int stop) except? -1
    @cython.final
    cdef int _carried_first(self) except? -1
    @cython.locals(waves=int, stop=int)
    cdef int _run(self, int most_waves, bint loops) except? -1
    @cython.locals(work=int)
    @cython.final
    cdef int _wake(self, int start) except? -1
    @cython.final
    cdef int _visit_node(self, int node) except? -1
    @cython.locals(drawn=int, possible=int, negated=int)
    @cython.final
    cdef int _apply_node(self, int node) except? -1
    @cython.final
    cdef int _apply(self, int constraint) except? -1
    @cython.final
    cdef int _apply_clause(self, int clause, int start, int stop) except? -1
    @cython.final
    @cython.locals(certain=int, possible=int)
    cdef int _apply_count(self, int count, int start, int stop) except? -1
    @cython.final
    cdef bint _binds(self, int count, int least, int most) except? -1
    @cython.final
    cdef int _force_rest(self, int count, int start, int stop, int negated) except? -1
    @cython.final
    @cython.locals(is_packed=bint, is_free=bint, barred=int, run=int, most=int, certain=int)
    cdef int _apply_chain(self, int chain, int start, int stop) except? -1
    @cython.final
    cdef bint _is_free(self, int index, int start) except? -1
    @cython.locals(live=cython.ulonglong, fixed=int, free=int, ones=int, noughts=int, choice=int)
    @cython.final
    cdef int _apply_table(self, int table, int start, int stop) except? -1
    @cython.final
    cdef int _apply_pairs(self, int table, int start, int stop) except? -1
    @cython.final
    cdef bint _decide(self, int code, unsigned long long live, unsigned long long rows, int table) except? -1
    @cython.final
    cdef int _trace(self, int start) except? -1
    cdef int _keep_paths_open(self, int first) except? -1
    @cython.final
    @cython.locals(needs=cython.ulonglong, offers=cython.ulonglong, last=int, onward=int, node=int)
    cdef bint _is_untethered(self, int start) except? -1
    @cython.final
    cdef int _finish(self, int closing) except? -1
    @cython.final
    cdef bint _has_several_pieces(self) except? -1
