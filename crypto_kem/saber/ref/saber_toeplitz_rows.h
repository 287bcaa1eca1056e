/* Negacyclic multiplication modulo 2^16 as a Toeplitz matrix times a vector, in loops that
 * compilers turn into vector instructions. `ref` takes it wherever RAM is plentiful. */
#ifndef SABER_TOEPLITZ_ROWS_H
#define SABER_TOEPLITZ_ROWS_H

#include <stdint.h>

#include "saber_params.h"
#include "target.h"

#ifndef SABER_REF_VECTORS
#define SABER_REF_VECTORS (!SABER_CORTEX_M)
#endif

typedef struct {
    uint16_t a[SABER_N], b[SABER_N]; /* the operands */
    uint16_t products[SABER_N];
    uint16_t diagonals[2 * SABER_N];
    uint16_t levels[4 * SABER_N]; /* 2n for each size n that is split */
} saber_toeplitz_work;

/* sum += work->a * work->b in Z[x]/(x^256 + 1). Nothing is divided, so all 16 bits are exact.
 * secret: all */
void saber_toeplitz_mac(uint16_t sum[SABER_N], saber_toeplitz_work *work);

#endif
