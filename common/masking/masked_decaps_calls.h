/* The four calls of masked decapsulation: their checks, the refresh, and the attempts.
 *
 * One source file of each scheme includes this, after masked_key.h, masked_cache,
 * cache_is_whole(cache), MASKED_MARK(local) and a type masked_result. It then defines the functions
 * that are declared here. */

/* One call's arguments, and the mark that it must wipe down to. */
typedef struct {
    masked_sink sink;
    masked_key *key;
    const masked_cache *cache;
    size_t cache_size; /* 0 for a call that takes none */
    uint8_t *out;      /* gets share 0 of the secret, XORed into zeroes */
    size_t gap;        /* share 1 is XORed in so many bytes further on */
    saber_mark mark;
} request;

/* Readies the result for any number of attempts, and says where they leave the shared secret. */
SABER_INLINE const masked_seed *open_result(masked_result *result, const masked_key *key);

/* The scheme's algorithm, on a refreshed key. It moves the mark. */
SABER_INLINE void decapsulate_in_shares(request *call, masked_result *result);

/* What `attempt` returns if another call wrote to the key while this one was reading it. */
#define SPOILT 1
#define ATTEMPTS 3

SABER_INLINE int attempt(request *call, masked_result *result) {
    masked_sink *sink = &call->sink;
    masked_key *key = call->key;
    uint32_t checksum;

    int status = masked_key_refresh(key, &sink->masks, NULL, &checksum, &call->mark);
    if (status != CALL_OK) {
        return status;
    }
    if (call->cache && saber_difference(call->cache->head.pk_hash, key->pk_hash, SEED_BYTES)) {
        return CALL_ERR_KEY;
    }
    decapsulate_in_shares(call, result);
    if (saber_draw_failed(&sink->masks)) {
        return CALL_ERR_RNG;
    }
    return masked_key_has_checksum(key, checksum) ? CALL_OK : SPOILT;
}

/* CALL_OK, or an error with the output zeroed. */
SABER_NOINLINE static int admit(const request *call) {
    const masked_cache *cache = call->cache;
    const size_t size = SEED_BYTES + call->gap;

    if (SABER_CHECK_BUFFERS({call->out, size, BUFFER_OUT},
                            {call->sink.expected, MASKED_CT_BYTES, BUFFER_REPLACEABLE},
                            {call->key, sizeof *call->key, BUFFER_UPDATED},
                            {cache, call->cache_size, BUFFER_IN})) {
        return CALL_ERR_INPUT;
    }
    if (cache && !cache_is_whole(cache)) {
        saber_wipe(call->out, size);
        return CALL_ERR_KEY;
    }
    return CALL_OK;
}

/* Writes the output last of all, so that may lie over the ciphertext. */
SABER_NOINLINE static int decapsulate(request *call) {
    masked_result result;

    call->mark = MASKED_MARK(&result);
    int status = admit(call);
    if (status != CALL_OK) {
        return status;
    }
    const masked_seed *const secret = open_result(&result, call->key);
    status = SPOILT;
    for (int left = ATTEMPTS; left > 0 && status == SPOILT; left--) {
        status = attempt(call, &result);
    }
    saber_wipe(&call->sink.verdict, sizeof call->sink.verdict);
    saber_wipe(call->out, SEED_BYTES + call->gap);
    if (status == CALL_OK) {
        saber_share_xor(call->out, secret->share[0], SEED_WORDS);
        saber_share_xor(call->out + call->gap, secret->share[1], SEED_WORDS);
    }
    return status == SPOILT ? CALL_ERR_KEY : status;
}

SABER_INLINE int decaps_and_wipe(uint8_t *out, size_t gap, const uint8_t *ct, void *key,
                                 const void *cache, size_t cache_size, saber_random masks) {
    SABER_ENTER();
    request call;

    call.sink.masks = masks;
    call.sink.expected = ct;
    call.key = key;
    call.cache = cache;
    call.cache_size = cache_size;
    call.out = out;
    call.gap = gap;
    int status = decapsulate(&call);
    return saber_wipe_stack(status, call.mark);
}

int MASKED_NAME(masked_decaps)(uint8_t *ss, const uint8_t *ct, MASKED_NAME(masked_key) * key,
                               saber_generator *rng, void *context) {
    return decaps_and_wipe(ss, 0, ct, key, NULL, 0, saber_from_generator(rng, context));
}

int MASKED_NAME(masked_decaps_shares)(uint8_t shares[64], const uint8_t *ct,
                                      MASKED_NAME(masked_key) * key, saber_generator *rng,
                                      void *context) {
    return decaps_and_wipe(shares, SEED_BYTES, ct, key, NULL, 0,
                           saber_from_generator(rng, context));
}

int MASKED_NAME(masked_decaps_expanded)(uint8_t *ss, const uint8_t *ct,
                                        MASKED_NAME(masked_key) * key,
                                        const MASKED_NAME(masked_cache) * cache,
                                        saber_generator *rng, void *context) {
    return decaps_and_wipe(ss, 0, ct, key, cache, sizeof *cache,
                           saber_from_generator(rng, context));
}

int MASKED_NAME(masked_decaps_shares_expanded)(uint8_t shares[64], const uint8_t *ct,
                                               MASKED_NAME(masked_key) * key,
                                               const MASKED_NAME(masked_cache) * cache,
                                               saber_generator *rng, void *context) {
    return decaps_and_wipe(shares, SEED_BYTES, ct, key, cache, sizeof *cache,
                           saber_from_generator(rng, context));
}
