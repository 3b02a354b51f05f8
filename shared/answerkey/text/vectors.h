/* The inner loops of digits.pyx with vector instructions: AVX2 if the processor has it, or NEON.
 *
 * A word is eight bytes of text, the first byte lowest. A vector holds one word of each of four
 * numbers. The loops take only the plain middle of a text, and digits.pyx does the rest.
 *
 * avx2.h and neon.h each define the steps that are declared here. scanner.h and printer.h use only
 * those and the compiler's own vector operators.
 */
#include "words.h"

#if defined(__GNUC__) && (defined(__x86_64__) || defined(__aarch64__))

typedef int8_t i8x32 __attribute__((vector_size(32)));
typedef int64_t i64x4 __attribute__((vector_size(32)));
typedef uint16_t u16x16 __attribute__((vector_size(32)));
typedef uint32_t u32x8 __attribute__((vector_size(32)));
typedef uint64_t u64x4 __attribute__((vector_size(32)));

#ifdef __x86_64__
#define VECTOR static inline __attribute__((target("avx2,bmi,bmi2,lzcnt,popcnt")))
#else
#define VECTOR static inline
#endif

static const uint64_t LOW_HALF = 0xFFFFFFFF;
static const uint64_t DIGIT_BITS = 0x0F;              /* masks a digit character to its value */
static const uint64_t ZERO_TEXT = 0x3030303030303030; /* "00000000" */
static const uint64_t TEN_TO_4 = 10000, TEN_TO_8 = 100000000, TEN_TO_16 = 10000000000000000;

static int has_vectors(void);
VECTOR int any(u64x4 v);
VECTOR uint64_t lowest_bit_or_64(uint64_t bits);
VECTOR uint64_t top_bits(i8x32 bytes); /* one bit for each byte, the first byte's lowest */
VECTOR u64x4 low_half_times(u64x4 v, uint32_t factor);
VECTOR u16x16 high_product(u16x16 v, uint16_t factor);                       /* v * factor >> 16 */
VECTOR u64x4 load_pair(const unsigned char *low, const unsigned char *high); /* 16 bytes of each */
VECTOR void store_half(unsigned char *at, u64x4 v, int half);
VECTOR u64x4 first_words(u64x4 a, u64x4 b);  /* a[0], b[0], a[2], b[2] */
VECTOR u64x4 second_words(u64x4 a, u64x4 b); /* a[1], b[1], a[3], b[3] */
VECTOR u64x4 reverse_bytes(u64x4 words);
VECTOR u64x4 digit_values(u64x4 words); /* a blank becomes 0 */
VECTOR u64x4 join_digits(u64x4 digits); /* each word's digits, units first, become one number */

#ifdef __x86_64__
#include "avx2.h"
#else
#include "neon.h"
#endif

/* Needs each of `v` below 2^32. The factor may have 64 bits. */
VECTOR u64x4 times(u64x4 v, uint64_t factor) {
    return low_half_times(v, factor & LOW_HALF) + (low_half_times(v, factor >> 32) << 32);
}

#include "printer.h"
#include "scanner.h"

#else
#define has_vectors() 0
#define scan_blocks(at, ...) (at)
#define print_groups(numbers, count, ...) (count)
#define count_digits(...) 0
#endif
