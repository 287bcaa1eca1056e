/* The cycles of the variant's kernels, of the Keccak permutation, and of whole products. The code
 * is constant-time, so the operands are whatever the buffers hold. */
#include <stdbool.h>

#define ARITH_WHOLE_ROWS /* as in encryption and decryption */
#include "keccak_backend.h"
#include "kernels.h"
#include "saber_arith_api.h"
#ifdef SABER_MASKED
#include "saber_gadgets.h"
#endif

#ifdef HARNESS_SMALL_RAM
#define SCRATCH_BYTES 1024
#else
#define SCRATCH_BYTES 4096
#endif

static union {
    uint64_t scratch[4][SCRATCH_BYTES / 8];
    struct {
        uint8_t row[SABER_RANK * SABER_POLY_Q_BYTES]; /* stands for every row of the matrix */
        saber_small small;
        arith_secret secrets[SABER_RANK];
        arith_acc acc;
        arith_work work;
    } product;
} memory;

static void time_routines(void *a, void *b, void *c, void *d) {
    (void)b;
    (void)c;
    (void)d;
    KERNEL("Keccak-f[1600]", saber_keccak_permute(a))
#include "saber_kernels.def"
#ifdef SABER_MASKED
#include "saber_masked_kernels.def"
#endif
}

/* A compact secret needs no transform, and is used where it lies. */
static void transform_secrets(size_t count) {
    for (size_t j = 0; j < count; j++) {
        arith_secret *secret = &memory.product.secrets[j];
        (void)arith_prepare(secret, arith_small_for(secret, &memory.product.small),
                            &memory.product.work);
    }
}

static void multiply_row(unsigned bits) {
    saber_source source;
    source_open_packed(&source, memory.product.row, bits);
    arith_inner_product(&memory.product.acc, &source, memory.product.secrets, &memory.product.work);
}

/* A variant that sums whole rows at once lists its single product in saber_kernels.def. */
#ifndef ARITH_HAS_INNER_PRODUCT
static void polynomial_product(void) {
    saber_source source;
    transform_secrets(1);
    source_open_packed(&source, memory.product.row, SABER_EQ);
    arith_mac(&memory.product.acc, 1, &source, memory.product.secrets, &memory.product.work);
    (void)arith_finish(&memory.product.acc, &memory.product.work);
}
#endif

static void inner_product(bool transform) {
    transform_secrets(transform ? SABER_RANK : 0);
    multiply_row(SABER_EP);
    (void)arith_finish(&memory.product.acc, &memory.product.work);
}

static void matrix_vector_product(void) {
    transform_secrets(SABER_RANK);
    for (size_t i = 0; i < SABER_RANK; i++) {
        multiply_row(SABER_EQ);
        (void)arith_finish_row(&memory.product.acc, &memory.product.work);
    }
}

void time_kernels(void) {
    time_routines(memory.scratch[0], memory.scratch[1], memory.scratch[2], memory.scratch[3]);
#ifndef ARITH_HAS_INNER_PRODUCT
    KERNEL("Polynomial product", polynomial_product())
#endif
    KERNEL("Matrix-vector product", matrix_vector_product())
    KERNEL("Inner product, decryption", inner_product(true))
    KERNEL("Inner product, encryption", inner_product(false))
}
