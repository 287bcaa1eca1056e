#include "mlkem_masked_cache.h"

#include "mlkem_masked_pke.h"

#define KEY_CHECK_MARK MASKED_MARK

SABER_INLINE void fill_cache(masked_cache *cache, const masked_key *key, saber_mark *mark) {
    *mark = saber_deeper(*mark, masked_put_transpose(cache->transpose, key->pk));
    saber_seal(&cache->head.tag, &cache->end, MASKED_CACHE_TAG, load32(cache->head.pk_hash));
}

#include "masked_expand_call.h"
