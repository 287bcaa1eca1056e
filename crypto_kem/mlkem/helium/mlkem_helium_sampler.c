#include "mlkem_helium_sampler.h"

#include "keccak_backend.h"

/* Three blocks give 256 values for all but about one entry in 120. */
enum { USUAL_BLOCKS = 3, NOISE_RATE = SPONGE_RATE(SPONGE_SHAKE256) };

void reset_sampler(mlkem_sampler *sampler, const uint8_t *rho, int transposed) {
    sampler->rho = rho;
    sampler->transposed = (uint8_t)transposed;
    for (size_t round = 0; round < MLKEM_ROUNDS; round++) {
        sampler->ordered[round] = 0;
    }
    for (size_t n = 0; n < MLKEM_SLOTS; n++) {
        sampler->slots[n].blocks = sampler->slots[n].unread = 0;
    }
}

SABER_INLINE int is_entry(const mlkem_slot *slot) {
    return slot->round != 0 && slot->place != MLKEM_RANK;
}

SABER_INLINE size_t eta_of(const mlkem_sampler *sampler, const mlkem_slot *slot) {
    return slot->place == MLKEM_RANK ? sampler->error_eta : MLKEM_ETA1;
}

/* Gives a free slot the first job that is ordered, if there is one. */
SABER_INLINE void start_job(mlkem_sampler *sampler, mlkem_slot *slot) {
    uint32_t round = 0;
    while (sampler->ordered[round] == 0) {
        if (++round == MLKEM_ROUNDS) {
            return;
        }
    }
    const uint32_t place = (uint32_t)__builtin_ctz(sampler->ordered[round]), row = round - 1;

    sampler->ordered[round] ^= (uint8_t)(1U << place);
    slot->round = (uint8_t)round;
    slot->place = (uint8_t)place;
    slot->kept = 0;
    if (is_entry(slot)) {
        const uint32_t indices = sampler->transposed ? row | place << 8 : place | row << 8;
        saber_stream_start_numbered(&slot->stream, SPONGE_SHAKE128, sampler->rho, MLKEM_SEED_BYTES,
                                    indices, 2);
        slot->blocks = USUAL_BLOCKS;
    } else {
        const uint32_t error = MLKEM_RANK + (round == 0 ? MLKEM_RANK : row);
        saber_stream_start_numbered(&slot->stream, SPONGE_SHAKE256, sampler->seed, MLKEM_SEED_BYTES,
                                    place == MLKEM_RANK ? error : place, 1);
        slot->blocks = (uint8_t)(eta_of(sampler, slot) - 1);
    }
}

/* A hash has written its own output. */
SABER_INLINE void read_block(mlkem_sampler *sampler, mlkem_slot *slot, mlkem_poly *vector) {
    slot->unread = 0;
    slot->blocks--;
    if (slot->round == MLKEM_HASHES) {
        return;
    }
    if (is_entry(slot)) {
        slot->kept = (uint16_t)mlkem_helium_keep_below_q(
            &sampler->row[slot->place], saber_stream_block(&slot->stream), slot->kept);
        if (slot->blocks == 0 && slot->kept < MLKEM_N) {
            slot->blocks = 1;
        }
    } else {
        uint8_t *const coins =
            slot->place == MLKEM_RANK ? sampler->coins : coins_of(&vector[slot->place]);
        const size_t size = slot->blocks ? NOISE_RATE : 64 * eta_of(sampler, slot) - slot->kept;
        saber_keccak_extract_lanes(&slot->stream.state, coins + slot->kept, 0, size / 8);
        slot->kept = NOISE_RATE;
    }
}

SABER_INLINE int is_due(const mlkem_slot *slot, size_t round) {
    return slot->round == round || slot->round == MLKEM_HASHES;
}

/* The longest jobs go first, which leaves the fewest lanes idle at the end. */
SABER_INLINE size_t claim_of(const mlkem_slot *slot, size_t round) {
    if (slot->blocks == 0 || slot->unread) {
        return 0;
    }
    return is_due(slot, round) ? 1U + slot->blocks : 1U;
}

SABER_NOINLINE void finish_round(mlkem_sampler *sampler, size_t round, mlkem_poly *vector) {
    for (;;) {
        mlkem_slot *first = NULL, *second = NULL;
        size_t first_claim = 0, second_claim = 0;
        int open = 0;

        for (mlkem_slot *slot = sampler->slots; slot != sampler->slots + MLKEM_SLOTS; slot++) {
            if (slot->unread && is_due(slot, round)) {
                read_block(sampler, slot, vector);
            }
            if (slot->blocks == 0) {
                start_job(sampler, slot);
            }
            const size_t claim = claim_of(slot, round);
            open |= claim != 0 && slot->round == round;
            if (claim > first_claim) {
                second = first, second_claim = first_claim;
                first = slot, first_claim = claim;
            } else if (claim > second_claim) {
                second = slot, second_claim = claim;
            }
        }
        if (!open) {
            return;
        }
        mlkem_slot *const last = second ? second : first;
        saber_stream *const streams[2] = {&first->stream, &last->stream};
        first->unread = last->unread = 1;
        saber_streams_step(streams, second ? 2 : 1);
    }
}

/* The noise lies in a frame of its own, and so shares its stack with the permutations. */
SABER_NOINLINE void compress_noisy(uint8_t *out, const mlkem_poly *poly,
                                   const mlkem_sampler *sampler, mlkem_compression *compress) {
    mlkem_poly noise;

    mlkem_helium_binomial2(&noise, sampler->coins);
    compress(out, poly, &noise);
}
