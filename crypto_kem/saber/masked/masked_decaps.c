/* Saber.KEM.Decaps with every secret in two shares, from the stored key to the last hash. */
#include "masked_cache.h"
#include "masked_key.h"
#include "masked_sponge.h"

/* out = H(secret || suffix). Out of line, so that its sponge and encryption's workspace do not add
 * up. */
SABER_NOINLINE static void hash_in_shares(masked_seed *out, const masked_seed *secret,
                                          const uint8_t *suffix, mask_source *masks) {
    masked_sponge sponge;

    if (masked_sponge_start(&sponge, MASKED_SHA3_256, secret, suffix, masks)) {
        masked_sponge_squeeze(&sponge, out, SEED_WORDS);
    }
}

/* Replaces the pre-key by z unless the verdict holds, and leaves the shared secret in `message`. */
SABER_NOINLINE static void finish(masked_plaintext *plain, masked_sink *sink,
                                  const masked_seed *z) {
    uint32_t masks[10];
    uint8_t ct_hash[SABER_SEED_BYTES];

    if (masks_draw(&sink->masks, masks, sizeof masks)) {
        saber_masked_conclude(&sink->verdict, masks);
        saber_masked_select(&sink->verdict, plain->pre_key, z);
        saber_sponge_sha3_256(ct_hash, sink->expected, SABER_CT_BYTES);
        hash_in_shares(&plain->message, plain->pre_key, ct_hash, &sink->masks);
    }
}

/* One call's arguments, and the mark that it must wipe down to. */
typedef struct {
    masked_sink sink;
    masked_key *key;
    const masked_cache *cache; /* or null */
    uint8_t *out;              /* gets share 0 of the secret, XORed into zeroes */
    size_t gap;                /* share 1 is XORed in so many bytes further on */
    saber_mark mark;
} request;

/* What `attempt` returns if another call wrote to the key while this one was reading it. */
#define SPOILT 1
#define ATTEMPTS 3

/* Leaves the shared secret in `plain->message`. */
SABER_INLINE int attempt(request *call, masked_plaintext *plain) {
    masked_sink *sink = &call->sink;
    masked_key *key = call->key;
    uint32_t checksum;

    int status = masked_key_refresh(key, &sink->masks, 0, &checksum, &call->mark);
    if (status != SABER_OK) {
        return status;
    }
    if (call->cache &&
        saber_difference(call->cache->head.pk_hash, key->pk_hash, SABER_SEED_BYTES)) {
        return SABER_ERR_KEY;
    }
    saber_mark mark = masked_decrypt(&plain->message, &sink->masks, sink->expected, key->s, NULL);
    call->mark = saber_deeper(call->mark, mark);
    open_verdict(sink);
    mark = masked_encrypt(sink, plain, key->pk, call->cache ? &call->cache->polys : NULL);
    call->mark = saber_deeper(call->mark, mark); /* deeper than the hashes */
    finish(plain, sink, &key->z);
    if (masks_failed(&sink->masks)) {
        return SABER_ERR_RNG;
    }
    return masked_key_has_checksum(key, checksum) ? SABER_OK : SPOILT;
}

/* Writes the output last of all, so that may lie over the ciphertext. */
SABER_NOINLINE static int decapsulate(request *call) {
    masked_plaintext plain;
    masked_seed pre_key;
    int status = SPOILT;

    plain.pk_hash = call->key->pk_hash;
    plain.pre_key = &pre_key;
    call->mark = MASKED_MARK(&plain);
    for (int left = ATTEMPTS; left > 0 && status == SPOILT; left--) {
        status = attempt(call, &plain);
    }
    saber_wipe(&call->sink.verdict, sizeof call->sink.verdict);
    saber_wipe(call->out, SABER_SEED_BYTES + call->gap);
    if (status == SABER_OK) {
        saber_share_xor(call->out, plain.message.share[0], SEED_WORDS);
        saber_share_xor(call->out + call->gap, plain.message.share[1], SEED_WORDS);
    }
    return status == SPOILT ? SABER_ERR_KEY : status;
}

SABER_INLINE int decaps_and_wipe(uint8_t *out, size_t gap, const uint8_t *ct, void *key,
                                 const masked_cache *cache, saber_rng *rng, void *context) {
    request call;

    call.sink.masks.rng = rng;
    call.sink.masks.context = context;
    call.sink.expected = ct;
    call.key = key;
    call.cache = cache;
    call.out = out;
    call.gap = gap;
    int status = decapsulate(&call);
    return saber_wipe_stack(status, call.mark);
}

SABER_NOINLINE static saber_mark give_no_secret(uint8_t *out, size_t gap) {
    saber_wipe(out, SABER_SEED_BYTES + gap);
    return MASKED_MARK(&gap);
}

SABER_INLINE int decaps_if_whole(uint8_t *out, size_t gap, const uint8_t *ct, void *key,
                                 const masked_cache *cache, saber_rng *rng, void *context) {
    if (!object_is_whole(&cache->head, &cache->end, OBJECT_MASKED_CACHE)) {
        return saber_wipe_stack(SABER_ERR_KEY, give_no_secret(out, gap));
    }
    return decaps_and_wipe(out, gap, ct, key, cache, rng, context);
}

int SABER_NAME(masked_decaps)(uint8_t *ss, const uint8_t *ct, SABER_NAME(masked_key) * key,
                              saber_rng *rng, void *context) {
    return decaps_and_wipe(ss, 0, ct, key, NULL, rng, context);
}

int SABER_NAME(masked_decaps_shares)(uint8_t shares[64], const uint8_t *ct,
                                     SABER_NAME(masked_key) * key, saber_rng *rng, void *context) {
    return decaps_and_wipe(shares, SABER_SEED_BYTES, ct, key, NULL, rng, context);
}

int SABER_NAME(masked_decaps_expanded)(uint8_t *ss, const uint8_t *ct, SABER_NAME(masked_key) * key,
                                       const SABER_NAME(masked_cache) * cache, saber_rng *rng,
                                       void *context) {
    return decaps_if_whole(ss, 0, ct, key, (const masked_cache *)cache, rng, context);
}

int SABER_NAME(masked_decaps_shares_expanded)(uint8_t shares[64], const uint8_t *ct,
                                              SABER_NAME(masked_key) * key,
                                              const SABER_NAME(masked_cache) * cache,
                                              saber_rng *rng, void *context) {
    return decaps_if_whole(shares, SABER_SEED_BYTES, ct, key, (const masked_cache *)cache, rng,
                           context);
}
