/* For multipliers whose values are ARITH_LIMBS signed limbs of ARITH_LIMB_BITS bits.
 *
 * A value lies within +-2^BIGMOD_BITS, which is at most R / 4. Montgomery's quotient has signed
 * limbs too, so it is within +-0.501 R, and |a * b / R modulo n| <= |b| / 4 + 0.501 n. Hence no
 * product needs a final subtraction. */
#ifndef BIGMOD_IN_LIMBS_H
#define BIGMOD_IN_LIMBS_H

#include "bigmod_limbs.h"
#include "bigmod_params.h"

#define ARITH_SIGNED
#define ARITH_R_BITS (ARITH_LIMBS * ARITH_LIMB_BITS)

SABER_STATIC_ASSERT(values_have_room, ARITH_R_BITS >= BIGMOD_BITS + 2);

typedef struct {
    uint32_t words[(ARITH_LIMBS + 15) / 16 * 8];
} arith_value;

SABER_INLINE void arith_load(arith_value *out, const uint32_t *words) {
    bigmod_to_limbs((bigmod_limb *)out, ARITH_LIMBS, ARITH_LIMB_BITS, words, BIGMOD_WORDS);
}

SABER_INLINE uint32_t arith_store(uint32_t *words, const arith_value *a) {
    return bigmod_from_limbs(words, BIGMOD_WORDS, (const bigmod_limb *)a, ARITH_LIMB_BITS);
}

#endif
