#include "saber_masked_cache.h"

#include "saber_key_check.h"
#include "saber_masked_key.h"

SABER_INLINE void fill_cache(masked_cache *cache, const masked_key *key, saber_mark *mark) {
    *mark = saber_deeper(*mark, masked_expand_public(&cache->polys, key->pk));
    object_seal(&cache->head, &cache->end, OBJECT_MASKED_CACHE);
}

#include "masked_expand_call.h"
