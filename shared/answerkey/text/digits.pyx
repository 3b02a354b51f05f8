"""Scans and prints decimal numbers eight digits at a time. `digits.py` states the contract.

A word is eight bytes of text in one integer, the first byte lowest. This is the portable path. Where
the processor allows, the loops in `vectors.h` take over the middle of a text.
"""

cimport cython
from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from libc.stdint cimport INT64_MAX, int64_t, uint32_t, uint64_t
from libc.string cimport memcpy

ctypedef unsigned char byte

cdef extern from "vectors.h":
    const uint64_t[20] POWERS
    uint64_t load_word(const byte *at)
    int lowest_bit(uint64_t word)
    int digit_count(uint64_t number)
    void prefer_huge_pages(byte *at, size_t size)
    bint has_vectors()
    const byte *scan_blocks(
        const byte *at, const byte *end, long long *numbers, byte *flags, int64_t room, int64_t *count
    )
    int64_t print_groups(const long long *numbers, int64_t count, const long long *bound, byte *end)
    int64_t count_digits(const long long *numbers, int64_t count)

cdef enum:
    LONGEST = 100
    REACH = 24  # the three words that the longest number spans
    E4 = 10_000
    E8 = 100_000_000

MAX_DIGITS = LONGEST

cdef bint vectors = has_vectors()
cdef uint32_t[E4] QUADS  # each index as four characters
cdef byte[E4] ZEROS  # how many of each index's four characters are leading zeros


cdef void fill_tables() noexcept:
    cdef uint32_t i
    for i in range(<uint32_t>E4):
        QUADS[i] = i // 1000 | (i // 100 % 10) << 8 | (i // 10 % 10) << 16 | (i % 10) << 24
        QUADS[i] |= 0x30303030
        ZEROS[i] = (i < 10) + (i < 100) + (i < 1000)


fill_tables()


def use_vectors(bint wanted):
    global vectors
    vectors = wanted and has_vectors()
    return vectors


cdef inline uint64_t load_digits(const byte *at) noexcept:
    """A word in which the characters 0 to 9 are the values 0 to 9."""
    return load_word(at) ^ 0x3030303030303030ULL


@cython.overflowcheck(False)
cdef inline uint64_t non_digits(uint64_t word) noexcept:
    """Sets the top bit of the first byte above 9, and of none before it."""
    return (word | (word + 0x7676767676767676ULL)) & 0x8080808080808080ULL


@cython.overflowcheck(False)
cdef inline uint64_t value_of(uint64_t word) noexcept:
    """Folds eight digits into pairs, then fours, then one number. The products may wrap."""
    word = (word * (10ULL << 8 | 1) >> 8) & 0x00FF00FF00FF00FFULL
    word = (word * (100ULL << 16 | 1) >> 16) & 0x0000FFFF0000FFFFULL
    return word * (10_000ULL << 32 | 1) >> 32


@cython.overflowcheck(False)
cdef inline int read_by_words(const byte *at, uint64_t *number) noexcept:
    """The length of the number at `at`, or 0 if it needs `read_by_bytes`. Needs REACH bytes."""
    cdef uint64_t word, ends, value = 0
    cdef int offset, tail
    if not c'0' <= at[1] <= c'9':
        number[0] = at[0] - c'0'
        return 1
    for offset in range(0, REACH, 8):
        word = load_digits(at + offset)
        ends = non_digits(word)
        if ends:
            tail = lowest_bit(ends) >> 3
            # There are two shifts because a single shift by 64 bits is undefined.
            number[0] = value * POWERS[tail] + value_of(word << 8 << (56 - 8 * tail))
            return offset + tail if offset + tail <= 19 and number[0] <= INT64_MAX else 0
        value = value * E8 + value_of(word)
    return 0


cdef int read_by_bytes(const byte *at, const byte *end, uint64_t *number) noexcept:
    """The length of the number at `at`, or 0 if it is too long or too large."""
    cdef uint64_t digit, value = 0
    cdef int length = 0
    while at + length < end and c'0' <= at[length] <= c'9':
        digit = at[length] - c'0'
        if length == LONGEST or value > (INT64_MAX - digit) // 10:
            return 0
        value = 10 * value + digit
        length += 1
    number[0] = value
    return length


def scan(const byte[::1] text, Py_ssize_t start, long long[::1] numbers, byte[::1] opens_line):
    cdef Py_ssize_t size = len(text), room = min(len(numbers), len(opens_line))
    cdef int64_t count = 0, by_vectors
    if not 0 <= start < size:
        return 0, size
    cdef const byte *first = &text[0]
    cdef const byte *at = first + start
    cdef const byte *end = first + size
    cdef long long *found = &numbers[0] if room else NULL
    cdef byte *flags = &opens_line[0] if room else NULL
    cdef uint64_t number = 0, slow_number = 0
    cdef int length
    cdef bint opens = True
    cdef Py_ssize_t vectors_from = start + REACH if vectors else size
    while at < end:
        if c'0' <= at[0] <= c'9' and at - first >= vectors_from and count < room:
            flags[count], by_vectors = opens, count
            at = scan_blocks(at, end, found, flags, room, &by_vectors)
            count, opens = by_vectors, flags[by_vectors]
            vectors_from = at - first + 128  # skips the block at which `scan_blocks` stopped
        elif c'0' <= at[0] <= c'9':
            length = read_by_words(at, &number) if end - at >= REACH else 0
            if length == 0:
                length = read_by_bytes(at, end, &slow_number)
                number = slow_number  # a variable of its own keeps `number` in a register
            if length == 0 or count == room:
                break
            found[count] = number
            flags[count] = opens
            count += 1
            opens = False
            at += length
            if at < end and at[0] == c' ':  # skipping the usual space here saves an iteration
                at += 1
        elif at[0] == c'\n' or at[0] == c'\r':
            opens = True
            at += 1
        elif at[0] == c' ' or at[0] == c'\t':
            at += 1
        else:
            break
    return count, at - first


cdef Py_ssize_t text_size(const long long *values, Py_ssize_t count) noexcept:
    """Returns the printed size. Neighbours mostly have equal lengths, so the last one is reused."""
    if vectors:
        return count + count_digits(values, count)
    cdef uint64_t number, low = 0, span = 10
    cdef Py_ssize_t index, length = 1, size = count
    for index in range(count):
        number = values[index]
        if number < low or number - low >= span:
            length = digit_count(number)
            low = POWERS[length - 1] if length > 1 else 0
            span = POWERS[length] - low
        size += length
    return size


cdef inline byte *write_four(byte *at, uint32_t number) noexcept:
    memcpy(at, &QUADS[number], 4)
    return at + 4


cdef inline byte *write_eight(byte *at, uint32_t number) noexcept:
    return write_four(write_four(at, number // <uint32_t>E4), number % <uint32_t>E4)


cdef inline byte *write_leading(byte *at, uint32_t number) noexcept:
    """Writes a number below 10^8 without its leading zeros."""
    cdef uint32_t head = number if number < E4 else number // <uint32_t>E4
    cdef uint32_t quad = QUADS[head] >> 8 * ZEROS[head]
    memcpy(at, &quad, 4)
    at += 4 - ZEROS[head]
    return at if number < E4 else write_four(at, number % <uint32_t>E4)


cdef inline byte *write_number(byte *at, uint64_t number) noexcept:
    """Writes the number, and perhaps three bytes of rubbish after it."""
    if number < 10:
        at[0] = c'0' + number
        return at + 1
    if number < E8:
        return write_leading(at, number)
    cdef uint64_t high = number // E8
    if high < E8:
        at = write_leading(at, high)
    else:
        at = write_eight(write_leading(at, high // E8), high % E8)
    return write_eight(at, number % E8)


def print_rows(const long long[::1] values, const long long[::1] bounds):
    cdef Py_ssize_t count = len(values)
    if count == 0:
        return b""
    cdef const long long *numbers = &values[0]
    # Measuring first lets the result be made once, at its exact size.
    cdef Py_ssize_t case, index, length, size = text_size(numbers, count)
    text = PyBytes_FromStringAndSize(NULL, size)
    cdef byte *at = <byte *>PyBytes_AsString(text)
    cdef byte[REACH] spare
    prefer_huge_pages(at, size)
    if vectors:
        count = print_groups(numbers, count, &bounds[len(bounds) - 1], at + size)
    case = 1
    for index in range(count):
        if index < count - 1:
            at = write_number(at, numbers[index])
        else:  # `write_number` could write past the end of the text
            length = write_number(spare, numbers[index]) - &spare[0]
            memcpy(at, spare, length)
            at += length
        at[0] = c' '
        if index + 1 == bounds[case]:
            at[0] = c'\n'
            case += 1
        at += 1
    return text
