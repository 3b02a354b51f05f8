cimport cython

ctypedef long long int64

cdef int BLOCK_BITS, SMALL_NEEDS, SMALL_VALUE, SMALL_ANSWERS


@cython.final
cdef class MinimumTree:
    cdef int[::1] tallies, least, need_in, need_out, toll
    cdef int64[::1] rest
    cdef int64 reach, width, leaves, budget, rest_block, need, cost

    @cython.locals(value=int64, node=int64)
    cdef void reset(self, int64 size) noexcept

    cdef inline int64 count(self, int64 value) noexcept

    @cython.locals(block=int64, node=int64)
    cdef inline bint add(self, int64 value) noexcept

    @cython.locals(block=int64, need=int64, cost=int64)
    cdef int64 walk(self, int64 target) noexcept

    @cython.locals(node=int64)
    cdef inline int64 _cross_below(self, int64 block, int64 cost) noexcept

    @cython.locals(need=int64, cost=int64, low=int64, lower=int64, upper=int64)
    cdef void _cross(self, int64 node) noexcept

    @cython.locals(need=int64, cost=int64, least=int64, value=int64, count=int64, missing=int64)
    cdef inline int64 _scan(self, int64 low, int64 stop) noexcept


@cython.locals(
    present=cython.uchar[::1], longest=int64, bits=int64, looked_at=int64, index=int64, value=int64
)
cdef int64 _reach(const int64[::1] values, const int64[::1] bounds)

@cython.locals(index=int64)
cdef bint _has_small_values(const int64[::1] values, int64 start, int64 stop) noexcept

@cython.locals(
    value=int64, best=int64, index=int64, length=int64, need=int64, cost=int64, missing=int64
)
cdef void _solve_by_walks(
    const int64[::1] values, int64 start, int64 stop, int[::1] counts, int64[::1] largest
) noexcept

@cython.locals(best=int64, enough=int64, floor=int64, index=int64, length=int64)
cdef void _solve_by_tree(
    const int64[::1] values, int64 start, int64 stop, MinimumTree tree, int64[::1] largest
) noexcept

@cython.locals(
    largest=cython.longlong[::1], counts=cython.int[::1], tree=MinimumTree,
    case=Py_ssize_t, start=Py_ssize_t, stop=Py_ssize_t,
)
cpdef largest_leftovers(const int64[::1] values, const int64[::1] bounds)
