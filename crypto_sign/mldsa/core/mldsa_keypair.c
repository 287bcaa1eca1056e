/* Key generation (FIPS 204, algorithms 1 and 6), and the full check of a key, which repeats it. */
#include "mldsa.h"
#include "mldsa_declassify.h"
#include "mldsa_key_check.h"
#include "mldsa_matrix.h"
#include "mldsa_mu.h"

SABER_INLINE void multiply_by_s1(mldsa_matrix *matrix, const uint8_t *sk) {
    declassify_matrix_seed(sk, MLDSA_RHO_BYTES);
    matrix_start(matrix, sk);
    matrix_from_zero(matrix);
    for (size_t j = 0; j < MLDSA_L; j++) {
        mldsa_unpack_secret(matrix_operand(matrix, j), sk + MLDSA_SK_S1 + j * MLDSA_S_BYTES);
        matrix_take(matrix, j);
    }
}

/* Takes `given`, or else draws from `rng`. */
SABER_NOINLINE static int generate(uint8_t *pk, uint8_t *sk, const uint8_t *given, mldsa_rng *rng,
                                   void *context, saber_mark *mark) {
    mldsa_matrix matrix;
    mldsa_scratch *const scratch = MATRIX_SCRATCH(&matrix);
    uint8_t *const seed = scratch->buffer.bytes;
    uint8_t *const secret_seed = sk + MLDSA_SK_TR; /* until tr takes its place */

    *mark = MLDSA_MARK(&matrix);
    if (given != NULL) {
        saber_copy(seed, given, MLDSA_SEEDBYTES);
    } else if (rng == NULL || rng(context, seed, MLDSA_SEEDBYTES) != 0) {
        saber_wipe(pk, MLDSA_PK_BYTES);
        saber_wipe(sk, MLDSA_SK_BYTES);
        return MLDSA_ERR_RNG;
    }
    seed[MLDSA_SEEDBYTES] = MLDSA_K;
    seed[MLDSA_SEEDBYTES + 1] = MLDSA_L;
    saber_sponge_start(&scratch->sponge, SPONGE_SHAKE256, seed, MLDSA_SEEDBYTES + 2);
    saber_sponge_squeeze(&scratch->sponge, sk, MLDSA_RHO_BYTES);
    saber_sponge_squeeze(&scratch->sponge, secret_seed, MLDSA_HASH_BYTES);
    saber_sponge_squeeze(&scratch->sponge, sk + MLDSA_SK_KEY, MLDSA_RHO_BYTES);
    mldsa_expand_secrets(sk + MLDSA_SK_S1, secret_seed, matrix.poly, scratch);

    multiply_by_s1(&matrix, sk);
    saber_copy(pk, sk, MLDSA_RHO_BYTES);
    for (size_t i = 0; i < MLDSA_K; i++) {
        matrix_row(&matrix, i);
        mldsa_power2round(pk + MLDSA_PK_T1 + i * MLDSA_T1_BYTES,
                          sk + MLDSA_SK_T0 + i * MLDSA_T0_BYTES, matrix.poly,
                          sk + MLDSA_SK_S2 + i * MLDSA_S_BYTES);
    }
    mldsa_hash_public_key(sk + MLDSA_SK_TR, pk, &scratch->sponge);
    return MLDSA_OK;
}

int MLDSA_NAME(keypair)(uint8_t *pk, uint8_t *sk, mldsa_rng *rng, void *context) {
    saber_mark mark;
    int status = generate(pk, sk, NULL, rng, context, &mark);
    return saber_wipe_stack(status, mark);
}

int MLDSA_NAME(keypair_derand)(uint8_t *pk, uint8_t *sk, const uint8_t seed[32]) {
    saber_mark mark;
    int status = generate(pk, sk, seed, NULL, NULL, &mark);
    return saber_wipe_stack(status, mark);
}

SABER_NOINLINE static int derive_again(const uint8_t *sk, saber_mark *mark) {
    mldsa_matrix matrix;
    uint8_t t1[MLDSA_T1_BYTES];
    uint8_t *const t0 = (uint8_t *)matrix.poly;
    saber_sponge *const sponge = &MATRIX_SCRATCH(&matrix)->sponge;
    uint32_t difference = 0;

    *mark = MLDSA_MARK(&matrix);
    if (mldsa_secret_key_is_damaged(sk)) {
        return MLDSA_ERR_KEY;
    }
    multiply_by_s1(&matrix, sk);
    saber_sponge_open(sponge, SPONGE_SHAKE256);
    saber_sponge_absorb(sponge, sk, MLDSA_RHO_BYTES);
    for (size_t i = 0; i < MLDSA_K; i++) {
        matrix_row(&matrix, i);
        mldsa_power2round(t1, t0, matrix.poly, sk + MLDSA_SK_S2 + i * MLDSA_S_BYTES);
        difference |= saber_difference(t0, sk + MLDSA_SK_T0 + i * MLDSA_T0_BYTES, MLDSA_T0_BYTES);
        saber_sponge_absorb(sponge, t1, sizeof t1);
    }
    saber_sponge_finish(sponge);
    saber_sponge_squeeze(sponge, t1, MLDSA_HASH_BYTES);
    difference |= saber_difference(t1, sk + MLDSA_SK_TR, MLDSA_HASH_BYTES);
    return declassify_key_corrupt(difference) ? MLDSA_ERR_KEY : MLDSA_OK;
}

int MLDSA_NAME(check_secret_key)(const uint8_t *sk) {
    saber_mark mark;
    int status = derive_again(sk, &mark);
    return saber_wipe_stack(status, mark);
}
