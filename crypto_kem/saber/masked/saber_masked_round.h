/* Rounding in shares: decoding the message, and comparing a product with a received ciphertext.
 * Each call takes the two arithmetic shares of a product, of which it overwrites the first. */
#ifndef SABER_MASKED_ROUND_H
#define SABER_MASKED_ROUND_H

#include "call.h"
#include "saber_gadgets.h"

#define masked_decode SABER_NAME(masked_decode)
#define masked_compare_row SABER_NAME(masked_compare_row)
#define masked_compare_message SABER_NAME(masked_compare_message)

typedef struct {
    masked_planes planes;
    uint32_t masks[3 * PLANE_WORDS + 1]; /* the adder's, and a guard */
    uint16_t offsets[SABER_N];           /* public */
} masked_round_scratch;

/* The top bits of v + h2 - (c << (EP - ET)). */
void masked_decode(masked_seed *message, uint16_t *v0, const uint16_t *v1, const uint8_t *c,
                   masked_round_scratch *scratch, saber_random *masks);

/* Requires that u + h1 round to that row of the expected b'. */
void masked_compare_row(masked_sink *sink, size_t row, uint16_t *u0, const uint16_t *u1,
                        masked_round_scratch *scratch);

/* Requires that v + h1 - message * p/2 round to the expected c. */
void masked_compare_message(masked_sink *sink, const masked_seed *message, uint16_t *v0,
                            const uint16_t *v1, masked_round_scratch *scratch);

#endif
