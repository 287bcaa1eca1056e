/* Butterflies on two coefficients, in the halves of a register, for mlkem_columns.inc. */
#include "plantard_m4.inc"

    .equ COLUMN_BYTES, 4

.macro load_modulus
    movw q, #Q
    mov.w rounder, #PLANTARD_ROUNDER
.endm

.macro load_column x, offset
    ldr.w \x, [data, #\offset]
.endm

.macro store_column x, offset
    str.w \x, [data, #\offset]
.endm

.macro store_column_and_advance x
    str \x, [data], #COLUMN_BYTES
.endm

.macro multiply_column x, twiddle
    plantard_pair \x, \x, t, \twiddle
.endm

@ lo, hi = lo + w hi, lo - w hi
.macro butterfly lo, hi, twiddle
    plantard_butterfly \lo, \hi, \twiddle, t
.endm

@ lo, hi = lo + hi, w (lo - hi). The last two arguments serve columns of one coefficient.
.macro inverse_butterfly lo, hi, twiddle, takes_high=0, leaves_high=0
    ssub16 t, \lo, \hi
    sadd16 \lo, \lo, \hi
    plantard_pair \hi, t, \hi, \twiddle
.endm

/* Two layers on four columns, where a register is `spare`. One butterfly's sums then come between
 * another's products, and a Cortex-M7 runs them side by side. */

@ The product of `in`, as two halves in `in` and `low`, while the butterfly on lo and hi ends.
.macro product_beside in, low, twiddle, lo, hi, product
    smulwb \low, \twiddle, \in
    pkhtb \product, \hi, \product, asr #16
    smulwt \in, \twiddle, \in
    ssub16 \hi, \lo, \product
    smlabb \low, \low, q, rounder
    sadd16 \lo, \lo, \product
    smlabb \in, \in, q, rounder
.endm

@ (a, c) and (b, d) by `outer`; then (a, b) by `left`, and (c, d) by `right`.
.macro four_butterflies a, b, c, d, outer, left, right, spare
    plantard_halves t, \d, \outer
    product_beside \c, \spare, \outer, \b, \d, t
    product_beside \d, t, \right, \a, \c, \spare
    product_beside \b, \spare, \left, \c, \d, t
    pkhtb \spare, \b, \spare, asr #16
    ssub16 \b, \a, \spare
    sadd16 \a, \a, \spare
.endm

@ The product of `in`, as two halves in `in` and `low`. Meanwhile the halves of the product before
@ it join in `done`, which frees `other` for the difference of lo and hi.
.macro inverse_beside in, low, twiddle, other, done, lo, hi
    smulwb \low, \twiddle, \in
    .ifnb \done
        pkhtb \done, \other, \done, asr #16
    .endif
    smulwt \in, \twiddle, \in
    .ifnb \lo
        ssub16 \other, \lo, \hi
    .endif
    smlabb \low, \low, q, rounder
    .ifnb \lo
        sadd16 \lo, \lo, \hi
    .endif
    smlabb \in, \in, q, rounder
.endm

@ (x0, x1) by `left`, and (x2, x3) by `right`; then (x0, x2) and (x1, x3) by `outer`.
.macro four_inverse_butterflies left, right, outer, spare
    ssub16 t, x0, x1
    sadd16 x0, x0, x1
    inverse_beside t, x1, \left, \spare, lo=x2, hi=x3
    inverse_beside \spare, x3, \right, t, x1, x0, x2
    inverse_beside t, x2, \outer, \spare, x3, x1, x3
    inverse_beside \spare, x3, \outer, t, x2
    pkhtb x3, \spare, x3, asr #16
.endm
