cimport cython

from loopsat.kernel.network cimport Network
from loopsat.kernel.prober cimport Prober

cdef int CLAUSE, TABLE


@cython.final
cdef class Reasoner(Prober):
    cpdef list woken_by(self, literals)
    cpdef list forced_by(self, int cause)
    cpdef list crowded_edges(self)
    cpdef list premises(self, int cause, conclusions, dear)
    @cython.locals(code=int, forces=bint)
    cdef bint _still_forces(self, int cause, list codes) except? -1
    cdef int _act(self, int cause) except? -1
    cdef bint _is_node(self, int cause) except? -1
    @cython.locals(code=int)
    cdef list _known(self, int cause)
    @cython.locals(node=int)
    cpdef list loop_premises(self, int edge)
    @cython.locals(face=int, way=int)
    cpdef list curve(self, Network dual, int edge)
    cdef Network _with_edge(self, Network graph, int edge)
    cpdef list history(self, int start)
    @cython.locals(certain=int, clause_count=int, start=int, stop=int, index=int, rows=tuple, literals="int[::1]", starts="int[::1]")
    cpdef tuple residue(self)
