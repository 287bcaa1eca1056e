/* SampleInBall (FIPS 204, algorithm 29). The challenge of a rejected attempt is never published,
 * so no address depends on it: the shuffle works on two planes of bits, and visits every word. */
#include "mldsa_declassify.h"
#include "mldsa_expand.h"

#if UINTPTR_MAX > 0xffffffff
typedef uint64_t SABER_MAY_ALIAS plane_word;
enum { WORD_SHIFT = 6 };
#else
typedef uint32_t plane_word;
enum { WORD_SHIFT = 5 };
#endif

enum { WORD_BITS = 1 << WORD_SHIFT, PLANE_WORDS = MLDSA_N / WORD_BITS };
#define SIGN_BYTES 8
#define POSITION_BYTES (SPONGE_RATE(SPONGE_SHAKE256) - SIGN_BYTES)

/* The places in the scratch buffer: the planes in words, and the rest in bytes. */
enum { NONZERO = 0, NEGATIVE = PLANE_WORDS };
enum { SIGNS = 2 * MLDSA_N / 8, POSITIONS = SIGNS + SIGN_BYTES };

#ifdef MLDSA_OWN_SHUFFLE

/* A variant's own forms of the last two functions below. */
#define exchange mldsa_exchange
#define spread mldsa_spread
void exchange(uint32_t *planes, uint32_t from, uint32_t to, uint32_t sign);
void spread(int32_t *out, const uint32_t *planes);

#else

/* All ones for a bit that is 1. */
SABER_INLINE plane_word mask_of(uint32_t bit) {
    return (plane_word)(int32_t)value_barrier(0U - bit);
}

/* Moves coefficient `from` to `to`, which is public and still zero, and puts +-1 in its place.
 * `from` is masked and shifted, as an unoptimised build may really divide for % and /. */
SABER_INLINE void exchange(plane_word *planes, uint32_t from, uint32_t to, uint32_t sign) {
    const uint32_t place = from & (WORD_BITS - 1), word = value_barrier(1U << (from >> WORD_SHIFT));
    const plane_word bit = (plane_word)value_barrier(1) << place, negative = mask_of(sign);
    plane_word was_nonzero = 0, was_negative = 0;

    SABER_UNROLL
    for (unsigned w = 0; w < PLANE_WORDS; w++) {
        const plane_word here = bit & mask_of(word >> w & 1);
        const plane_word old_sign = planes[NEGATIVE + w] & here;
        was_nonzero |= planes[NONZERO + w] & here;
        was_negative |= old_sign;
        planes[NONZERO + w] |= here;
        planes[NEGATIVE + w] ^= old_sign ^ (negative & here);
    }
    planes[NONZERO + to / WORD_BITS] |= was_nonzero >> place << to % WORD_BITS;
    planes[NEGATIVE + to / WORD_BITS] |= was_negative >> place << to % WORD_BITS;
}

SABER_NOINLINE static void spread(int32_t *out, const plane_word *planes) {
    for (unsigned at = 0; at < MLDSA_N; at += 8) {
        const uint32_t nonzero = (uint32_t)(planes[NONZERO + at / WORD_BITS] >> at % WORD_BITS);
        const uint32_t negative = (uint32_t)(planes[NEGATIVE + at / WORD_BITS] >> at % WORD_BITS);
        SABER_UNROLL
        for (unsigned n = 0; n < 8; n++) {
            out[at + n] = (int32_t)(nonzero >> n & 1) - 2 * (int32_t)(negative >> n & 1);
        }
    }
}

#endif

/* Goes on from `placed` coefficients with the positions in the buffer, and gives the new count. */
SABER_NOINLINE static uint32_t place_coefficients(int32_t *buffer, uint32_t placed) {
    const uint8_t *const bytes = (const uint8_t *)buffer;
    for (size_t at = POSITIONS; at < POSITIONS + POSITION_BYTES && placed < MLDSA_TAU; at++) {
        const uint32_t from = bytes[at], to = MLDSA_N - MLDSA_TAU + placed;
        if (!declassify_challenge_position_rejected(to - from)) {
            const uint32_t sign = (uint32_t)bytes[SIGNS + placed / 8] >> placed % 8 & 1;
            exchange((plane_word *)buffer, from, to, sign);
            placed++;
        }
    }
    return placed;
}

SABER_NOINLINE void mldsa_sample_challenge(mldsa_poly out,
                                           const uint8_t commitment[MLDSA_COMMITMENT_BYTES],
                                           mldsa_scratch *scratch) {
    uint8_t *const bytes = scratch->buffer.bytes;

    saber_sponge_start(&scratch->sponge, SPONGE_SHAKE256, commitment, MLDSA_COMMITMENT_BYTES);
    saber_sponge_squeeze(&scratch->sponge, bytes + SIGNS, SIGN_BYTES);
    saber_wipe(bytes, SIGNS);
    for (uint32_t placed = 0; placed < MLDSA_TAU;) {
        saber_sponge_squeeze(&scratch->sponge, bytes + POSITIONS, POSITION_BYTES);
        placed = place_coefficients(scratch->buffer.words, placed);
    }
    spread(out, (const plane_word *)scratch->buffer.words);
}
