/* b' = round(A * s') and c = encode(b . s', message): l + 1 inner products with the same secrets,
 * each into one running sum that goes to the sink as soon as it is whole. */
#define ARITH_WHOLE_ROWS
#include "expanded.h"
#include "message.h"

typedef struct {
    saber_sponge sponge; /* of the secret, then of the matrix */
    arith_secret s[SABER_RANK];
    arith_work work;
    union {
        struct {
            uint8_t coins[SABER_COIN_BYTES];
            saber_small small;
        } sampling;
        arith_acc acc; /* afterwards */
    } phase;
} workspace;

SABER_INLINE void sample_secrets(workspace *w, const uint8_t seed[SABER_SEED_BYTES]) {
    saber_shake128_start(&w->sponge, seed, SABER_SEED_BYTES);
    for (size_t j = 0; j < SABER_RANK; j++) {
        saber_small *small = arith_small_for(&w->s[j], &w->phase.sampling.small);
        saber_shake128_squeeze(&w->sponge, w->phase.sampling.coins, SABER_COIN_BYTES);
        small_from_coins(small, w->phase.sampling.coins);
        (void)arith_prepare(&w->s[j], small, &w->work);
    }
}

/* The product of s' with a row of A, or with b as row l. Rows must be asked for in order. */
SABER_INLINE void multiply_row(workspace *w, saber_source *source, size_t row, const uint8_t *pk,
                               const indcpa_public *expanded) {
    unsigned bits = row < SABER_RANK ? SABER_EQ : SABER_EP;
    if (expanded) {
#ifdef ARITH_HAS_PUBLIC
        arith_dot(&w->phase.acc, expanded->rows[row], bits, w->s, &w->work);
        return;
#else
        const uint8_t *rows = (const uint8_t *)expanded; /* b follows the last row of A */
        source_open_packed(source, rows + row * SABER_RANK * SABER_POLY_Q_BYTES, bits);
#endif
    } else if (row == 0) {
        source_open_matrix(source, &w->sponge, pk + SABER_PK_SEED);
    } else if (row == SABER_RANK) {
        source_open_packed(source, pk, bits);
    }
    arith_inner_product(&w->phase.acc, source, w->s, &w->work);
}

SABER_NOINLINE saber_mark indcpa_encrypt(saber_sink *ct, const indcpa_plaintext *plain,
                                         const uint8_t *pk, const indcpa_public *expanded) {
    workspace w;
    saber_source source = {0};

    sample_secrets(&w, plain->seed);
    for (size_t row = 0;; row++) {
        multiply_row(&w, &source, row, pk, expanded);
        if (row == SABER_RANK) {
            break;
        }
        sink_put(ct, row * SABER_POLY_P_BYTES, arith_finish_row(&w.phase.acc, &w.work),
                 SABER_POLY_P_BYTES);
    }
    uint16_t *v = arith_finish(&w.phase.acc, &w.work);
    sink_put(ct, SABER_CT_C, message_encode(v, plain->message), SABER_POLY_T_BYTES);
    return ARITH_MARK(&w);
}
