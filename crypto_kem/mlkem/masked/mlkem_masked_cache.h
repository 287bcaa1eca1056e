/* The transposed matrix of a masked key. call.h says how its two ends seal it. */
#ifndef MLKEM_MASKED_CACHE_H
#define MLKEM_MASKED_CACHE_H

#include "mlkem_masked_key.h"

#define MASKED_CACHE_TAG SABER_TAG('K' << 16 | MLKEM_RANK << 8 | 'c')

typedef struct MLKEM_KEY_OBJECT {
    struct {
        uint32_t tag;
        uint8_t pk_hash[MLKEM_SEED_BYTES];
    } head;
    uint8_t transpose[MLKEM_RANK * MLKEM_VECTOR_BYTES];
    uint32_t end;
} masked_cache;

SABER_STATIC_ASSERT(masked_cache_fits, sizeof(masked_cache) == sizeof(MLKEM_NAME(masked_cache)));

SABER_INLINE int cache_is_whole(const masked_cache *cache) {
    return saber_is_sealed(&cache->head.tag, &cache->end, MASKED_CACHE_TAG,
                           load32(cache->head.pk_hash));
}

#endif
