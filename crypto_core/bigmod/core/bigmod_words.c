#include "bigmod_words.h"

SABER_INLINE uint32_t swapped(uint32_t word) {
    return word << 24 | (word & 0xff00) << 8 | (word >> 8 & 0xff00) | word >> 24;
}

/* Inlined by LTO, these two get unrolled, and their spills add to the frame of a workspace. */
SABER_NOINLINE void bigmod_read(uint32_t *out, const uint8_t *in, size_t count) {
    for (; count != 0; in += 4) {
        out[--count] = swapped(load32(in));
    }
}

SABER_NOINLINE void bigmod_write(uint8_t *out, const uint32_t *in, size_t count) {
    for (; count != 0; out += 4) {
        store32(out, swapped(in[--count]));
    }
}

void bigmod_set(uint32_t *out, uint32_t value, size_t count) {
    for (size_t i = 0; i < count; i++, value = value_barrier(0)) { /* the barrier forbids memset */
        out[i] = value;
    }
}

/* The carry or borrow of a sum, hidden like the one that went into it. A compiler that sees a
 * single bit there may find it by a comparison, and on Thumb-1 that is a branch. */
SABER_INLINE uint32_t high_word(uint64_t sum) {
    return value_barrier((uint32_t)(sum >> 32));
}

uint32_t bigmod_add(uint32_t *x, const uint32_t *y, uint32_t mask, size_t count) {
    uint32_t carry = 0;
    mask = value_barrier(mask);
    for (size_t i = 0; i < count; i++) {
        const uint64_t sum = (uint64_t)x[i] + (y[i] & mask) + value_barrier(carry);
        x[i] = (uint32_t)sum;
        carry = high_word(sum);
    }
    return carry;
}

uint32_t bigmod_subtract(uint32_t *x, const uint32_t *y, uint32_t mask, size_t count) {
    uint32_t borrow = 0;
    mask = value_barrier(mask);
    for (size_t i = 0; i < count; i++) {
        const uint64_t difference = (uint64_t)x[i] - (y[i] & mask) - value_barrier(borrow);
        x[i] = (uint32_t)difference;
        borrow = high_word(difference) >> 31;
    }
    return borrow;
}

uint32_t bigmod_add_multiple(uint32_t *x, const uint32_t *y, uint32_t factor, size_t count) {
    uint32_t carry = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t sum = bigmod_multiply_add(y[i], factor, x[i], carry);
        x[i] = (uint32_t)sum;
        carry = (uint32_t)(sum >> 32);
    }
    return carry;
}

uint32_t bigmod_less(const uint32_t *x, const uint32_t *y, size_t count) {
    uint32_t borrow = 0;
    for (size_t i = 0; i < count; i++) {
        borrow = high_word((uint64_t)x[i] - y[i] - value_barrier(borrow)) >> 31;
    }
    return borrow;
}

void bigmod_reduce_once(uint32_t *x, uint32_t top, const uint32_t *n, size_t count) {
    const uint32_t too_large = top | (bigmod_less(x, n, count) ^ 1);
    (void)bigmod_subtract(x, n, 0U - too_large, count);
}

/* Word i of x shifted up by `distance` bits. */
SABER_INLINE uint32_t shifted(const uint32_t *x, size_t i, size_t distance) {
    const size_t whole = distance / 32, rest = distance % 32;
    const uint32_t high = i >= whole ? x[i - whole] : 0, low = i > whole ? x[i - whole - 1] : 0;
    return high << rest | low >> 1 >> (31 - rest);
}

/* Each power of two in turn: the shift is made if it drops nothing. */
void bigmod_normalise(uint32_t *x, size_t count) {
    size_t distance = 32;
    while (distance < 16 * count) {
        distance *= 2;
    }
    for (; distance != 0; distance /= 2) {
        uint32_t dropped = 0;
        for (size_t i = count; i < count + (distance + 31) / 32; i++) {
            dropped |= distance < 32 ? x[count - 1] >> (32 - distance) : x[i - distance / 32];
        }
        const uint32_t mask = bigmod_zero_mask(dropped);
        for (size_t i = count; i-- != 0;) {
            x[i] ^= mask & (x[i] ^ shifted(x, i, distance));
        }
    }
}

uint32_t bigmod_fraction(uint32_t top, uint32_t limit, size_t bits) {
    uint32_t quotient = 0;
    for (; bits != 0; bits--) {
        const uint64_t rest = 2 * (uint64_t)top - limit - 1;
        const uint32_t too_small = high_word(rest);
        top = (uint32_t)rest + ((limit + 1) & too_small);
        quotient = 2 * quotient + 1 + too_small;
    }
    return quotient;
}

/* Up to 30 bits at a time, for which the top words give the quotient or one less. */
void bigmod_shift_modulo(uint32_t *x, size_t distance, const uint32_t *m, size_t count) {
    while (distance != 0) {
        const size_t bits = distance < 30 ? distance : 30;
        const uint32_t quotient = bigmod_fraction(x[count - 1], m[count - 1], bits);
        uint32_t from_below = 0, carry = quotient; /* -m is ~m + 1 */
        for (size_t i = 0; i < count; i++) {
            const uint64_t sum =
                bigmod_multiply_add(~m[i], quotient, x[i] << bits | from_below, carry);
            from_below = x[i] >> (32 - bits);
            x[i] = (uint32_t)sum;
            carry = (uint32_t)(sum >> 32);
        }
        bigmod_reduce_once(x, from_below + carry - quotient, m, count);
        distance -= bits;
    }
}

/* Within a word each step doubles the right bits, from the 3 of n * n = 1 modulo 8. Then the words
 * from i on hold those of 1 + n * (the result so far), and each new word clears the lowest. */
void bigmod_negated_inverse(uint32_t *out, const uint32_t *n, size_t count) {
    uint32_t inverse = n[0];
    for (unsigned bits = 3; bits < 32; bits *= 2) {
        inverse *= 2 - n[0] * inverse;
    }
    bigmod_set(out, 1, count);
    for (size_t i = 0; i < count; i++) {
        const uint32_t word = 0U - out[i] * inverse;
        (void)bigmod_add_multiple(out + i, n, word, count - i);
        out[i] = word;
    }
}
