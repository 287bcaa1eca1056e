/* Samples the noise and the matrix a round at a time, with two streams in each permutation.
 *
 *   Round   Places 0 to k - 1      Place k
 *   0       The coins of s or y    The coins of e2
 *   1 + i   Row i of the matrix    The coins of e or e1, for row i
 *
 * An operation orders the jobs that it needs, and they start in that sequence as slots come free. A
 * later round's job fills a lane that would be idle: its first block then waits in its state. */
#ifndef MLKEM_HELIUM_SAMPLER_H
#define MLKEM_HELIUM_SAMPLER_H

#include "mlkem_helium.h"
#include "streams.h"

#define reset_sampler MLKEM_NAME(reset_sampler)
#define finish_round MLKEM_NAME(finish_round)
#define compress_noisy MLKEM_NAME(compress_noisy)

enum {
    MLKEM_ROUNDS = MLKEM_RANK + 1,
    MLKEM_HASHES = MLKEM_ROUNDS,           /* stands for the round of H and J, which run in any */
    MLKEM_SLOTS = MLKEM_RANK == 4 ? 2 : 3, /* a shorter row fills two lanes only by taking turns */
    MLKEM_ERROR_JOB = 1 << MLKEM_RANK,
    MLKEM_VECTOR_JOBS = MLKEM_ERROR_JOB - 1
};

typedef struct {
    saber_stream stream;
    uint16_t kept; /* values of an entry, or bytes of coins */
    uint8_t round, place;
    uint8_t blocks; /* that the job is likely still to take; 0 in a free slot */
    uint8_t unread; /* whether the state has a block for it */
} mlkem_slot;

typedef struct {
    const uint8_t *rho, *seed;
    uint8_t transposed, error_eta;
    uint8_t ordered[MLKEM_ROUNDS]; /* a bit for each place whose job has yet to start */
    mlkem_slot slots[MLKEM_SLOTS];
    uint8_t rejection[MLKEM_SEED_BYTES];
    uint8_t coins[64 * MLKEM_ETA1]; /* of place k */
    mlkem_poly row[MLKEM_RANK];
} mlkem_sampler;

/* Where round 0 leaves the coins of a polynomial: in its own last bytes. */
SABER_INLINE uint8_t *coins_of(mlkem_poly *poly) {
    return (uint8_t *)(poly + 1) - (size_t)64 * MLKEM_ETA1;
}

/* Frees all slots, and orders nothing. */
void reset_sampler(mlkem_sampler *sampler, const uint8_t *rho, int transposed);

/* Keeps a free slot until its stream's request is met. */
SABER_INLINE void hold_for_hash(mlkem_slot *slot) {
    slot->round = MLKEM_HASHES;
    slot->blocks = (uint8_t)slot->stream.steps;
}

/* Advances until that round's jobs are done. No earlier round may have any left. Only round 0 needs
 * the vector. */
void finish_round(mlkem_sampler *sampler, size_t round, mlkem_poly *vector);

/* Compresses the sum of `poly` and the binomial sample of the coins of place k. */
void compress_noisy(uint8_t *out, const mlkem_poly *poly, const mlkem_sampler *sampler,
                    mlkem_compression *compress);

#endif
