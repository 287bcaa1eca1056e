#include "masked_sponge.h"

#include "watchdog.h"

#include "sponge_profile.h"

#define SEED_LANES (SABER_SEED_BYTES / 8)

int masked_sponge_start(masked_sponge *sponge, masked_hash hash, const masked_seed *secret,
                        const uint8_t *suffix, mask_source *masks) {
    static const uint8_t sha3_start[8] = {0x06}, shake_start[8] = {0x1f};
    static const uint8_t padding_end[8] = {0, 0, 0, 0, 0, 0, 0, 0x80};
    uint32_t *first = sponge->state.share[0], *second = sponge->state.share[1];

    /* All 1,600 bits start as a uniform sharing of zero, which the permutation relies on. */
    if (!masks_draw(masks, first, sizeof sponge->state.share[0]) ||
        !masks_draw(masks, &sponge->state.guard, sizeof sponge->state.guard)) {
        return 0;
    }
    PROFILE_START();
    saber_share_copy(second, first, sizeof sponge->state.share[0] / 4);
    saber_share_absorb(first, secret->share[0], 0, SEED_LANES);
    saber_share_absorb(second, secret->share[1], 0, SEED_LANES);
    if (suffix) {
        saber_share_absorb(first, suffix, SEED_LANES, SEED_LANES);
    }
    saber_share_absorb(first, hash == MASKED_SHAKE128 ? shake_start : sha3_start,
                       suffix ? 2 * SEED_LANES : SEED_LANES, 1);
    saber_share_absorb(first, padding_end, (size_t)hash - 1, 1);
    sponge->rate = sponge->next = hash;
    PROFILE_STOP();
    return 1;
}

void masked_sponge_squeeze(masked_sponge *sponge, void *out, size_t words) {
    PROFILE_START();
    for (uint32_t *at = out, *end = at + words; at != end;) {
        if (sponge->next == sponge->rate) {
            SABER_FEED_WATCHDOG();
            saber_masked_keccak_permute(&sponge->state);
            sponge->next = 0;
        }
        size_t wanted = (size_t)(end - at) / 2, left = sponge->rate - sponge->next;
        size_t lanes = wanted < left ? wanted : left;
        saber_share_extract(sponge->state.share[0], at, sponge->next, lanes);
        saber_share_extract(sponge->state.share[1], at + words, sponge->next, lanes);
        sponge->next += lanes;
        at += 2 * lanes;
    }
    PROFILE_STOP();
}
