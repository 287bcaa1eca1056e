/* A secret key in shares. Its bytes are a storage format: a change needs a new version. */
#ifndef SABER_MASKED_KEY_H
#define SABER_MASKED_KEY_H

#include "gadgets.h"
#include "mask_source.h"
#include "wipe.h"

#define masked_key_has_tag SABER_NAME(masked_key_has_tag)
#define masked_key_refresh SABER_NAME(masked_key_refresh)

typedef struct SABER_KEY_OBJECT {
    uint8_t tag[8]; /* "SABERM", the version, and l */
    masked_poly s[SABER_RANK];
    masked_seed z;
    uint8_t pk[SABER_PK_BYTES];
    uint8_t pk_hash[SABER_SEED_BYTES];
} masked_key;

int masked_key_has_tag(const masked_key *key);

/* Gives s and z new masks. Wherever the masks fail, the shares still add up to the same key. */
saber_mark masked_key_refresh(masked_key *key, mask_source *masks);

#endif
