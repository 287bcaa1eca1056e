/* The expanded-key calls of saber.h, and the layout of those keys. */
#include "saber_fo.h"
#include "saber_key_check.h"
#include "saber_key_object.h"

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

SABER_NOINLINE static int check_expansion_buffers(void *out, size_t size, const uint8_t *key,
                                                  size_t key_size) {
    return SABER_CHECK_BUFFERS({out, size, BUFFER_OUT}, {key, key_size, BUFFER_IN});
}

/* Nothing here is secret. Like encapsulation, it looks at the key before and after using it. */
int SABER_NAME(expand_public)(SABER_NAME(expanded_public) * out, const uint8_t *pk) {
    public_layout *key = (public_layout *)out;

    if (check_expansion_buffers(out, sizeof *out, pk, SABER_PK_BYTES)) {
        return SABER_ERR_INPUT;
    }
    saber_unseal(&key->head.tag);
    if (!key_is_blank(pk)) {
        saber_sponge_sha3_256(key->head.pk_hash, pk, SABER_PK_BYTES);
        (void)indcpa_expand_public((indcpa_public *)key->polys, pk);
        if (!key_is_blank(pk)) {
            object_seal(&key->head, &key->end, OBJECT_PUBLIC);
            return SABER_OK;
        }
    }
    saber_wipe(out, sizeof *out);
    return SABER_ERR_KEY;
}

int SABER_NAME(encaps_expanded)(uint8_t *ct, uint8_t *ss, const SABER_NAME(expanded_public) * key,
                                saber_rng *rng, void *context) {
    SABER_ENTER();
    const public_layout *layout = (const public_layout *)key;
    saber_random source = saber_from_generator(rng, context);

    if (fo_check_encaps_buffers(ct, ss, key, sizeof *key)) {
        return SABER_ERR_INPUT;
    }
    if (!object_is_whole(&layout->head, &layout->end, OBJECT_PUBLIC)) {
        saber_wipe(ct, SABER_CT_BYTES);
        saber_wipe(ss, SABER_SEED_BYTES);
        return SABER_ERR_KEY;
    }
    const fo_public_key parts = {NULL, (const indcpa_public *)layout->polys, layout->head.pk_hash};
    saber_mark mark;
    int status = fo_encaps(ct, ss, &parts, &source, &mark);
    return saber_wipe_stack(status, mark);
}

SABER_NOINLINE static int expand_secret(SABER_NAME(expanded_secret) * out, const uint8_t *sk,
                                        saber_mark *mark) {
    secret_layout *key = (secret_layout *)out;
    uint32_t corrupt;

    saber_unseal(&key->head.tag);
    *mark = indcpa_expand_secret((indcpa_secret *)key->secret_polys, &corrupt, sk);
    *mark = saber_deeper(*mark, KEY_CHECK_MARK(&corrupt));
    if (declassify_key_corrupt(corrupt) || key_is_cut(sk)) {
        saber_wipe(out, sizeof *out);
        return SABER_ERR_KEY;
    }
    saber_copy(key->z, sk + SABER_SK_Z, SABER_SEED_BYTES);
    saber_copy(key->head.pk_hash, sk + SABER_SK_HASH, SABER_SEED_BYTES);
    /* Its callees save registers that may still hold secrets, so the wipe must follow it down. */
    saber_mark reached = indcpa_expand_public((indcpa_public *)key->public_polys, sk + SABER_SK_PK);
    *mark = saber_deeper(*mark, reached);
    object_seal(&key->head, &key->end, OBJECT_SECRET);
    return SABER_OK;
}

int SABER_NAME(expand_secret)(SABER_NAME(expanded_secret) * out, const uint8_t *sk) {
    SABER_ENTER();
    if (check_expansion_buffers(out, sizeof *out, sk, SABER_SK_BYTES)) {
        return SABER_ERR_INPUT;
    }
    saber_mark mark;
    int status = expand_secret(out, sk, &mark);
    return saber_wipe_stack(status, mark);
}

int SABER_NAME(decaps_expanded)(uint8_t *ss, const uint8_t *ct,
                                const SABER_NAME(expanded_secret) * key) {
    SABER_ENTER();
    const secret_layout *layout = (const secret_layout *)key;

    if (fo_check_decaps_buffers(ss, ct, key, sizeof *key)) {
        return SABER_ERR_INPUT;
    }
    if (!object_is_whole(&layout->head, &layout->end, OBJECT_SECRET)) {
        saber_wipe(ss, SABER_SEED_BYTES);
        return saber_wipe_stack(SABER_ERR_KEY, FO_MARK(ss));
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
    if (key) {
        saber_unseal(&((secret_layout *)key)->head.tag);
        saber_wipe(key, sizeof *key);
    }
}
