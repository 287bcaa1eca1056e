/* A secret key in shares. Its bytes are a storage format (docs/masking.md). */
#ifndef SABER_MASKED_KEY_H
#define SABER_MASKED_KEY_H

#include "declassify.h"
#include "gadgets.h"
#include "mask_source.h"
#include "wipe.h"

#define masked_key_is_intact SABER_NAME(masked_key_is_intact)
#define masked_key_refresh SABER_NAME(masked_key_refresh)

/* The bytes "RM", a version and l. Any two versions differ in two bits. */
#define KEY_STATE(version) ('R' | 'M' << 8 | (uint32_t)(version) << 16 | (uint32_t)SABER_RANK << 24)
#define KEY_FORMAT_1 KEY_STATE(1) /* has the bytes "SABE" in place of a checksum */
#define KEY_FORMAT_2 KEY_STATE(2)
#define KEY_BUSY KEY_STATE(0x80) /* a call is changing the shares, or was when it died */

typedef struct SABER_KEY_OBJECT {
    uint32_t checksum; /* of s and all that follows */
    uint32_t state;
    masked_poly s[SABER_RANK];
    masked_seed z;
    uint8_t pk[SABER_PK_BYTES];
    uint8_t pk_hash[SABER_SEED_BYTES];
} masked_key;

/* Whether the bytes are what a call left there, as far as `state` lets one tell without masks. */
int masked_key_is_intact(const masked_key *key, uint32_t state);

/* Gives s and z new masks, and leaves the key in format 2, with the checksum that it returns. If
 * `examine` is set, or the key is of format 1, it also checks that s belongs to pk. After an error,
 * the shares add up to what they did before. It moves `*mark` down as far as it has reached. */
int masked_key_refresh(masked_key *key, mask_source *source, int examine, uint32_t *checksum,
                       saber_mark *mark);

/* Whether no other call has written to the key since the refresh that gave this checksum. */
SABER_INLINE int masked_key_has_checksum(const masked_key *key, uint32_t checksum) {
    __atomic_thread_fence(__ATOMIC_ACQUIRE);
    return __atomic_load_n(&key->state, __ATOMIC_ACQUIRE) == KEY_FORMAT_2 &&
           !declassify_nonzero(__atomic_load_n(&key->checksum, __ATOMIC_RELAXED) ^ checksum);
}

#endif
