/* The sponge construction and its padding (FIPS 202, algorithms 8 and 9), over whichever backend
 * is linked.
 *
 * Every frame that is open during a permutation counts against SABER_SPONGE_STACK_BYTES. So the
 * loops that permute keep few values, and whatever needs a buffer stays out of line. */
#include "sponge.h"

#include "bytes.h"
#include "keccak_backend.h"
#include "sponge_profile.h"
#include "target.h"
#include "watchdog.h"

enum { LANE_BYTES = 8, STATE_BYTES = 200 };

typedef union {
    uint64_t word;
    uint8_t bytes[LANE_BYTES];
} lane_buffer;

static const uint8_t end_of_padding[LANE_BYTES] = {0, 0, 0, 0, 0, 0, 0, 0x80};

/* Every permutation of the sponge goes through here. */
SABER_INLINE void permute(saber_keccak_state *state) {
    SABER_FEED_WATCHDOG();
    saber_keccak_permute(state);
}

/* XORs the input into the block from byte `at` on, where it must fit. */
SABER_NOINLINE static void add_bytes(saber_keccak_state *state, const uint8_t *in, size_t at,
                                     size_t size) {
    for (const size_t end = at + size; at != end;) {
        const size_t first = at / LANE_BYTES;
        const size_t whole = (end - at) / LANE_BYTES;
        if (at % LANE_BYTES == 0 && whole != 0) {
            saber_keccak_xor_lanes(state, in, first, whole);
            in += whole * LANE_BYTES;
            at += whole * LANE_BYTES;
        } else {
            lane_buffer lane = {0};
            do { /* volatile, or the compiler may unroll this rare loop, or call memcpy */
                lane.bytes[at++ % LANE_BYTES] = *(const volatile uint8_t *)in++;
            } while (at != end && at % LANE_BYTES != 0);
            saber_keccak_xor_lanes(state, lane.bytes, first, 1);
        }
    }
}

/* Pads a block of which `at` bytes are taken. */
SABER_NOINLINE static void pad(saber_keccak_state *state, size_t at, saber_sponge_kind kind) {
    lane_buffer lane = {0};

    lane.bytes[at % LANE_BYTES] = SPONGE_SUFFIX(kind);
    saber_keccak_xor_lanes(state, lane.bytes, at / LANE_BYTES, 1);
    saber_keccak_xor_lanes(state, end_of_padding, SPONGE_RATE(kind) / LANE_BYTES - 1, 1);
}

/* Starts a sponge and absorbs the padded input, all but the last permutation. */
SABER_INLINE void absorb_all(saber_sponge *sponge, saber_sponge_kind kind, const uint8_t *in,
                             size_t size) {
    sponge->kind = kind;
    sponge->left = 0;
    saber_keccak_clear(&sponge->state);
    while (size >= SPONGE_RATE(sponge->kind)) {
        const size_t rate = SPONGE_RATE(sponge->kind);
        in += rate;
        size -= rate;
        saber_keccak_xor_lanes(&sponge->state, in - rate, 0, rate / LANE_BYTES);
        permute(&sponge->state);
    }
    add_bytes(&sponge->state, in, 0, size);
    pad(&sponge->state, size, sponge->kind);
}

/* A digest is half as long as the capacity. */
SABER_NOINLINE static void sha3(uint8_t *out, const uint8_t *in, size_t size,
                                saber_sponge_kind kind) {
    saber_sponge sponge;

    PROFILE_START();
    absorb_all(&sponge, kind, in, size);
    permute(&sponge.state);
    saber_keccak_extract_lanes(&sponge.state, out, 0,
                               (STATE_BYTES - SPONGE_RATE(sponge.kind)) / 2 / LANE_BYTES);
    PROFILE_STOP();
}

void saber_sponge_sha3_256(uint8_t out[32], const uint8_t *in, size_t size) {
    sha3(out, in, size, SPONGE_SHA3_256);
}

void saber_sponge_sha3_512(uint8_t out[64], const uint8_t *in, size_t size) {
    sha3(out, in, size, SPONGE_SHA3_512);
}

SABER_NOINLINE void saber_sponge_start(saber_sponge *sponge, saber_sponge_kind kind,
                                       const uint8_t *in, size_t size) {
    PROFILE_START();
    absorb_all(sponge, kind, in, size);
    PROFILE_STOP();
}

void saber_sponge_start_numbered(saber_sponge *sponge, saber_sponge_kind kind,
                                 const uint8_t seed[32], uint32_t number, size_t size) {
    lane_buffer lane = {0};

    PROFILE_START();
    store32(lane.bytes, number | (uint32_t)SPONGE_SUFFIX(kind) << 8 * size);
    sponge->kind = kind;
    sponge->left = 0;
    saber_keccak_clear(&sponge->state);
    saber_keccak_xor_lanes(&sponge->state, seed, 0, 4);
    saber_keccak_xor_lanes(&sponge->state, lane.bytes, 4, 1);
    saber_keccak_xor_lanes(&sponge->state, end_of_padding, SPONGE_RATE(kind) / LANE_BYTES - 1, 1);
    PROFILE_STOP();
}

void saber_sponge_open(saber_sponge *sponge, saber_sponge_kind kind) {
    PROFILE_START();
    sponge->kind = kind;
    sponge->left = (uint32_t)SPONGE_RATE(kind);
    saber_keccak_clear(&sponge->state);
    PROFILE_STOP();
}

/* Where in the block the last `left` bytes start. */
SABER_INLINE size_t position(const saber_sponge *sponge, size_t left) {
    return SPONGE_RATE(sponge->kind) - left;
}

/* Permutes, so that a whole block is left. */
SABER_INLINE void next_block(saber_sponge *sponge) {
    permute(&sponge->state);
    sponge->left = (uint32_t)SPONGE_RATE(sponge->kind);
}

void saber_sponge_absorb(saber_sponge *sponge, const uint8_t *in, size_t size) {
    PROFILE_START();
    while (size != 0) {
        const size_t left = sponge->left;
        const size_t taken = size < left ? size : left;
        const uint8_t *const piece = in;
        in += taken;
        size -= taken;
        sponge->left = (uint32_t)(left - taken);
        add_bytes(&sponge->state, piece, position(sponge, left), taken);
        if (sponge->left == 0) {
            next_block(sponge);
        }
    }
    PROFILE_STOP();
}

void saber_sponge_finish(saber_sponge *sponge) {
    const size_t at = position(sponge, sponge->left);

    PROFILE_START();
    sponge->left = 0;
    pad(&sponge->state, at, sponge->kind);
    PROFILE_STOP();
}

/* Gives as much of `size` bytes as one call of the backend can, and says how many: whole lanes up
 * to the end of the block, or else a part of one lane. */
SABER_NOINLINE static size_t take_piece(saber_sponge *sponge, uint8_t *out, size_t size) {
    const size_t left = sponge->left;
    const size_t at = position(sponge, left);
    size_t taken = (size < left ? size : left) / LANE_BYTES * LANE_BYTES;

    if (at % LANE_BYTES == 0 && taken != 0) {
        saber_keccak_extract_lanes(&sponge->state, out, at / LANE_BYTES, taken / LANE_BYTES);
    } else {
        lane_buffer lane;
        saber_keccak_extract_lanes(&sponge->state, lane.bytes, at / LANE_BYTES, 1);
        taken = 0;
        do {
            ((volatile uint8_t *)out)[taken] = lane.bytes[(at + taken) % LANE_BYTES];
        } while (++taken != size && (at + taken) % LANE_BYTES != 0);
    }
    sponge->left -= (uint32_t)taken;
    return taken;
}

SABER_NOINLINE static void squeeze_bytes(saber_sponge *sponge, uint8_t *out, size_t size) {
    while (size != 0) {
        if (sponge->left == 0) {
            next_block(sponge);
        }
        const size_t taken = take_piece(sponge, out, size);
        out += taken;
        size -= taken;
    }
}

/* `size` is not 0, and like what is left of the block it is a number of whole lanes. */
SABER_INLINE void squeeze_lanes(saber_sponge *sponge, uint8_t *out, size_t size) {
    size_t left = sponge->left;

    while (size > left) {
        if (left != 0) {
            uint8_t *const start = out;
            out += left;
            size -= left;
            saber_keccak_extract_lanes(&sponge->state, start, position(sponge, left) / LANE_BYTES,
                                       left / LANE_BYTES);
        }
        permute(&sponge->state);
        left = SPONGE_RATE(sponge->kind);
    }
    sponge->left = (uint32_t)(left - size);
    saber_keccak_extract_lanes(&sponge->state, out, position(sponge, left) / LANE_BYTES,
                               size / LANE_BYTES);
}

SABER_NOINLINE void saber_sponge_squeeze(saber_sponge *sponge, uint8_t *out, size_t size) {
    PROFILE_START();
    if (size != 0 && (size | sponge->left) % LANE_BYTES == 0) {
        squeeze_lanes(sponge, out, size);
    } else {
        squeeze_bytes(sponge, out, size);
    }
    PROFILE_STOP();
}

void saber_sponge_next_block(saber_sponge *sponge) {
    PROFILE_START();
    permute(&sponge->state);
    PROFILE_STOP();
}

void saber_sponge_read_lanes(const saber_sponge *sponge, uint8_t *out, size_t first, size_t count) {
    PROFILE_START();
    saber_keccak_extract_lanes(&sponge->state, out, first, count);
    PROFILE_STOP();
}
