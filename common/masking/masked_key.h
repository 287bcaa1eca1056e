/* A secret key in shares, of any scheme. The scheme's header defines these, and then includes this:
 *
 *   MASKED_NAME(name)    a name with the set's prefix
 *   MASKED_SK_BYTES, MASKED_CT_BYTES
 *   masked_key           a struct of checksum, state, s, z, pk and pk_hash, in that order
 *   KEY_STATE(version)   the state word, which names the scheme and the set too
 *   KEY_READY            the state of the present format
 *   KEY_OLD              that of a format without a checksum, if there is one
 *   declassify_key_corrupt, declassify_key_changed */
#ifndef SABER_SHARED_MASKED_KEY_H
#define SABER_SHARED_MASKED_KEY_H

#include "masked_gadgets.h"

#define masked_key_is_intact MASKED_NAME(masked_key_is_intact)
#define masked_key_refresh MASKED_NAME(masked_key_refresh)

#define KEY_BUSY KEY_STATE(0x80) /* a call is changing the shares, or was when it died */

/* Whether the bytes are what a call left there, as far as `state` lets one tell without masks. */
int masked_key_is_intact(const masked_key *key, uint32_t state);

/* Whether s belongs to pk: CALL_OK, or an error. */
typedef int key_examination(const masked_key *key, saber_random *source, saber_mark *mark);

/* Gives s and z new masks, and leaves the key KEY_READY, with the checksum that it returns. It runs
 * `examine` on the claimed key, unless that is null; a KEY_OLD is always examined. After an error,
 * the shares add up to what they did before. It moves `*mark` down as far as it has reached. */
int masked_key_refresh(masked_key *key, saber_random *source, key_examination *examine,
                       uint32_t *checksum, saber_mark *mark);

/* Whether no other call has written to the key since the refresh that gave this checksum. */
SABER_INLINE int masked_key_has_checksum(const masked_key *key, uint32_t checksum) {
    __atomic_thread_fence(__ATOMIC_ACQUIRE);
    return __atomic_load_n(&key->state, __ATOMIC_ACQUIRE) == KEY_READY &&
           !declassify_key_changed(__atomic_load_n(&key->checksum, __ATOMIC_RELAXED) ^ checksum);
}

#endif
