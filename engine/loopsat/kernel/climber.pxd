cimport cython

from loopsat.kernel.matcher cimport Matcher
from loopsat.kernel.network cimport Network
from loopsat.kernel.reasoner cimport Reasoner

cdef int ENDLESS, FEW_GROUPS, MOST_WHAT_IFS_FOR_A_CLUE


@cython.final
cdef class Climber:
    cdef Reasoner kernel
    cdef object others
    cdef Network dual, faces
    cdef list matchers, aims, groups
    cdef int waves, aim_waves, room, what_ifs
    cdef bint areas, crowding

    cpdef bint climb(self) except? -1
    @cython.locals(matcher=Matcher)
    cdef bint _climb(self, int start, bint thorough) except? -1
    cdef bint _step(self) except? -1
    cdef bint _fails(self, int code) except? -1
    cpdef list spare(self, groups, int most, int what_ifs, int waves)
    cdef int _thin(self, int first, int stop, int start) except? -1
    cdef int _thin_beside(self, int first, int stop, int first_on, int stop_on) except? -1
    cdef bint _climb_by_what_ifs(self) except? -1
