/* Masks that are drawn before the trigger rises. Waiting for the chip's generator would put the
 * traces out of step, and masks on and off would run different code. */
#ifndef MASK_POOL_H
#define MASK_POOL_H

#include <stddef.h>
#include <stdint.h>

/* Replaces the masks that were taken: by the chip's generator, or by one fixed stream. Returns 0
 * on success; after a failure the pool is empty. */
int mask_pool_fill(int masks_on);

/* A saber_rng; `context` is unused. It fails if the pool runs out, or `size` is not some words. */
int mask_pool_take(void *context, uint8_t *out, size_t size);

#endif
