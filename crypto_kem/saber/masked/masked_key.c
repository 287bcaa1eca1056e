/* Making, refreshing and wiping a masked key. */
#include "masked_key.h"

#include "declassify.h"
#include "masked_indcpa.h"
#include "small.h"

#define FORMAT_VERSION 1

SABER_STATIC_ASSERT(masked_key_fits, sizeof(masked_key) == sizeof(SABER_NAME(masked_key)));

static const uint8_t tag[8] = {'S', 'A', 'B', 'E', 'R', 'M', FORMAT_VERSION, SABER_RANK};

int masked_key_has_tag(const masked_key *key) {
    return load32(key->tag) == load32(tag) && load32(key->tag + 4) == load32(tag + 4);
}

SABER_NOINLINE saber_mark masked_key_refresh(masked_key *key, mask_source *masks) {
    saber_share mask;

    for (size_t j = 0; j < SABER_RANK && masks_draw(masks, &mask, sizeof mask); j++) {
        saber_share_add_mask(&key->s[j].share[0], &mask);
        saber_share_subtract_mask(&key->s[j].share[1], &mask);
    }
    if (masks_draw(masks, &mask, SABER_SEED_BYTES)) {
        saber_share_xor(key->z.share[0], &mask, SEED_WORDS);
        saber_share_xor(key->z.share[1], &mask, SEED_WORDS);
    }
    return MASKED_MARK(&mask);
}

/* The key starts whole in share 0, and a refresh splits it. */
SABER_NOINLINE static int split(masked_key *key, const uint8_t *sk, mask_source *masks,
                                saber_mark *mark) {
    saber_small small;
    uint32_t corrupt = 0;

    saber_wipe(key, sizeof *key);
    for (size_t j = 0; j < SABER_RANK; j++) {
        const uint8_t *packed = sk + j * SABER_POLY_Q_BYTES;
        corrupt |= small_from_key(&small, packed);
        saber_copy((uint8_t *)&key->s[j].share[0], packed, SABER_POLY_Q_BYTES);
    }
    saber_copy((uint8_t *)key->z.share[0], sk + SABER_SK_Z, SABER_SEED_BYTES);
    saber_copy(key->pk, sk + SABER_SK_PK, SABER_PK_BYTES);
    saber_copy(key->pk_hash, sk + SABER_SK_HASH, SABER_SEED_BYTES);
    store32(key->tag, load32(tag));
    store32(key->tag + 4, load32(tag + 4));
    if (declassify_nonzero(corrupt)) {
        *mark = MASKED_MARK(&small);
        return SABER_ERR_KEY;
    }
    *mark = masked_key_refresh(key, masks);
    return masks_failed(masks) ? SABER_ERR_RNG : SABER_OK;
}

int SABER_NAME(masked_import)(SABER_NAME(masked_key) * out, const uint8_t *sk, saber_rng *rng,
                              void *context) {
    mask_source masks = {.rng = rng, .context = context};
    saber_mark mark;
    int status = split((masked_key *)out, sk, &masks, &mark);
    if (status != SABER_OK) {
        saber_wipe(out, sizeof *out);
    }
    return saber_wipe_stack(status, mark);
}

void SABER_NAME(wipe_masked_key)(SABER_NAME(masked_key) * key) {
    saber_wipe(key, sizeof *key);
}
