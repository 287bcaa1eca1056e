/* Butterflies on two coefficients, in the halves of a register, for mlkem_columns.inc.
 *
 * A twiddle w is held as b / q modulo 2^32, where b is -2^32 w modulo q, centred. */
    .equ COLUMN_BYTES, 4

.macro load_modulus
    movw q, #Q
    mov.w rounder, #1 << 15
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

@ Plantard's multiplication of both halves. `from` is overwritten, and `out` may be it or `low`.
.macro plantard_pair out, from, low, twiddle
    smulwb \low, \twiddle, \from
    smulwt \from, \twiddle, \from
    smlabb \low, \low, q, rounder
    smlabb \from, \from, q, rounder
    pkhtb \out, \from, \low, asr #16
.endm

.macro multiply_column x, twiddle
    plantard_pair \x, \x, t, \twiddle
.endm

@ lo, hi = lo + w hi, lo - w hi
.macro butterfly lo, hi, twiddle
    plantard_pair t, \hi, t, \twiddle
    ssub16 \hi, \lo, t
    sadd16 \lo, \lo, t
.endm

@ lo, hi = lo + hi, w (lo - hi). The last two arguments serve columns of one coefficient.
.macro inverse_butterfly lo, hi, twiddle, takes_high=0, leaves_high=0
    ssub16 t, \lo, \hi
    sadd16 \lo, \lo, \hi
    plantard_pair \hi, t, \hi, \twiddle
.endm
