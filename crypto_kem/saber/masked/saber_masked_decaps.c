/* Saber.KEM.Decaps with every secret in two shares, from the stored key to the last hash.
 *
 * A step draws its masks before it touches a share, and does nothing if the draw fails; every later
 * draw then fails too. So no secret is ever handled without fresh masks. */
#include "masked_sponge.h"
#include "saber_masked_cache.h"
#include "saber_masked_key.h"

/* out = H(secret || suffix). Out of line, so that its sponge and encryption's workspace do not add
 * up. */
SABER_NOINLINE static void hash_in_shares(masked_seed *out, const masked_seed *secret,
                                          const uint8_t *suffix, saber_random *masks) {
    masked_sponge sponge;

    if (saber_masked_sponge_start(&sponge, MASKED_SHA3_256, secret, suffix, masks)) {
        saber_masked_sponge_squeeze(&sponge, out, SEED_WORDS);
    }
}

/* Replaces the pre-key by z unless the verdict holds, and leaves the shared secret in `message`. */
SABER_NOINLINE static void finish(masked_plaintext *plain, masked_sink *sink,
                                  const masked_seed *z) {
    uint32_t masks[10];
    uint8_t ct_hash[SABER_SEED_BYTES];

    if (saber_draw(&sink->masks, masks, sizeof masks)) {
        saber_masked_conclude(&sink->verdict, masks);
        saber_masked_select(&sink->verdict, plain->pre_key, z);
        saber_sponge_sha3_256(ct_hash, sink->expected, SABER_CT_BYTES);
        hash_in_shares(&plain->message, plain->pre_key, ct_hash, &sink->masks);
    }
}

typedef struct {
    masked_plaintext plain;
    masked_seed pre_key;
} masked_result;

#include "masked_decaps_calls.h"

SABER_INLINE const masked_seed *open_result(masked_result *result, const masked_key *key) {
    result->plain.pk_hash = key->pk_hash;
    result->plain.pre_key = &result->pre_key;
    return &result->plain.message;
}

SABER_INLINE void decapsulate_in_shares(request *call, masked_result *result) {
    masked_sink *sink = &call->sink;
    masked_plaintext *plain = &result->plain;
    const masked_key *key = call->key;

    saber_mark mark = masked_decrypt(&plain->message, &sink->masks, sink->expected, key->s, NULL);
    call->mark = saber_deeper(call->mark, mark);
    open_verdict(&sink->verdict, &sink->masks);
    mark = masked_encrypt(sink, plain, key->pk, call->cache ? &call->cache->polys : NULL);
    call->mark = saber_deeper(call->mark, mark); /* deeper than the hashes */
    finish(plain, sink, &key->z);
}
