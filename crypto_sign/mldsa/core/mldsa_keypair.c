/* Key generation (FIPS 204, algorithms 1 and 6), and the calls that repeat it from a secret key. */
#include "mldsa.h"
#include "mldsa_derive.h"
#include "mldsa_key_check.h"
#include "mldsa_message.h"

/* Out of line, so that the list takes no room beside the workspace. */
SABER_NOINLINE static int check_buffers(const uint8_t *pk, const uint8_t *sk) {
    return SABER_CHECK_BUFFERS({pk, MLDSA_PK_BYTES, BUFFER_OUT}, {sk, MLDSA_SK_BYTES, BUFFER_OUT});
}

SABER_NOINLINE static int generate(uint8_t *pk, uint8_t *sk, saber_random *random,
                                   saber_mark *mark) {
    mldsa_matrix matrix;
    mldsa_scratch *const scratch = MATRIX_SCRATCH(&matrix);
    uint8_t *const seed = scratch->buffer.bytes;
    uint8_t *const secret_seed = sk + MLDSA_SK_TR; /* until tr takes its place */

    *mark = MLDSA_MARK(&matrix);
    if (check_buffers(pk, sk)) {
        return MLDSA_ERR_INPUT;
    }
    if (!saber_draw(random, seed, MLDSA_SEEDBYTES)) {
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
    mldsa_expand_secrets(sk + MLDSA_SK_S1, secret_seed, matrix_operand(&matrix, 0), scratch);

    declassify_matrix_seed(sk, MLDSA_RHO_BYTES);
    matrix_start(&matrix, sk);
    multiply_by_s1(&matrix, sk);
    saber_copy(pk, sk, MLDSA_RHO_BYTES);
    for (size_t i = 0; i < MLDSA_K; i++) {
        mldsa_power2round(pk + MLDSA_PK_T1 + i * MLDSA_T1_BYTES,
                          sk + MLDSA_SK_T0 + i * MLDSA_T0_BYTES, matrix_row(&matrix, i),
                          sk + MLDSA_SK_S2 + i * MLDSA_S_BYTES);
    }
    mldsa_hash_public_key(sk + MLDSA_SK_TR, pk, &scratch->sponge);
    return MLDSA_OK;
}

int MLDSA_NAME(keypair)(uint8_t *pk, uint8_t *sk, mldsa_rng *rng, void *context) {
    SABER_ENTER();
    saber_random random = saber_from_generator(rng, context);
    saber_mark mark;
    int status = generate(pk, sk, &random, &mark);
    return saber_wipe_stack(status, mark);
}

int MLDSA_NAME(keypair_derand)(uint8_t *pk, uint8_t *sk, const uint8_t seed[32]) {
    SABER_ENTER();
    saber_random random = saber_from_coins(seed);
    saber_mark mark;
    int status = generate(pk, sk, &random, &mark);
    return saber_wipe_stack(status, mark);
}

/* `rho` is the key's, or a copy. The last two arguments are secret_key_is_whole's. */
SABER_INLINE int derive_again(mldsa_matrix *matrix, const uint8_t *sk, const uint8_t *rho,
                              uint8_t *t1, size_t stride) {
    if (mldsa_secret_key_is_malformed(sk)) {
        return MLDSA_ERR_KEY;
    }
    declassify_matrix_seed(rho, MLDSA_RHO_BYTES);
    matrix_start(matrix, rho);
    return secret_key_is_whole(matrix, sk, rho, t1, stride) ? MLDSA_OK : MLDSA_ERR_KEY;
}

SABER_NOINLINE int mldsa_check_whole_key(const uint8_t *sk, saber_mark *mark) {
    mldsa_matrix matrix;

    *mark = MATRIX_MARK(&matrix);
    if (SABER_CHECK_BUFFERS({sk, MLDSA_SK_BYTES, BUFFER_IN})) {
        return MLDSA_ERR_INPUT;
    }
    return derive_again(&matrix, sk, sk, MATRIX_IDLE(&matrix), 0);
}

int MLDSA_NAME(check_secret_key)(const uint8_t *sk) {
    SABER_ENTER();
    saber_mark mark;
    int status = mldsa_check_whole_key(sk, &mark);
    return saber_wipe_stack(status, mark);
}

/* The t1 of a damaged key tells of its secrets, so `pk` gets nothing before the verdict. */
SABER_NOINLINE static int recover(uint8_t *pk, const uint8_t *sk, saber_mark *mark) {
    mldsa_matrix matrix;
    uint8_t derived[MLDSA_PK_BYTES];

    *mark = MATRIX_MARK(&matrix);
    if (SABER_CHECK_BUFFERS({pk, MLDSA_PK_BYTES, BUFFER_OUT}, {sk, MLDSA_SK_BYTES, BUFFER_IN})) {
        return MLDSA_ERR_INPUT;
    }
    saber_copy(derived, sk, MLDSA_RHO_BYTES);
    const int status = derive_again(&matrix, sk, derived, derived + MLDSA_PK_T1, MLDSA_T1_BYTES);
    if (status == MLDSA_OK) {
        saber_copy(pk, derived, MLDSA_PK_BYTES);
    } else {
        saber_wipe(pk, MLDSA_PK_BYTES);
    }
    return status;
}

int MLDSA_NAME(public_from_secret)(uint8_t *pk, const uint8_t *sk) {
    SABER_ENTER();
    saber_mark mark;
    int status = recover(pk, sk, &mark);
    return saber_wipe_stack(status, mark);
}
