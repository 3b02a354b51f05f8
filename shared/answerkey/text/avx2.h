/* The steps that vectors.h declares, for x86-64. */
#include <cpuid.h>
#include <immintrin.h>

/* __builtin_cpu_supports does not work in a library that zig has linked. */
static int has_vectors(void) {
    const unsigned needed = bit_AVX2 | bit_BMI | bit_BMI2, wide_registers = 1 << 1 | 1 << 2;
    unsigned a, b, c, d, saved;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE)) return 0;
    __asm__("xgetbv" : "=a"(saved), "=d"(d) : "c"(0)); /* which registers the system saves */
    if ((saved & wide_registers) != wide_registers) return 0;
    return __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & needed) == needed;
}

VECTOR int any(u64x4 v) { return !_mm256_testz_si256((__m256i)v, (__m256i)v); }

VECTOR uint64_t lowest_bit_or_64(uint64_t bits) { return _tzcnt_u64(bits); }

VECTOR uint64_t top_bits(i8x32 bytes) { return (uint32_t)_mm256_movemask_epi8((__m256i)bytes); }

VECTOR u64x4 low_half_times(u64x4 v, uint32_t factor) {
    return (u64x4)_mm256_mul_epu32((__m256i)v, _mm256_set1_epi64x(factor));
}

VECTOR u16x16 high_product(u16x16 v, uint16_t factor) {
    return (u16x16)_mm256_mulhi_epu16((__m256i)v, _mm256_set1_epi16(factor));
}

VECTOR u64x4 load_pair(const unsigned char *low, const unsigned char *high) {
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
    const uint64_t bytes_7_to_0 = 0x0001020304050607, bytes_15_to_8 = 0x08090A0B0C0D0E0F;
    const u64x4 order = {bytes_7_to_0, bytes_15_to_8, bytes_7_to_0, bytes_15_to_8};
    return (u64x4)_mm256_shuffle_epi8((__m256i)words, (__m256i)order);
}

VECTOR u64x4 digit_values(u64x4 words) {
    return (u64x4)_mm256_subs_epu8((__m256i)words, _mm256_set1_epi8('0'));
}

VECTOR u64x4 join_digits(u64x4 digits) {
    /* Each step multiplies every second lane, and adds it to the one before it. */
    __m256i pairs = _mm256_maddubs_epi16((__m256i)digits, _mm256_set1_epi16(10 << 8 | 1));
    __m256i fours = _mm256_madd_epi16(pairs, _mm256_set1_epi32(100 << 16 | 1));
    const uint64_t bytes_0_1_4_5 = 0x05040100, bytes_8_9_12_13 = 0x0D0C0908;
    const u64x4 order = {bytes_0_1_4_5, bytes_8_9_12_13, bytes_0_1_4_5, bytes_8_9_12_13};
    __m256i side_by_side = _mm256_shuffle_epi8(fours, (__m256i)order);
    return (u64x4)_mm256_madd_epi16(side_by_side, _mm256_set1_epi64x(TEN_TO_4 << 16 | 1));
}
