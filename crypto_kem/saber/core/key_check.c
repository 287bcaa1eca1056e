#include "key_check.h"

#include "declassify.h"

/* 64 coefficients. Fills of 0x00 and 0xff read as 0 and -1, which are in range; but fewer than one
 * real key in 2^106 starts with so many of either. */
#define RUN_BYTES (SABER_POLY_Q_BYTES / 4)

/* Stretches that a cut fills, each with at least one byte of pk or of its hash. Fill there is only
 * a suspicion, which the hash settles: the coins of keypair_derand may leave z blank. */
#define SEAM_BYTES 17
static const uint16_t seams[] = {
    SABER_SK_PK + 4 - SEAM_BYTES,   /* the fill ends in pk */
    SABER_SK_HASH + 1 - SEAM_BYTES, /* it ends in the hash */
    SABER_SK_HASH,                  /* it covers the hash */
    SABER_SK_Z - 1,                 /* it starts anywhere before z */
};

SABER_NOINLINE static uint32_t varies(const uint8_t *bytes, size_t size) {
    return declassify_nonzero(saber_difference(bytes, bytes + 1, size - 1));
}

SABER_NOINLINE uint32_t key_hash_differs(const uint8_t *pk) {
    uint8_t hash[SABER_SEED_BYTES];
    saber_sponge_sha3_256(hash, pk, SABER_PK_BYTES);
    return declassify_nonzero(saber_difference(hash, pk + SABER_PK_BYTES, sizeof hash));
}

SABER_NOINLINE uint32_t key_is_cut(const uint8_t sk[SABER_SK_BYTES]) {
    if (!varies(sk, RUN_BYTES) && varies(sk + SABER_SK_PK - RUN_BYTES, RUN_BYTES)) {
        return 1; /* the fill ends in s */
    }
    for (size_t i = 0; i < sizeof seams / sizeof seams[0]; i++) {
        if (!varies(sk + seams[i], SEAM_BYTES)) {
            return key_hash_differs(sk + SABER_SK_PK);
        }
    }
    return 0;
}
