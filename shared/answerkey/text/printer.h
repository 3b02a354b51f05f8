/* Prints numbers four at a time, from the last one backwards. Whole words are stored, so each
 * number overwrites the leading zeros of the one after it. */

#define ALWAYS_INLINE VECTOR __attribute__((always_inline)) /* so that `size` is a constant */

enum { SPARED = 12 }; /* digits.pyx prints the first 12, which leaves room for leading zeros */

VECTOR u64x4 load_four(const long long *numbers) {
    u64x4 four;
    memcpy(&four, numbers, sizeof four);
    return four;
}

/* 2^bits / divisor, rounded up. Each use is exact for the range that its function takes. */
#define RECIPROCAL(divisor, bits) ((1ULL << (bits)) / (divisor) + 1)

/* Each half of a word, below 10^4, as four digits. Here and below, adding a quotient times
 * (2^bits - divisor) leaves the remainder in the low bits, and the quotient above them. */
VECTOR u64x4 spell_fours(u64x4 fours) {
    u16x16 hundreds = high_product((u16x16)fours, RECIPROCAL(100, 16 + 3)) >> 3;
    u16x16 pairs = ((u16x16)fours | (u16x16)((u32x8)hundreds << 16)) - hundreds * 100;
    u16x16 tens = high_product(pairs, RECIPROCAL(10, 16));
    u16x16 digits = pairs + tens * ((1 << 8) - 10);
    return reverse_bytes((u64x4)(digits + (uint16_t)ZERO_TEXT));
}

/* Four numbers below 10^8 as words, with leading zeros. */
VECTOR u64x4 spell_eights(u64x4 values) {
    u64x4 high = low_half_times(values, RECIPROCAL(TEN_TO_4, 40)) >> 40;
    return spell_fours(values + low_half_times(high, (1ULL << 32) - TEN_TO_4));
}

/* Returns the quotients and leaves the remainders. `guess` is each quotient, or one less. */
VECTOR u64x4 divide(u64x4 *values, uint64_t divisor, u64x4 guess) {
    *values -= times(guess, divisor);
    u64x4 too_low = (u64x4)((i64x4)*values > (int64_t)divisor - 1);
    *values -= too_low & divisor;
    return guess - too_low;
}

/* Fills the `size` last words of each of four numbers, the lowest digits first. Each guess comes
 * from the highest 32 bits that its number can have, times a reciprocal of at most 32 bits. */
ALWAYS_INLINE void spell(u64x4 four, int size, u64x4 words[3]) {
    if (size > 2) {
        u64x4 guess = low_half_times(four >> 32, UINT64_MAX / TEN_TO_16) >> 32;
        words[2] = spell_fours(divide(&four, TEN_TO_16, guess));
    }
    if (size > 1) {
        enum { DROPPED = 54 - 32, SCALE = 58 }; /* 10^16 < 2^54, and 2^58 / 10^8 < 2^32 */
        u64x4 guess = low_half_times(four >> DROPPED, (1ULL << SCALE) / TEN_TO_8);
        guess >>= SCALE - DROPPED;
        words[1] = spell_eights(divide(&four, TEN_TO_8, guess));
    }
    words[0] = spell_eights(four);
}

/* Stores the words of number `i` of four, so that they end at `end`. */
ALWAYS_INLINE void store(const u64x4 words[3], int size, int i, unsigned char *end) {
    uint64_t word = words[size - 1][i];
    if (size != 2) memcpy(end - 8 * size, &word, 8);
    if (size == 1) return;
    u64x4 pairs = i & 1 ? second_words(words[1], words[0]) : first_words(words[1], words[0]);
    store_half(end - 16, pairs, i / 2);
}

/* The numbers from `low` to `high` have `length` digits. Neighbours mostly have the same length. */
typedef struct {
    uint64_t low, high, length;
} Width;

VECTOR Width width_of(uint64_t number) {
    int length = digit_count(number);
    return (Width){length > 1 ? POWERS[length - 1] : 0, POWERS[length] - 1, length};
}

VECTOR u64x4 outside(u64x4 four, Width width) {
    return ((four - width.low) | (width.high - four)) >> 63;
}

/* Prints the four numbers from `*first`, then moves back over fours of the same width and row, and
 * prints those. Returns where the text now starts. */
ALWAYS_INLINE unsigned char *print_run(const long long *numbers, int64_t *first, int size,
                                       const long long **bound, unsigned char *end) {
    u64x4 words[3];
    int64_t at = *first;
    spell(load_four(numbers + at), size, words);
#pragma GCC unroll 4
    for (int i = 3; i >= 0; i--) {
        int ends_row = **bound == at + i + 1;
        *--end = ends_row ? '\n' : ' ', *bound -= ends_row;
        store(words, size, i, end);
        end -= digit_count(numbers[at + i]);
    }
    Width width = width_of(numbers[at]);
    int64_t least = **bound > SPARED ? **bound : SPARED;
    for (; width.length > 1 && at - 4 >= least; at -= 4) { /* single digits have a quicker way */
        u64x4 four = load_four(numbers + at - 4);
        if (any(outside(four, width))) break;
        spell(four, size, words);
#pragma GCC unroll 4
        for (int i = 3; i >= 0; i--, end -= width.length) {
            *--end = ' ';
            store(words, size, i, end);
        }
    }
    *first = at;
    return end;
}

/* Four numbers below 8, among which no row ends. */
VECTOR unsigned char *print_single_digits(const uint64_t four[4], unsigned char *end) {
    const uint64_t zeros_and_spaces = 0x2030203020302030; /* "0 0 0 0 " */
    uint64_t word = four[0] | four[1] << 16 | four[2] << 32 | four[3] << 48 | zeros_and_spaces;
    return memcpy(end - 8, &word, 8);
}

/* A number below 64, and a space. */
VECTOR unsigned char *print_short(uint32_t number, unsigned char *end) {
    const uint32_t zeros_in_spaces = 0x20303020; /* " 00 " */
    uint32_t tens = number * RECIPROCAL(10, 10) >> 10;
    uint32_t word = tens << 8 | (number - 10 * tens) << 16 | zeros_in_spaces;
    memcpy(end - 4, &word, 4);
    return end - 2 - (tens != 0);
}

/* Prints backwards from `end`, and returns how many numbers are left to print. `bound` points to
 * the last of the rows' bounds. */
VECTOR int64_t print_groups(const long long *numbers, int64_t count, const long long *bound,
                            unsigned char *end) {
    const int64_t long_run = 64; /* for short numbers, print_run pays off only on a run this long */
    int64_t first = count - 4;
    for (; first >= SPARED; first -= 4) {
        const uint64_t *four = (const uint64_t *)numbers + first;
        /* `all` is at least the largest of the four, and is below a power of 2 only if each is. */
        uint64_t all = four[0] | four[1] | four[2] | four[3];
        if (all < 8 && *bound <= first) {
            end = print_single_digits(four, end);
        } else if (all < 16 || (all < 64 && first - *bound < long_run)) {
            for (int i = 3; i >= 0; i--) {
                unsigned char *separator = end - 1;
                end = print_short(four[i], end);
                if (*bound == first + i + 1) *separator = '\n', bound--;
            }
        } else if (all < TEN_TO_8) {
            end = print_run(numbers, &first, 1, &bound, end);
        } else if (all < TEN_TO_16) {
            end = print_run(numbers, &first, 2, &bound, end);
        } else {
            end = print_run(numbers, &first, 3, &bound, end);
        }
    }
    return first + 4;
}

/* Counts the digits of all numbers. A batch is counted as if all were as long as its longest. Then
 * each power of ten below that takes one away for each smaller number. */
VECTOR int64_t count_digits(const long long *numbers, int64_t count) {
    enum { BATCH = 64 };
    int64_t total = 0;
    for (; count >= BATCH; count -= BATCH, numbers += BATCH) {
        u64x4 all = {0};
        for (int i = 0; i < BATCH; i += 4) all |= load_four(numbers + i);
        int length = digit_count(all[0] | all[1] | all[2] | all[3]);
        total += BATCH * length;
        while (--length) {
            i64x4 shorter = {0}; /* a true comparison is -1 */
            for (int i = 0; i < BATCH; i += 4)
                shorter += (i64x4)load_four(numbers + i) < (int64_t)POWERS[length];
            if (!any((u64x4)shorter)) break;
            total += shorter[0] + shorter[1] + shorter[2] + shorter[3];
        }
    }
    while (count) total += digit_count(numbers[--count]);
    return total;
}
