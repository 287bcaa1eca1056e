/* The gadgets that know ML-KEM's modulus and formats. masked_gadgets.h has the rules for all. */
#ifndef MLKEM_GADGETS_H
#define MLKEM_GADGETS_H

#include "masked_gadgets.h"
#include "mlkem_kernels.h"

#define WIDE_PLANES 17 /* as mlkem_masked_to_boolean.S has it */

/* Two shares that add up to a polynomial modulo q. */
typedef struct {
    mlkem_poly share[2];
} masked_poly;

/* One share of 256 numbers of five bits, in the order that mlkem_share_passes.S states. */
typedef struct {
    uint32_t words[MLKEM_N / 4];
} mlkem_numbers;

void mlkem_share_ntt(int16_t *poly);
void mlkem_share_inverse(int16_t *poly);
void mlkem_share_multiply(int16_t *sum, const int16_t *a, const int16_t *s);
void mlkem_share_multiply_add(int16_t *sum, const int16_t *a, const int16_t *s);
void mlkem_share_dot2(int16_t *out, const uint8_t *packed, const mlkem_poly *s);
void mlkem_share_dot3(int16_t *out, const uint8_t *packed, const mlkem_poly *s);
void mlkem_share_dot4(int16_t *out, const uint8_t *packed, const mlkem_poly *s);

void mlkem_share_make_masks(int16_t *poly);
void mlkem_share_add_mask(uint8_t *packed, const int16_t *mask, int32_t sign);

void mlkem_share_scale(int16_t *out, const int16_t *in, uint32_t fraction);
void mlkem_share_negate_if(int16_t *poly, const mlkem_numbers *numbers);
void mlkem_share_subtract_top(int16_t *poly, const mlkem_numbers *numbers);
void mlkem_share_add_low(int16_t *poly, const mlkem_numbers *numbers);
void mlkem_share_add_signed(int16_t *poly, const mlkem_numbers *numbers, uint32_t less);

void mlkem_share_switch(int16_t *terms, const int16_t *share, int32_t offset, size_t up);
void mlkem_share_rows_of_sixes(void *rows, const void *fields);
void mlkem_share_slice_rows(void *planes, const void *rows, size_t stride);
void mlkem_share_slice_nibbles(void *planes, const void *nibbles);
void mlkem_share_gather(mlkem_numbers *out, const void *planes, int doubled);

void mlkem_masked_to_arithmetic(mlkem_numbers *out, const mlkem_numbers shares[2],
                                const uint32_t *gamma);
void mlkem_masked_to_boolean(void *share0, const uint32_t *masks, size_t bits);
void mlkem_masked_require_zero(masked_verdict *verdict, const void *share0, size_t words,
                               const uint32_t *guard);

/* Uniform in [0, q), unless the draw fails. */
SABER_INLINE int draw_masks(mlkem_poly *out, saber_random *source) {
    if (!saber_draw(source, out, sizeof *out)) {
        return 0;
    }
    mlkem_share_make_masks(out->values);
    return 1;
}

#endif
