/* The cycles of the variant's kernels, of the Keccak permutation, and of whole products. The code
 * is constant-time, so the operands are whatever the buffers hold. */
#include <stdbool.h>

#include "arith_api.h"
#include "keccak_backend.h"
#include "kernels.h"
#ifdef SABER_MASKED
#include "gadgets.h"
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
#include "kernels.def"
#ifdef SABER_MASKED
#include "masked_kernels.def"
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

static void accumulate(size_t count, unsigned bits) {
    saber_source source;
    source_open_packed(&source, memory.product.row, bits);
    for (size_t j = 0; j < count; j++) {
        arith_mac(&memory.product.acc, j == 0, &source, &memory.product.secrets[j],
                  &memory.product.work);
    }
}

static void inner_product(size_t count, unsigned bits, bool transform) {
    transform_secrets(transform ? count : 0);
    accumulate(count, bits);
    (void)arith_finish(&memory.product.acc, &memory.product.work);
}

static void matrix_vector_product(void) {
    transform_secrets(SABER_RANK);
    for (size_t i = 0; i < SABER_RANK; i++) {
        accumulate(SABER_RANK, SABER_EQ);
        (void)arith_finish_row(&memory.product.acc, &memory.product.work);
    }
}

void time_kernels(void) {
    time_routines(memory.scratch[0], memory.scratch[1], memory.scratch[2], memory.scratch[3]);
    KERNEL("Polynomial product", inner_product(1, SABER_EQ, true))
    KERNEL("Matrix-vector product", matrix_vector_product())
    KERNEL("Inner product, decryption", inner_product(SABER_RANK, SABER_EP, true))
    KERNEL("Inner product, encryption", inner_product(SABER_RANK, SABER_EP, false))
}
