/* The caller's generator. A step draws its masks before it touches a share, and does nothing if the
 * draw fails; every later draw then fails too. So no secret is ever handled without fresh masks. */
#ifndef SABER_MASK_SOURCE_H
#define SABER_MASK_SOURCE_H

#include "saber.h"
#include "target.h"

typedef struct {
    saber_rng *rng; /* null once it has failed */
    void *context;
} mask_source;

SABER_INLINE int masks_failed(const mask_source *masks) {
    return masks->rng == NULL;
}

/* Returns whether `out` is filled. */
SABER_INLINE int masks_draw(mask_source *masks, void *out, size_t size) {
    if (masks->rng && masks->rng(masks->context, out, size) != 0) {
        masks->rng = NULL;
    }
    return !masks_failed(masks);
}

#endif
