/* Butterflies on one coefficient a register, for mlkem_columns.inc. */
#include "mlkem_plantard.inc"

    .equ COLUMN_BYTES, 2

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
    plantard \x, \x, \twiddle
    asr.w \x, \x, #16
.endm

@ lo, hi = lo + w hi, lo - w hi
.macro butterfly lo, hi, twiddle
    plantard t, \hi, \twiddle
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
    plantard \hi, t, \twiddle
    .if \leaves_high == 0
        asr.w \hi, \hi, #16
    .endif
.endm
