/* The inner loops of digits.pyx with vector instructions: AVX2 if the processor has it, or NEON.
 *
 * A word is eight bytes of text, the first byte lowest. A vector holds one word of each of four
 * numbers. These loops take only the plain middle of a text, and digits.pyx does the rest.
 */
#include "words.h"

#if defined(__GNUC__) && (defined(__x86_64__) || defined(__aarch64__))

typedef int8_t i8x32 __attribute__((vector_size(32)));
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
VECTOR u64x4 join_digits(u64x4 digits) { /* into two numbers of four digits in each word */
    __m256i pairs = _mm256_maddubs_epi16((__m256i)digits, _mm256_set1_epi16(1 << 8 | 10));
    return (u64x4)_mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 100));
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
VECTOR u64x4 join_digits(u64x4 digits) {
    return (u64x4)((u32x8)((u16x16)digits * (10 << 8 | 1) >> 8) * (100 << 16 | 1) >> 16);
}
VECTOR uint64_t lowest_bit_or_64(uint64_t bits) { return bits ? lowest_bit(bits) : 64; }
#endif

#define E8 100000000ULL

/* The values of the digits that end four words. `ended` marks each number that has no more digits
 * further to the left, before the call and after it. */
VECTOR u64x4 read_words(const unsigned char *text, const uint64_t *at, u64x4 *ended) {
    u64x4 words = {load_word(text + at[0]), load_word(text + at[1]), load_word(text + at[2]),
                   load_word(text + at[3])};
    u64x4 blank = (u64x4)((i8x32)words < '0') | *ended;
    blank |= blank >> 8, blank |= blank >> 16, blank |= blank >> 32; /* and all bytes before it */
    *ended = (u64x4)(blank != 0);
    u64x4 fours = join_digits(words & ~blank & 0x0F0F0F0F0F0F0F0F);
    return low_half_times(fours, 10000) + (fours >> 32);
}

/* Converts the numbers that end at the set bits of `ends`, four at a time, and may write three
 * more. Returns 0 if one has over 19 digits or passes 2^63 - 1. */
VECTOR int read_numbers(const unsigned char *block, uint64_t ends, long long *numbers) {
    for (; ends; numbers += 4) {
        uint64_t at[4];
        for (int i = 0; i < 4; i++) at[i] = lowest_bit_or_64(ends), ends &= ends - 1;
        u64x4 ended = {0}, values = read_words(block - 8, at, &ended);
        if (any(~ended)) {
            values += low_half_times(read_words(block - 16, at, &ended), E8);
            if (any(~ended)) {
                u64x4 top = read_words(block - 24, at, &ended);
                values += low_half_times(top, E8 * E8 & 0xFFFFFFFF) +
                          (low_half_times(top, E8 * E8 >> 32) << 32);
                if (any(~ended | ((922 - top) | values) >> 63)) return 0;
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
        uint64_t digits = 0, line_ends = 0, known = 0;
        for (int half = 0; half < 64; half += 32) {
            i8x32 bytes;
            memcpy(&bytes, at + half, 32);
            i8x32 digit = (bytes >= '0') & (bytes <= '9'),
                  line_end = (bytes == '\n') | (bytes == '\r');
            digits |= top_bits(digit) << half;
            line_ends |= top_bits(line_end) << half;
            known |= top_bits(digit | line_end | (bytes == ' ') | (bytes == '\t')) << half;
        }
        if (~known) break;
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
        for (; line_ends; line_ends &= line_ends - 1)
            opens_line[found + __builtin_popcountll(ends & (line_ends ^ (line_ends - 1)))] = 1;
        found += __builtin_popcountll(ends);
        in_number = digits >> 63;
    }
    while (in_number && at[-1] >= '0') at--;
    *count = found;
    return at;
}

/* Four numbers below 10^8 as words, with leading zeros. Each product divides by 10^4, 100 or 10. */
VECTOR u64x4 as_words(u64x4 values) {
    u64x4 high = low_half_times(values, 109951163) >> 40;
    u16x16 fours = (u16x16)(high | (values - low_half_times(high, 10000)) << 32);
    u16x16 hundreds = high_product(fours, 5243) >> 3;
    u16x16 pairs = hundreds | (u16x16)((u32x8)(fours - hundreds * 100) << 16);
    u16x16 tens = high_product(pairs, 6554);
    return (u64x4)(tens | (pairs - tens * 10) << 8) | 0x3030303030303030;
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

/* Fills the `size` last words of each of four numbers, the lowest digits first. */
VECTOR __attribute__((always_inline)) void split(const uint64_t *four, int size, u64x4 words[3]) {
    u64x4 low, middle = {four[0] / E8, four[1] / E8, four[2] / E8, four[3] / E8};
    u64x4 top = low_half_times(middle >> 8, 1441151881) >> 49; /* divides by 10^8 */
    memcpy(&low, four, 32);
    words[0] = as_words(size > 1 ? (low - low_half_times(middle, E8)) & 0xFFFFFFFF : low);
    if (size > 1) words[1] = as_words(size > 2 ? middle - low_half_times(top, E8) : middle);
    if (size > 2) words[2] = as_words(top);
}

/* Prints the four numbers before `count` backwards from `end`, and returns their start. Whole words
 * are stored, and each number overwrites the leading zeros of the one after it. */
VECTOR __attribute__((always_inline)) unsigned char *print_four(const long long *numbers,
                                                                int64_t count, int size,
                                                                const long long **bound,
                                                                Width *width, unsigned char *end) {
    u64x4 four, words[3];
    memcpy(&four, numbers + count - 4, 32);
    split((const uint64_t *)numbers + count - 4, size, words);
    if (!any(outside(four, *width)) && **bound <= count - 4) {
        for (int i = 3; i >= 0; i--, end -= width->length) {
            *--end = ' ';
            for (int w = 0; w < size; w++) memcpy(end - 8 * (w + 1), (uint64_t *)&words[w] + i, 8);
        }
        return end;
    }
    for (int i = 3; i >= 0; i--) {
        int ends_row = **bound == count - 3 + i;
        *--end = ends_row ? '\n' : ' ', *bound -= ends_row;
        for (int w = 0; w < size; w++) memcpy(end - 8 * (w + 1), (uint64_t *)&words[w] + i, 8);
        end -= digit_count(numbers[count - 4 + i]);
    }
    *width = width_of(numbers[count - 4]);
    return end;
}

/* Prints from the last number backwards, ending at `end`, and returns how many are left to print. */
VECTOR int64_t print_groups(const long long *numbers, int64_t count, const long long *bound,
                            unsigned char *end) {
    Width width = width_of(0);
    for (; count >= 16; count -= 4) { /* the first 12 numbers leave room for three words */
        const uint64_t *four = (const uint64_t *)numbers + count - 4;
        uint64_t all = four[0] | four[1] | four[2] | four[3];
        if (all < 8 && *bound <= count - 4) {
            uint64_t word =
                four[0] | four[1] << 16 | four[2] << 32 | four[3] << 48 | 0x2030203020302030;
            memcpy(end -= 8, &word, 8);
        } else if (all < 64) {
            for (int i = 3; i >= 0; i--) {
                uint32_t tens = four[i] * 103 >> 10,
                         word = tens << 8 | (four[i] - 10 * tens) << 16 | 0x20303020;
                memcpy(end - 4, &word, 4);
                if (*bound == count - 3 + i) end[-1] = '\n', bound--;
                end -= 2 + (tens != 0);
            }
        } else if (all < E8) {
            end = print_four(numbers, count, 1, &bound, &width, end);
        } else if (all < E8 * E8) {
            end = print_four(numbers, count, 2, &bound, &width, end);
        } else {
            end = print_four(numbers, count, 3, &bound, &width, end);
        }
    }
    return count;
}

/* The digits of all the numbers. */
VECTOR int64_t count_digits(const long long *numbers, int64_t count) {
    int64_t total = 0, index = 0;
    for (; count - index >= 32; index += 32) {
        Width width = width_of(numbers[index]);
        u64x4 others = {0}, all = {0}, long_ones = {0}, four;
        for (int i = 0; i < 32; i += 4) {
            memcpy(&four, numbers + index + i, 32);
            others |= outside(four, width);
        }
        if (!any(others)) {
            total += 32 * width.length;
            continue;
        }
        for (int i = 0; i < 32; i += 4) {
            memcpy(&four, numbers + index + i, 32);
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
