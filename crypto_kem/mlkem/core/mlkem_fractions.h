/* Portable arithmetic on packed polynomials, for the checks and the expansion of a key.
 *
 * A product with round(2^32 f / q) keeps the fraction f x / q modulo 1, and drops the whole part.
 * That reduces any halfword without a division or a long multiply: the rounding moves it by less
 * than 2^15, and two residues lie more than 2^20 apart.
 *
 * A variant keeps a transform in groups: `apart` even values, a power of two, and then their odd
 * ones. */
#ifndef MLKEM_FRACTIONS_H
#define MLKEM_FRACTIONS_H

#include "bytes.h"
#include "mlkem_params.h"

#define MLKEM_FRACTION(f) ((uint32_t)((((uint64_t)(f) << 32) + MLKEM_Q / 2) / MLKEM_Q))
#define MLKEM_ROUNDER ((0x8000 + MLKEM_Q / 2) / MLKEM_Q)

/* Value `index` of a little-endian string of 12-bit values. */
SABER_INLINE int32_t value12(const uint8_t *in, size_t index) {
    const uint8_t *const at = in + index * 3 / 2;
    return (at[0] | at[1] << 8) >> (4 * (index % 2)) & 0xfff;
}

/* The residue nearest to zero, of which this is the fraction. */
SABER_INLINE int16_t from_fraction(uint32_t fraction, int32_t q, int32_t rounder) {
    return (int16_t)((((int32_t)fraction >> 16) + rounder) * q >> 16);
}

/* The sum of `count` packed polynomials, times the factor whose fraction is `scale`: within q / 2.
 * The barriers keep the constants in registers, and `volatile` the stores apart: both are quicker.
 */
SABER_INLINE void add_up_packed(int16_t *poly, const uint8_t *packed, size_t count, uint32_t scale,
                                size_t apart) {
    const int32_t q = (int32_t)value_barrier(MLKEM_Q);
    const int32_t rounder = (int32_t)value_barrier(MLKEM_ROUNDER);

    scale = value_barrier(scale);
    for (size_t pair = 0; pair < MLKEM_N / 2; pair += 2, packed += 6) {
        uint32_t sums[4] = {0, 0, 0, 0};
        SABER_UNROLL
        for (size_t j = 0; j < count; j++) {
            const uint32_t first = load32(packed + j * MLKEM_POLY_BYTES);
            const uint32_t second = load32(packed + j * MLKEM_POLY_BYTES + 2);
            sums[0] += first & 0xfff;
            sums[1] += first >> 12 & 0xfff;
            sums[2] += second >> 8 & 0xfff;
            sums[3] += second >> 20;
        }
        volatile int16_t *const even = poly + 2 * pair - (pair & (apart - 1));
        SABER_UNROLL
        for (size_t n = 0; n < 4; n++) {
            even[apart == 1 ? n : n / 2 + n % 2 * apart] =
                from_fraction(sums[n] * scale, q, rounder);
        }
    }
}

/* Adds one packed polynomial times that factor, and leaves the result within q / 2. */
void mlkem_add_packed(int16_t *poly, const uint8_t *packed, uint32_t scale, size_t apart);

/* Nonzero exactly if some value is not congruent to one in [-bound, bound]. */
uint32_t mlkem_exceeds(const int16_t *poly, uint32_t bound);

#endif
