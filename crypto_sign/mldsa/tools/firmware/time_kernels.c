/* The cycles of the steps that every variant has. They take constant time, so the operands are
 * whatever the buffers hold. */
#include "keccak_backend.h"
#include "kernels.h"
#include "mldsa_matrix.h"

static uint64_t lanes[25];
static mldsa_poly poly;
static mldsa_low low;
static uint8_t w1[MLDSA_W1_BYTES];

#if defined(MLDSA_LANES) && MLDSA_LANES > 1
static mldsa_matrix matrix;
static uint8_t bytes[MLDSA_SK_BYTES + MLDSA_SIG_BYTES];

static void multiply_vector(void) {
    for (size_t j = 0; j < MLDSA_L; j++) {
        matrix_take(&matrix, j);
    }
    for (size_t i = 0; i < MLDSA_K; i++) {
        matrix_dot(poly, matrix.entries[0], matrix.vector[0]);
        mldsa_inverse_ntt(poly);
    }
}

static void expand_matrix(void) {
    for (size_t i = 0; i < MLDSA_K; i += MATRIX_ROWS_AT_ONCE) {
        mldsa_expand_rows(matrix.entries, MATRIX_TERMS, bytes, i, MATRIX_ROWS_AT_ONCE,
                          &matrix.sampler);
    }
}

/* With the transforms, the first two are those of Tables 4 and 5 of the paper on Neon. */
static void time_vector_kernels(void) {
    KERNEL("Base multiplication of a row", matrix_dot(poly, matrix.entries[0], matrix.vector[0]))
    KERNEL("Matrix times vector, with all transforms", multiply_vector())
    KERNEL("ExpandA", expand_matrix())
    KERNEL("ExpandMask", mldsa_expand_mask(bytes + MLDSA_HASH_BYTES, bytes, 0, &matrix.sampler))
    KERNEL("Unpacking of the mask", mldsa_unpack_mask(poly, bytes))
    KERNEL("Power2Round, with packing", mldsa_power2round(bytes, (uint8_t *)poly, poly, low.packed))
    KERNEL("UseHint, with packing", mldsa_use_hint(w1, poly, bytes, 0))
}
#else
static void time_vector_kernels(void) {}
#endif

void time_kernels(void) {
    void *state = lanes;
    KERNEL("Keccak-f[1600]", saber_keccak_permute(state))
    KERNEL("NTT", mldsa_ntt(poly))
    KERNEL("Inverse NTT", mldsa_inverse_ntt(poly))
    KERNEL("Base multiplication", mldsa_multiply(poly, poly, poly))
    KERNEL("Decompose, with packing", mldsa_decompose(w1, &low, poly))
    KERNEL("Response and its norm", (void)mldsa_respond(low.packed, poly, MLDSA_DIGIT(0), 1))
    KERNEL("MakeHint", (void)mldsa_make_hint(&low, poly))
    time_vector_kernels();
}
