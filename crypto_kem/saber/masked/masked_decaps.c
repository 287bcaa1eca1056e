/* Decapsulation with every secret in two shares, from the stored key to the last hash. */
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

/* A fresh sharing of all ones. */
SABER_INLINE void open_verdict(masked_sink *sink) {
    uint32_t *share = sink->verdict.share;

    if (masks_draw(&sink->masks, &share[0], sizeof share[0])) {
        share[1] = ~0U;
        saber_share_xor(&share[1], &share[0], 1);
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

/* XORs share 0 of the secret into `out`, and share 1 into the bytes `gap` further on.
 * Decryption and encryption reach deeper than any other step, and give the mark. */
SABER_NOINLINE static saber_mark decapsulate(uint8_t *out, size_t gap, masked_key *key,
                                             masked_sink *sink) {
    masked_plaintext plain;
    saber_mark mark = masked_key_refresh(key, &sink->masks);

    if (masks_failed(&sink->masks)) {
        return mark;
    }
    mark = masked_decrypt(&plain.message, &sink->masks, sink->expected, key->s, NULL);
    hash_in_shares(&plain.pre_key, &plain.seed, &plain.message, key->pk_hash, &sink->masks);
    open_verdict(sink);
    mark = saber_deeper(mark, masked_encrypt(sink, &plain, key->pk, NULL));
    finish(&plain, sink, &key->z);
    if (!masks_failed(&sink->masks)) {
        saber_share_xor(out, plain.message.share[0], SEED_WORDS);
        saber_share_xor(out + gap, plain.message.share[1], SEED_WORDS);
    }
    return mark;
}

SABER_INLINE int decaps_and_wipe(uint8_t *out, size_t gap, const uint8_t *ct, masked_key *key,
                                 saber_rng *rng, void *context) {
    saber_wipe(out, SABER_SEED_BYTES + gap);
    if (!masked_key_has_tag(key)) {
        return SABER_ERR_KEY;
    }
    masked_sink sink;
    sink.masks.rng = rng;
    sink.masks.context = context;
    sink.expected = ct;
    saber_mark mark = decapsulate(out, gap, key, &sink);
    saber_wipe(&sink.verdict, sizeof sink.verdict);
    return saber_wipe_stack(masks_failed(&sink.masks) ? SABER_ERR_RNG : SABER_OK, mark);
}

int SABER_NAME(masked_decaps)(uint8_t *ss, const uint8_t *ct, SABER_NAME(masked_key) * key,
                              saber_rng *rng, void *context) {
    return decaps_and_wipe(ss, 0, ct, (masked_key *)key, rng, context);
}

int SABER_NAME(masked_decaps_shares)(uint8_t shares[64], const uint8_t *ct,
                                     SABER_NAME(masked_key) * key, saber_rng *rng, void *context) {
    return decaps_and_wipe(shares, SABER_SEED_BYTES, ct, (masked_key *)key, rng, context);
}
