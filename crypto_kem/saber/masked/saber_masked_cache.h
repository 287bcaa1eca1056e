/* The public half of a masked key, transformed once for the multiplier of shares. */
#ifndef SABER_MASKED_CACHE_H
#define SABER_MASKED_CACHE_H

#include "saber.h"
#include "saber_key_object.h"
#include "saber_masked_indcpa.h"

typedef struct SABER_KEY_OBJECT {
    object_head head;
    masked_public polys;
    uint32_t end;
} masked_cache;

SABER_STATIC_ASSERT(masked_cache_fits, sizeof(masked_cache) == sizeof(SABER_NAME(masked_cache)));

SABER_INLINE int cache_is_whole(const masked_cache *cache) {
    return object_is_whole(&cache->head, &cache->end, OBJECT_MASKED_CACHE);
}

#endif
