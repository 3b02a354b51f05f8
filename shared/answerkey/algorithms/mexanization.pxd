cimport cython

ctypedef long long int64

cdef const int SMALL_VALUE, BLOCK_BITS, SMALL_NEEDS, FIRST_WIDTH, FELL_SHORT, ONE_COPY, UNKNOWN


@cython.locals(need=int64, used=int64, value=int64, found=int64)
cdef int64 _plain_walk(const int[::1] counts, int64 target) noexcept

@cython.locals(
    counts=cython.int[::1], case=int64, start=int64, stop=int64, index=int64, length=int64,
    value=int64, best=int64, next_cost=int64,
)
cdef void _climb_plainly(const int64[::1] values, const int64[::1] bounds, int64[::1] largest)


@cython.final
cdef class MinimumTree:
    cdef unsigned int[::1] tallies
    cdef int[::1] least, need_in, need_out, toll
    cdef int64[::1] rest_toll
    cdef int64 width, leaves, budget, rest_block, need, cost

    @cython.locals(value=int64, node=int64)
    cdef void reset(self, int64 width, int64 budget) noexcept

    cdef inline int64 count(self, int64 value) noexcept

    cdef inline void flag(self, int64 value) noexcept

    @cython.locals(need=int64, cost=int64, least=int64, value=int64, count=int64, missing=int64)
    cdef inline int64 _scan(self, int64 low, int64 stop) noexcept

    @cython.locals(low=int64, lower=int64, upper=int64)
    cdef inline void _descend(self, int64 node) noexcept

    @cython.locals(need=int64, cost=int64)
    cdef void _cross(self, int64 node) noexcept

    @cython.locals(node=int64)
    cdef inline int64 _cross_below(self, int64 block, int64 cost) noexcept

    @cython.locals(block=int64, need=int64, cost=int64, other=int64)
    cdef int64 walk(self, int64 target) noexcept

    @cython.locals(block=int64, node=int64)
    cdef inline bint add(self, int64 value) noexcept


@cython.locals(
    tree=MinimumTree, longest=int64, case=int64, start=int64, stop=int64, size=int64, index=int64,
    length=int64, seen=int64, best=int64, least_cost=int64, most_cost=int64, next_cost=int64,
)
cdef void _climb_by_tree(const int64[::1] values, const int64[::1] bounds, int64[::1] largest)

@cython.locals(largest=cython.longlong[::1], small=int64, case=int64)
cpdef largest_leftovers(const int64[::1] values, const int64[::1] bounds)
