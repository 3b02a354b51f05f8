cimport cython

ctypedef long long int64

@cython.locals(latest=int64, client=int64, first=int64, index=int64)
cpdef bint window_queue(
    const int64[::1] times, const int64[::1] bounds, int64 requests, int64 window,
    int64[::1] released
)

@cython.locals(client=int64, oldest=int64, admitted=int64, index=int64)
cpdef bint window_reject(
    const int64[::1] times, const int64[::1] bounds, int64 requests, int64 window,
    int64[::1] released
)

@cython.locals(
    largest=int64, step=int64, rest=int64, client=int64, spent=int64, refilled=int64, part=int64,
    index=int64, now=int64, carry=int64, next_part=int64, gap=int64
)
cpdef bint token_bucket(
    const int64[::1] times, const int64[::1] bounds, int64 requests, int64 window, int64 burst,
    bint reject, int64[::1] released
)
