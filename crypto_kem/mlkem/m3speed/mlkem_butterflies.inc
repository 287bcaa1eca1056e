/* Butterflies on one coefficient a register, for mlkem_columns.inc. */
#include "plantard_m3.inc"

    .equ COLUMN_BYTES, 2

@ With this rounder, Plantard's reduction takes any number up to 9 q 2^16.
.macro load_modulus
    movw q, #Q
    mov.w rounder, #10
.endm

.macro load_column x, offset
    ldrsh.w \x, [data, #\offset]
.endm

.macro store_column x, offset
    strh.w \x, [data, #\offset]
.endm

.macro store_column_and_advance x
    strh \x, [data], #COLUMN_BYTES
.endm

.macro multiply_column x, twiddle
    plantard_product \x, \x, \twiddle
    asr.w \x, \x, #16
.endm

@ lo, hi = lo + w hi, lo - w hi
.macro butterfly lo, hi, twiddle
    plantard_product t, \hi, \twiddle
    sub.w \hi, \lo, t, asr #16
    add.w \lo, \lo, t, asr #16
.endm

@ lo, hi = lo + hi, w (lo - hi). One butterfly may leave hi in the high half of its register, for the
@ next to take from there through the barrel shifter.
.macro inverse_butterfly lo, hi, twiddle, takes_high=0, leaves_high=0
    .if \takes_high
        sub.w t, \lo, \hi, asr #16
        add.w \lo, \lo, \hi, asr #16
    .else
        sub.w t, \lo, \hi
        add.w \lo, \lo, \hi
    .endif
    plantard_product \hi, t, \twiddle
    .if \leaves_high == 0
        asr.w \hi, \hi, #16
    .endif
.endm

@ (a, c) and (b, d) by `outer`; then (a, b) by `left`, and (c, d) by `right`.
.macro four_butterflies a, b, c, d, outer, left, right, spare
    butterfly \a, \c, \outer
    butterfly \b, \d, \outer
    butterfly \a, \b, \left
    butterfly \c, \d, \right
.endm

@ (x0, x1) by `left`, and (x2, x3) by `right`; then (x0, x2) and (x1, x3) by `outer`.
.macro four_inverse_butterflies left, right, outer, spare
    inverse_butterfly x0, x1, \left
    inverse_butterfly x2, x3, \right, leaves_high=1
    inverse_butterfly x1, x3, \outer, takes_high=1
    inverse_butterfly x0, x2, \outer
.endm
