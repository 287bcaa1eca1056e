/* Arithmetic modulo q without division, long multiplies or branches. */
#ifndef MLKEM_REF_H
#define MLKEM_REF_H

#include "mlkem_fractions.h"
#include "mlkem_kernels.h"
#include "mlkem_ref_constants.h"

/* x / 2^16 modulo q, within |x| / 2^16 + 1665. */
SABER_INLINE int32_t montgomery(int32_t x) {
    const int16_t multiple = (int16_t)((uint32_t)x * REF_Q_INVERSE);
    return (x - multiple * MLKEM_Q) >> 16;
}

/* The residue in [0, q) of any x within 2^16. The mask tells analysers the range. */
SABER_INLINE int32_t residue(int32_t x) {
    const int32_t quotient = (x * REF_RECIPROCAL + REF_RECIPROCAL / 2) >> 26;
    return (x - quotient * MLKEM_Q) & 0xfff;
}

SABER_INLINE int32_t nibble(const uint8_t *small, size_t index) {
    return small[index / 2] >> (4 * (index % 2)) & 15;
}

#endif
