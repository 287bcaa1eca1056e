/* Montgomery's product by an NTT on Helium. bigmod_ring.h has the contract, README.md the design,
 * and the assembly the contract of each kernel. */
#ifndef BIGMOD_HELIUM_H
#define BIGMOD_HELIUM_H

#include "bigmod_helium_params.h"
#include "bigmod_words.h"

#define ARITH_TAG 55
#define ARITH_R_BITS (HELIUM_DIGITS * HELIUM_DIGIT_BITS)
#define ARITH_WINDOW_BITS HELIUM_WINDOW_BITS
#define ARITH_STACK_BYTES 544
#define ARITH_HAS_LOOKUP

/* Signed digits, lowest first and each within 2^21 + 2^10, of a number in [0, 2^(BIGMOD_BITS + 1)).
 */
typedef union {
    int32_t digits[HELIUM_DIGITS];
    uint32_t words[HELIUM_DIGITS];
} arith_value;

/* A spectrum has four parts: modulo X^HELIUM_DIGITS - 1 for each of two primes, and then modulo
 * X^HELIUM_DIGITS + 1. The first two alone give a cyclic product. */
#define HELIUM_CYCLIC 2
#define HELIUM_WHOLE 4

typedef struct {
    int32_t residues[HELIUM_DIGITS];
} helium_polynomial;

typedef struct {
    int32_t residues[2 * HELIUM_DIGITS];
} helium_expanded;

typedef struct {
    helium_expanded negated_inverse[HELIUM_WHOLE];
    helium_expanded doubled[HELIUM_CYCLIC];
} arith_modulus;

typedef struct {
    helium_polynomial product[HELIUM_WHOLE];
    union {
        helium_expanded factor[HELIUM_WHOLE];
        helium_polynomial reduction[HELIUM_WHOLE];
    } then;
} arith_work;

#define helium_forward BIGMOD_NAME(helium_forward)
#define helium_inverse BIGMOD_NAME(helium_inverse)
#define helium_expand BIGMOD_NAME(helium_expand)
#define helium_multiply BIGMOD_NAME(helium_multiply)
#define helium_crt BIGMOD_NAME(helium_crt)
#define helium_montgomery BIGMOD_NAME(helium_montgomery)
#define arith_prepare BIGMOD_NAME(helium_prepare)
#define arith_load BIGMOD_NAME(helium_load)
#define arith_store BIGMOD_NAME(helium_store)
#define arith_lookup BIGMOD_NAME(helium_lookup)

void helium_forward(helium_polynomial out[], const int32_t digits[HELIUM_DIGITS], size_t parts);
void helium_inverse(helium_polynomial x[], size_t parts);
void helium_expand(helium_expanded out[], const helium_polynomial in[], size_t parts);
void helium_multiply(helium_polynomial x[], const helium_expanded by[], size_t parts);
int32_t helium_crt(int32_t digits[HELIUM_DIGITS], const helium_polynomial a[2],
                   const helium_polynomial b[2], const int32_t *weights);
extern const int32_t bigmod_helium_untwists[], bigmod_helium_twos[];

/* Squares `a` where `b` is null. */
void helium_montgomery(arith_value *r, const arith_value *a, const arith_value *b,
                       const arith_modulus *modulus, arith_work *work);

void arith_prepare(arith_modulus *modulus, const uint32_t *n, arith_work *work);
void arith_load(arith_value *out, const uint32_t *words);
uint32_t arith_store(uint32_t *words, const arith_value *a);
void arith_lookup(arith_value *out, const arith_value *table, uint32_t index);

SABER_INLINE void arith_multiply(arith_value *r, const arith_value *a, const arith_value *b,
                                 const uint32_t *n, const arith_modulus *modulus,
                                 arith_work *work) {
    (void)n;
    helium_montgomery(r, a, b, modulus, work);
}

SABER_INLINE void arith_square(arith_value *r, const arith_value *a, const uint32_t *n,
                               const arith_modulus *modulus, arith_work *work) {
    arith_multiply(r, a, NULL, n, modulus, work);
}

#endif
