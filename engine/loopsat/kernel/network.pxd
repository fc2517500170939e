cimport cython


@cython.final
cdef class Network:
    cdef readonly int first_edge, stop
    cdef readonly bint has_several
    cdef int tether_count
    cdef int[::1] tails, spans, starts, incident
    cdef unsigned long long[::1] needs, offers

    @cython.locals(index=int, bit=cython.ulonglong)
    cpdef allow_several(self, tethers)

    cdef int _node(self, int node) except? -1

    @cython.locals(edge=int)
    cpdef list edges_in(self, values)

    @cython.locals(edge=int, one="int[::1]", both="int[::1]")
    cpdef list loops(self, edges)

    cpdef list edges_at(self, int node)
