/* The checks of keys. */
#ifndef MLDSA_KEY_CHECK_H
#define MLDSA_KEY_CHECK_H

#include "call.h"
#include "mldsa_params.h"

#define mldsa_check_whole_key MLDSA_NAME(check_whole_key)
#define mldsa_secret_key_is_malformed MLDSA_NAME(secret_key_is_malformed)

SABER_INLINE int mldsa_public_key_is_blank(const uint8_t *pk) {
    return saber_public_key_is_blank(pk + MLDSA_PK_T1, MLDSA_K * MLDSA_T1_BYTES, pk);
}

/* Whether it has a wiped or erased stretch, or s1 or s2 is out of range. Only this verdict becomes
 * public. */
int mldsa_secret_key_is_malformed(const uint8_t *sk);

/* That, and the full check of mldsa_derive.h, in a workspace of its own. Gives a status. */
int mldsa_check_whole_key(const uint8_t *sk, saber_mark *mark);

#endif
