/* Samples the whole matrix, three streams at a time, with other hashes in the lanes that are free.
 */
#ifndef MLKEM_NEON_MATRIX_H
#define MLKEM_NEON_MATRIX_H

#include "mlkem_neon.h"
#include "streams.h"

#define sample_matrix MLKEM_NAME(sample_matrix)

enum { MLKEM_LANES = 3, MLKEM_MOST_OTHERS = 2 * MLKEM_RANK };

/* Each entry's random bytes wait in the place of the next entry, so there is one place more. */
typedef struct {
    int16_t values[(MLKEM_RANK * MLKEM_RANK + 1) * MLKEM_N] __attribute__((aligned(16)));
    saber_stream streams[MLKEM_LANES];
} mlkem_matrix;

/* Also meets the requests of `count` other streams, from 1 to MLKEM_MOST_OTHERS. */
void sample_matrix(mlkem_matrix *matrix, const uint8_t *rho, int transposed, saber_stream *others,
                   size_t count);

#endif
