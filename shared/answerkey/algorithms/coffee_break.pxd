cimport cython

ctypedef long long int64
ctypedef unsigned long long uint64

cdef extern from *:
    """
    #ifdef __SIZEOF_INT128__
    typedef unsigned __int128 wide;
    #else
    typedef unsigned long long wide; /* the estimate is then 0, and the remainder shows it */
    #endif
    """
    ctypedef unsigned long long wide

cdef const double SCALE


@cython.final
cdef class Sandpile:
    cdef int[::1] gaps
    cdef int64 depth

    @cython.locals(pushed=int64)
    cdef inline (int64, int64) settle(self, uint64 gap, uint64 room, int64 students) noexcept


@cython.locals(turns=int64)
cdef (int64, int64) _go_round(uint64 gap, int64 room, int64 pushed) noexcept

@cython.locals(rounded_down=int64, reciprocal=uint64, estimate=uint64, remainder=uint64)
cdef (uint64, uint64) _divide(wide number, unsigned int divisor) noexcept

@cython.locals(largest=int64, spare=int64, case=Py_ssize_t, index=Py_ssize_t)
cpdef Py_ssize_t first_overflow(const int64[::1] rooms, const int64[::1] bounds)

@cython.locals(
    most=cython.longlong[::1], sums_fit=bint, bits=int64, left=Sandpile, right=Sandpile,
    left_gap=int64, right_gap=int64, from_left=int64, from_right=int64,
    case=Py_ssize_t, start=Py_ssize_t, stop=Py_ssize_t, index=Py_ssize_t,
    room=Py_ssize_t, ahead=Py_ssize_t, behind=Py_ssize_t,
)
cpdef most_students(const int64[::1] rooms, const int64[::1] bounds)
