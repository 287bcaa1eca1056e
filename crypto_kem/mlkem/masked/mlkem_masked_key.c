/* What the calls on a masked key need to know of ML-KEM's. */
#include "mlkem_key_check.h"
#include "mlkem_masked_pke.h"

#define KEY_CHECK_MARK MASKED_MARK

typedef struct {
    mlkem_poly polys[MLKEM_RANK];
} secret_masks;

SABER_INLINE void draw_secret_masks(secret_masks *masks, saber_random *source) {
    for (size_t j = 0; j < MLKEM_RANK; j++) {
        (void)draw_masks(&masks->polys[j], source);
    }
}

SABER_INLINE void add_secret_masks(masked_key *key, const secret_masks *masks) {
    for (size_t j = 0; j < MLKEM_RANK; j++) {
        mlkem_share_add_mask(key->s[0] + j * MLKEM_POLY_BYTES, masks->polys[j].values, 1);
        mlkem_share_add_mask(key->s[1] + j * MLKEM_POLY_BYTES, masks->polys[j].values, -1);
    }
}

SABER_INLINE saber_mark require_fit(masked_sink *sink, const masked_key *key) {
    return masked_check(sink, key);
}

SABER_INLINE int public_part_is_bad(const masked_key *key) {
    saber_sponge sponge;
    uint8_t hash[MLKEM_SEED_BYTES];

    hash_public_key(hash, &sponge, key->pk);
    return saber_difference(hash, key->pk_hash, sizeof hash) || public_key_is_bad(key->pk);
}

/* As secret_key_damage, in less code and more time. */
SABER_INLINE uint32_t damage_of(const uint8_t *sk, pke_workspace *work) {
    int16_t *const sum = work->scratch.sum.values;

    hash_public_key(work->seeds, &work->scratch.sponge, sk + MLKEM_SK_PK);
    saber_share_clear(sum, sizeof work->scratch.sum);
    for (size_t j = 0; j < MLKEM_RANK; j++) {
        mlkem_add_packed(sum, sk + j * MLKEM_POLY_BYTES, MLKEM_FRACTION(1), 1);
    }
    mlkem_inverse(sum);
    return hash_or_fill_damage(sk, work->seeds) | mlkem_exceeds(sum, MLKEM_RANK * MLKEM_ETA1);
}

/* A key that is wiped in mid-call would give a rejection secret that anyone can compute. */
SABER_INLINE int take_key(masked_key *key, const uint8_t *sk) {
    pke_workspace work;
    const uint32_t ends = key_ends(sk, MLKEM_SK_BYTES);

    if (declassify_key_corrupt(damage_of(sk, &work))) {
        return 0;
    }
    saber_copy(key->s[0], sk, MLKEM_VECTOR_BYTES);
    saber_copy((uint8_t *)key->z.share[0], sk + MLKEM_SK_Z, MLKEM_SEED_BYTES);
    saber_copy(key->pk, sk + MLKEM_SK_PK, MLKEM_PK_BYTES);
    saber_copy(key->pk_hash, sk + MLKEM_SK_HASH, MLKEM_SEED_BYTES);
    return !declassify_key_changed(ends ^ key_ends(sk, MLKEM_SK_BYTES));
}

#include "masked_key_calls.h"
