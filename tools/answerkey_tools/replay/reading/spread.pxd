cimport cython

ctypedef long long int64


@cython.final
cdef class Spread:
    cdef readonly int64 first, second, last, second_last, resolution

    @cython.locals(first_at=int64, last_at=int64, at=int64, time=int64)
    cpdef tuple add(self, const int64[::1] times)
