/* Telling a key from what a wipe, an erase or an interrupted write leaves of one. */
#ifndef SABER_KEY_CHECK_H
#define SABER_KEY_CHECK_H

#include "call.h"
#include "saber_declassify.h"
#include "saber_params.h"
#include "sponge.h"

#define key_hash_differs SABER_NAME(key_hash_differs)
#define key_is_cut SABER_NAME(key_is_cut)

/* The mark of a function that holds `local` and calls those below. */
#define KEY_CHECK_MARK(local)                                                                      \
    saber_mark_below(local, sizeof(saber_sponge) + SABER_SPONGE_STACK_BYTES + 128)

SABER_INLINE int key_is_blank(const uint8_t pk[SABER_PK_BYTES]) {
    return saber_public_key_is_blank(pk, SABER_PK_SEED, pk + SABER_PK_SEED);
}

/* Whether the 32 bytes that follow a public key are not its hash. */
uint32_t key_hash_differs(const uint8_t *pk);

/* Whether fill has taken the place of the key's start, of its end, or of its hash. A real key costs
 * a few hundred cycles, and shows nothing but this verdict. */
uint32_t key_is_cut(const uint8_t sk[SABER_SK_BYTES]);

#endif
