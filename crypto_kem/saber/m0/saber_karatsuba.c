/* The top level, whose three matrices are built one at a time from the secret's nibbles. */
#include "saber_karatsuba.h"

#define EACH_BYTE(value) (0x01010101U * (value))
#define HALF_WORDS (SABER_N / 4) /* of a polynomial */
#define HALF_BYTES (4 * HALF_WORDS)

/* Added to every entry of the matrix, so that bytes add four at a time without a carry. */
#define BIAS 8U

typedef enum { T1, T0_PLUS_T1, T1_PLUS_T2 } block;

/* With the secret's halves lo and hi, the whole matrix is the sequence -lo, -hi, lo, hi, and T0,
 * T1 and T2 are its three windows of two. */
SABER_INLINE void build(uint32_t *matrix, const saber_small *secret, block which) {
    const uint32_t *nibbles = secret->words;
    SABER_ROLLED
    for (const uint32_t *end = nibbles + SABER_N / 8; nibbles != end; matrix++) {
        uint32_t biased = *nibbles++ ^ EACH_BYTE(0x11 * BIAS);
        uint32_t lo = biased & EACH_BYTE(15), hi = biased >> 4 & EACH_BYTE(15);
        uint32_t minus_lo = EACH_BYTE(2 * BIAS) - lo, minus_hi = EACH_BYTE(2 * BIAS) - hi;
        matrix[0] = minus_hi + (which == T1 ? 0 : which == T0_PLUS_T1 ? minus_lo : lo);
        matrix[SABER_N / 8] = lo + (which == T1 ? 0 : which == T0_PLUS_T1 ? minus_hi : hi);
    }
}

/* The bias will add BIAS times the vector's total to every coefficient; this takes it off. */
SABER_INLINE void cancel_bias(uint32_t *sum, uint32_t total, int first) {
    uint32_t correction = (0U - BIAS * total) & 0x1fff, kept = first ? 0 : 0x1fff1fff;
    correction |= correction << 16;
    SABER_ROLLED
    for (const uint32_t *end = sum + SABER_N / 2; sum != end; sum += 8) {
        SABER_UNROLL
        for (size_t i = 0; i < 8; i++) {
            sum[i] = (sum[i] & kept) + correction;
        }
    }
}

void saber_karatsuba_mac(saber_karatsuba_poly *sum, saber_karatsuba_work *work,
                         const saber_small *secret, int first) {
    uint32_t *out0 = sum->pairs, *out1 = out0 + HALF_WORDS;
    uint32_t *v0 = work->vector.pairs, *v1 = v0 + HALF_WORDS;

    cancel_bias(out0, work->total, first);

    build(work->matrix, secret, T0_PLUS_T1);
    saber_karatsuba_128(out0, work->matrix, v1);
    build(work->matrix, secret, T1_PLUS_T2);
    saber_karatsuba_128(out1, work->matrix, v0);

    /* Whatever out0 gains between the addition and the subtraction, out1 loses. */
    build(work->matrix, secret, T1);
    saber_karatsuba_subtract(v0, v1, HALF_BYTES);
    saber_karatsuba_add(out1, out0, HALF_BYTES);
    saber_karatsuba_128(out0, work->matrix, v0);
    saber_karatsuba_subtract(out1, out0, HALF_BYTES);
}
