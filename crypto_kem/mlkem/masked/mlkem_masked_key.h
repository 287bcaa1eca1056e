/* A secret key in shares. Its bytes are a storage format (docs/security/masking.md). */
#ifndef MLKEM_MASKED_KEY_H
#define MLKEM_MASKED_KEY_H

#include "mlkem.h"
#include "mlkem_declassify.h"
#include "mlkem_gadgets.h"

#define MASKED_NAME MLKEM_NAME
#define MASKED_SK_BYTES MLKEM_SK_BYTES
#define MASKED_CT_BYTES MLKEM_CT_BYTES

/* The bytes "KM", a version and k. */
#define KEY_STATE(version) ('K' | 'M' << 8 | (uint32_t)(version) << 16 | (uint32_t)MLKEM_RANK << 24)
#define KEY_READY KEY_STATE(1)

typedef struct MLKEM_KEY_OBJECT {
    uint32_t checksum; /* of s and all that follows */
    uint32_t state;
    uint8_t s[2][MLKEM_VECTOR_BYTES];
    masked_seed z;
    uint8_t pk[MLKEM_PK_BYTES];
    uint8_t pk_hash[MLKEM_SEED_BYTES];
} masked_key;

#include "masked_key.h"

#endif
