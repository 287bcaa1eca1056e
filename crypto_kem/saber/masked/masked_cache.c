#include "masked_cache.h"

#include "key_check.h"
#include "masked_key.h"

SABER_NOINLINE static int expand(masked_cache *cache, const masked_key *key, saber_mark *mark) {
    uint32_t state = key->state;

    object_open(&cache->head);
    *mark = KEY_CHECK_MARK(&state);
    if (!masked_key_is_intact(key, state)) {
        saber_wipe(cache, sizeof *cache);
        return SABER_ERR_KEY;
    }
    saber_copy(cache->head.pk_hash, key->pk_hash, SABER_SEED_BYTES);
    *mark = saber_deeper(*mark, masked_expand_public(&cache->polys, key->pk));
    object_close(&cache->head, &cache->end, OBJECT_MASKED_CACHE);
    return SABER_OK;
}

/* The cache holds no secret, but the key's checksum passes over the shares. */
int SABER_NAME(masked_expand)(SABER_NAME(masked_cache) * out, const SABER_NAME(masked_key) * key) {
    saber_mark mark;
    int status = expand((masked_cache *)out, (const masked_key *)key, &mark);
    return saber_wipe_stack(status, mark);
}
