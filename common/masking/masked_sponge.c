#include "masked_sponge.h"

#include "watchdog.h"

#include "sponge_profile.h"

#define SEED_LANES (SEED_WORDS / 2)

static const uint8_t padding_end[8] = {0, 0, 0, 0, 0, 0, 0, 0x80};

/* All 1,600 bits start as a uniform sharing of zero, which the permutation relies on. */
SABER_INLINE int draw_state(masked_keccak_state *state, saber_random *masks) {
    return saber_draw(masks, state->share[0], sizeof state->share[0]) &&
           saber_draw(masks, &state->guard, sizeof state->guard);
}

SABER_INLINE void absorb_secret(masked_keccak_state *state, const masked_seed *secret) {
    saber_share_copy(state->share[1], state->share[0], sizeof state->share[0] / 4);
    saber_share_absorb(state->share[0], secret->share[0], 0, SEED_LANES);
    saber_share_absorb(state->share[1], secret->share[1], 0, SEED_LANES);
}

int saber_masked_sponge_start(masked_sponge *sponge, masked_hash hash, const masked_seed *secret,
                              const uint8_t *suffix, saber_random *masks) {
    static const uint8_t sha3_start[8] = {0x06}, shake_start[8] = {0x1f};
    uint32_t *first = sponge->state.share[0];

    if (!draw_state(&sponge->state, masks)) {
        return 0;
    }
    PROFILE_START();
    absorb_secret(&sponge->state, secret);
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

int saber_masked_shake256(masked_sponge *sponge, const masked_seed *secret, const uint8_t *suffix,
                          size_t size, saber_random *masks) {
    enum { RATE = MASKED_SHA3_256 };
    uint32_t *first = sponge->state.share[0];
    uint8_t last[8] = {0};
    size_t next = SEED_LANES;

    if (!draw_state(&sponge->state, masks)) {
        return 0;
    }
    PROFILE_START();
    absorb_secret(&sponge->state, secret);
    while (size >= 8) {
        const size_t lanes = size / 8 < RATE - next ? size / 8 : RATE - next;
        saber_share_absorb(first, suffix, next, lanes);
        suffix += 8 * lanes;
        size -= 8 * lanes;
        next += lanes;
        if (next == RATE) {
            SABER_FEED_WATCHDOG();
            saber_masked_keccak_permute(&sponge->state);
            next = 0;
        }
    }
    saber_copy(last, suffix, size);
    last[size] = 0x1f;
    saber_share_absorb(first, last, next, 1);
    saber_share_absorb(first, padding_end, RATE - 1, 1);
    sponge->rate = sponge->next = RATE;
    PROFILE_STOP();
    return 1;
}

void saber_masked_sponge_squeeze(masked_sponge *sponge, void *out, size_t words) {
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
