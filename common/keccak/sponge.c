/* The sponge construction and its padding, over whichever backend is linked. */
#include "sponge.h"

#include "keccak_backend.h"

enum { LANE_BYTES = 8 };
enum { SHA3_256_RATE = 136, SHA3_512_RATE = 72, SHAKE128_RATE = 168 };

/* The domain bits, followed by the first bit of the padding. */
enum { SHA3_SUFFIX = 0x06, SHAKE_SUFFIX = 0x1f };

#ifdef PROFILE_HASHING
extern unsigned long long hash_cycles;
uint64_t hal_get_time(void);
#define PROFILE_START() (hash_cycles -= hal_get_time())
#define PROFILE_STOP() (hash_cycles += hal_get_time())
#else
#define PROFILE_START() ((void)0)
#define PROFILE_STOP() ((void)0)
#endif

/* Starts a state and absorbs the padded input, all but the last permutation. */
static void absorb(void *state, const uint8_t *in, size_t size, size_t rate, uint8_t suffix) {
    static const uint8_t end_of_padding[LANE_BYTES] = {0, 0, 0, 0, 0, 0, 0, 0x80};
    uint8_t tail[LANE_BYTES] = {0};

    saber_keccak_clear(state);
    for (; size >= rate; size -= rate, in += rate) {
        saber_keccak_xor_lanes(state, in, 0, rate / LANE_BYTES);
        saber_keccak_permute(state);
    }
    if (size >= LANE_BYTES) {
        saber_keccak_xor_lanes(state, in, 0, size / LANE_BYTES);
    }
    tail[size % LANE_BYTES] = suffix;
    for (; size % LANE_BYTES != 0; size--) {
        tail[(size - 1) % LANE_BYTES] = ((const volatile uint8_t *)in)[size - 1];
    }
    saber_keccak_xor_lanes(state, tail, size / LANE_BYTES, 1);
    saber_keccak_xor_lanes(state, end_of_padding, rate / LANE_BYTES - 1, 1);
}

static void sha3(uint8_t *out, const uint8_t *in, size_t size, size_t rate) {
    uint64_t state[25];

    PROFILE_START();
    absorb(state, in, size, rate, SHA3_SUFFIX);
    saber_keccak_permute(state);
    saber_keccak_extract_lanes(state, out, 0, (sizeof state - rate) / 2 / LANE_BYTES);
    PROFILE_STOP();
}

void saber_sha3_256(uint8_t out[32], const uint8_t *in, size_t size) {
    sha3(out, in, size, SHA3_256_RATE);
}

void saber_sha3_512(uint8_t out[64], const uint8_t *in, size_t size) {
    sha3(out, in, size, SHA3_512_RATE);
}

void saber_shake128_start(saber_sponge *sponge, const uint8_t *in, size_t size) {
    PROFILE_START();
    absorb(sponge->lanes, in, size, SHAKE128_RATE, SHAKE_SUFFIX);
    sponge->position = SHAKE128_RATE;
    PROFILE_STOP();
}

void saber_shake128_squeeze(saber_sponge *sponge, uint8_t *out, size_t size) {
    PROFILE_START();
    while (size != 0) {
        if (sponge->position == SHAKE128_RATE) {
            saber_keccak_permute(sponge->lanes);
            sponge->position = 0;
        }
        size_t at = sponge->position;
        size_t step = SHAKE128_RATE - at < size ? SHAKE128_RATE - at : size;
        if (at % LANE_BYTES == 0 && step >= LANE_BYTES) {
            step -= step % LANE_BYTES;
            saber_keccak_extract_lanes(sponge->lanes, out, at / LANE_BYTES, step / LANE_BYTES);
        } else {
            uint8_t lane[LANE_BYTES];
            saber_keccak_extract_lanes(sponge->lanes, lane, at / LANE_BYTES, 1);
            *out = lane[at % LANE_BYTES];
            step = 1;
        }
        sponge->position += step;
        out += step;
        size -= step;
    }
    PROFILE_STOP();
}
