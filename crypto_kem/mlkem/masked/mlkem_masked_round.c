/* Nothing is compressed. Each share becomes the fraction share / q, and an adder gives Boolean
 * shares of the first bits of their sum. The values that compress to c form an interval: with its
 * midpoint moved to the middle of [0, 2^-d), just they have d leading zeros. */
#include "mlkem_masked_round.h"

#include "mlkem_steps.h"

/* The fewest bits of each fraction with which every answer is right. */
#define DECODE_PLANES 13
#define U_PLANES 14
#define V_PLANES (12 + MLKEM_DV)
#define SMALL_PLANES 13

/* A fraction has 26 bits. HALF_OF(n) is half the unit of its bit n after the point. */
#define HALF_OF(n) ((int32_t)1 << (25 - (n)))
#define ONE_IN_Q (((1 << 26) + MLKEM_Q / 2) / MLKEM_Q)

/* Minus twice the midpoint of the values that compress to the low d bits of `field`. */
SABER_INLINE int16_t midpoint_term(uint32_t field, unsigned d, int32_t q) {
    const int32_t scaled = q * (int32_t)(field & ((1U << d) - 1));
    const int32_t minus_lowest = (MLKEM_Q / 2 - scaled) >> d, highest = (MLKEM_Q / 2 + scaled) >> d;
    return (int16_t)(minus_lowest - highest);
}

/* Four fields come from two words, which may reach a byte beyond their row. */
SABER_NOINLINE static void midpoints_of_u(int16_t *restrict out, const uint8_t *restrict ct,
                                          size_t row) {
    const int32_t q = (int32_t)value_barrier(MLKEM_Q);

    ct += row * MLKEM_U_BYTES;
    for (size_t bit = 0; bit < 8 * MLKEM_U_BYTES; bit += (size_t)4 * MLKEM_DU, out += 4) {
        const uint32_t first = load32(ct + bit / 8) >> bit % 8;
        const uint32_t second = load32(ct + bit / 8 + 2) >> (bit % 8 + (size_t)2 * MLKEM_DU - 16);
        out[0] = midpoint_term(first, MLKEM_DU, q);
        out[1] = midpoint_term(first >> MLKEM_DU, MLKEM_DU, q);
        out[2] = midpoint_term(second, MLKEM_DU, q);
        out[3] = midpoint_term(second >> MLKEM_DU, MLKEM_DU, q);
    }
}

/* Four fields come from the word that starts a byte or two before them, at first in u. */
SABER_NOINLINE static void midpoints_of_v(int16_t *restrict out, const uint8_t *restrict ct) {
    const int32_t q = (int32_t)value_barrier(MLKEM_Q);
    const size_t before = MLKEM_DV == 4 ? 2 : 1;

    ct += MLKEM_CT_V - before;
    for (size_t bit = 0; bit < 8 * MLKEM_V_BYTES; bit += (size_t)4 * MLKEM_DV, out += 4) {
        const uint32_t word = load32(ct + bit / 8) >> (bit % 8 + 8 * before);
        SABER_UNROLL
        for (unsigned k = 0; k < 4; k++) {
            out[k] = midpoint_term(word >> k * MLKEM_DV, MLKEM_DV, q);
        }
    }
}

SABER_NOINLINE static void slice_share(uint32_t (*planes)[PLANE_WORDS], mlkem_poly *terms,
                                       const mlkem_poly *share, int32_t offset, size_t lowest) {
    mlkem_share_switch(terms->values, share->values, offset, 7 - lowest);
    mlkem_share_slice_rows(planes[lowest], terms->values, 64);
    mlkem_share_slice_rows(planes[lowest + 8], terms->values + 16, 64);
}

/* Fills 16 planes from `lowest` on, which is 1 or 0. Share 0 takes the public terms. */
SABER_NOINLINE static void slice(masked_round_scratch *scratch, const masked_poly *x,
                                 int32_t offset, size_t lowest) {
    slice_share(scratch->planes[0], &scratch->terms, &x->share[0], offset, lowest);
    saber_share_clear(&scratch->terms, sizeof scratch->terms);
    slice_share(scratch->planes[1], &scratch->terms, &x->share[1], 0, lowest);
}

/* Boolean shares of the first bits of x / q + the public terms + offset, in the last planes. */
SABER_INLINE void add_up(masked_round_scratch *scratch, const masked_poly *x, int32_t offset,
                         size_t bits) {
    slice(scratch, x, offset + HALF_OF(bits), 1);
    mlkem_masked_to_boolean(scratch->planes[0][WIDE_PLANES - bits], scratch->masks, bits);
}

/* Draws the adder's masks, and starts the public terms at zero. */
SABER_NOINLINE static int prepare(masked_sink *sink, masked_round_scratch *scratch) {
    saber_share_clear(&scratch->terms, sizeof scratch->terms);
    return saber_draw(&sink->masks, scratch->masks, sizeof scratch->masks);
}

SABER_INLINE void require_zeros(masked_sink *sink, masked_round_scratch *scratch, size_t d) {
    mlkem_masked_require_zero(&sink->verdict, scratch->planes[0][WIDE_PLANES - d], d * PLANE_WORDS,
                              &scratch->masks[3 * PLANE_WORDS]);
}

/* w - v rounds to the same bit as v - w, since q is odd. */
void masked_decode(masked_sink *sink, masked_seed *message, const masked_poly *w,
                   masked_round_scratch *scratch) {
    int16_t *const terms = scratch->terms.values;

    if (prepare(sink, scratch)) {
        KERNEL_FOR(decompress_subtract, MLKEM_DV)(terms, sink->expected + MLKEM_CT_V);
        saber_share_add_public((uint16_t *)terms, (uint16_t *)terms);
        add_up(scratch, w, HALF_OF(1), DECODE_PLANES);
        saber_share_copy(message->share[0], scratch->planes[0][WIDE_PLANES - 1], SEED_WORDS);
        saber_share_copy(message->share[1], scratch->planes[1][WIDE_PLANES - 1], SEED_WORDS);
    }
}

void masked_compare_u(masked_sink *sink, size_t row, const masked_poly *x,
                      masked_round_scratch *scratch) {
    if (prepare(sink, scratch)) {
        midpoints_of_u(scratch->terms.values, sink->expected, row);
        add_up(scratch, x, HALF_OF(MLKEM_DU), U_PLANES);
        require_zeros(sink, scratch, MLKEM_DU);
    }
}

void masked_compare_v(masked_sink *sink, const masked_poly *x, masked_round_scratch *scratch) {
    if (prepare(sink, scratch)) {
#if V_PLANES > 16
        midpoints_of_v(scratch->terms.values, sink->expected);
        slice(scratch, x, HALF_OF(MLKEM_DV) + HALF_OF(V_PLANES), 0);
        saber_share_clear(&scratch->terms, sizeof scratch->terms);
#endif
        midpoints_of_v(scratch->terms.values, sink->expected);
        add_up(scratch, x, HALF_OF(MLKEM_DV), V_PLANES);
        require_zeros(sink, scratch, MLKEM_DV);
    }
}

/* Nine leading zeros leave seven values. Five are what two such intervals have in common. */
void masked_require_small(masked_sink *sink, const masked_poly *x, masked_round_scratch *scratch) {
    for (int32_t centre = MLKEM_ETA1 - 3; centre <= 3 - MLKEM_ETA1; centre += 2) {
        if (prepare(sink, scratch)) {
            add_up(scratch, x, HALF_OF(9) - centre * ONE_IN_Q, SMALL_PLANES);
            require_zeros(sink, scratch, 9);
        }
    }
}
