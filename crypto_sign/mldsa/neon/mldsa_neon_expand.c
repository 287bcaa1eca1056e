/* The samplers of mldsa_expand.h and mldsa_ahead.h, three streams at a time. */
#include "mldsa_ahead.h"
#include "mldsa_declassify.h"
#include "mldsa_neon.h"

#define KEPT_BYTES (MLDSA_N + NEON_NIBBLES)
#define pack_nibbles BY_ETA(pack_nibbles)

/* CoeffFromHalfByte (algorithm 15) keeps the nibbles below this. */
#define NIBBLE_LIMIT (MLDSA_ETA == 2 ? 15U : 9U)

/* Appends the kept nibbles of a block, a byte each, and gives the new count. */
SABER_NOINLINE static size_t keep_nibbles(uint8_t *kept, size_t count, const uint8_t *block) {
    uint8_t nibbles[NEON_JUDGED], verdicts[NEON_JUDGED / 8];

    mldsa_neon_judge_nibbles(nibbles, verdicts, block, NIBBLE_LIMIT);
    declassify_secret_candidates_kept(verdicts, NEON_NIBBLES / 8);
    return count + mldsa_neon_sift_nibbles(kept + count, nibbles, verdicts);
}

#include "mldsa_side_by_side.h"

SABER_NOINLINE void mldsa_hash_beside_masks(mldsa_ahead *ahead, const uint8_t *head,
                                            size_t head_size, size_t size, uint8_t *out,
                                            const uint8_t seed[MLDSA_HASH_BYTES], size_t kappa) {
    saber_stream *list[MLDSA_L];

    saber_stream_start(&ahead->hash, SPONGE_SHAKE256, head, head_size, ahead->rows, size);
    saber_stream_request(&ahead->hash, ahead->digest, sizeof ahead->digest);
    start_masks(list, ahead->streams, out, seed, kappa);
    /* The masks take turns, so that what is left of them still fills three lanes. */
    for (size_t turn = 0; ahead->hash.steps != 0; turn += 2) {
        saber_stream *const busy[LANES] = {&ahead->hash, list[turn % MLDSA_L],
                                           list[(turn + 1) % MLDSA_L]};
        saber_streams_step(busy, busy[1]->steps != 0 && busy[2]->steps != 0 ? LANES : 1);
    }
}

SABER_NOINLINE void mldsa_finish_masks(mldsa_ahead *ahead) {
    saber_stream *list[MLDSA_L];

    for (size_t n = 0; n < MLDSA_L; n++) {
        list[n] = &ahead->streams[n];
    }
    saber_streams_run(list, MLDSA_L, MLDSA_L);
}
