/* Saber.KEM.Decaps with every secret in two shares, from the stored key to the last hash. */
#include "masked_indcpa.h"
#include "masked_key.h"
#include "masked_sponge.h"

/* out = hash(secret || suffix), in one or two halves of 32 bytes. Out of line, so that its sponge
 * and encryption's workspace do not add up. */
SABER_NOINLINE static void hash_in_shares(masked_seed *out, masked_seed *second_half,
                                          const masked_seed *secret, const uint8_t *suffix,
                                          mask_source *masks) {
    masked_sponge sponge;
    masked_hash hash = second_half ? MASKED_SHA3_512 : MASKED_SHA3_256;

    if (masked_sponge_start(&sponge, hash, secret, suffix, masks)) {
        masked_sponge_squeeze(&sponge, out, SEED_WORDS);
        if (second_half) {
            masked_sponge_squeeze(&sponge, second_half, SEED_WORDS);
        }
    }
}

/* Replaces the pre-key by z unless the verdict holds, and leaves the shared secret in `message`. */
SABER_NOINLINE static void finish(masked_plaintext *plain, masked_sink *sink,
                                  const masked_seed *z) {
    uint32_t masks[10];
    uint8_t ct_hash[SABER_SEED_BYTES];

    if (masks_draw(&sink->masks, masks, sizeof masks)) {
        saber_masked_conclude(&sink->verdict, masks);
        saber_masked_select(&sink->verdict, &plain->pre_key, z);
        saber_sponge_sha3_256(ct_hash, sink->expected, SABER_CT_BYTES);
        hash_in_shares(&plain->message, NULL, &plain->pre_key, ct_hash, &sink->masks);
    }
}

/* Another call that refreshes the key while this one reads it spoils the attempt. */
#define ATTEMPTS 3

/* XORs share 0 of the secret into zeroes at `out`, and share 1 into those `gap` bytes further on.
 * It writes there last of all, so `out` may be the ciphertext. */
SABER_NOINLINE static int decapsulate(uint8_t *out, size_t gap, masked_key *key, masked_sink *sink,
                                      saber_mark *mark) {
    masked_plaintext plain;
    masked_refresh done;
    int status = SABER_ERR_KEY;

    *mark = MASKED_MARK(&plain);
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        status = masked_key_refresh(key, &sink->masks, 0, &done);
        *mark = saber_deeper(*mark, done.mark);
        if (status != SABER_OK) {
            break;
        }
        done.mark = masked_decrypt(&plain.message, &sink->masks, sink->expected, key->s, NULL);
        *mark = saber_deeper(*mark, done.mark);
        hash_in_shares(&plain.pre_key, &plain.seed, &plain.message, key->pk_hash, &sink->masks);
        open_verdict(sink);
        done.mark = masked_encrypt(sink, &plain, key->pk, NULL); /* deeper than the hashes */
        *mark = saber_deeper(*mark, done.mark);
        finish(&plain, sink, &key->z);
        status = masks_failed(&sink->masks) ? SABER_ERR_RNG : SABER_OK;
        if (status != SABER_OK || masked_key_is_unchanged(key, &done)) {
            break;
        }
        status = SABER_ERR_KEY;
    }
    saber_wipe(out, SABER_SEED_BYTES + gap);
    if (status == SABER_OK) {
        saber_share_xor(out, plain.message.share[0], SEED_WORDS);
        saber_share_xor(out + gap, plain.message.share[1], SEED_WORDS);
    }
    return status;
}

SABER_INLINE int decaps_and_wipe(uint8_t *out, size_t gap, const uint8_t *ct, masked_key *key,
                                 saber_rng *rng, void *context) {
    masked_sink sink;
    saber_mark mark;

    sink.masks.rng = rng;
    sink.masks.context = context;
    sink.expected = ct;
    int status = decapsulate(out, gap, key, &sink, &mark);
    saber_wipe(&sink.verdict, sizeof sink.verdict);
    return saber_wipe_stack(status, mark);
}

int SABER_NAME(masked_decaps)(uint8_t *ss, const uint8_t *ct, SABER_NAME(masked_key) * key,
                              saber_rng *rng, void *context) {
    return decaps_and_wipe(ss, 0, ct, (masked_key *)key, rng, context);
}

int SABER_NAME(masked_decaps_shares)(uint8_t shares[64], const uint8_t *ct,
                                     SABER_NAME(masked_key) * key, saber_rng *rng, void *context) {
    return decaps_and_wipe(shares, SABER_SEED_BYTES, ct, (masked_key *)key, rng, context);
}
