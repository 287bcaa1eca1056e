/* The expanded-key calls of saber.h, and the layout of those keys. */
#include "declassify.h"
#include "fo.h"

/* A tag marks a key as whole. One that was wiped or refused would give a secret that anyone can
 * compute, so the calls turn it away. */
#define PUBLIC_TAG (0x5ab3e100U + SABER_RANK)
#define SECRET_TAG (0x5ab3e200U + SABER_RANK)

typedef struct {
    uint32_t tag;
    uint8_t pk_hash[SABER_SEED_BYTES];
    uint64_t polys[INDCPA_PUBLIC_BYTES / 8];
} public_layout;

typedef struct {
    uint32_t tag;
    uint8_t z[SABER_SEED_BYTES];
    uint64_t polys[INDCPA_SECRET_BYTES / 8];
    public_layout public_key;
} secret_layout;

SABER_STATIC_ASSERT(public_size, sizeof(public_layout) <= sizeof(SABER_NAME(expanded_public)));
SABER_STATIC_ASSERT(secret_size, sizeof(secret_layout) <= sizeof(SABER_NAME(expanded_secret)));

static saber_mark expand_public(public_layout *key, const uint8_t *pk) {
    key->tag = PUBLIC_TAG;
    return indcpa_expand_public((indcpa_public *)key->polys, pk);
}

SABER_INLINE fo_public_key public_parts(const public_layout *key) {
    fo_public_key parts = {NULL, (const indcpa_public *)key->polys, key->pk_hash};
    return parts;
}

int SABER_NAME(expand_public)(SABER_NAME(expanded_public) * out, const uint8_t *pk) {
    public_layout *key = (public_layout *)out;
    saber_sponge_sha3_256(key->pk_hash, pk, SABER_PK_BYTES);
    (void)expand_public(key, pk); /* nothing here is secret */
    return SABER_OK;
}

int SABER_NAME(encaps_expanded)(uint8_t *ct, uint8_t *ss, const SABER_NAME(expanded_public) * key,
                                saber_rng *rng, void *context) {
    const public_layout *layout = (const public_layout *)key;
    if (layout->tag != PUBLIC_TAG) {
        saber_wipe(ct, SABER_CT_BYTES);
        saber_wipe(ss, SABER_SEED_BYTES);
        return SABER_ERR_KEY;
    }
    const fo_public_key parts = public_parts(layout);
    saber_mark mark;
    int status = fo_encaps(ct, ss, &parts, rng, context, &mark);
    return saber_wipe_stack(status, mark);
}

SABER_NOINLINE static int expand_secret(SABER_NAME(expanded_secret) * out, const uint8_t *sk,
                                        saber_mark *mark) {
    secret_layout *key = (secret_layout *)out;
    uint32_t corrupt;

    *mark = indcpa_expand_secret((indcpa_secret *)key->polys, &corrupt, sk);
    if (declassify_nonzero(corrupt)) {
        saber_wipe(out, sizeof *out);
        return SABER_ERR_KEY;
    }
    key->tag = SECRET_TAG;
    saber_copy(key->z, sk + SABER_SK_Z, SABER_SEED_BYTES);
    saber_copy(key->public_key.pk_hash, sk + SABER_SK_HASH, SABER_SEED_BYTES);
    /* Its callees save registers that may still hold secrets, so the wipe must follow it down. */
    *mark = saber_deeper(*mark, expand_public(&key->public_key, sk + SABER_SK_PK));
    return SABER_OK;
}

int SABER_NAME(expand_secret)(SABER_NAME(expanded_secret) * out, const uint8_t *sk) {
    saber_mark mark;
    int status = expand_secret(out, sk, &mark);
    return saber_wipe_stack(status, mark);
}

int SABER_NAME(decaps_expanded)(uint8_t *ss, const uint8_t *ct,
                                const SABER_NAME(expanded_secret) * key) {
    const secret_layout *layout = (const secret_layout *)key;
    if (layout->tag != SECRET_TAG) {
        saber_wipe(ss, SABER_SEED_BYTES);
        return SABER_ERR_KEY;
    }
    const fo_secret_key parts = {public_parts(&layout->public_key), NULL,
                                 (const indcpa_secret *)layout->polys, layout->z};
    saber_mark mark;
    int status = fo_decaps(ss, ct, &parts, &mark);
    return saber_wipe_stack(status, mark);
}

void SABER_NAME(wipe_expanded_secret)(SABER_NAME(expanded_secret) * key) {
    saber_wipe(key, sizeof *key);
}
