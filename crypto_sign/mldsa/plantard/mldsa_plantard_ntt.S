/* The transform and its inverse, each in four passes of two layers, on columns x0 to x3.
 *
 * A product with a twiddle takes an operand of up to about 2Q, and is within Q/2 (README.md). So
 * coefficients that are only added are centred on the way. The core's mldsa_passes.inc supplies:
 *
 *     open_transform, close_transform    with the polynomial as the argument
 *     first_row address                  where the twiddles start: going backwards, behind them
 *     pass layers, stride, direction     `layers` on each column, with a row for each block
 *     scale_lower_half address           by the factor there
 *     centre registers
 *     cooley_tukey lo, hi, n             lo + w hi, lo - w hi, for factor n of the row
 *     gentleman_sande lo, hi, n          lo + hi, w (hi - lo) */
#include "mldsa_passes.inc"

    .equ FORWARDS, 1
    .equ BACKWARDS, -1

.macro two_layers
    cooley_tukey x0, x2, 0
    cooley_tukey x1, x3, 0
    cooley_tukey x0, x1, 1
    cooley_tukey x2, x3, 2
.endm

@ Each result is x0 and two products, so all stay within 1.5Q.
.macro forward_layers
    centre x0
    two_layers
.endm

.macro last_forward_layers
    two_layers
    centre x0, x1, x2, x3
.endm

@ void mldsa_ntt(int32_t poly[256])
@ The standard's transform, in place and in its order.
@ in: |poly| <= Q    out: |poly| <= NTT_BOUND    secret: poly
function mldsa_ntt
    open_transform
    first_row mldsa_twiddles
    pass forward_layers, 256, FORWARDS
    pass forward_layers, 64, FORWARDS
    pass forward_layers, 16, FORWARDS
    pass last_forward_layers, 4, FORWARDS
    close_transform
end_function mldsa_ntt

@ The inverse of a twiddle is minus its mirror image in the layer. All results stay within Q.
.macro inverse_layers
    gentleman_sande x0, x1, 2
    gentleman_sande x2, x3, 1
    centre x0, x2
    gentleman_sande x0, x2, 0
    gentleman_sande x1, x3, 0
.endm

@ void mldsa_inverse_ntt(int32_t poly[256])
@ The standard's inverse, times 2^32, in place. The last twiddle scales the upper half.
@ in: |poly| <= 8388608    out: |poly| <= INVERSE_BOUND    secret: poly
function mldsa_inverse_ntt
    open_transform
    first_row (mldsa_twiddles + ROWS * ROW_BYTES)
    pass inverse_layers, 4, BACKWARDS
    pass inverse_layers, 16, BACKWARDS
    pass inverse_layers, 64, BACKWARDS
    first_row (mldsa_scaled_twiddles + FACTOR_BYTES + ROW_BYTES)
    pass inverse_layers, 256, BACKWARDS
    scale_lower_half mldsa_scaled_twiddles
    close_transform
end_function mldsa_inverse_ntt
