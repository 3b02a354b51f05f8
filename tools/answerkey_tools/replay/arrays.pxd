cimport cython

ctypedef long long int64

@cython.locals(source=cython.longlong[::1], varying=int64, index=int64, shift=int64)
cpdef in_order(const int64[::1] values)

@cython.locals(starts=cython.longlong[::1], index=int64, digit=int64)
cdef _distribute(const int64[::1] source, int64 shift, int64[::1] target)

@cython.locals(count=int64, index=int64)
cpdef int64 count_differing(const int64[::1] first, const int64[::1] second)

@cython.locals(longest=int64, last=int64, index=int64)
cpdef tuple fill_waits(const int64[::1] times, const int64[::1] released, int64[::1] waits)

@cython.locals(gone=int64, peak=int64, index=int64)
cpdef int64 fill_queue(const int64[::1] times, const int64[::1] released, int64[::1] queue)
