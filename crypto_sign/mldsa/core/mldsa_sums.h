/* The operands and the three-byte sums of mldsa_multiply_add24. */
#ifndef MLDSA_SUMS_H
#define MLDSA_SUMS_H

#include "mldsa_expand.h"

#define mldsa_reduce MLDSA_NAME(reduce)
#define mldsa_start_entry MLDSA_NAME(start_entry)
#define mldsa_add_entry MLDSA_NAME(add_entry)
#define mldsa_unpack_sums MLDSA_NAME(unpack_sums)
#define mldsa_pack_sums MLDSA_NAME(pack_sums)

#define MLDSA_SUM_BITS 24
#define MLDSA_SUM_BYTES MLDSA_POLY_BYTES(MLDSA_SUM_BITS)

/* From a transform to [0, q), where the entries of A lie. `out` may be `in`. */
void mldsa_reduce(mldsa_poly out, const mldsa_poly in);

/* By columns alone: starts the stream of an entry of A, and adds the entry times a transform. */
void mldsa_start_entry(saber_sponge *sponge, const uint8_t rho[MLDSA_RHO_BYTES], size_t row,
                       size_t column);
void mldsa_add_entry(uint8_t sums[MLDSA_SUM_BYTES], const mldsa_poly factor,
                     mldsa_scratch *scratch);

void mldsa_unpack_sums(mldsa_poly out, const uint8_t in[MLDSA_SUM_BYTES]);

/* `out` may be `in`. */
void mldsa_pack_sums(uint8_t out[MLDSA_SUM_BYTES], const mldsa_poly in);

#endif
