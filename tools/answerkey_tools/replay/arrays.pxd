cimport cython

ctypedef long long int64

ctypedef fused integer:
    int
    int64

@cython.locals(
    varying=int64, index=int64, shift=int64, column=cython.int[::1], narrow_spare=cython.int[::1],
    wide_spare=cython.longlong[::1]
)
cpdef sort(int64[::1] values, carried=*)

@cython.locals(starts=cython.longlong[::1], index=int64, digit=int64)
cdef _sort_by_digit(int64[::1] keys, int64 shift, integer[::1] values, integer[::1] spare)

@cython.locals(index=int64)
cpdef group(const int64[::1] times, const int[::1] keys, int64[::1] bounds, int64[::1] grouped)

@cython.locals(count=int64, index=int64)
cpdef int64 count_differing(const int64[::1] first, const int64[::1] second)

@cython.locals(clients=int64, client=int64, index=int64)
cpdef int64 fill_hits(
    const int64[::1] times, const int64[::1] released, const int64[::1] bounds, int64[::1] hits
)

@cython.locals(longest=int64, drains_at=int64, index=int64)
cpdef tuple fill_waits(const int64[::1] times, const int64[::1] released, int64[::1] waits)

@cython.locals(departed=int64, peak=int64, index=int64)
cpdef int64 fill_queue(const int64[::1] times, const int64[::1] released, int64[::1] queue)

@cython.locals(highest=int64, start=int64, client=int64, oldest=int64, index=int64)
cpdef int64 fill_peaks(
    const int64[::1] times, const int64[::1] bounds, int64 window, int64[::1] peaks
)

@cython.locals(index=int64)
cpdef bin_hits(
    const int64[::1] times, const int64[::1] released, int64 first, int64 width, int64[::1] bins
)

@cython.locals(index=int64, duration=int64, rest=int64)
cpdef subtract(int64[::1] times, const int64[::1] durations, int64 step)

@cython.locals(distance=int64, index=int64)
cpdef int64 max_distance(const int64[::1] times, int64 centre)

@cython.locals(count=int64, index=int64, latest=int64)
cpdef int64 fill_steps_back(const int64[::1] times, int64 min_step, int64 run_length, int64[::1] indexes)

@cython.locals(result=int64, index=int64)
cpdef int64 xor_all(const int64[::1] values)

@cython.locals(part=int64, index=int64, slot=int64, previous=int64)
cpdef mark_repeats(
    const int64[::1] hashes, const int64[::1] bounds, int[::1] table, int[::1] earlier,
    int[::1] allowed, unsigned char[::1] flags
)

@cython.locals(target=cython.longlong[::1], index=int64)
cpdef hash_cells(list cells)

@cython.locals(
    hashes=cython.longlong[::1], target=cython.int[::1], mask=int64, index=int64, cell_hash=int64,
    slot=int64, _=int64
)
cpdef number_cells(list cells, int64[::1] cache, number_of)

@cython.locals(index=int64)
cpdef tally(const int[::1] numbers, int64[::1] counts)
