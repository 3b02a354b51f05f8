cimport cython

ctypedef long long int64

@cython.locals(index=Py_ssize_t)
cpdef Py_ssize_t first_out_of_order(const int64[::1] times)

@cython.locals(index=Py_ssize_t, latest=int64, before=int64, time=int64, blocker=int64)
cpdef Py_ssize_t release(
    const int64[::1] times, Py_ssize_t capacity, int64 window, int64[::1] released
)
