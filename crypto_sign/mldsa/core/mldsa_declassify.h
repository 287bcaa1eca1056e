/* Everything derived from a secret on which a branch or an address may depend, by name.
 * docs/security/promises.md says why each is safe. Under valgrind, all else stays tainted. */
#ifndef MLDSA_DECLASSIFY_H
#define MLDSA_DECLASSIFY_H

#include "declassify.h"

SABER_INLINE uint32_t publish_sign(uint32_t value) {
    uint32_t negative = value_barrier(value) >> 31;
    declassify_bytes((const uint8_t *)&negative, sizeof negative);
    return negative;
}

/* Each gives 1 if its argument is negative as a signed word, and else 0. */
#define declassify_secret_candidate_kept publish_sign
#define declassify_challenge_position_rejected publish_sign
#define declassify_response_rejected publish_sign
#define declassify_hint_rejected publish_sign

/* The first of them for a whole block at once, as a bit for each candidate. */
#define declassify_secret_candidates_kept declassify_bytes

/* Each gives 1 unless its argument is 0. */
#define declassify_key_corrupt declassify_nonzero
#define declassify_mu_written declassify_nonzero

/* Bytes that the public key or an accepted signature holds anyway. */
#define declassify_matrix_seed declassify_bytes
#define declassify_accepted_hint declassify_bytes
#define declassify_accepted_signature declassify_bytes

#endif
