#include "saber_fo.h"

#include "saber_key_check.h"

SABER_STATIC_ASSERT(plaintext_is_dense, sizeof(indcpa_plaintext) == 3 * SABER_SEED_BYTES);

SABER_NOINLINE int fo_check_encaps_buffers(uint8_t *ct, uint8_t *ss, const void *key,
                                           size_t key_size) {
    return SABER_CHECK_BUFFERS({ct, SABER_CT_BYTES, BUFFER_OUT}, {ss, SABER_SEED_BYTES, BUFFER_OUT},
                               {key, key_size, BUFFER_IN});
}

SABER_NOINLINE int fo_check_decaps_buffers(uint8_t *ss, const uint8_t *ct, const void *key,
                                           size_t key_size) {
    return SABER_CHECK_BUFFERS({ss, SABER_SEED_BYTES, BUFFER_OUT},
                               {ct, SABER_CT_BYTES, BUFFER_REPLACEABLE},
                               {key, key_size, BUFFER_IN});
}

/* pre_key || seed = G(message || H(pk)) */
SABER_SHALLOW void derive(indcpa_plaintext *plain, const fo_public_key *key, saber_ahead *ahead) {
    uint8_t *bytes = (uint8_t *)plain;
    if (key->pk_hash) {
        saber_copy(plain->pre_key, key->pk_hash, SABER_SEED_BYTES);
    } else {
        ahead_sha3_256(ahead, plain->pre_key, key->pk, SABER_PK_BYTES);
    }
    ahead_sha3_512(ahead, bytes + SABER_SEED_BYTES, bytes, 2 * SABER_SEED_BYTES);
}

/* ss = H(pre_key || H(ct)) */
SABER_SHALLOW void shared_secret(uint8_t *ss, indcpa_plaintext *plain, const uint8_t *ct,
                                 saber_ahead *ahead) {
    ahead_digest(ahead, plain->seed, ct, SABER_CT_BYTES);
    saber_sponge_sha3_256(ss, (const uint8_t *)plain + SABER_SEED_BYTES, 2 * SABER_SEED_BYTES);
}

/* Out of line, so that its sponge and key generation's workspace do not add up. */
SABER_NOINLINE static void matrix_seed(uint8_t *out, const uint8_t coins[SABER_SEED_BYTES]) {
    saber_sponge sponge;
    saber_sponge_start(&sponge, SPONGE_SHAKE128, coins, SABER_SEED_BYTES);
    saber_sponge_squeeze(&sponge, out, SABER_SEED_BYTES);
}

SABER_NOINLINE static int check_keypair_buffers(uint8_t *pk, uint8_t *sk) {
    return SABER_CHECK_BUFFERS({pk, SABER_PK_BYTES, BUFFER_OUT}, {sk, SABER_SK_BYTES, BUFFER_OUT});
}

/* Saber.KEM.KeyGen */
SABER_NOINLINE int fo_keypair(uint8_t *pk, uint8_t *sk, saber_random *source, saber_mark *mark) {
    uint8_t coins[3][SABER_SEED_BYTES]; /* for the matrix, for the secret, and z */

    *mark = FO_MARK(coins);
    if (check_keypair_buffers(pk, sk)) {
        return SABER_ERR_INPUT;
    }
    for (size_t i = 0; i < 3; i++) {
        if (!saber_draw(source, coins[i], SABER_SEED_BYTES)) {
            saber_wipe(pk, SABER_PK_BYTES);
            saber_wipe(sk, SABER_SK_BYTES);
            return SABER_ERR_RNG;
        }
    }
    matrix_seed(pk + SABER_PK_SEED, coins[0]);
    *mark = indcpa_keypair(pk, sk, coins[1]);
    saber_copy(sk + SABER_SK_PK, pk, SABER_PK_BYTES);
#ifndef SABER_AHEAD
    saber_sponge_sha3_256(sk + SABER_SK_HASH, pk, SABER_PK_BYTES);
#endif
    saber_copy(sk + SABER_SK_Z, coins[2], SABER_SEED_BYTES);
    return SABER_OK;
}

/* Expansion has checked its key, and given coins ask for the bare algorithm. */
SABER_NOINLINE static int refuses(const fo_public_key *key, const saber_random *source) {
    return key->pk && source->generator && key_is_blank(key->pk);
}

/* Saber.KEM.Encaps. The ciphertext for a blank key shows the message, so the key is looked at
 * before it is used, and again afterwards, in case it was wiped meanwhile. */
SABER_NOINLINE int fo_encaps(uint8_t *ct, uint8_t *ss, const fo_public_key *key,
                             saber_random *source, saber_mark *mark) {
    indcpa_plaintext plain;
    AHEAD(ahead, AHEAD_ENCRYPT_POLYS, key->pk);
    saber_sink sink = SINK(ct, NULL, ahead);

    *mark = FO_MARK(&plain);
    if (saber_draw(source, plain.message, SABER_SEED_BYTES) && !refuses(key, source)) {
        ahead_sha3_256(ahead, plain.message, plain.message, SABER_SEED_BYTES);
        derive(&plain, key, ahead);
        *mark = indcpa_encrypt(&sink, &plain, key->pk, key->public_polys);
        if (!refuses(key, source)) {
            shared_secret(ss, &plain, ct, ahead);
            return SABER_OK;
        }
    }
    saber_wipe(ct, SABER_CT_BYTES);
    saber_wipe(ss, SABER_SEED_BYTES);
    return saber_draw_failed(source) ? SABER_ERR_RNG : SABER_ERR_KEY;
}

/* Saber.KEM.Decaps, which in the specification takes any bytes for a key. */
SABER_NOINLINE int fo_decaps(uint8_t *ss, const uint8_t *ct, const fo_secret_key *key,
                             saber_mark *mark) {
    const fo_public_key *public_key = &key->public_key;
    indcpa_plaintext plain;
#if SABER_COPIES_CIPHERTEXTS
    uint8_t copy[SABER_CT_BYTES];
    saber_copy(copy, ct, sizeof copy);
    ct = copy;
#endif
    AHEAD(ahead, AHEAD_ENCRYPT_POLYS, public_key->pk);
    saber_sink sink = SINK(NULL, ct, ahead);

    /* Decryption reaches deeper than the check of the key, so its mark serves for both. */
    *mark = indcpa_decrypt(plain.message, &sink.difference, ct, key->sk, key->secret_polys);
    if (declassify_key_corrupt(sink.difference) || (key->sk && key_is_cut(key->sk))) {
        saber_wipe(ss, SABER_SEED_BYTES);
        return SABER_ERR_KEY;
    }
    derive(&plain, public_key, ahead);
    saber_mark reached = indcpa_encrypt(&sink, &plain, public_key->pk, public_key->public_polys);
    *mark = saber_deeper(*mark, reached);
    saber_copy_if(plain.pre_key, key->z, SABER_SEED_BYTES, sink.difference);
    shared_secret(ss, &plain, ct, ahead);
    return SABER_OK;
}
