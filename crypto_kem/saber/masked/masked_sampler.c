/* A coefficient is the number of ones among its low coins and its inverted high coins, less mu/2.
 */
#include "masked_sampler.h"

SABER_STATIC_ASSERT(sampler_scratch_is_whole,
                    sizeof(masked_sampler_scratch) == sizeof(((masked_sampler_scratch *)0)->whole));

/* The planes from mu up are zero: one is an adder's missing input, and plane 7 a missing output. */
#define LAST_ZERO_PLANE SABER_MAX(SABER_MU, 7)

/* The planes of each weight are added into the first of them, and each adder leaves its carry in
 * its second input. So those of weight w start at plane w - 1, and lie w apart. */
SABER_INLINE void count_ones(masked_planes *planes, uint32_t *guard) {
    uint32_t(*plane)[PLANE_WORDS] = planes->share[0];
    for (size_t weight = 1; 2 * weight <= SABER_MU; weight *= 2) {
        for (size_t next = 2 * weight - 1; next < SABER_MU; next += 2 * weight) {
            size_t third = next + weight < SABER_MU ? next + weight : SABER_MU;
            saber_masked_full_add(plane[weight - 1], plane[next], plane[third], guard);
        }
    }
}

SABER_INLINE void slice_coins(masked_planes *planes, uint32_t coins[2][SABER_COIN_BYTES / 4]) {
    static const uint32_t ones[PLANE_WORDS] = {~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U};
    for (size_t i = 0; i < 2; i++) {
        SABER_NAME(share_slice_coins)(planes->share[i], coins[i]);
        for (size_t plane = SABER_MU; plane <= LAST_ZERO_PLANE; plane++) {
            for (size_t word = 0; word < PLANE_WORDS; word++) {
                ((volatile uint32_t *)planes->share[i][plane])[word] = 0;
            }
        }
    }
    for (size_t plane = SABER_MU / 2; plane < SABER_MU; plane++) {
        saber_share_xor(planes->share[0][plane], ones, PLANE_WORDS);
    }
}

void masked_sample(masked_poly *out, masked_sampler_scratch *scratch, mask_source *masks) {
    masked_planes *planes = &scratch->counting.planes;
    uint32_t *mask = scratch->converting.masks, *rest = scratch->converting.rest;

    if (masks_draw(masks, &scratch->counting.guard, sizeof scratch->counting.guard)) {
        slice_coins(planes, scratch->counting.coins);
        count_ones(planes, &scratch->counting.guard);
        saber_share_nibbles(scratch->converting.nibbles[0], planes->share[0]);
        saber_share_nibbles(scratch->converting.nibbles[1], planes->share[1]);
    }
    if (masks_draw(masks, mask, sizeof scratch->converting.masks)) {
        saber_masked_to_arithmetic(rest, scratch->converting.nibbles, mask, SABER_MU / 2);
        saber_share_pack(&out->share[0], rest);
        saber_share_pack(&out->share[1], mask);
    }
    saber_sharemul_clear(scratch, sizeof *scratch);
}
