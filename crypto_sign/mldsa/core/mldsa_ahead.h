/* For a variant that permutes several states at once, and defines MLDSA_MASKS_AHEAD. A long hash is
 * one serial stream, so the masks of the next attempt fill the lanes beside it. */
#ifndef MLDSA_AHEAD_H
#define MLDSA_AHEAD_H

#include "mldsa_params.h"
#include "streams.h"

#define mldsa_hash_beside_masks MLDSA_NAME(hash_beside_masks)
#define mldsa_finish_masks MLDSA_NAME(finish_masks)

typedef struct {
    saber_stream hash, streams[MLDSA_L];
    uint8_t rows[MLDSA_K * MLDSA_T1_BYTES]; /* of t1 or w1, for the hash */
    uint8_t digest[MLDSA_HASH_BYTES];
} mldsa_ahead;

/* digest = H(head || the first `size` bytes of rows), and a start on the masks from kappa on,
 * which go to `out` as with mldsa_expand_mask. */
void mldsa_hash_beside_masks(mldsa_ahead *ahead, const uint8_t *head, size_t head_size, size_t size,
                             uint8_t *out, const uint8_t seed[MLDSA_HASH_BYTES], size_t kappa);

void mldsa_finish_masks(mldsa_ahead *ahead);

#endif
