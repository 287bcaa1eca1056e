/* A secret key in shares. Its bytes are a storage format (docs/security/masking.md). */
#ifndef SABER_MASKED_KEY_H
#define SABER_MASKED_KEY_H

#include "call.h"
#include "saber.h"
#include "saber_declassify.h"
#include "saber_gadgets.h"

#define MASKED_NAME SABER_NAME
#define MASKED_SK_BYTES SABER_SK_BYTES
#define MASKED_CT_BYTES SABER_CT_BYTES

/* The bytes "RM", a version and l. Any two versions differ in two bits. */
#define KEY_STATE(version) ('R' | 'M' << 8 | (uint32_t)(version) << 16 | (uint32_t)SABER_RANK << 24)
#define KEY_OLD KEY_STATE(1) /* has the bytes "SABE" in place of a checksum */
#define KEY_READY KEY_STATE(2)

typedef struct SABER_KEY_OBJECT {
    uint32_t checksum; /* of s and all that follows */
    uint32_t state;
    masked_poly s[SABER_RANK];
    masked_seed z;
    uint8_t pk[SABER_PK_BYTES];
    uint8_t pk_hash[SABER_SEED_BYTES];
} masked_key;

#include "masked_key.h"

#endif
