#include "mlkem_masked_noise.h"

#include "masked_counter.h"

/* The planes that make five bits of the counter's three, as mlkem_masked_numbers.S has them. */
enum { EXTRA_PLANE = 7, TOP_PLANE = 8 };

/* x += n - less, for the numbers n = a0 + a1 modulo 32, which are below 16.
 *
 * With s = -1 where a1 has its top bit, and else 1, n = (a0 mod 16) + signed(a1) - s (a0 AND 16).
 * The last term joins the shares. It is subtracted from s x0, which is uniform whatever s is, and
 * the result is uniform whatever a0 is. So no pass sees more than one of a0 and a1. */
SABER_INLINE void add_numbers(int16_t *x0, int16_t *x1, const mlkem_numbers *a0,
                              const mlkem_numbers *a1, uint32_t less) {
    mlkem_share_negate_if(x0, a1);
    mlkem_share_subtract_top(x0, a0);
    mlkem_share_negate_if(x0, a1);
    mlkem_share_add_low(x0, a0);
    mlkem_share_add_signed(x1, a1, less);
}

SABER_NOINLINE static void slice_coins(masked_noise_scratch *scratch, size_t i, size_t eta) {
    const uint32_t *const coins = scratch->in.coins + i * COIN_WORDS(eta);

    if (MLKEM_ETA1 == 2 || eta == 2) {
        mlkem_share_slice_nibbles(scratch->planes.share[i], coins);
    } else {
        mlkem_share_rows_of_sixes(&scratch->boolean[i], coins);
        mlkem_share_slice_rows(scratch->planes.share[i], &scratch->boolean[i], 32);
    }
    zero_plane(scratch->planes.share[i][2 * eta]);
}

SABER_NOINLINE static void gather_count(masked_noise_scratch *scratch, size_t i,
                                        const masked_seed *message) {
    saber_share_copy(scratch->planes.share[i][EXTRA_PLANE],
                     message ? message->share[i] : scratch->fresh.planes[0], PLANE_WORDS);
    saber_share_copy(scratch->planes.share[i][TOP_PLANE], scratch->fresh.planes[1], PLANE_WORDS);
    mlkem_share_gather(&scratch->boolean[i], scratch->planes.share[i], message != NULL);
}

int masked_add_noise(int16_t *x0, int16_t *x1, masked_noise_scratch *scratch, saber_random *masks,
                     size_t eta, const masked_seed *message) {
    if (!saber_draw(masks, &scratch->fresh, sizeof scratch->fresh)) {
        return 0;
    }
    slice_coins(scratch, 0, eta);
    slice_coins(scratch, 1, eta);
    count_coins(&scratch->planes, MLKEM_ETA1 == 2 ? 4 : 2 * eta, &scratch->fresh.guard);
    gather_count(scratch, 0, message);
    gather_count(scratch, 1, message);
    mlkem_masked_to_arithmetic(&scratch->in.rest, scratch->boolean, &scratch->fresh.gamma);
    add_numbers(x0, x1, &scratch->in.rest, &scratch->boolean[1],
                (uint32_t)(message ? 2 * eta : eta));
    return 1;
}
