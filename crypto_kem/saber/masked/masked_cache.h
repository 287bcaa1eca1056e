/* The public half of a masked key, transformed once for the multiplier of shares. */
#ifndef SABER_MASKED_CACHE_H
#define SABER_MASKED_CACHE_H

#include "key_object.h"
#include "masked_indcpa.h"

typedef struct SABER_KEY_OBJECT {
    object_head head;
    masked_public polys;
    uint32_t end;
} masked_cache;

SABER_STATIC_ASSERT(masked_cache_fits, sizeof(masked_cache) == sizeof(SABER_NAME(masked_cache)));

#endif
