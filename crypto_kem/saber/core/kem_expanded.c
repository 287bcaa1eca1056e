/* The expanded-key calls of saber.h, and the layout of those keys. */
#include "declassify.h"
#include "fo.h"
#include "key_check.h"
#include "key_object.h"

typedef struct {
    object_head head;
    uint32_t polys[INDCPA_PUBLIC_BYTES / 4];
    uint32_t end;
} public_layout;

typedef struct {
    object_head head;
    uint8_t z[SABER_SEED_BYTES];
    uint32_t secret_polys[INDCPA_SECRET_BYTES / 4];
    uint32_t public_polys[INDCPA_PUBLIC_BYTES / 4];
    uint32_t end;
} secret_layout;

SABER_STATIC_ASSERT(public_size, sizeof(public_layout) <= sizeof(SABER_NAME(expanded_public)));
SABER_STATIC_ASSERT(secret_size, sizeof(secret_layout) <= sizeof(SABER_NAME(expanded_secret)));

int SABER_NAME(expand_public)(SABER_NAME(expanded_public) * out, const uint8_t *pk) {
    public_layout *key = (public_layout *)out;
    object_open(&key->head);
    saber_sponge_sha3_256(key->head.pk_hash, pk, SABER_PK_BYTES);
    (void)indcpa_expand_public((indcpa_public *)key->polys, pk); /* nothing here is secret */
    object_close(&key->head, &key->end, OBJECT_PUBLIC);
    return SABER_OK;
}

int SABER_NAME(encaps_expanded)(uint8_t *ct, uint8_t *ss, const SABER_NAME(expanded_public) * key,
                                saber_rng *rng, void *context) {
    const public_layout *layout = (const public_layout *)key;
    if (!object_is_whole(&layout->head, &layout->end, OBJECT_PUBLIC)) {
        saber_wipe(ct, SABER_CT_BYTES);
        saber_wipe(ss, SABER_SEED_BYTES);
        return SABER_ERR_KEY;
    }
    const fo_public_key parts = {NULL, (const indcpa_public *)layout->polys, layout->head.pk_hash};
    saber_mark mark;
    int status = fo_encaps(ct, ss, &parts, rng, context, &mark);
    return saber_wipe_stack(status, mark);
}

SABER_NOINLINE static int expand_secret(SABER_NAME(expanded_secret) * out, const uint8_t *sk,
                                        saber_mark *mark) {
    secret_layout *key = (secret_layout *)out;
    uint32_t corrupt;

    object_open(&key->head);
    *mark = indcpa_expand_secret((indcpa_secret *)key->secret_polys, &corrupt, sk);
    *mark = saber_deeper(*mark, KEY_CHECK_MARK(&corrupt));
    if (declassify_nonzero(corrupt) || key_is_cut(sk)) {
        saber_wipe(out, sizeof *out);
        return SABER_ERR_KEY;
    }
    saber_copy(key->z, sk + SABER_SK_Z, SABER_SEED_BYTES);
    saber_copy(key->head.pk_hash, sk + SABER_SK_HASH, SABER_SEED_BYTES);
    /* Its callees save registers that may still hold secrets, so the wipe must follow it down. */
    saber_mark reached = indcpa_expand_public((indcpa_public *)key->public_polys, sk + SABER_SK_PK);
    *mark = saber_deeper(*mark, reached);
    object_close(&key->head, &key->end, OBJECT_SECRET);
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
    if (!object_is_whole(&layout->head, &layout->end, OBJECT_SECRET)) {
        saber_wipe(ss, SABER_SEED_BYTES);
        return SABER_ERR_KEY;
    }
    const fo_secret_key parts = {
        .public_key = {NULL, (const indcpa_public *)layout->public_polys, layout->head.pk_hash},
        .sk = NULL,
        .secret_polys = (const indcpa_secret *)layout->secret_polys,
        .z = layout->z,
    };
    saber_mark mark;
    int status = fo_decaps(ss, ct, &parts, &mark);
    return saber_wipe_stack(status, mark);
}

void SABER_NAME(wipe_expanded_secret)(SABER_NAME(expanded_secret) * key) {
    object_open(&((secret_layout *)key)->head);
    saber_wipe(key, sizeof *key);
}
