/* Telling a secret key from what a wipe, an erase or an interrupted write leaves of one. */
#ifndef SABER_KEY_CHECK_H
#define SABER_KEY_CHECK_H

#include "params.h"
#include "sponge.h"
#include "wipe.h"

#define key_hash_differs SABER_NAME(key_hash_differs)
#define key_is_cut SABER_NAME(key_is_cut)

/* The mark of a function that holds `local` and calls the two below. */
#define KEY_CHECK_MARK(local)                                                                      \
    saber_mark_below(local, sizeof(saber_sponge) + SABER_SPONGE_STACK_BYTES + 128)

/* Whether the 32 bytes that follow a public key are not its hash. */
uint32_t key_hash_differs(const uint8_t *pk);

/* Whether fill has taken the place of the key's start, of its end, or of its hash. A real key costs
 * a few hundred cycles, and shows nothing but this verdict. docs/api.md says which cuts it sees. */
uint32_t key_is_cut(const uint8_t sk[SABER_SK_BYTES]);

#endif
