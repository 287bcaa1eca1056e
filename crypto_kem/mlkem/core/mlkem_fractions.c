#include "mlkem_fractions.h"

SABER_NOINLINE void mlkem_add_packed(int16_t *poly, const uint8_t *packed, uint32_t scale,
                                     size_t apart) {
    for (size_t n = 0; n < MLKEM_N; n++) {
        int16_t *const at = poly + (n & ~(2 * apart - 1)) + (n / 2 & (apart - 1)) + n % 2 * apart;
        const uint32_t added = (uint32_t)value12(packed, n) * scale;
        *at = from_fraction((uint32_t)*at * MLKEM_FRACTION(1) + added, MLKEM_Q, MLKEM_ROUNDER);
    }
}

SABER_NOINLINE uint32_t mlkem_exceeds(const int16_t *poly, uint32_t bound) {
    const uint32_t step = value_barrier(MLKEM_FRACTION(1)), reach = bound * step + step / 2;
    uint32_t signs = 0;

    for (const int16_t *end = poly + MLKEM_N; poly != end; poly += 8) {
        SABER_UNROLL
        for (size_t n = 0; n < 8; n++) {
            const uint32_t fraction = (uint32_t)poly[n] * step;
            signs |= reach - (fraction ^ (uint32_t)((int32_t)fraction >> 31));
        }
    }
    return signs >> 31;
}
