/* For multipliers whose values are ARITH_LIMBS limbs of ARITH_LIMB_BITS bits, signed if they define
 * ARITH_SIGNED. R is at least 2^(BIGMOD_BITS + 2), so no product needs a final subtraction:
 *
 * - An unsigned value lies below 2^(BIGMOD_BITS + 1), and a * b / R modulo n below b / 2 + n.
 * - A signed one lies within +-2^BIGMOD_BITS. Montgomery's quotient has signed limbs too, so it is
 *   within +-0.501 R, and |a * b / R modulo n| <= |b| / 4 + 0.501 n. */
#ifndef BIGMOD_IN_LIMBS_H
#define BIGMOD_IN_LIMBS_H

#include "bigmod_limbs.h"
#include "bigmod_params.h"
#include "bigmod_words.h"

#define ARITH_R_BITS (ARITH_LIMBS * ARITH_LIMB_BITS)

#ifdef ARITH_SIGNED
#define LIMB_BIAS (1U << (ARITH_LIMB_BITS - 1))
#else
#define LIMB_BIAS 0
#endif

SABER_STATIC_ASSERT(values_have_room, ARITH_R_BITS >= BIGMOD_BITS + 2);

typedef struct {
    uint32_t words[(ARITH_LIMBS + 15) / 16 * 8];
} arith_value;

SABER_INLINE void to_limbs(bigmod_limb *limbs, size_t limb_count, const uint32_t *words,
                           size_t word_count) {
    bigmod_to_limbs(limbs, limb_count, ARITH_LIMB_BITS, LIMB_BIAS, words, word_count);
}

/* For a schoolbook: the limbs of n, and the lowest one of -1 / n. */
SABER_INLINE void limbs_of_modulus(bigmod_limb *negated_inverse, bigmod_limb *limbs,
                                   const uint32_t *n) {
    uint32_t inverse;
    bigmod_negated_inverse(&inverse, n, 1);
    to_limbs(negated_inverse, 1, &inverse, 1);
    to_limbs(limbs, ARITH_LIMBS, n, BIGMOD_WORDS);
}

SABER_INLINE void arith_load(arith_value *out, const uint32_t *words) {
    to_limbs((bigmod_limb *)out, ARITH_LIMBS, words, BIGMOD_WORDS);
}

SABER_INLINE uint32_t arith_store(uint32_t *words, const arith_value *a) {
    return bigmod_from_limbs(words, BIGMOD_WORDS, (const bigmod_limb *)a, ARITH_LIMB_BITS);
}

#endif
