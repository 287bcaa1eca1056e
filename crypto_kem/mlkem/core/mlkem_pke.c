#include "mlkem_pke.h"

#include "bytes.h"

typedef struct {
    mlkem_sampler sampler;
    mlkem_sum sum;
    mlkem_operand vector[MLKEM_RANK]; /* s or y */
} workspace;

SABER_INLINE saber_mark mark_of(const workspace *work) {
    return sampler_mark(&work->sampler, saber_mark_below(work, MLKEM_STEP_STACK_BYTES));
}

/* Algorithm 13, from step 2 on. */
SABER_NOINLINE saber_mark pke_keypair(uint8_t *pk, uint8_t *sk,
                                      const uint8_t sigma[MLKEM_SEED_BYTES]) {
    workspace work;
    mlkem_matrix matrix;

    start_keypair(&matrix, &work.sampler, pk + MLKEM_PK_SEED, sigma);
    sample_vector(work.vector, &work.sampler);
    put_secret_vector(sk, work.vector);
    for (size_t i = 0; i < MLKEM_RANK; i++) {
        put_public_row(pk + i * MLKEM_POLY_BYTES, &work.sum, &work.sampler, &matrix, i,
                       work.vector);
    }
    return mark_of(&work);
}

/* Algorithm 14. Rows 0 to k - 1 are u, and row k is v. */
SABER_NOINLINE saber_mark pke_encrypt(pke_encryption *job, uint8_t *out, const uint8_t *expected,
                                      const uint8_t *pk) {
    workspace work;

    start_noise(&work.sampler, job->seed);
    sample_vector(work.vector, &work.sampler);
    job->difference = 0;
    for (size_t i = 0; i <= MLKEM_RANK; i++) {
        uint8_t *const row = out ? out + i * MLKEM_U_BYTES : (uint8_t *)&work.sum;
        if (i < MLKEM_RANK) {
            multiply_row(&work.sum, &work.sampler, &job->transpose, i, work.vector);
            put_u(row, &work.sum, &work.sampler, i);
        } else {
            multiply_packed(&work.sum, pk, work.vector);
            put_v(row, &work.sum, &work.sampler, job->message);
        }
        if (!out) {
            const size_t size = i < MLKEM_RANK ? MLKEM_U_BYTES : MLKEM_V_BYTES;
            job->difference |= saber_difference(expected + i * MLKEM_U_BYTES, row, size);
        }
    }
    return mark_of(&work);
}

/* Algorithm 15. */
SABER_NOINLINE saber_mark pke_decrypt(uint8_t message[MLKEM_SEED_BYTES], const uint8_t *ct,
                                      const uint8_t *sk) {
    mlkem_operand u[MLKEM_RANK];
    mlkem_sum sum;

    get_u(u, ct);
    multiply_packed(&sum, sk, u);
    get_message(message, &sum, ct + MLKEM_CT_V);
    return saber_mark_below(&sum, MLKEM_STEP_STACK_BYTES);
}
