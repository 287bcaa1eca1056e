/* Saber.PKE.KeyGen: b = round(transpose(A) * s). The matrix comes row by row, so one secret meets l
 * running sums. */
#define ARITH_STRATEGY SABER_KEYGEN_STRATEGY
#include "saber_arith_api.h"
#include "saber_indcpa.h"

typedef struct {
#ifndef SABER_AHEAD
    saber_sponge sponge; /* of the secret, then of the matrix */
#endif
    saber_small s[SABER_RANK];
    arith_secret current;
    union {
#ifdef SABER_AHEAD
        uint8_t coins[SABER_RANK][SABER_COIN_BYTES];
#else
        uint8_t coins[SABER_COIN_BYTES];
#endif
        arith_work work; /* after sampling */
    } scratch;
#if !ARITH_SUM_MOD_Q
    arith_acc sums[SABER_RANK];
#endif
} workspace;

#if ARITH_SUM_MOD_Q /* the sums then lie in sk, aligned, until the secret takes their place */
SABER_STATIC_ASSERT(sums_fit, SABER_RANK * sizeof(arith_acc) + 7 <= SABER_SK_BYTES);
#endif

SABER_NOINLINE saber_mark indcpa_keypair(uint8_t pk[SABER_PK_BYTES], uint8_t sk[SABER_SK_BYTES],
                                         const uint8_t seed[SABER_SEED_BYTES]) {
    workspace w;
    saber_source matrix;
    arith_work *work = &w.scratch.work;
#if ARITH_SUM_MOD_Q
    arith_acc *sums = (arith_acc *)(void *)(sk + (0U - (uintptr_t)sk) % 8);
#else
    arith_acc *sums = w.sums;
#endif

#ifdef SABER_AHEAD
    AHEAD(ahead, AHEAD_KEYGEN_POLYS, pk);
    ahead_hash(ahead, SPONGE_SHAKE128, (uint8_t *)w.scratch.coins, sizeof w.scratch.coins, seed,
               SABER_SEED_BYTES);
    for (size_t j = 0; j < SABER_RANK; j++) {
        small_from_coins(&w.s[j], w.scratch.coins[j]);
    }
    source_open_ahead(&matrix, ahead);
    ahead_follow(ahead, pk, SABER_PK_BYTES);
#else
    saber_sponge_start(&w.sponge, SPONGE_SHAKE128, seed, SABER_SEED_BYTES);
    for (size_t j = 0; j < SABER_RANK; j++) {
        saber_sponge_squeeze(&w.sponge, w.scratch.coins, sizeof w.scratch.coins);
        small_from_coins(&w.s[j], w.scratch.coins);
    }
    source_open_matrix(&matrix, &w.sponge, pk + SABER_PK_SEED);
#endif

    for (size_t j = 0; j < SABER_RANK; j++) {
        const arith_secret *secret = arith_prepare(&w.current, &w.s[j], work);
        for (size_t i = 0; i < SABER_RANK; i++) {
            arith_mac(&sums[i], j == 0, &matrix, secret, work);
#ifdef SABER_AHEAD
            if (j == SABER_RANK - 1) {
                arith_store_row(pk + i * SABER_POLY_P_BYTES, &sums[i], work);
                ahead->written += SABER_POLY_P_BYTES;
            }
#endif
        }
    }

#ifdef SABER_AHEAD
    ahead_digest(ahead, sk + SABER_SK_HASH, pk, SABER_PK_BYTES);
#else
    for (size_t i = 0; i < SABER_RANK; i++) {
        arith_store_row(pk + i * SABER_POLY_P_BYTES, &sums[i], work);
    }
#endif
    for (size_t j = 0; j < SABER_RANK; j++) {
        small_to_key(sk + j * SABER_POLY_Q_BYTES, &w.s[j]);
    }
    return ARITH_MARK(&w);
}
