#include "fo.h"

#include "declassify.h"
#include "key_check.h"

SABER_STATIC_ASSERT(plaintext_is_dense, sizeof(indcpa_plaintext) == 3 * SABER_SEED_BYTES);

SABER_INLINE int draw(uint8_t out[SABER_SEED_BYTES], saber_rng *rng, void *context) {
    return rng && rng(context, out, SABER_SEED_BYTES) == 0;
}

/* pre_key || seed = G(message || H(pk)) */
SABER_INLINE void derive(indcpa_plaintext *plain, const fo_public_key *key) {
    uint8_t *bytes = (uint8_t *)plain;
    if (key->pk_hash) {
        saber_copy(plain->pre_key, key->pk_hash, SABER_SEED_BYTES);
    } else {
        saber_sponge_sha3_256(plain->pre_key, key->pk, SABER_PK_BYTES);
    }
    saber_sponge_sha3_512(bytes + SABER_SEED_BYTES, bytes, 2 * SABER_SEED_BYTES);
}

/* ss = H(pre_key || H(ct)) */
SABER_INLINE void shared_secret(uint8_t *ss, indcpa_plaintext *plain, const uint8_t *ct) {
    saber_sponge_sha3_256(plain->seed, ct, SABER_CT_BYTES);
    saber_sponge_sha3_256(ss, (const uint8_t *)plain + SABER_SEED_BYTES, 2 * SABER_SEED_BYTES);
}

/* Out of line, so that its sponge and key generation's workspace do not add up. */
SABER_NOINLINE static void matrix_seed(uint8_t *out, const uint8_t coins[SABER_SEED_BYTES]) {
    saber_sponge sponge;
    saber_sponge_start(&sponge, SPONGE_SHAKE128, coins, SABER_SEED_BYTES);
    saber_sponge_squeeze(&sponge, out, SABER_SEED_BYTES);
}

/* Saber.KEM.KeyGen */
SABER_NOINLINE int fo_keypair(uint8_t *pk, uint8_t *sk, saber_rng *rng, void *context,
                              saber_mark *mark) {
    uint8_t coins[3][SABER_SEED_BYTES]; /* for the matrix, for the secret, and z */

    for (size_t i = 0; i < 3; i++) {
        if (!draw(coins[i], rng, context)) {
            saber_wipe(pk, SABER_PK_BYTES);
            saber_wipe(sk, SABER_SK_BYTES);
            *mark = FO_MARK(coins);
            return SABER_ERR_RNG;
        }
    }
    matrix_seed(pk + SABER_PK_SEED, coins[0]);
    *mark = indcpa_keypair(pk, sk, coins[1]);
    saber_copy(sk + SABER_SK_PK, pk, SABER_PK_BYTES);
    saber_sponge_sha3_256(sk + SABER_SK_HASH, pk, SABER_PK_BYTES);
    saber_copy(sk + SABER_SK_Z, coins[2], SABER_SEED_BYTES);
    return SABER_OK;
}

/* Saber.KEM.Encaps */
SABER_NOINLINE int fo_encaps(uint8_t *ct, uint8_t *ss, const fo_public_key *key, saber_rng *rng,
                             void *context, saber_mark *mark) {
    indcpa_plaintext plain;
    saber_sink sink = {ct, NULL, 0};

    if (!draw(plain.message, rng, context)) {
        saber_wipe(ct, SABER_CT_BYTES);
        saber_wipe(ss, SABER_SEED_BYTES);
        *mark = FO_MARK(&plain);
        return SABER_ERR_RNG;
    }
    saber_sponge_sha3_256(plain.message, plain.message, SABER_SEED_BYTES);
    derive(&plain, key);
    *mark = indcpa_encrypt(&sink, &plain, key->pk, key->public_polys);
    shared_secret(ss, &plain, ct);
    return SABER_OK;
}

/* Saber.KEM.Decaps, which in the specification takes any bytes for a key. */
SABER_NOINLINE int fo_decaps(uint8_t *ss, const uint8_t *ct, const fo_secret_key *key,
                             saber_mark *mark) {
    const fo_public_key *public_key = &key->public_key;
    indcpa_plaintext plain;
    saber_sink sink = {NULL, ct, 0};

    /* Decryption reaches deeper than the check of the key, so its mark serves for both. */
    *mark = indcpa_decrypt(plain.message, &sink.difference, ct, key->sk, key->secret_polys);
    if (declassify_nonzero(sink.difference) || (key->sk && key_is_cut(key->sk))) {
        saber_wipe(ss, SABER_SEED_BYTES);
        return SABER_ERR_KEY;
    }
    derive(&plain, public_key);
    saber_mark reached = indcpa_encrypt(&sink, &plain, public_key->pk, public_key->public_polys);
    *mark = saber_deeper(*mark, reached);
    saber_copy_if(plain.pre_key, key->z, SABER_SEED_BYTES, sink.difference);
    shared_secret(ss, &plain, ct);
    return SABER_OK;
}
