cimport cython

@cython.locals(index=Py_ssize_t)
cpdef Py_ssize_t first_out_of_order(const long long[::1] times)

@cython.locals(index=Py_ssize_t, latest=cython.longlong, blocker=cython.longlong)
cpdef Py_ssize_t release(
    const long long[::1] times, Py_ssize_t capacity, long long window, long long[::1] released
)
