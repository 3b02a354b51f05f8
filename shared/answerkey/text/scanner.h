/* Reads numbers from blocks of text. A mask has a bit for each byte, the first byte's lowest. */

enum { BLOCK = 64, MOST_IN_BLOCK = BLOCK / 2 };

typedef struct {
    uint64_t digits, spaces;
} Masks;

VECTOR Masks classify(const unsigned char *block) {
    Masks masks = {0, 0};
    for (int half = 0; half < BLOCK; half += 32) {
        i8x32 bytes;
        memcpy(&bytes, block + half, sizeof bytes);
        masks.digits |= top_bits((bytes >= '0') & (bytes <= '9')) << half;
        masks.spaces |= top_bits(bytes == ' ') << half;
    }
    return masks;
}

VECTOR uint64_t without_lowest(uint64_t mask) { return mask & (mask - 1); }

VECTOR uint64_t up_to_lowest(uint64_t mask) { return mask ^ (mask - 1); }

/* The values of the digits that end four words. `going` has all bits set for each number that has
 * not yet met its first digit, before the call and after it. */
VECTOR u64x4 read_words(u64x4 words, u64x4 *going) {
    words = reverse_bytes(words);
    u64x4 blanks = (u64x4)((i8x32)words < '0');
    u64x4 own_digits = blanks + *going; /* taking 1 away sets every bit below the first blank */
    *going &= (u64x4)(blanks == 0);
    return join_digits(digit_values(words) & own_digits);
}

/* Converts the numbers that end before the bytes of `ends`, four at a time, and may write three
 * more. Returns 0 if one passes 2^63 - 1, or has 24 digits or more. */
VECTOR int read_numbers(const unsigned char *block, uint64_t ends, long long *numbers) {
    for (; ends; numbers += 4) {
        const unsigned char *at[4];
        for (int i = 0; i < 4; i++, ends = without_lowest(ends))
            at[i] = block + lowest_bit_or_64(ends);
        u64x4 even = load_pair(at[0] - 16, at[2] - 16), odd = load_pair(at[1] - 16, at[3] - 16);
        u64x4 going = ~(u64x4){0}, values = read_words(second_words(even, odd), &going);
        if (any(going)) {
            values += low_half_times(read_words(first_words(even, odd), &going), TEN_TO_8);
            if (any(going)) {
                even = load_pair(at[0] - 24, at[2] - 24), odd = load_pair(at[1] - 24, at[3] - 24);
                u64x4 top = read_words(first_words(even, odd), &going);
                values += times(top, TEN_TO_16);
                u64x4 too_large = ((INT64_MAX / TEN_TO_16 - top) | values) >> 63;
                if (any(going | too_large)) return 0;
            }
        }
        memcpy(numbers, &values, sizeof values);
    }
    return 1;
}

/* A whole block of single digits, one byte apart. */
VECTOR void read_single_digits(const unsigned char *first, long long *numbers) {
    for (int i = 0; i < MOST_IN_BLOCK; i += 4) {
        uint64_t word = load_word(first + 2 * i);
        u64x4 values = (u64x4){word, word, word, word} >> (u64x4){0, 16, 32, 48} & DIGIT_BITS;
        memcpy(numbers + i, &values, sizeof values);
    }
}

/* Flags each number that follows a line end. `others` marks the bytes that are neither digits nor
 * spaces. Returns 0 if one of those is not a line end or a tab. */
VECTOR int read_line_ends(const unsigned char *block, uint64_t others, uint64_t ends,
                          unsigned char *opens_line) {
    memset(opens_line + 1, 0, MOST_IN_BLOCK);
    for (; others; others = without_lowest(others)) {
        unsigned char other = block[lowest_bit(others)];
        if (other == '\n' || other == '\r')
            opens_line[__builtin_popcountll(ends & up_to_lowest(others))] = 1;
        else if (other != '\t')
            return 0;
    }
    return 1;
}

/* Reads blocks from `at`, which must follow a blank and have 24 bytes before it. It stops before
 * a block with a stray byte or an oversized number, and returns where the next number may start.
 *
 * `opens_line[*count]` says, on entry and return, whether a line ended after the last number. */
VECTOR const unsigned char *scan_blocks(const unsigned char *at, const unsigned char *end,
                                        long long *numbers, unsigned char *opens_line, int64_t room,
                                        int64_t *count) {
    uint64_t in_number = 0; /* 1 if the block before ended with a digit */
    int64_t found = *count;
    for (; end - at >= BLOCK && room - found > MOST_IN_BLOCK + 4; at += BLOCK) {
        Masks masks = classify(at);
        uint64_t after_digits = masks.digits << 1 | in_number;
        uint64_t ends = after_digits & ~masks.digits;
        uint64_t others = ~(masks.digits | masks.spaces);
        int alternates = after_digits == ~masks.digits;
        if (alternates && (!in_number || at[-2] < '0'))
            read_single_digits(at - in_number, numbers + found);
        else if (!read_numbers(at, ends, numbers + found))
            break;
        if (!read_line_ends(at, others, ends, opens_line + found)) break;
        found += __builtin_popcountll(ends);
        in_number = masks.digits >> (BLOCK - 1);
    }
    while (in_number && at[-1] >= '0') at--;
    *count = found;
    return at;
}
