/* Whether a key may be used (FIPS 203, sections 7.2 and 7.3, and more). */
#ifndef MLKEM_KEY_CHECK_H
#define MLKEM_KEY_CHECK_H

#include "call.h"
#include "mlkem_declassify.h"
#include "mlkem_fractions.h"
#include "mlkem_pke.h"

#define key_check_secret MLKEM_NAME(key_check_secret)

SABER_SHALLOW int public_key_is_blank(const uint8_t *pk) {
    return saber_public_key_is_blank(pk, MLKEM_VECTOR_BYTES, pk + MLKEM_PK_SEED);
}

SABER_SHALLOW int public_key_is_bad(const uint8_t *pk) {
    return vector_beyond_q(pk) || public_key_is_blank(pk);
}

/* Secret, and zero if the stored hash is right (section 7.3), and no polynomial of s starts blank.
 * One that is all zero would pass for small. */
SABER_SHALLOW uint32_t hash_or_fill_damage(const uint8_t *sk, const uint8_t *pk_hash) {
    uint32_t damage = saber_difference(pk_hash, sk + MLKEM_SK_HASH, MLKEM_SEED_BYTES);

    for (size_t j = 0; j < MLKEM_RANK; j++) {
        damage |= saber_blank_stretches(sk + j * MLKEM_POLY_BYTES, SABER_STRETCH_BYTES, FILL_ANY);
    }
    return damage;
}

/* What decapsulation can afford: that, and whether the polynomials of s have a small sum. They are
 * stored transformed, so damage to one value spreads over half of that sum's coefficients.
 * H(pk) stands in the workspace's seeds. */
SABER_SHALLOW uint32_t secret_key_damage(const uint8_t *sk, pke_workspace *work) {
    const uint32_t damage = hash_or_fill_damage(sk, work->seeds);

    get_sum(&work->scratch.sum, sk);
    return damage | mlkem_exceeds(work->scratch.sum.values, MLKEM_RANK * MLKEM_ETA1);
}

/* A digest of both ends of a key, as secret as they are. It changes once a wipe or another key has
 * begun to replace this one, so a call takes it before its checks and again after its work. */
SABER_SHALLOW uint32_t key_ends(const void *key, size_t size) {
    return saber_fingerprint(key, 8) ^ load32((const uint8_t *)key + size - 4);
}

/* All that check_secret_key promises. */
int key_check_secret(const uint8_t *sk, saber_mark *mark);

#endif
