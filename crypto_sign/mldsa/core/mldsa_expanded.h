/* What expanded keys hold. Their transforms lie in [0, q), so all variants make the same bytes.
 * Each is sealed (call.h), and the first word of tr is its identity. */
#ifndef MLDSA_EXPANDED_H
#define MLDSA_EXPANDED_H

#include "call.h"
#include "mldsa.h"
#include "mldsa_unpack.h"

/* The secrets in the order of their tests: s2 first, which rejects more often, and then s1. Two
 * share a polynomial (mldsa_params.h). k is even, and an odd one at the end is paired with itself.
 */
#define SECRETS (MLDSA_K + MLDSA_L)
#define PAIRS ((SECRETS + 1) / 2)

typedef struct SABER_MAY_ALIAS {
    uint32_t tag;
    uint8_t tr[MLDSA_HASH_BYTES];
    mldsa_poly rows[MLDSA_K * (MLDSA_L + 1)]; /* each of A, and then its -t1 2^d */
    uint32_t end;
} expanded_public;

typedef struct SABER_MAY_ALIAS {
    uint32_t tag;
    uint8_t tr[MLDSA_HASH_BYTES], key[MLDSA_RHO_BYTES];
    mldsa_poly entries[MLDSA_K * MLDSA_L], pairs[PAIRS], t0[MLDSA_K];
    uint32_t end;
} expanded_secret;

SABER_STATIC_ASSERT(the_header_has_the_sizes_of_expanded_keys,
                    sizeof(expanded_public) == sizeof(MLDSA_NAME(expanded_public)) &&
                        sizeof(expanded_secret) == sizeof(MLDSA_NAME(expanded_secret)));

#define PUBLIC_TAG SABER_TAG(0x647000 | MLDSA_LEVEL)
#define SECRET_TAG SABER_TAG(0x647300 | MLDSA_LEVEL)

SABER_INLINE const uint8_t *packed_secret(const uint8_t *sk, size_t n) {
    return sk + MLDSA_SK_S1 + (n < MLDSA_K ? MLDSA_L + n : n - MLDSA_K) * MLDSA_S_BYTES;
}

SABER_INLINE void transform_pair(int32_t *out, const uint8_t *sk, size_t pair) {
    const size_t low = 2 * pair, high = low + 1 < SECRETS ? low + 1 : low;
    mldsa_unpack_pair(out, packed_secret(sk, low), packed_secret(sk, high));
    mldsa_ntt(out);
}

#endif
