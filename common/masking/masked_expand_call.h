/* The call that fills a masked key's cache. One source file of each scheme includes this, after
 * masked_key.h, KEY_CHECK_MARK, a masked_cache whose `head` has a tag and pk_hash, and
 * fill_cache(cache, key, mark), which makes the rest and seals it. */

SABER_NOINLINE static int expand(masked_cache *cache, const masked_key *key, saber_mark *mark) {
    uint32_t state;

    *mark = KEY_CHECK_MARK(&state);
    if (SABER_CHECK_BUFFERS({cache, sizeof *cache, BUFFER_OUT}, {key, sizeof *key, BUFFER_IN})) {
        return CALL_ERR_INPUT;
    }
    saber_unseal(&cache->head.tag);
    state = key->state;
    if (!masked_key_is_intact(key, state)) {
        saber_wipe(cache, sizeof *cache);
        return CALL_ERR_KEY;
    }
    saber_copy(cache->head.pk_hash, key->pk_hash, SEED_BYTES);
    fill_cache(cache, key, mark);
    return CALL_OK;
}

/* The cache holds no secret, but the key's checksum passes over the shares. */
int MASKED_NAME(masked_expand)(MASKED_NAME(masked_cache) * out,
                               const MASKED_NAME(masked_key) * key) {
    SABER_ENTER();
    saber_mark mark;
    int status = expand((masked_cache *)out, (const masked_key *)key, &mark);
    return saber_wipe_stack(status, mark);
}
