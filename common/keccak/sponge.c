/* The sponge construction and its padding, over whichever backend is linked.
 *
 * Every frame that is open during a permutation counts against SABER_SPONGE_STACK_BYTES. So the
 * loops that permute keep few values, and whatever needs a buffer stays out of line. */
#include "sponge.h"

#include "keccak_backend.h"
#include "sponge_profile.h"
#include "target.h"

enum { LANE_BYTES = 8, STATE_BYTES = 200 };
enum { SHA3_256_RATE = 136, SHA3_512_RATE = 72, SHAKE128_RATE = 168 };

/* The domain bits, followed by the first bit of the padding. */
enum { SHA3_SUFFIX = 0x06, SHAKE_SUFFIX = 0x1f };

/* Absorbs less than a block, and the padding. The rate tells SHAKE128 from SHA-3. */
SABER_NOINLINE static void absorb_last(void *state, const uint8_t *in, size_t size, size_t rate) {
    static const uint8_t end_of_padding[LANE_BYTES] = {0, 0, 0, 0, 0, 0, 0, 0x80};
    const size_t whole = size / LANE_BYTES;
    const size_t rest = size % LANE_BYTES;
    union {
        uint64_t zero;
        uint8_t bytes[LANE_BYTES];
    } tail = {0};

    /* Volatile, or the compiler may unroll this rare loop, or call memcpy. */
    for (size_t i = 0; i < rest; i++) {
        tail.bytes[i] = ((const volatile uint8_t *)in)[size - rest + i];
    }
    tail.bytes[rest] = rate == SHAKE128_RATE ? SHAKE_SUFFIX : SHA3_SUFFIX;
    if (whole != 0) {
        saber_keccak_xor_lanes(state, in, 0, whole);
    }
    saber_keccak_xor_lanes(state, tail.bytes, whole, 1);
    saber_keccak_xor_lanes(state, end_of_padding, rate / LANE_BYTES - 1, 1);
}

/* Starts a state and absorbs the padded input, all but the last permutation. */
SABER_INLINE void absorb(void *state, const uint8_t *in, size_t size, size_t rate) {
    saber_keccak_clear(state);
    for (; size >= rate; size -= rate, in += rate) {
        saber_keccak_xor_lanes(state, in, 0, rate / LANE_BYTES);
        saber_keccak_permute(state);
    }
    absorb_last(state, in, size, rate);
}

/* A digest is half as long as the capacity. */
SABER_NOINLINE static void sha3(uint8_t *out, const uint8_t *in, size_t size, size_t rate) {
    saber_keccak_state state;

    PROFILE_START();
    absorb(&state, in, size, rate);
    saber_keccak_permute(&state);
    saber_keccak_extract_lanes(&state, out, 0, (STATE_BYTES - rate) / 2 / LANE_BYTES);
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
    sponge->unread = 0;
    absorb(&sponge->state, in, size, SHAKE128_RATE);
    PROFILE_STOP();
}

/* The last `unread` bytes of the block start with this lane, or inside it. */
SABER_INLINE size_t next_lane(size_t unread) {
    return (SHAKE128_RATE - unread) / LANE_BYTES;
}

/* Takes from one lane as many of `size` bytes as it has left, and says how many. */
SABER_NOINLINE static size_t take_from_lane(saber_sponge *sponge, uint8_t *out, size_t size) {
    uint8_t lane[LANE_BYTES];
    size_t at = (SHAKE128_RATE - sponge->unread) % LANE_BYTES;
    size_t taken = 0;

    saber_keccak_extract_lanes(&sponge->state, lane, next_lane(sponge->unread), 1);
    while (at < LANE_BYTES && taken < size) {
        ((volatile uint8_t *)out)[taken++] = lane[at++];
    }
    sponge->unread -= taken;
    return taken;
}

SABER_NOINLINE static void squeeze_bytes(saber_sponge *sponge, uint8_t *out, size_t size) {
    while (size != 0) {
        if (sponge->unread == 0) {
            saber_keccak_permute(&sponge->state);
            sponge->unread = SHAKE128_RATE;
        }
        const size_t taken = take_from_lane(sponge, out, size);
        out += taken;
        size -= taken;
    }
}

/* `size` is not 0, and like the unread bytes it is a number of whole lanes. */
SABER_INLINE void squeeze_lanes(saber_sponge *sponge, uint8_t *out, size_t size) {
    size_t unread = sponge->unread;

    while (size > unread) {
        if (unread != 0) {
            uint8_t *const start = out;
            out += unread;
            size -= unread;
            saber_keccak_extract_lanes(&sponge->state, start, next_lane(unread),
                                       unread / LANE_BYTES);
        }
        saber_keccak_permute(&sponge->state);
        unread = SHAKE128_RATE;
    }
    sponge->unread = unread - size;
    saber_keccak_extract_lanes(&sponge->state, out, next_lane(unread), size / LANE_BYTES);
}

void saber_shake128_squeeze(saber_sponge *sponge, uint8_t *out, size_t size) {
    PROFILE_START();
    if (size != 0 && (size | sponge->unread) % LANE_BYTES == 0) {
        squeeze_lanes(sponge, out, size);
    } else {
        squeeze_bytes(sponge, out, size);
    }
    PROFILE_STOP();
}
