#include "mlkem_masked_pke.h"

#include "masked_sponge.h"
#include "mlkem_masked_noise.h"
#include "mlkem_masked_round.h"
#include "mlkem_steps.h"

#define masked_decrypt MLKEM_NAME(masked_decrypt)
#define masked_encrypt MLKEM_NAME(masked_encrypt)

enum { BLOCK_BYTES = SPONGE_RATE(SPONGE_SHAKE128) };

/* An entry of the matrix, with room for what its last block gives beyond it. */
typedef struct {
    saber_sponge sponge;
    uint32_t block[BLOCK_BYTES / 4];
    union {
        mlkem_poly poly;
        int16_t found[MLKEM_N + BLOCK_BYTES * 2 / 3];
    } entry;
} matrix_scratch;

typedef struct {
    mlkem_poly vector[2][MLKEM_RANK]; /* the shares of y; before that, u in the first */
    masked_poly sum;
    masked_seed message, seed;
    union {
        matrix_scratch matrix;
        masked_round_scratch round;
        struct {
            masked_sponge sponge;
            masked_noise_scratch noise;
        } hash;
    } scratch;
} workspace;

/* Algorithm 7, on rho || column || row. */
SABER_NOINLINE static const int16_t *sample_entry(matrix_scratch *scratch, const uint8_t *pk,
                                                  size_t column, size_t row) {
    uint8_t *const block = (uint8_t *)scratch->block;

    saber_sponge_start_numbered(&scratch->sponge, SPONGE_SHAKE128, pk + MLKEM_PK_SEED,
                                (uint32_t)(column | row << 8), 2);
    for (size_t found = 0; found < MLKEM_N;) {
        saber_sponge_next_block(&scratch->sponge);
        saber_sponge_read_lanes(&scratch->sponge, block, 0, BLOCK_BYTES / 8);
        found += mlkem_keep_below_q(scratch->entry.found + found, block, BLOCK_BYTES);
    }
    return scratch->entry.poly.values;
}

SABER_NOINLINE saber_mark masked_put_transpose(uint8_t *out, const uint8_t *pk) {
    matrix_scratch scratch;

    for (size_t i = 0; i < MLKEM_RANK; i++) {
        for (size_t j = 0; j < MLKEM_RANK; j++, out += MLKEM_POLY_BYTES) {
            mlkem_encode12(out, sample_entry(&scratch, pk, i, j));
        }
    }
    return MASKED_MARK(&scratch);
}

SABER_NOINLINE static void invert(masked_poly *sum) {
    mlkem_share_inverse(sum->share[0].values);
    mlkem_share_inverse(sum->share[1].values);
}

/* The sum = s times a public vector, transformed back. */
SABER_INLINE void multiply_by_key(masked_poly *sum, const masked_key *key,
                                  const mlkem_poly *vector) {
    for (size_t i = 0; i < 2; i++) {
        KERNEL_FOR(share_dot, MLKEM_RANK)(sum->share[i].values, key->s[i], vector);
    }
    invert(sum);
}

/* The sum = a packed public vector times y, transformed back. */
SABER_NOINLINE static void multiply_by_y(workspace *work, const uint8_t *packed) {
    for (size_t i = 0; i < 2; i++) {
        KERNEL_FOR(share_dot, MLKEM_RANK)(work->sum.share[i].values, packed, work->vector[i]);
    }
    invert(&work->sum);
}

/* The same for a row of the transpose. Each entry is sampled once, for both shares. */
static void multiply_row_by_y(workspace *work, const uint8_t *pk, size_t row) {
    for (size_t j = 0; j < MLKEM_RANK; j++) {
        const int16_t *const entry = sample_entry(&work->scratch.matrix, pk, row, j);
        for (size_t i = 0; i < 2; i++) {
            (j ? mlkem_share_multiply_add : mlkem_share_multiply)(work->sum.share[i].values, entry,
                                                                  work->vector[i][j].values);
        }
    }
    invert(&work->sum);
}

/* Squeezes the coins of PRF(seed, number) into the sampler's scratch. */
SABER_NOINLINE static int toss_coins(workspace *work, saber_random *masks, size_t number,
                                     size_t eta) {
    const uint8_t suffix = (uint8_t)number;

    if (!saber_masked_shake256(&work->scratch.hash.sponge, &work->seed, &suffix, 1, masks)) {
        return 0;
    }
    saber_masked_sponge_squeeze(&work->scratch.hash.sponge, work->scratch.hash.noise.in.coins,
                                COIN_WORDS(eta));
    return 1;
}

/* The noise is added to a fresh sharing of zero. */
SABER_INLINE int sample_y(workspace *work, saber_random *masks, size_t j) {
    int16_t *const y0 = work->vector[0][j].values, *const y1 = work->vector[1][j].values;

    if (!toss_coins(work, masks, j, MLKEM_ETA1) || !draw_masks(&work->vector[1][j], masks)) {
        return 0;
    }
    mlkem_share_scale(y0, y1, 0 - MLKEM_FRACTION(1));
    if (!masked_add_noise(y0, y1, &work->scratch.hash.noise, masks, MLKEM_ETA1, NULL)) {
        return 0;
    }
    mlkem_share_ntt(y0);
    mlkem_share_ntt(y1);
    return 1;
}

SABER_NOINLINE static void scale_sum(workspace *work, uint32_t fraction) {
    for (size_t i = 0; i < 2; i++) {
        mlkem_share_scale(work->sum.share[i].values, work->sum.share[i].values, fraction);
    }
}

/* Share 0 of a product is uniform, so e1 and e2 need no masks modulo q of their own. */
SABER_NOINLINE static int add_error(workspace *work, saber_random *masks, size_t row,
                                    const masked_seed *message) {
    return toss_coins(work, masks, MLKEM_RANK + row, MLKEM_ETA2) &&
           masked_add_noise(work->sum.share[0].values, work->sum.share[1].values,
                            &work->scratch.hash.noise, masks, MLKEM_ETA2, message);
}

/* Not static, so that each stage has a name in every build: traces are cut by these. */
void masked_decrypt(workspace *work, masked_sink *ct, const masked_key *key);
void masked_encrypt(workspace *work, masked_sink *ct, const uint8_t *pk, const uint8_t *transpose);

/* Algorithm 15. */
SABER_NOINLINE void masked_decrypt(workspace *work, masked_sink *ct, const masked_key *key) {
    get_u(work->vector[0], ct->expected);
    multiply_by_key(&work->sum, key, work->vector[0]);
    /* Left here, the ciphertext would show in the leakage of whatever overwrites it. */
    saber_share_clear(work->vector[0], sizeof work->vector[0]);
    masked_decode(ct, &work->message, &work->sum, &work->scratch.round);
}

/* Algorithm 14, into a comparison. A bit of the message counts (q + 1) / 2, which is 1/2 modulo q:
 * so it joins e2 while the sum is doubled. */
SABER_NOINLINE void masked_encrypt(workspace *work, masked_sink *ct, const uint8_t *pk,
                                   const uint8_t *transpose) {
    for (size_t j = 0; j < MLKEM_RANK; j++) {
        if (!sample_y(work, &ct->masks, j)) {
            return;
        }
    }
    for (size_t row = 0; row < MLKEM_RANK; row++) {
        if (transpose) {
            multiply_by_y(work, transpose + row * MLKEM_VECTOR_BYTES);
        } else {
            multiply_row_by_y(work, pk, row);
        }
        mlkem_share_scale(work->sum.share[0].values, work->sum.share[0].values, MLKEM_FRACTION(1));
        if (!add_error(work, &ct->masks, row, NULL)) {
            return;
        }
        masked_compare_u(ct, row, &work->sum, &work->scratch.round);
    }
    multiply_by_y(work, pk);
    scale_sum(work, MLKEM_FRACTION(2));
    if (add_error(work, &ct->masks, MLKEM_RANK, &work->message)) {
        scale_sum(work, MLKEM_FRACTION((MLKEM_Q + 1) / 2));
        masked_compare_v(ct, &work->sum, &work->scratch.round);
    }
}

/* J stays in shares to its end: the permutation can be inverted, so any state of it gives z away.
 */
SABER_NOINLINE saber_mark masked_decapsulate(masked_seed *secret, masked_sink *ct,
                                             const masked_key *key, const uint8_t *transpose) {
    workspace work;
    masked_sponge *const sponge = &work.scratch.hash.sponge;
    uint32_t masks[10];

    masked_decrypt(&work, ct, key);
    if (saber_masked_sponge_start(sponge, MASKED_SHA3_512, &work.message, key->pk_hash,
                                  &ct->masks)) {
        saber_masked_sponge_squeeze(sponge, secret, SEED_WORDS);
        saber_masked_sponge_squeeze(sponge, &work.seed, SEED_WORDS);
    }
    open_verdict(&ct->verdict, &ct->masks);
    masked_encrypt(&work, ct, key->pk, transpose);
    if (saber_masked_shake256(sponge, &key->z, ct->expected, MLKEM_CT_BYTES, &ct->masks) &&
        saber_draw(&ct->masks, masks, sizeof masks)) {
        saber_masked_sponge_squeeze(sponge, &work.seed, SEED_WORDS);
        saber_masked_conclude(&ct->verdict, masks);
        saber_masked_select(&ct->verdict, secret, &work.seed);
    }
    return MASKED_MARK(&work);
}

SABER_NOINLINE saber_mark masked_check(masked_sink *sink, const masked_key *key) {
    struct {
        mlkem_poly left[MLKEM_RANK], minus_t;
        masked_poly sum;
        union {
            matrix_scratch matrix;
            masked_round_scratch round;
        } scratch;
    } work;
    mlkem_poly *const left = work.left, *const minus_t = &work.minus_t;

    for (size_t row = 0; row < MLKEM_RANK; row++) {
        saber_share_clear(left, sizeof work.left);
        saber_share_clear(minus_t, sizeof *minus_t);
        for (size_t n = 0; n < MLKEM_N; n += 2) {
            left[row].values[n] = 1; /* the transform of 1, which picks a polynomial of s */
        }
        multiply_by_key(&work.sum, key, left);
        masked_require_small(sink, &work.sum, &work.scratch.round);

        for (size_t j = 0; j < MLKEM_RANK; j++) {
            const int16_t *const entry = sample_entry(&work.scratch.matrix, key->pk, j, row);
            saber_copy((uint8_t *)&left[j], (const uint8_t *)entry, sizeof *left);
        }
        subtract_and_invert(minus_t, key->pk + row * MLKEM_POLY_BYTES);
        multiply_by_key(&work.sum, key, left);
        saber_share_add_public((uint16_t *)work.sum.share[0].values, (uint16_t *)minus_t->values);
        masked_require_small(sink, &work.sum, &work.scratch.round);
    }
    return MASKED_MARK(&work);
}
