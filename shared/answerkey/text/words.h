/* What digits.pyx needs and Cython cannot say: unaligned words, bit counts and a page hint. */
#include <stdint.h>
#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "the digit scanner needs a little-endian processor"
#endif

static inline uint64_t load_word(const unsigned char *at) {
    uint64_t word;
    memcpy(&word, at, sizeof word);
    return word;
}

#ifdef _MSC_VER
#include <intrin.h>
static inline int lowest_bit(uint64_t word) { unsigned long i; _BitScanForward64(&i, word); return i; }
static inline int highest_bit(uint64_t word) { unsigned long i; _BitScanReverse64(&i, word); return i; }
#else
static inline int lowest_bit(uint64_t word) { return __builtin_ctzll(word); }
static inline int highest_bit(uint64_t word) { return 63 - __builtin_clzll(word); }
#endif

static const uint64_t POWERS[20] = {
    1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000, 1000000000, 10000000000,
    100000000000, 1000000000000, 10000000000000, 100000000000000, 1000000000000000,
    10000000000000000, 100000000000000000, 1000000000000000000, 10000000000000000000ULL};

static inline int digit_count(uint64_t number) {
    int guess = (highest_bit(number | 1) + 1) * 1233 >> 12; /* 1233 / 4096 is log10(2) */
    return guess + ((number | 1) >= POWERS[guess]);
}

#ifdef __linux__
#include <sys/mman.h>
/* Asks for huge pages where they fit inside the range. A refusal only costs time. */
static inline void prefer_huge_pages(unsigned char *at, size_t size) {
    const uintptr_t mask = (2 << 20) - 1;
    uintptr_t start = ((uintptr_t)at + mask) & ~mask, stop = ((uintptr_t)at + size) & ~mask;
    if (start < stop) madvise((void *)start, stop - start, MADV_HUGEPAGE);
}
#else
static inline void prefer_huge_pages(unsigned char *at, size_t size) {}
#endif
