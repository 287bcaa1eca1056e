#include "saber_masked_sampler.h"

#include "masked_counter.h"

SABER_STATIC_ASSERT(sampler_scratch_is_whole,
                    sizeof(masked_sampler_scratch) == sizeof(((masked_sampler_scratch *)0)->whole));

/* The planes from mu up are zero: one is an adder's missing input, and plane 7 a missing output. */
#define LAST_ZERO_PLANE SABER_MAX(SABER_MU, 7)

SABER_INLINE void slice_coins(masked_planes *planes, uint32_t coins[2][SABER_COIN_BYTES / 4]) {
    for (size_t i = 0; i < 2; i++) {
        SABER_NAME(share_slice_coins)(planes->share[i], coins[i]);
        for (size_t plane = SABER_MU; plane <= LAST_ZERO_PLANE; plane++) {
            zero_plane(planes->share[i][plane]);
        }
    }
}

void masked_sample(masked_poly *out, masked_sampler_scratch *scratch, saber_random *masks) {
    masked_planes *planes = &scratch->counting.planes;
    uint32_t *mask = scratch->converting.masks, *rest = scratch->converting.rest;

    if (saber_draw(masks, &scratch->counting.guard, sizeof scratch->counting.guard)) {
        slice_coins(planes, scratch->counting.coins);
        count_coins(planes, SABER_MU, &scratch->counting.guard);
        saber_share_nibbles(scratch->converting.nibbles[0], planes->share[0]);
        saber_share_nibbles(scratch->converting.nibbles[1], planes->share[1]);
    }
    if (saber_draw(masks, mask, sizeof scratch->converting.masks)) {
        saber_masked_to_arithmetic(rest, scratch->converting.nibbles, mask, SABER_MU / 2);
        saber_share_pack(&out->share[0], rest);
        saber_share_pack(&out->share[1], mask);
    }
    saber_share_clear(scratch, sizeof *scratch);
}
