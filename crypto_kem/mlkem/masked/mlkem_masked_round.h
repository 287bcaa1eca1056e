/* Rounding in shares: decoding the message, and requiring that a polynomial lie in given intervals.
 * Any halfwords may stand for the shares. Each call does nothing if the masks fail. */
#ifndef MLKEM_MASKED_ROUND_H
#define MLKEM_MASKED_ROUND_H

#include "mlkem_gadgets.h"

#define masked_decode MLKEM_NAME(masked_decode)
#define masked_compare_u MLKEM_NAME(masked_compare_u)
#define masked_compare_v MLKEM_NAME(masked_compare_v)
#define masked_require_small MLKEM_NAME(masked_require_small)

typedef struct {
    uint32_t planes[2][WIDE_PLANES][PLANE_WORDS];
    uint32_t masks[3 * PLANE_WORDS + 1]; /* the adder's, and a guard */
    mlkem_poly terms; /* twice what is added in public, and then a share modulo 2^16 */
} masked_round_scratch;

/* The message that v - w rounds to, for the expected v. */
void masked_decode(masked_sink *sink, masked_seed *message, const masked_poly *w,
                   masked_round_scratch *scratch);

/* Require that x compress to that row of the expected u, or to the expected v. */
void masked_compare_u(masked_sink *sink, size_t row, const masked_poly *x,
                      masked_round_scratch *scratch);
void masked_compare_v(masked_sink *sink, const masked_poly *x, masked_round_scratch *scratch);

/* Requires that no coefficient be beyond eta1. */
void masked_require_small(masked_sink *sink, const masked_poly *x, masked_round_scratch *scratch);

#endif
