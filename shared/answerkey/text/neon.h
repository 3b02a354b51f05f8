/* The steps that vectors.h declares, for arm64. A vector takes two NEON registers. */
#include <arm_neon.h>

static const uint32_t LOW_QUARTER = 0xFFFF;
static const uint16_t LOW_BYTE = 0xFF;

static int has_vectors(void) { return 1; }

VECTOR int any(u64x4 v) { return (v[0] | v[1] | v[2] | v[3]) != 0; }

VECTOR uint64_t lowest_bit_or_64(uint64_t bits) { return bits ? lowest_bit(bits) : 64; }

/* Needs each byte to be 0 or -1. Byte i keeps only bit i, so a word's bytes sum to its mask. */
VECTOR uint64_t top_bits(i8x32 bytes) {
    const uint64_t bit_i_of_byte_i = 0x8040201008040201;
    uint8x16_t halves[2];
    u64x4 weighted = (u64x4)bytes & bit_i_of_byte_i;
    memcpy(halves, &weighted, sizeof halves);
    uint8x16_t sums = vpaddq_u8(halves[0], halves[1]);
    sums = vpaddq_u8(sums, sums);
    return vgetq_lane_u32(vreinterpretq_u32_u8(vpaddq_u8(sums, sums)), 0);
}

VECTOR u64x4 low_half_times(u64x4 v, uint32_t factor) { return (v & LOW_HALF) * factor; }

VECTOR u16x16 high_product(u16x16 v, uint16_t factor) {
    u32x8 even = ((u32x8)v & LOW_QUARTER) * factor, odd = ((u32x8)v >> 16) * factor;
    return (u16x16)(even >> 16 | (odd & ~LOW_QUARTER));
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
    memcpy(halves, &words, sizeof halves);
    halves[0] = vrev64q_u8(halves[0]), halves[1] = vrev64q_u8(halves[1]);
    memcpy(&words, halves, sizeof halves);
    return words;
}

VECTOR u64x4 digit_values(u64x4 words) {
    i8x32 is_digit = (i8x32)words >= '0';
    return (u64x4)(is_digit & (i8x32)words & (int8_t)DIGIT_BITS);
}

VECTOR u64x4 join_digits(u64x4 digits) {
    u32x8 pairs = (u32x8)(((u16x16)digits & LOW_BYTE) + ((u16x16)digits >> 8) * 10);
    u64x4 fours = (u64x4)((pairs & LOW_QUARTER) + (pairs >> 16) * 100);
    return (fours & LOW_HALF) + (fours >> 32) * TEN_TO_4;
}
