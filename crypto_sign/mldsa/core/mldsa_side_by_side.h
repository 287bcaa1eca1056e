/* The samplers of mldsa_expand.h, MLDSA_LANES streams at a time. One file
 * of a variant includes this, after it has declared:
 *
 *     keep_nibbles(kept, count, block)   appends those that algorithm 15 keeps, a byte each, at
 *                                        least until there are 256, and gives the new count
 *     KEPT_BYTES                         the room that it needs
 *     pack_nibbles(out, kept)            packs 256 of them as a secret key does */
#ifndef MLDSA_SIDE_BY_SIDE_H
#define MLDSA_SIDE_BY_SIDE_H

#include "bytes.h"
#include "mldsa_expand.h"
#include "streams.h"

enum { LANES = MLDSA_LANES, GROUP = 8 };

/* A polynomial that is being sampled by rejection, straight from the state of its stream. */
typedef struct {
    saber_stream stream;
    size_t number, done;
    void *kept; /* the entry; or the nibbles of a secret, until they are packed */
} lane;

typedef struct {
    const uint8_t *seed;
    void *out;
    size_t stride, row, column; /* of the matrix, and its next entry; `out` is at that row */
} sampling;

typedef void lane_step(lane *one, sampling *job);

/* Samples `count` polynomials, at least LANES. A lane that has finished one starts the next, so
 * none waits for an unlucky stream. `take` uses up a block, and advances `done`. */
SABER_INLINE void sample_all(lane lanes[LANES], size_t count, sampling *job, lane_step *start,
                             lane_step *take) {
    saber_stream *busy[LANES];
    size_t width = LANES, next = 0;

    for (; next < LANES; next++) {
        busy[next] = &lanes[next].stream;
        lanes[next].number = next;
        lanes[next].done = 0;
        start(&lanes[next], job);
    }
    while (width != 0) {
        saber_streams_step(busy, width);
        for (size_t k = width; k-- != 0;) {
            lane *const one = (lane *)busy[k];
            take(one, job);
            if (one->done < MLDSA_N) {
                continue;
            }
            if (next == count) {
                busy[k] = busy[--width];
                continue;
            }
            one->number = next++;
            one->done = 0;
            start(one, job);
        }
    }
}

static void start_entry(lane *one, sampling *job) {
    one->kept = (mldsa_poly *)job->out + job->column;
    saber_stream_start_numbered(&one->stream, SPONGE_SHAKE128, job->seed, MLDSA_RHO_BYTES,
                                (uint32_t)(job->row << 8 | job->column), 2);
    if (++job->column == MLDSA_L) {
        job->out = (mldsa_poly *)job->out + job->stride;
        job->row++;
        job->column = 0;
    }
}

/* Whole groups of candidates go straight to the entry while they are sure to fit. */
static void take_candidates(lane *one, sampling *job) {
    int32_t *const entry = one->kept;
    const uint8_t *const block = saber_stream_block(&one->stream);
    size_t done = one->done;

    (void)job;
    if (done <= MLDSA_N - MLDSA_CANDIDATES) {
        one->done += mldsa_parse_uniform(entry + done, block, MLDSA_CANDIDATES);
        return;
    }
    for (size_t used = 0, count; used < MLDSA_CANDIDATES && done < MLDSA_N; used += count) {
        const size_t missing = MLDSA_N - done, left = MLDSA_CANDIDATES - used;
        if (missing >= GROUP) {
            count = (missing < left ? missing : left) / GROUP * GROUP;
            done += mldsa_parse_uniform(entry + done, block + 3 * used, count);
        } else {
            int32_t last[GROUP];
            count = GROUP;
            const size_t kept = mldsa_parse_uniform(last, block + 3 * used, count);
            const size_t taken = kept < missing ? kept : missing;
            saber_copy((uint8_t *)(entry + done), (const uint8_t *)last, taken * sizeof *last);
            done += taken;
        }
    }
    one->done = done;
}

SABER_NOINLINE void mldsa_expand_rows(mldsa_poly *out, size_t stride,
                                      const uint8_t rho[MLDSA_RHO_BYTES], size_t first, size_t rows,
                                      mldsa_scratch *scratch) {
    sampling job = {rho, out, stride, first, 0};
    lane lanes[LANES];

    (void)scratch;
    sample_all(lanes, rows * MLDSA_L, &job, start_entry, take_candidates);
}

static void start_secret(lane *one, sampling *job) {
    saber_stream_start_numbered(&one->stream, SPONGE_SHAKE256, job->seed, MLDSA_HASH_BYTES,
                                (uint32_t)one->number, 2);
}

static void take_nibbles(lane *one, sampling *job) {
    one->done = keep_nibbles(one->kept, one->done, saber_stream_block(&one->stream));
    if (one->done >= MLDSA_N) {
        pack_nibbles((uint8_t *)job->out + one->number * MLDSA_S_BYTES, one->kept);
    }
}

SABER_NOINLINE void mldsa_expand_secrets(uint8_t *out, const uint8_t seed[MLDSA_HASH_BYTES],
                                         mldsa_poly spare, mldsa_scratch *scratch) {
    sampling job = {seed, out, 0, 0, 0};
    uint8_t kept[LANES][KEPT_BYTES];
    lane lanes[LANES];

    (void)spare;
    (void)scratch;
    for (size_t k = 0; k < LANES; k++) {
        lanes[k].kept = kept[k];
    }
    sample_all(lanes, MLDSA_L + MLDSA_K, &job, start_secret, take_nibbles);
}

SABER_INLINE void start_masks(saber_stream *list[MLDSA_L], saber_stream streams[MLDSA_L],
                              uint8_t *out, const uint8_t *seed, size_t kappa) {
    for (size_t n = 0; n < MLDSA_L; n++) {
        list[n] = &streams[n];
        saber_stream_start_numbered(list[n], SPONGE_SHAKE256, seed, MLDSA_HASH_BYTES,
                                    (uint32_t)(kappa + n), 2);
        saber_stream_request(list[n], out + n * MLDSA_Z_BYTES, MLDSA_Z_BYTES);
    }
}

SABER_NOINLINE void mldsa_expand_mask(uint8_t *out, const uint8_t seed[MLDSA_HASH_BYTES],
                                      size_t kappa, mldsa_scratch *scratch) {
    saber_stream streams[MLDSA_L], *list[MLDSA_L];

    (void)scratch;
    start_masks(list, streams, out, seed, kappa);
    saber_streams_run(list, MLDSA_L, MLDSA_L);
}

#endif
