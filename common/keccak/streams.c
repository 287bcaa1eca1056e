/* Sponges side by side: a step of each stream, and the choice of which streams take the next. */
#include "streams.h"

#include "bytes.h"
#include "keccak_backend.h"
#include "sponge_profile.h"
#include "watchdog.h"

enum { LANE_BYTES = 8, WIDTH = SABER_STREAMS_WIDTH };

/* With plain Neon on a Cortex-A72, two states at once take longer than one after the other. */
#if SABER_STREAMS_WIDTH == 2 || defined(__ARM_FEATURE_SHA3) || defined(SABER_KECCAK_TWO_WAY)
#define TWO_WAY 1
#else
#define TWO_WAY 0
#endif

#define END_OF_PADDING ((uint64_t)1 << 63)

/* By counting, as the library has no instruction whose time varies, such as a division. */
SABER_INLINE size_t blocks_for(size_t size, size_t rate) {
    size_t blocks = 0;
    for (size_t covered = 0; covered < size; covered += rate) {
        blocks++;
    }
    return blocks;
}

/* Takes input into the block from lane `first` on, and pads it if the input ends there. */
static void absorb_block(saber_stream *stream, size_t first) {
    uint64_t *const lanes = stream->state.lanes;
    const size_t rate_lanes = SPONGE_RATE(stream->kind) / LANE_BYTES;
    const size_t size = stream->in_size;
    const int last = --stream->absorbing == 0;
    const size_t whole = last ? size / LANE_BYTES : rate_lanes - first;

    if (whole != 0) {
        saber_keccak_xor_lanes(lanes, stream->in, first, whole);
        stream->in += whole * LANE_BYTES;
        stream->in_size = size - whole * LANE_BYTES;
    }
    if (last) {
        uint64_t tail = SPONGE_SUFFIX(stream->kind);
        for (size_t i = size % LANE_BYTES; i != 0; i--) {
            tail = tail << 8 | stream->in[i - 1];
        }
        lanes[first + whole] ^= tail;
        lanes[rate_lanes - 1] ^= END_OF_PADDING;
    }
}

/* A state of zeros but for the head, with nothing left to absorb or give. */
SABER_INLINE void open_stream(saber_stream *stream, saber_sponge_kind kind, const uint8_t *head,
                              size_t head_size) {
    stream->kind = kind;
    stream->head_lanes = 0;
    stream->absorbing = 0;
    stream->steps = 0;
    saber_keccak_clear(&stream->state);
    if (head_size != 0) {
        saber_keccak_xor_lanes(&stream->state, head, 0, head_size / LANE_BYTES);
    }
}

void saber_stream_start(saber_stream *stream, saber_sponge_kind kind, const uint8_t *head,
                        size_t head_size, const uint8_t *in, size_t size) {
    PROFILE_START();
    open_stream(stream, kind, head, head_size);
    stream->head_lanes = (uint32_t)(head_size / LANE_BYTES);
    stream->in = in;
    stream->in_size = size;
    stream->absorbing = blocks_for(head_size + size + 1, SPONGE_RATE(kind));
    PROFILE_STOP();
}

void saber_stream_start_numbered(saber_stream *stream, saber_sponge_kind kind, const uint8_t *seed,
                                 size_t seed_size, uint32_t number, size_t size) {
    uint64_t *const lanes = stream->state.lanes;

    PROFILE_START();
    open_stream(stream, kind, seed, seed_size);
    lanes[seed_size / LANE_BYTES] = number | (uint32_t)SPONGE_SUFFIX(kind) << 8 * size;
    lanes[SPONGE_RATE(kind) / LANE_BYTES - 1] ^= END_OF_PADDING;
    PROFILE_STOP();
}

void saber_stream_request(saber_stream *stream, uint8_t *out, size_t size) {
    /* The step that takes the last block of input also makes the first of output. */
    const size_t before = stream->absorbing - (stream->absorbing != 0);

    stream->out = out;
    stream->out_size = size;
    stream->steps = size == 0 ? 0 : before + blocks_for(size, SPONGE_RATE(stream->kind));
}

SABER_INLINE void before_permuting(saber_stream *stream) {
    if (stream->absorbing != 0) {
        absorb_block(stream, stream->head_lanes);
        stream->head_lanes = 0;
    }
}

SABER_INLINE void after_permuting(saber_stream *stream) {
    if (stream->steps == 0) {
        return;
    }
    stream->steps--;
    if (stream->absorbing == 0) {
        const size_t size = stream->steps == 0 ? stream->out_size : SPONGE_RATE(stream->kind);
        uint8_t *const out = stream->out;
        stream->out = out + size;
        stream->out_size -= size;
        saber_keccak_extract_lanes(&stream->state, out, 0, size / LANE_BYTES);
    }
}

void saber_streams_step(saber_stream *const streams[], size_t count) {
    PROFILE_START();
    SABER_FEED_WATCHDOG();
    for (size_t i = 0; i < count; i++) {
        before_permuting(streams[i]);
    }
    if (TWO_WAY && count == 2) {
        saber_keccak_permute_two(&streams[0]->state, &streams[1]->state);
#if SABER_STREAMS_WIDTH == 3
    } else if (count == 3) {
        saber_keccak_permute_three(&streams[0]->state, &streams[1]->state, &streams[2]->state);
#endif
    } else {
        for (size_t i = 0; i < count; i++) {
            saber_keccak_permute(&streams[i]->state);
        }
    }
    for (size_t i = 0; i < count; i++) {
        after_permuting(streams[i]);
    }
    PROFILE_STOP();
}

/* A stream's claim to a lane, as one number: whether it is needed, its steps, and its index. */
typedef uint64_t claim;
#define NEEDED ((claim)1 << 63)
#define CLAIM_STEPS(claim) ((size_t)(((claim) & ~NEEDED) >> 8))
#define CLAIM_INDEX(claim) ((size_t)((claim) % 256))

/* Finds the strongest claims in order, one more than there are lanes, and returns the steps of all
 * needed streams. */
SABER_INLINE size_t rank(claim best[WIDTH + 1], saber_stream *const streams[], size_t needed,
                         size_t count) {
    size_t total = 0;

    SABER_UNROLL
    for (size_t place = 0; place <= WIDTH; place++) {
        best[place] = 0;
    }
    for (size_t i = 0; i < count; i++) {
        const size_t steps = streams[i]->steps;
        const size_t needed_steps = i < needed ? steps : 0;
        claim next = (needed_steps != 0 ? NEEDED : 0) | (claim)steps << 8 | i;
        total += needed_steps;
        SABER_UNROLL
        for (size_t place = 0; place <= WIDTH; place++) {
            const claim held = best[place];
            best[place] = held > next ? held : next;
            next = held > next ? next : held;
        }
    }
    return total;
}

SABER_INLINE int all_go_on(saber_stream *const chosen[], size_t width) {
    return chosen[0]->steps != 0 && chosen[width / 2]->steps != 0 && chosen[width - 1]->steps != 0;
}

/* Whether a stream of so many steps can wait for one more, and still have company to its end: in
 * all lanes, and in those that the leader leaves. */
SABER_INLINE int can_wait(size_t steps, size_t total, size_t leader) {
    return steps == 0 ||
           (total >= WIDTH * (steps + 1) && total - leader >= (WIDTH - 1) * (steps + 1));
}

/* The longest streams go first, which leaves the fewest lanes idle at the end. They keep their
 * lanes until one of them ends, or until another can wait no longer. */
void saber_streams_run(saber_stream *const streams[], size_t needed, size_t count) {
    for (;;) {
        claim best[WIDTH + 1];
        size_t total = rank(best, streams, needed, count);
        if (total == 0) {
            return;
        }

        saber_stream *chosen[WIDTH];
        SABER_UNROLL
        for (size_t lane = 0; lane < WIDTH; lane++) {
            chosen[lane] = streams[CLAIM_INDEX(best[lane])];
        }
        const int paired = TWO_WAY && CLAIM_STEPS(best[1]) != 0;
        const size_t width = CLAIM_STEPS(best[WIDTH - 1]) != 0 ? WIDTH : paired ? 2 : 1;
        const size_t waiting = best[WIDTH] >= NEEDED ? CLAIM_STEPS(best[WIDTH]) : 0;
        do {
            saber_streams_step(chosen, width);
            total -= width;
        } while (all_go_on(chosen, width) && can_wait(waiting, total, chosen[0]->steps));
    }
}
