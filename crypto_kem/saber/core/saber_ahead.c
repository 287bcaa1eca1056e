#include "saber_ahead.h"

#include "bytes.h"
#include "keccak_backend.h"
#include "sponge_profile.h"
#include "watchdog.h"

#define MATRIX_RATE SPONGE_RATE(SPONGE_SHAKE128)
#define HASH_RATE SPONGE_RATE(SPONGE_SHA3_256)
#define LANE_BYTES 8

SABER_NOINLINE void ahead_start(saber_ahead *ahead, uint8_t *room, size_t size, const uint8_t *pk) {
    ahead->bytes = room;
    ahead->size = size;
    ahead->written = NULL;
    ahead->matrix.steps = 0;
    if (pk) {
        saber_stream_start(&ahead->matrix, SPONGE_SHAKE128, NULL, 0, pk + SABER_PK_SEED,
                           SABER_SEED_BYTES);
        saber_stream_request(&ahead->matrix, room, size);
    }
    ahead->left = ahead->matrix.steps * MATRIX_RATE - size;
}

SABER_NOINLINE static void start_hash(saber_ahead *ahead, saber_sponge_kind kind, uint8_t *out,
                                      size_t out_size, const uint8_t *in, size_t size) {
    saber_stream_start(&ahead->hash, kind, NULL, 0, in, size);
    saber_stream_request(&ahead->hash, out, out_size);
}

SABER_NOINLINE static void finish_hash(saber_ahead *ahead) {
    saber_stream *const both[] = {&ahead->hash, &ahead->matrix};

    while (ahead->hash.steps != 0) {
        saber_streams_step(both, ahead->matrix.steps != 0 ? 2 : 1);
    }
}

SABER_NOINLINE void ahead_hash(saber_ahead *ahead, saber_sponge_kind kind, uint8_t *out,
                               size_t out_size, const uint8_t *in, size_t size) {
    start_hash(ahead, kind, out, out_size, in, size);
    finish_hash(ahead);
}

SABER_NOINLINE void ahead_follow(saber_ahead *ahead, const uint8_t *text, size_t size) {
    start_hash(ahead, SPONGE_SHA3_256, ahead->digest, sizeof ahead->digest, text, size);
    ahead->written = text;
}

/* The hash comes along if the next block of its text is there. */
SABER_NOINLINE static void advance_matrix(saber_ahead *ahead) {
    saber_stream *const hash = &ahead->hash, *const both[] = {&ahead->matrix, hash};
    const size_t ready = (size_t)(ahead->written - hash->in);
    const int paired = hash->steps != 0 && (ready >= HASH_RATE || ready == hash->in_size);

    if (paired || ahead->matrix.steps != 0) {
        saber_streams_step(both, paired ? 2 : 1);
    } else {
        PROFILE_START();
        SABER_FEED_WATCHDOG();
        saber_keccak_permute(&ahead->matrix.state);
        PROFILE_STOP();
    }
}

SABER_NOINLINE const uint8_t *ahead_take(saber_ahead *ahead, uint8_t inbox[SABER_POLY_Q_BYTES]) {
    if (ahead->size != 0) {
        ahead->size -= SABER_POLY_Q_BYTES;
        while (ahead->matrix.out_size > ahead->size) {
            advance_matrix(ahead);
        }
        ahead->bytes += SABER_POLY_Q_BYTES;
        return ahead->bytes - SABER_POLY_Q_BYTES;
    }
    for (size_t done = 0, piece; done != SABER_POLY_Q_BYTES; done += piece) {
        if (ahead->left == 0) {
            advance_matrix(ahead);
            ahead->left = MATRIX_RATE;
        }
        piece = SABER_POLY_Q_BYTES - done < ahead->left ? SABER_POLY_Q_BYTES - done : ahead->left;
        saber_keccak_extract_lanes(&ahead->matrix.state, inbox + done,
                                   (MATRIX_RATE - ahead->left) / LANE_BYTES, piece / LANE_BYTES);
        ahead->left -= piece;
    }
    return inbox;
}

SABER_NOINLINE void ahead_digest(saber_ahead *ahead, uint8_t out[SABER_SEED_BYTES],
                                 const uint8_t *text, size_t size) {
    if (!ahead->written) {
        ahead_follow(ahead, text, size);
    }
    finish_hash(ahead);
    saber_copy(out, ahead->digest, sizeof ahead->digest);
}
