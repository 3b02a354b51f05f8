cimport cython

@cython.locals(index=Py_ssize_t)
cpdef bint flows(const unsigned char[::1] opens_line, Py_ssize_t first)

@cython.locals(wrapped=cython.uchar, index=Py_ssize_t, after=Py_ssize_t)
cpdef Py_ssize_t hidden_count(
    const long long[::1] numbers, const unsigned char[::1] opens_line, Py_ssize_t start, Py_ssize_t stop
)

@cython.locals(
    lined=bint, size=cython.longlong,
    total=Py_ssize_t, at=Py_ssize_t, kept=Py_ssize_t, case=Py_ssize_t, offset=Py_ssize_t,
)
cpdef tuple split_cases(
    long long[::1] numbers,
    const unsigned char[::1] opens_line,
    Py_ssize_t first,
    long long cases,
    Py_ssize_t most_values,
    long long[::1] bounds,
)
