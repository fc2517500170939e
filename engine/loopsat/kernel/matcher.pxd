cimport cython

from loopsat.kernel.propagator cimport Propagator


@cython.final
cdef class Matcher:
    cdef Propagator kernel
    cdef int[::1] codes, matches
    cdef int stop, end

    @cython.locals(origin=int, offset=int, size=int, clues=tuple, premises=tuple, conclusions=tuple)
    cpdef place(self, int number, template, origins, dict kinds, dict switches)
    @cython.locals(offset=int)
    cdef bint _has_clues(self, int origin, tuple clues, dict kinds) except? -1
    @cython.locals(offset=int, sign=int, code=int)
    cdef bint _add(self, int origin, tuple marks) except? -1
    cdef int _push(self, int code) except? -1
    @cython.locals(start=int, index=int)
    cpdef list applicable(self)
