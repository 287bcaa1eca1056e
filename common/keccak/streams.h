/* Several sponges side by side, for a backend that permutes several states at once.
 *
 * Streams of any kinds and lengths mix, and any may absorb while another squeezes. Their lengths
 * are public. As with sponge.h, the public call that uses these functions wipes their frames. */
#ifndef SABER_STREAMS_H
#define SABER_STREAMS_H

#include "sponge.h"

/* How many states a step can take, and the most stack that a function below takes in an optimised
 * build: with Helium, and on AArch64. */
#ifndef SABER_STREAMS_WIDTH
#define SABER_STREAMS_WIDTH (SABER_CORTEX_M ? 2 : 3)
#endif
#define SABER_STREAMS_STACK_BYTES (SABER_CORTEX_M ? 1184 : 768)

typedef struct {
    saber_keccak_state state;
    const uint8_t *in; /* what is yet to be absorbed */
    size_t in_size;
    uint8_t *out; /* what is yet to be given */
    size_t out_size;
    saber_sponge_kind kind;
    uint32_t head_lanes; /* what the head has taken of the first block */
    size_t absorbing;    /* blocks of input, with the padding, that are not in the state yet */
    size_t steps;        /* permutations until the request is met */
} saber_stream;

/* Starts the stream of `head` followed by `in`, and does not permute. The head is read now, and is
 * a multiple of 8 bytes below the rate. `in` is read as the stream advances, and must last until
 * then. Either may be empty. */
void saber_stream_start(saber_stream *stream, saber_sponge_kind kind, const uint8_t *head,
                        size_t head_size, const uint8_t *in, size_t size);

/* The same for a seed of 32 or 64 bytes, followed by `number` in `size` little-endian bytes: 1 to
 * 3. The seed is read now. */
void saber_stream_start_numbered(saber_stream *stream, saber_sponge_kind kind, const uint8_t *seed,
                                 size_t seed_size, uint32_t number, size_t size);

/* Asks for the next `size` bytes, a multiple of 8, to be written to `out` as the stream advances.
 * Each request starts with a new block, so the rest of the last one is dropped. The request before
 * it must have been met. */
void saber_stream_request(saber_stream *stream, uint8_t *out, size_t size);

/* Advances until the requests of the first `needed` streams are met, in as few steps as their
 * lengths allow. The streams from there to `count` only fill lanes that would be idle, and a later
 * call goes on with them. A stream with no open request is skipped. `count` is at most 256. */
void saber_streams_run(saber_stream *const streams[], size_t needed, size_t count);

/* One permutation of each of `count` different streams, at most SABER_STREAMS_WIDTH, for a caller
 * with a schedule of its own. They need no request. */
void saber_streams_step(saber_stream *const streams[], size_t count);

/* The latest block of output, in place until the stream's next step. At least 32 more bytes may be
 * read behind it. */
static inline const uint8_t *saber_stream_block(const saber_stream *stream) {
    return (const uint8_t *)stream->state.lanes;
}

#endif
