/* Compression, encoding and rejection (FIPS 203, sections 4.2.1 and 4.2.2). */
#include "mlkem_ref.h"

/* The barrier keeps a compiler from counting a loop's turns by a division. */
SABER_INLINE size_t less_a_pair(size_t size) {
    return value_barrier((uint32_t)size) - 3;
}

size_t mlkem_keep_below_q(int16_t *out, const uint8_t *in, size_t size) {
    size_t kept = 0;
    for (; size != 0; in += 3, size = less_a_pair(size)) {
        const int32_t first = value12(in, 0), second = value12(in, 1);
        if (first < MLKEM_Q) {
            out[kept++] = (int16_t)first;
        }
        if (second < MLKEM_Q) {
            out[kept++] = (int16_t)second;
        }
    }
    return kept;
}

uint32_t mlkem_beyond_q(const uint8_t *in, size_t size) {
    uint32_t signs = 0;
    for (; size != 0; in += 3, size = less_a_pair(size)) {
        signs |=
            (uint32_t)(MLKEM_Q - 1 - value12(in, 0)) | (uint32_t)(MLKEM_Q - 1 - value12(in, 1));
    }
    return signs >> 31;
}

/* Compress of any x within 2^16. The fraction x / q modulo 1 is kept in 32 bits. */
SABER_INLINE uint32_t compress(int32_t x, unsigned bits) {
    const uint32_t reduced = (uint32_t)residue(x);
    const uint32_t fraction = reduced * REF_FRACTION + (reduced * REF_FRACTION_LOW >> 16);
    return (fraction + (1U << (31 - bits))) >> (32 - bits);
}

/* Twelve bits take the residues themselves. */
SABER_INLINE void encode(uint8_t *out, const int16_t *poly, const uint8_t *small, unsigned bits) {
    uint32_t pending = 0;
    unsigned count = 0;
    for (size_t i = 0; i < MLKEM_N; i++) {
        const int32_t x = poly[i] + (small ? nibble(small, i) - MLKEM_ETA2 : 0);
        pending |= (bits == 12 ? (uint32_t)residue(x) : compress(x, bits)) << count;
        for (count += bits; count >= 8; count -= 8, pending >>= 8) {
            *out++ = (uint8_t)pending;
        }
    }
}

void mlkem_encode12(uint8_t *out, const int16_t *poly) {
    encode(out, poly, NULL, 12);
}

void mlkem_compress1(uint8_t *out, const int16_t *poly) {
    encode(out, poly, NULL, 1);
}

void mlkem_compress4(uint8_t *out, const int16_t *poly, const uint8_t *small) {
    encode(out, poly, small, 4);
}

void mlkem_compress5(uint8_t *out, const int16_t *poly, const uint8_t *small) {
    encode(out, poly, small, 5);
}

void mlkem_compress10(uint8_t *out, const int16_t *poly, const uint8_t *small) {
    encode(out, poly, small, 10);
}

void mlkem_compress11(uint8_t *out, const int16_t *poly, const uint8_t *small) {
    encode(out, poly, small, 11);
}

/* Adds `sign` times each value; a sign of 0 stores it. The barrier keeps a compiler from seeing
 * that one bit has two values, and branching on it. */
SABER_INLINE void decode(int16_t *poly, const uint8_t *in, unsigned bits, int sign) {
    uint32_t pending = 0;
    unsigned count = 0;
    for (size_t i = 0; i < MLKEM_N; i++, count -= bits, pending >>= bits) {
        for (; count < bits; count += 8) {
            pending |= (uint32_t)*in++ << count;
        }
        const uint32_t field = value_barrier(pending & ((1U << bits) - 1));
        const int16_t value = (int16_t)((field * MLKEM_Q + (1U << (bits - 1))) >> bits);
        poly[i] = (int16_t)(sign == 0 ? value : poly[i] + sign * value);
    }
}

void mlkem_decompress10(int16_t *poly, const uint8_t *in) {
    decode(poly, in, 10, 0);
}

void mlkem_decompress11(int16_t *poly, const uint8_t *in) {
    decode(poly, in, 11, 0);
}

void mlkem_decompress_add1(int16_t *poly, const uint8_t *in) {
    decode(poly, in, 1, 1);
}

void mlkem_decompress_subtract4(int16_t *poly, const uint8_t *in) {
    decode(poly, in, 4, -1);
}

void mlkem_decompress_subtract5(int16_t *poly, const uint8_t *in) {
    decode(poly, in, 5, -1);
}
