/* The inside of an expanded key, which is the same in every variant: the key's own bytes, and the
 * transposed matrix row by row at 12 bits. call.h says how its two ends seal it. */
#ifndef MLKEM_EXPANDED_H
#define MLKEM_EXPANDED_H

#include "call.h"
#include "mlkem_params.h"

/* The scheme, the set and the kind. */
#define EXPANDED_PUBLIC_TAG SABER_TAG('K' << 16 | MLKEM_RANK << 8 | 'p')
#define EXPANDED_SECRET_TAG SABER_TAG('K' << 16 | MLKEM_RANK << 8 | 's')

typedef struct SABER_MAY_ALIAS {
    uint32_t tag, identity;
    uint8_t transpose[MLKEM_RANK * MLKEM_VECTOR_BYTES];
    uint8_t pk[MLKEM_PK_BYTES], pk_hash[MLKEM_SEED_BYTES];
    uint32_t zero, end;
} expanded_public;

typedef struct SABER_MAY_ALIAS {
    uint32_t tag, identity;
    uint8_t transpose[MLKEM_RANK * MLKEM_VECTOR_BYTES];
    uint8_t sk[MLKEM_SK_BYTES];
    uint32_t zero, end;
} expanded_secret;

/* A call reads the identity once, and asks before and after its work. So it also refuses a key that
 * is wiped or replaced meanwhile. */
SABER_SHALLOW int public_is_sealed(const expanded_public *key, uint32_t identity) {
    return saber_is_sealed(&key->tag, &key->end, EXPANDED_PUBLIC_TAG, identity);
}

SABER_SHALLOW int secret_is_sealed(const expanded_secret *key, uint32_t identity) {
    return saber_is_sealed(&key->tag, &key->end, EXPANDED_SECRET_TAG, identity);
}

#endif
