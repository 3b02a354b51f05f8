/* The inner loops of digits.pyx with vector instructions: AVX2 if the processor has it, or NEON.
 *
 * A word is eight bytes of text, the first byte lowest. A vector holds one word of each of four
 * numbers. These loops take only the plain middle of a text, and digits.pyx does the rest.
 */
#include "words.h"

#if defined(__GNUC__) && (defined(__x86_64__) || defined(__aarch64__))

typedef int8_t i8x32 __attribute__((vector_size(32)));
typedef int64_t i64x4 __attribute__((vector_size(32)));
typedef uint16_t u16x16 __attribute__((vector_size(32)));
typedef uint32_t u32x8 __attribute__((vector_size(32)));
typedef uint64_t u64x4 __attribute__((vector_size(32)));

#ifdef __x86_64__
#include <cpuid.h>
#include <immintrin.h>
#define VECTOR static inline __attribute__((target("avx2,bmi,bmi2,lzcnt,popcnt")))

/* __builtin_cpu_supports does not work in a library that zig has linked. */
static int has_vectors(void) {
    unsigned a, b, c, d, needed = bit_AVX2 | bit_BMI | bit_BMI2;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE)) return 0;
    __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0)); /* does the system save the wide registers? */
    return (a & 6) == 6 && __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & needed) == needed;
}
VECTOR uint64_t top_bits(i8x32 bytes) { return (uint32_t)_mm256_movemask_epi8((__m256i)bytes); }
VECTOR int any(u64x4 v) { return !_mm256_testz_si256((__m256i)v, (__m256i)v); }
VECTOR u64x4 low_half_times(u64x4 v, uint32_t factor) {
    return (u64x4)_mm256_mul_epu32((__m256i)v, _mm256_set1_epi64x(factor));
}
VECTOR u16x16 high_product(u16x16 v, uint16_t factor) {
    return (u16x16)_mm256_mulhi_epu16((__m256i)v, _mm256_set1_epi16(factor));
}
VECTOR u64x4 load_pair(const unsigned char *low, const unsigned char *high) { /* 16 bytes of each */
    __m256i half = _mm256_castsi128_si256(_mm_loadu_si128((const __m128i *)low));
    return (u64x4)_mm256_inserti128_si256(half, _mm_loadu_si128((const __m128i *)high), 1);
}
VECTOR void store_half(unsigned char *at, u64x4 v, int half) {
    __m128i bytes =
        half ? _mm256_extracti128_si256((__m256i)v, 1) : _mm256_castsi256_si128((__m256i)v);
    _mm_storeu_si128((__m128i *)at, bytes);
}
VECTOR u64x4 first_words(u64x4 a, u64x4 b) {
    return (u64x4)_mm256_unpacklo_epi64((__m256i)a, (__m256i)b);
}
VECTOR u64x4 second_words(u64x4 a, u64x4 b) {
    return (u64x4)_mm256_unpackhi_epi64((__m256i)a, (__m256i)b);
}
VECTOR u64x4 reverse_bytes(u64x4 words) {
    const uint64_t first = 0x0001020304050607, second = 0x08090A0B0C0D0E0F;
    return (u64x4)_mm256_shuffle_epi8((__m256i)words,
                                      (__m256i)(u64x4){first, second, first, second});
}
VECTOR u64x4 digit_values(u64x4 words) { /* a blank becomes 0 */
    return (u64x4)_mm256_subs_epu8((__m256i)words, _mm256_set1_epi8('0'));
}
VECTOR u64x4 join_digits(u64x4 digits) { /* units first, into two numbers of four digits a word */
    __m256i pairs = _mm256_maddubs_epi16((__m256i)digits, _mm256_set1_epi16(10 << 8 | 1));
    return (u64x4)_mm256_madd_epi16(pairs, _mm256_set1_epi32(100 << 16 | 1));
}
VECTOR uint64_t lowest_bit_or_64(uint64_t bits) { return _tzcnt_u64(bits); }
#else
#include <arm_neon.h>
#define VECTOR static inline

static int has_vectors(void) { return 1; }
VECTOR uint64_t top_bits(i8x32 bytes) {
    uint8x16_t halves[2];
    u64x4 weighted = (u64x4)bytes & 0x8040201008040201;
    memcpy(halves, &weighted, 32);
    uint8x16_t sums = vpaddq_u8(halves[0], halves[1]);
    sums = vpaddq_u8(sums, sums);
    return vgetq_lane_u32(vreinterpretq_u32_u8(vpaddq_u8(sums, sums)), 0);
}
VECTOR int any(u64x4 v) { return (v[0] | v[1] | v[2] | v[3]) != 0; }
VECTOR u64x4 low_half_times(u64x4 v, uint32_t factor) { return (v & 0xFFFFFFFF) * factor; }
VECTOR u16x16 high_product(u16x16 v, uint16_t factor) {
    u32x8 even = ((u32x8)v & 0xFFFF) * factor, odd = ((u32x8)v >> 16) * factor;
    return (u16x16)(even >> 16 | (odd & 0xFFFF0000));
}
VECTOR u64x4 load_pair(const unsigned char *low, const unsigned char *high) {
    return (u64x4){load_word(low), load_word(low + 8), load_word(high), load_word(high + 8)};
}
VECTOR void store_half(unsigned char *at, u64x4 v, int half) {
    memcpy(at, (char *)&v + 16 * half, 16);
}
VECTOR u64x4 first_words(u64x4 a, u64x4 b) { return (u64x4){a[0], b[0], a[2], b[2]}; }
VECTOR u64x4 second_words(u64x4 a, u64x4 b) { return (u64x4){a[1], b[1], a[3], b[3]}; }
VECTOR u64x4 reverse_bytes(u64x4 words) {
    uint8x16_t halves[2];
    memcpy(halves, &words, 32);
    halves[0] = vrev64q_u8(halves[0]), halves[1] = vrev64q_u8(halves[1]);
    memcpy(&words, halves, 32);
    return words;
}
VECTOR u64x4 digit_values(u64x4 words) {
    return (u64x4)(((i8x32)words >= '0') & (i8x32)words & 15);
}
VECTOR u64x4 join_digits(u64x4 digits) {
    u32x8 pairs = (u32x8)(((u16x16)digits & 0xFF) + ((u16x16)digits >> 8) * 10);
    return (u64x4)((pairs & 0xFFFF) + (pairs >> 16) * 100);
}
VECTOR uint64_t lowest_bit_or_64(uint64_t bits) { return bits ? lowest_bit(bits) : 64; }
#endif

#define ALWAYS_INLINE VECTOR __attribute__((always_inline)) /* so that `size` is a constant */
#define E8 100000000ULL
#define E16 (E8 * E8)
#define SPARED 12 /* so many numbers at the start leave room for three words of leading zeros */

/* The values of the digits that end four words. `going` has all bits set for each number that has
 * not yet met its first digit, before the call and after it. */
VECTOR u64x4 read_words(u64x4 words, u64x4 *going) {
    words = reverse_bytes(words);
    u64x4 blank = (u64x4)((i8x32)words < '0');
    /* Taking 1 away sets every bit below the first blank. */
    u64x4 fours = join_digits(digit_values(words) & (blank + *going));
    *going &= (u64x4)(blank == 0);
    return (fours & 0xFFFFFFFF) + low_half_times(fours >> 32, 10000);
}

/* Converts the numbers that end at the set bits of `ends`, four at a time, and may write three
 * more. Returns 0 if one has over 19 digits or passes 2^63 - 1. */
VECTOR int read_numbers(const unsigned char *block, uint64_t ends, long long *numbers) {
    for (; ends; numbers += 4) {
        const unsigned char *at[4];
        for (int i = 0; i < 4; i++) at[i] = block + lowest_bit_or_64(ends), ends &= ends - 1;
        u64x4 even = load_pair(at[0] - 16, at[2] - 16), odd = load_pair(at[1] - 16, at[3] - 16);
        u64x4 going = ~(u64x4){0}, values = read_words(second_words(even, odd), &going);
        if (any(going)) {
            values += low_half_times(read_words(first_words(even, odd), &going), E8);
            if (any(going)) {
                even = load_pair(at[0] - 24, at[2] - 24), odd = load_pair(at[1] - 24, at[3] - 24);
                u64x4 top = read_words(first_words(even, odd), &going);
                values +=
                    low_half_times(top, E16 & 0xFFFFFFFF) + (low_half_times(top, E16 >> 32) << 32);
                if (any(going | ((922 - top) | values) >> 63)) return 0;
            }
        }
        memcpy(numbers, &values, 32);
    }
    return 1;
}

/* Reads blocks of 64 bytes from `at`, which must follow a blank and have 24 bytes before it. It
 * stops before any block that needs care, and returns where the next number may start.
 * `opens_line[*count]` says whether a line has ended since the last number, before and after. */
VECTOR const unsigned char *scan_blocks(const unsigned char *at, const unsigned char *end,
                                        long long *numbers, unsigned char *opens_line, int64_t room,
                                        int64_t *count) {
    uint64_t in_number = 0;
    int64_t found = *count;
    for (; end - at >= 64 && room - found > 36; at += 64) {
        uint64_t digits = 0, spaces = 0;
        for (int half = 0; half < 64; half += 32) {
            i8x32 bytes;
            memcpy(&bytes, at + half, 32);
            digits |= top_bits((bytes >= '0') & (bytes <= '9')) << half;
            spaces |= top_bits(bytes == ' ') << half;
        }
        uint64_t after_digit = digits << 1 | in_number, ends = after_digit & ~digits;
        if (after_digit == ~digits &&
            (!in_number || at[-2] < '0')) { /* single digits, one byte apart */
            const unsigned char *first = at - in_number;
            for (int i = 0; i < 32; i += 4) {
                uint64_t word = load_word(first + 2 * i);
                u64x4 values = (u64x4){word, word, word, word} >> (u64x4){0, 16, 32, 48} & 15;
                memcpy(numbers + found + i, &values, 32);
            }
        } else if (!read_numbers(at, ends, numbers + found)) {
            break;
        }
        memset(opens_line + found + 1, 0, 32);
        uint64_t others = ~(digits | spaces);
        for (; others; others &= others - 1) {
            unsigned char other = at[lowest_bit(others)];
            if (other == '\n' || other == '\r')
                opens_line[found + __builtin_popcountll(ends & (others ^ (others - 1)))] = 1;
            else if (other != '\t')
                break;
        }
        if (others) break;
        found += __builtin_popcountll(ends);
        in_number = digits >> 63;
    }
    while (in_number && at[-1] >= '0') at--;
    *count = found;
    return at;
}

VECTOR u64x4 load_four(const long long *numbers) {
    u64x4 four;
    memcpy(&four, numbers, 32);
    return four;
}

/* Each half of a word, below 10^4, as four digits. The products divide by 100 and by 10. */
VECTOR u64x4 spell_fours(u64x4 fours) {
    u16x16 hundreds = high_product((u16x16)fours, 5243) >> 3;
    u16x16 pairs = hundreds | (u16x16)((u32x8)((u16x16)fours - hundreds * 100) << 16);
    u16x16 tens = high_product(pairs, 6554);
    return (u64x4)(tens | (pairs - tens * 10) << 8) | 0x3030303030303030;
}

/* Four numbers below 10^8 as words, with leading zeros. */
VECTOR u64x4 as_words(u64x4 values) {
    u64x4 high = low_half_times(values, 109951163) >> 40; /* divides by 10^4 */
    return spell_fours(high | (values - low_half_times(high, 10000)) << 32);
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

/* Returns the quotients and leaves the remainders. `guess` is each quotient, or one less. */
VECTOR u64x4 divide(u64x4 *values, uint64_t divisor, u64x4 guess) {
    *values -= low_half_times(guess, divisor) + (low_half_times(guess, divisor >> 32) << 32);
    u64x4 too_low = (u64x4)((i64x4)*values > (int64_t)divisor - 1);
    *values -= too_low & divisor;
    return guess - too_low;
}

/* Fills the `size` last words of each of four numbers, the lowest digits first. */
ALWAYS_INLINE void split(u64x4 four, int size, u64x4 words[3]) {
    if (size > 2) {
        u64x4 guess = low_half_times(four >> 32, UINT64_MAX / E16) >> 32;
        words[2] = spell_fours(divide(&four, E16, guess) << 32);
    }
    if (size > 1) {
        u64x4 guess = low_half_times(four >> 22, (1ULL << 58) / E8) >> 36;
        words[1] = as_words(divide(&four, E8, guess));
    }
    words[0] = as_words(four);
}

/* Stores the words of number `i` of four, so that they end at `end`. Whole words are stored, so
 * numbers are printed backwards, and each overwrites the leading zeros of the one after it. */
ALWAYS_INLINE void store(const u64x4 words[3], int size, int i, unsigned char *end) {
    uint64_t word = words[size - 1][i];
    if (size != 2) memcpy(end - 8 * size, &word, 8);
    if (size == 1) return;
    u64x4 pairs = i & 1 ? second_words(words[1], words[0]) : first_words(words[1], words[0]);
    store_half(end - 16, pairs, i / 2);
}

/* Prints the four numbers from `*first`, then moves back over fours of the same width and row, and
 * prints those. Returns where the text now starts. */
ALWAYS_INLINE unsigned char *print_run(const long long *numbers, int64_t *first, int size,
                                       const long long **bound, unsigned char *end) {
    u64x4 words[3];
    int64_t at = *first;
    split(load_four(numbers + at), size, words);
#pragma GCC unroll 4
    for (int i = 3; i >= 0; i--) {
        int ends_row = **bound == at + i + 1;
        *--end = ends_row ? '\n' : ' ', *bound -= ends_row;
        store(words, size, i, end);
        end -= digit_count(numbers[at + i]);
    }
    Width width = width_of(numbers[at]);
    for (int64_t least = **bound > SPARED ? **bound : SPARED; at - 4 >= least; at -= 4) {
        u64x4 four = load_four(numbers + at - 4);
        if (any(outside(four, width))) break;
        split(four, size, words);
#pragma GCC unroll 4
        for (int i = 3; i >= 0; i--, end -= width.length) {
            *--end = ' ';
            store(words, size, i, end);
        }
    }
    *first = at;
    return end;
}

/* Prints from the last number backwards, ending at `end`, and returns how many are left to print.
 */
VECTOR int64_t print_groups(const long long *numbers, int64_t count, const long long *bound,
                            unsigned char *end) {
    int64_t first = count - 4;
    for (; first >= SPARED; first -= 4) {
        const uint64_t *four = (const uint64_t *)numbers + first;
        uint64_t all = four[0] | four[1] | four[2] | four[3];
        if (all < 8 && *bound <= first) {
            uint64_t word =
                four[0] | four[1] << 16 | four[2] << 32 | four[3] << 48 | 0x2030203020302030;
            memcpy(end -= 8, &word, 8);
        } else if (all < 64) {
            for (int i = 3; i >= 0; i--) {
                uint32_t tens = four[i] * 103 >> 10,
                         word = tens << 8 | (four[i] - 10 * tens) << 16 | 0x20303020;
                memcpy(end - 4, &word, 4);
                if (*bound == first + i + 1) end[-1] = '\n', bound--;
                end -= 2 + (tens != 0);
            }
        } else if (all < E8) {
            end = print_run(numbers, &first, 1, &bound, end);
        } else if (all < E16) {
            end = print_run(numbers, &first, 2, &bound, end);
        } else {
            end = print_run(numbers, &first, 3, &bound, end);
        }
    }
    return first + 4;
}

/* The digits of all the numbers. */
VECTOR int64_t count_digits(const long long *numbers, int64_t count) {
    int64_t total = 0, index = 0;
    for (; count - index >= 32; index += 32) {
        Width width = width_of(numbers[index]);
        u64x4 others = {0}, all = {0}, long_ones = {0};
        for (int i = 0; i < 32; i += 4) others |= outside(load_four(numbers + index + i), width);
        if (!any(others)) {
            total += 32 * width.length;
            continue;
        }
        for (int i = 0; i < 32; i += 4) {
            u64x4 four = load_four(numbers + index + i);
            all |= four, long_ones += (9 - four) >> 63;
        }
        if (!any(all >> 6))
            total += 32 + long_ones[0] + long_ones[1] + long_ones[2] + long_ones[3];
        else
            for (int i = 0; i < 32; i++) total += digit_count(numbers[index + i]);
    }
    while (index < count) total += digit_count(numbers[index++]);
    return total;
}

#undef E8
#else
#define has_vectors() 0
#define scan_blocks(at, ...) (at)
#define print_groups(numbers, count, ...) (count)
#define count_digits(...) 0
#endif
