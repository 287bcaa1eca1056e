/* A whole product of L limbs is a cyclic one, modulo x^L - 1, and a negacyclic one, modulo x^L + 1.
 * Montgomery's takes five such halves. Two give the low half of t = a * b, and two the quotient m.
 * The fifth is m * n: modulo R - 1, the result (t + m * n) / R is just t + m * n. */
#include "bigmod_ring.h"

#ifdef BIGMOD_NTT_H

typedef enum { CYCLIC, NEGACYCLIC } half;

SABER_INLINE size_t part_of(half which, size_t piece) {
    return (size_t)which * NTT_PARTS + piece;
}

static void transform(ntt_piece *x, const void *limbs, half which) {
    if (NTT_PARTS == 1) {
        bigmod_ntt_widen(x, limbs);
    } else if (which == CYCLIC) {
        bigmod_ntt_split_cyclic(x, limbs);
    } else {
        bigmod_ntt_split_negacyclic(x, limbs);
    }
    for (size_t i = 0; i < NTT_PARTS; i++) {
        bigmod_ntt_forward(x[i].prime, part_of(which, i));
        bigmod_fnt_forward(x[i].fermat, part_of(which, i));
    }
}

static void fix(int32_t *fixed, const void *limbs, half which, ntt_piece *x) {
    transform(x, limbs, which);
    for (size_t i = 0; i < NTT_PARTS; i++) {
        bigmod_ntt_fix(fixed + i * NTT_PART_WORDS, x[i].prime, x[i].fermat);
    }
}

/* c = a * fixed, or a * a where that is null. `c` may be `fixed` or `x`. */
static void product(int32_t *c, const arith_value *a, const int32_t *fixed, half which,
                    ntt_piece *x) {
    transform(x, a, which);
    for (size_t i = 0; i < NTT_PARTS; i++) {
        const size_t part = part_of(which, i);
        if (fixed) {
            bigmod_ntt_multiply(x[i].prime, fixed + i * NTT_PART_WORDS, part);
            bigmod_fnt_multiply(x[i].fermat, fixed + i * NTT_PART_WORDS, part);
        } else {
            bigmod_ntt_square(x[i].prime, part);
            bigmod_fnt_square(x[i].fermat, part);
        }
        bigmod_ntt_inverse(x[i].prime);
        bigmod_fnt_inverse(x[i].fermat, part);
    }
    if (NTT_PARTS == 1) {
        bigmod_ntt_crt(c, x, part_of(which, 0));
    } else if (which == CYCLIC) {
        bigmod_ntt_crt_cyclic(c, x);
    } else {
        bigmod_ntt_crt_negacyclic(c, x);
    }
}

static void first_product(int32_t *c, const arith_value *a, const arith_value *b, half which,
                          ntt_piece *x) {
    if (b) {
        fix(c, b, which, x);
    }
    product(c, a, b ? c : NULL, which, x);
}

/* `r` holds t, then m, then the result. */
void ntt_multiply(arith_value *r, const arith_value *a, const arith_value *b,
                  const arith_modulus *modulus, arith_work *work) {
    ntt_piece *x = work->pieces;
    int32_t *cyclic_t = work->first.coefficients, *c = work->second.coefficients;

    first_product(cyclic_t, a, b, CYCLIC, x);
    first_product(c, a, b, NEGACYCLIC, x);
    bigmod_ntt_carry_low((bigmod_limb *)r, cyclic_t, c, ARITH_LIMBS);

    product(c, r, modulus->negated_inverse[CYCLIC], CYCLIC, x);
    product((int32_t *)x, r, modulus->negated_inverse[NEGACYCLIC], NEGACYCLIC, x);
    bigmod_ntt_carry_low((bigmod_limb *)r, c, (int32_t *)x, ARITH_LIMBS);

    product(c, r, modulus->n, CYCLIC, x);
    bigmod_ntt_carry_round((bigmod_limb *)r, cyclic_t, c, ARITH_LIMBS);
}

void ntt_prepare(arith_modulus *modulus, const uint32_t *n, arith_work *work) {
    const size_t count = ARITH_R_BITS / 32;
    uint32_t *padded = work->first.words, *inverse = work->second.words;
    bigmod_limb *limbs = work->first.limbs;

    bigmod_set(padded, 0, count);
    saber_copy((uint8_t *)padded, (const uint8_t *)n, BIGMOD_BYTES);
    bigmod_negated_inverse(inverse, padded, count);
    to_limbs(limbs, ARITH_LIMBS, inverse, count);
    fix(modulus->negated_inverse[CYCLIC], limbs, CYCLIC, work->pieces);
    fix(modulus->negated_inverse[NEGACYCLIC], limbs, NEGACYCLIC, work->pieces);

    to_limbs(limbs, ARITH_LIMBS, n, BIGMOD_WORDS);
    fix(modulus->n, limbs, CYCLIC, work->pieces);
}

#endif
