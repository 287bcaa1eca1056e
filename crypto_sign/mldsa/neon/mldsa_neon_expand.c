/* The samplers of mldsa_expand.h, three streams at a time. */
#include "mldsa_expand.h"

#include "bytes.h"
#include "mldsa_declassify.h"
#include "mldsa_neon.h"
#include "streams.h"

enum { LANES = 3, GROUP = 8 };

/* A polynomial that is being sampled by rejection, straight from the state of its stream. */
typedef struct {
    saber_stream stream;
    size_t number, done;
    uint8_t *kept; /* of a secret, until it is packed */
} lane;

typedef struct {
    const uint8_t *seed;
    void *out;
    size_t stride, first_row; /* of the matrix */
} sampling;

typedef void lane_step(lane *one, const sampling *job);

/* Samples `count` polynomials, at least LANES. A lane that has finished one starts the next, so
 * none waits for an unlucky stream. `take` uses up a block, and advances `done`. */
SABER_INLINE void sample_all(lane lanes[LANES], size_t count, const sampling *job, lane_step *start,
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

static void start_entry(lane *one, const sampling *job) {
    const size_t row = job->first_row + one->number / MLDSA_L, column = one->number % MLDSA_L;
    saber_stream_start_numbered(&one->stream, SPONGE_SHAKE128, job->seed, MLDSA_RHO_BYTES,
                                (uint32_t)(row << 8 | column), 2);
}

/* Whole groups of candidates go straight to the entry while they are sure to fit. */
static void take_candidates(lane *one, const sampling *job) {
    const size_t place = one->number / MLDSA_L * job->stride + one->number % MLDSA_L;
    int32_t *const entry = ((mldsa_poly *)job->out)[place];
    const uint8_t *const block = saber_stream_block(&one->stream);
    size_t done = one->done;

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
    const sampling job = {rho, out, stride, first};
    lane lanes[LANES];

    (void)scratch;
    sample_all(lanes, rows * MLDSA_L, &job, start_entry, take_candidates);
}

/* CoeffFromHalfByte (algorithm 15) keeps the nibbles below this. */
#define NIBBLE_LIMIT (MLDSA_ETA == 2 ? 15U : 9U)

/* Appends the kept nibbles of a block, a byte each, and gives the new count. */
SABER_NOINLINE static size_t keep_nibbles(uint8_t *kept, size_t count, const uint8_t *block) {
    uint8_t nibbles[NEON_JUDGED], verdicts[NEON_JUDGED / 8];

    mldsa_neon_judge_nibbles(nibbles, verdicts, block, NIBBLE_LIMIT);
    declassify_secret_candidates_kept(verdicts, NEON_NIBBLES / 8);
    return count + mldsa_neon_sift_nibbles(kept + count, nibbles, verdicts);
}

static void start_secret(lane *one, const sampling *job) {
    saber_stream_start_numbered(&one->stream, SPONGE_SHAKE256, job->seed, MLDSA_HASH_BYTES,
                                (uint32_t)one->number, 2);
}

static void take_nibbles(lane *one, const sampling *job) {
    one->done = keep_nibbles(one->kept, one->done, saber_stream_block(&one->stream));
    if (one->done >= MLDSA_N) {
        BY_ETA(pack_nibbles)((uint8_t *)job->out + one->number * MLDSA_S_BYTES, one->kept);
    }
}

SABER_NOINLINE void mldsa_expand_secrets(uint8_t *out, const uint8_t seed[MLDSA_HASH_BYTES],
                                         mldsa_poly spare, mldsa_scratch *scratch) {
    const sampling job = {seed, out, 0, 0};
    uint8_t kept[LANES][MLDSA_N + NEON_NIBBLES];
    lane lanes[LANES];

    (void)spare;
    (void)scratch;
    for (size_t k = 0; k < LANES; k++) {
        lanes[k].kept = kept[k];
    }
    sample_all(lanes, MLDSA_L + MLDSA_K, &job, start_secret, take_nibbles);
}

SABER_NOINLINE void mldsa_expand_mask(uint8_t *out, const uint8_t seed[MLDSA_HASH_BYTES],
                                      size_t kappa, mldsa_scratch *scratch) {
    saber_stream streams[MLDSA_L], *list[MLDSA_L];

    (void)scratch;
    for (size_t n = 0; n < MLDSA_L; n++) {
        list[n] = &streams[n];
        saber_stream_start_numbered(list[n], SPONGE_SHAKE256, seed, MLDSA_HASH_BYTES,
                                    (uint32_t)(kappa + n), 2);
        saber_stream_request(list[n], out + n * MLDSA_Z_BYTES, MLDSA_Z_BYTES);
    }
    saber_streams_run(list, MLDSA_L, MLDSA_L);
}
