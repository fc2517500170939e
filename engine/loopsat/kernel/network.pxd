cimport cython


@cython.final
cdef class Network:
    cdef readonly int first_edge, stop
    cdef int[::1] tails, spans, starts, incident

    cdef int _node(self, int node) except? -1

    @cython.locals(edge=int)
    cpdef list edges_in(self, values)

    @cython.locals(edge=int, one="int[::1]", both="int[::1]")
    cpdef list loops(self, edges)

    cpdef list edges_at(self, int node)
