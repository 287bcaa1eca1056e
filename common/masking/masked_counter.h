/* The centred binomial distribution, on the planes of its coins in Boolean shares. */
#ifndef SABER_MASKED_COUNTER_H
#define SABER_MASKED_COUNTER_H

#include "masked_gadgets.h"

SABER_INLINE void zero_plane(volatile uint32_t *plane) {
    for (size_t word = 0; word < PLANE_WORDS; word++) {
        plane[word] = 0;
    }
}

/* Counts the ones among the lower half of the coins and the inverted upper half: that is the sample
 * plus coins / 2. Plane `coins` must be zero in both shares, as an adder's missing input.
 *
 * The planes of each weight are added into the first of them, and each adder leaves its carry in
 * its second input. So those of weight w start at plane w - 1, which ends as that bit of the count.
 */
SABER_INLINE void count_coins(masked_planes *planes, size_t coins, uint32_t *guard) {
    static const uint32_t ones[PLANE_WORDS] = {~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U};
    uint32_t(*plane)[PLANE_WORDS] = planes->share[0];

    for (size_t upper = coins / 2; upper < coins; upper++) {
        saber_share_xor(plane[upper], ones, PLANE_WORDS);
    }
    for (size_t weight = 1; 2 * weight <= coins; weight *= 2) {
        for (size_t next = 2 * weight - 1; next < coins; next += 2 * weight) {
            size_t third = next + weight < coins ? next + weight : coins;
            saber_masked_full_add(plane[weight - 1], plane[next], plane[third], guard);
        }
    }
}

#endif
