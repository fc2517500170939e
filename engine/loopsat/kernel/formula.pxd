cimport cython

from loopsat.kernel.network cimport Network

cdef int CHAIN, CLAUSE, COUNT, PAIRS, TABLE, WATCHES_PER_IDLE_LITERAL, WORK_BETWEEN_CHECKS

cpdef long long literal_count(rules, int variable_count) except? -1
cpdef tuple tabled(clauses, counts)
cdef tuple _renamed(literals, dict names, list variables)
@cython.locals(number=cython.longlong)
cdef int _code_among(literal, int variable_count) except? -1


cdef class Formula:
    cdef Network network
    cdef object check
    cdef dict first_words
    cdef readonly int variable_count, constraint_stop
    cdef int capacity, work, watch_stop, word_count
    cdef int[::1] kinds, starts, switches, whens, lows, highs, linked, owners
    cdef int[::1] members, links, first_watches, watches, halves
    cdef long long[::1] visits
    cdef unsigned long long[::1] words

    cpdef declare(self, int variable_count)
    cdef int _reserve(self, int capacity) except? -1
    cdef int _code(self, literal) except? -1
    @cython.final
    cdef int _spend(self, int work) except? -1
    cpdef add_rules(self, rules, switch)
    cpdef int add_clause(self, literals, switch) except? -1
    cpdef int add_count(self, count, switch, bint chained) except? -1
    @cython.final
    @cython.locals(is_the_pair=bint)
    cdef bint _are_apart(self, int one, int other) except? -1
    cpdef int add_table(self, variables, shape, switch) except? -1
    @cython.locals(pair=int, size=int)
    cpdef int add_pairs(self, variables, tuple rows, pairs, int first, int stride, switch, when) except? -1
    cpdef set_owner(self, int constraint, int owner)
    cdef int _first_word(self, tuple words) except? -1
    @cython.final
    cdef int _add(self, int kind, literals, switch, when) except? -1
    @cython.final
    @cython.locals(index=int)
    cdef int _link(self, int constraint) except? -1
    @cython.locals(wanted="int[::1]", idle=cython.longlong)
    cpdef focus(self, switches)
    @cython.final
    @cython.locals(is_pairs=bint)
    cdef int _clue_of(self, int constraint) except? -1
    cdef int _make_room(self, int room) except? -1
    @cython.final
    cdef int _watch(self, int code, int constraint) except? -1
