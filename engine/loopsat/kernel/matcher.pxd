cimport cython

from loopsat.kernel.propagator cimport Propagator

cdef int TEMPLATE, ORIGIN, MIDDLE, END, NEXT_WAITING, HEAD


@cython.final
cdef class Matcher:
    cdef Propagator kernel
    cdef int[::1] codes, parts, spots, kinds, switches, matches, first_waiting
    cdef int reach, stop, end

    @cython.locals(spot=int, size=int, template=int, origins="int[::1]")
    cpdef place(self, kinds, switches)
    cdef bint _has_clues(self, int template, int origin) except? -1
    @cython.locals(room=int, index=int)
    cdef int _add_match(self, int template, int origin) except? -1
    @cython.locals(code=int, index=int)
    cdef bint _add_marks(self, int part, int origin) except? -1
    cdef int _push(self, int code) except? -1
    cdef int _wait(self, int match, int code) except? -1
    cdef int _first_untrue(self, int start, int stop) except? -1
    @cython.locals(part=int, node=int, index=int)
    cdef int _loop_outside(self, int match) except? -1
    @cython.locals(match=int, index=int, node=int, is_ready=bint)
    cpdef list applicable(self)
    cdef int _fire(self, int start) except? -1
    cdef int _wake(self, int code) except? -1
