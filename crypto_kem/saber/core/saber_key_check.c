#include "saber_key_check.h"

/* 59 coefficients. Fills of 0x00 and 0xff read as 0 and -1, which are in range; but fewer than one
 * real key in 2^98 starts with so many of either. */
#define RUN_STRETCHES 6
#define RUN_BYTES (RUN_STRETCHES * SABER_STRETCH_BYTES)

/* Stretches that a cut fills, each with at least one byte of pk or of its hash. Fill there is only
 * a suspicion, which the hash settles: the coins of keypair_derand may leave z blank. */
static const uint16_t seams[] = {
    SABER_SK_PK + 4 - SABER_STRETCH_BYTES,   /* the fill ends in pk */
    SABER_SK_HASH + 1 - SABER_STRETCH_BYTES, /* it ends in the hash */
    SABER_SK_HASH,                           /* it covers the hash */
    SABER_SK_Z - 1,                          /* it starts anywhere before z */
};

SABER_INLINE uint32_t run_is_blank(const uint8_t *run) {
    const uint32_t blank = saber_blank_stretches(run, RUN_BYTES, FILL_ERASED);
    return !declassify_key_corrupt(blank ^ RUN_STRETCHES);
}

SABER_NOINLINE uint32_t key_hash_differs(const uint8_t *pk) {
    uint8_t hash[SABER_SEED_BYTES];
    saber_sponge_sha3_256(hash, pk, SABER_PK_BYTES);
    return declassify_key_corrupt(saber_difference(hash, pk + SABER_PK_BYTES, sizeof hash));
}

SABER_NOINLINE uint32_t key_is_cut(const uint8_t sk[SABER_SK_BYTES]) {
    uint32_t suspicions = 0;

    if (run_is_blank(sk) && !run_is_blank(sk + SABER_SK_PK - RUN_BYTES)) {
        return 1; /* the fill ends in s */
    }
    for (size_t i = 0; i < sizeof seams / sizeof seams[0]; i++) {
        suspicions |= saber_blank_stretches(sk + seams[i], SABER_STRETCH_BYTES, FILL_ANY);
    }
    return declassify_key_corrupt(suspicions) && key_hash_differs(sk + SABER_SK_PK);
}
