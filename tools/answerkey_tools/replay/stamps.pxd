cimport cython

ctypedef long long int64

cdef int NUMBER, ZONED, NAIVE


@cython.final
cdef class TimestampReader:
    cdef const unsigned char[::1] text, months
    cdef int64 unit, largest, position
    cdef readonly int kinds
    cdef bint valid

    @cython.locals(count=int64, start=int64, kinds=int, mixed=int)
    cpdef tuple read(self, const unsigned char[::1] text, int64[::1] times)

    cpdef bint has_no_zone(self)

    @cython.locals(start=int64, length=int64, separator=int, year=int64, month=int64, day=int64, days=int64)
    cdef int64 _timestamp(self) noexcept

    @cython.locals(
        hour=int64, minute=int64, second=int64, fraction=int64, seconds=int64,
        colons=bint, midnight=bint,
    )
    cdef int64 _time_on(self, int64 days) noexcept

    @cython.locals(zoned=bint, behind=bint, hours=int64, minutes=int64)
    cdef int64 _offset(self) noexcept

    @cython.locals(unit=int64, kind=int, whole=int64, fraction=int64, _=int64)
    cdef int64 _epoch(self, int64 length) noexcept

    @cython.locals(length=int64, nanoseconds=int64, digit=int64, _=int64)
    cdef int64 _fraction(self, int64 unit) noexcept

    @cython.locals(leap=bint, longest=int64, leap_days=int64)
    cdef int64 _days(self, int64 year, int64 month, int64 day) noexcept

    @cython.locals(start=int64, month=int64, letters=int64)
    cdef int64 _month(self) noexcept

    @cython.locals(value=int64, digit=int64, _=int64)
    cdef inline int64 _digits(self, int64 length) noexcept

    @cython.locals(stop=int64)
    cdef inline int64 _count_digits(self) noexcept

    @cython.locals(matches=bint)
    cdef inline bint _take(self, int byte) noexcept

    cdef inline int64 _scaled(self, int64 whole, int64 unit, int64 rest) noexcept
    cdef inline bint _take_utc(self) noexcept
    cdef inline bint _take_letter(self, int lower) noexcept
    cdef inline void _expect(self, int byte) noexcept
    cdef inline void _skip_padding(self) noexcept
