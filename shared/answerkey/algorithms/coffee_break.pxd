cimport cython

ctypedef long long int64

cdef extern from *:
    """
    #ifdef __SIZEOF_INT128__
    typedef unsigned __int128 wide;
    #else
    typedef unsigned long long wide; /* the estimate is then too low, which is still correct */
    #endif
    """
    ctypedef unsigned long long wide

cdef double _ALMOST_2_TO_64


@cython.final
cdef class Sandpile:
    cdef int[::1] empty
    cdef int64 gap, depth

    @cython.locals(pushed=int64, distance=int64, lost=int64, steps=cython.ulonglong, wide_steps=wide)
    cdef inline int64 settle(self, int64 room, int64 students, unsigned long long inverse) noexcept


@cython.locals(largest=int64, bits=int64, spare=int64, case=Py_ssize_t, index=Py_ssize_t)
cpdef Py_ssize_t first_overflow(const int64[::1] rooms, const int64[::1] bounds)

@cython.locals(
    most=cython.longlong[::1], left=Sandpile, right=Sandpile, from_left=int64, from_right=int64,
    inverse=int64,
    case=Py_ssize_t, start=Py_ssize_t, stop=Py_ssize_t,
    step=Py_ssize_t, ahead=Py_ssize_t, behind=Py_ssize_t,
)
cpdef most_students(const int64[::1] rooms, const int64[::1] bounds)
