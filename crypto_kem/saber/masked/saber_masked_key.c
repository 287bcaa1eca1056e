/* What the calls on a masked key need to know of Saber's. */
#include "saber_masked_key.h"

#include "saber_key_check.h"
#include "saber_masked_indcpa.h"
#include "saber_small.h"

#define FORMAT_1_START ('S' | 'A' << 8 | 'B' << 16 | (uint32_t)'E' << 24)

typedef struct {
    saber_share polys[SABER_RANK];
} secret_masks;

SABER_INLINE void draw_secret_masks(secret_masks *masks, saber_random *source) {
    for (size_t j = 0; j < SABER_RANK; j++) {
        (void)saber_draw(source, &masks->polys[j], sizeof masks->polys[j]);
    }
}

SABER_INLINE void add_secret_masks(masked_key *key, const secret_masks *masks) {
    for (size_t j = 0; j < SABER_RANK; j++) {
        saber_share_add_mask(&key->s[j].share[0], &masks->polys[j]);
        saber_share_subtract_mask(&key->s[j].share[1], &masks->polys[j]);
    }
}

SABER_INLINE saber_mark require_fit(masked_sink *b, const masked_key *key) {
    return masked_check(b, &b->masks, key->s, key->pk);
}

SABER_INLINE int public_part_is_bad(const masked_key *key) {
    return key_hash_differs(key->pk) || key_is_blank(key->pk);
}

SABER_INLINE int old_key_is_intact(const masked_key *key) {
    return key->checksum == FORMAT_1_START && !key_hash_differs(key->pk);
}

SABER_INLINE int take_key(masked_key *key, const uint8_t *sk) {
    saber_small small;
    uint32_t corrupt = 0;

    for (size_t j = 0; j < SABER_RANK; j++) {
        const uint8_t *packed = sk + j * SABER_POLY_Q_BYTES;
        corrupt |= small_from_key(&small, packed);
        saber_copy((uint8_t *)&key->s[j].share[0], packed, SABER_POLY_Q_BYTES);
    }
    if (declassify_key_corrupt(corrupt) || key_is_cut(sk)) {
        return 0;
    }
    saber_copy((uint8_t *)key->z.share[0], sk + SABER_SK_Z, SABER_SEED_BYTES);
    saber_copy(key->pk, sk + SABER_SK_PK, SABER_PK_BYTES);
    saber_copy(key->pk_hash, sk + SABER_SK_HASH, SABER_SEED_BYTES);
    return 1;
}

#include "masked_key_calls.h"
