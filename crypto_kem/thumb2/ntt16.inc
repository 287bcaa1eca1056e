/* Arithmetic modulo an odd prime p < 2^13 on the Cortex-M4, on two signed 16-bit lanes a word.
 * The prime is a run-time value, and scripts/tables/ntt16.py derives each constant.
 *
 * The including file names these registers with .req:
 *
 *   prime   p in the low half. Plantard's steps ignore the high half; Montgomery's need
 *           -1/p modulo 2^16 there
 *   bias    NTT16_BIAS, for Plantard's steps
 *
 * A twiddle w is held as W = b/p modulo 2^32, where b is -2^32 * w modulo p, centred. */

    .equ NTT16_BIAS, 1 << 15

@ Plantard's multiplication of one lane, b or t. The high half of `out` becomes w * lane modulo p.
@ in: any lane    out: |high half| <= (p - 1)/2; the low half is garbage
.macro plantard16 out, in, lane, twiddle
    smulw\lane \out, \twiddle, \in
    smlabb \out, \out, prime, bias
.endm

@ Both lanes of `x` times the twiddle, in place.
.macro ntt16_multiply x, twiddle, scratch
    plantard16 \scratch, \x, b, \twiddle
    plantard16 \x, \x, t, \twiddle
    pkhtb \x, \x, \scratch, asr #16
.endm

@ Montgomery's reduction of a whole word. The high half of `out` becomes in / 2^16 modulo p.
@ out: |high half| <= |in| / 2^16 + p/2; the low half is zero. `scratch` may be `out`, but not `in`.
.macro montgomery16 out, in, scratch, modulus=prime
    smulbt \scratch, \in, \modulus
    smlabb \out, \scratch, \modulus, \in
.endm

@ Cooley-Tukey: (lo, hi) becomes (lo + w * hi, lo - w * hi). The bound of lo grows by (p - 1)/2.
.macro ntt16_butterfly lo, hi, twiddle, scratch
    plantard16 \scratch, \hi, b, \twiddle
    plantard16 \hi, \hi, t, \twiddle
    pkhtb \scratch, \hi, \scratch, asr #16
    ssub16 \hi, \lo, \scratch
    sadd16 \lo, \lo, \scratch
.endm

@ Three layers on eight words that lie `stride` bytes apart, from `offset` past `data`, in place.
@ `table` points at the seven twiddles, layer by layer; neither pointer moves.
@ Needs registers named x0 to x7. The bound of each lane grows by 3 * (p - 1)/2 at most.
.macro ntt16_three_layers data, offset, stride, table, twiddle, scratch
    .irp j, 0, 1, 2, 3, 4, 5, 6, 7
    ldr.w x\j, [\data, #\offset + \j * \stride]
    .endr
    ldr.w \twiddle, [\table]
    ntt16_butterfly x0, x4, \twiddle, \scratch
    ntt16_butterfly x1, x5, \twiddle, \scratch
    ntt16_butterfly x2, x6, \twiddle, \scratch
    ntt16_butterfly x3, x7, \twiddle, \scratch
    ldr.w \twiddle, [\table, #4]
    ntt16_butterfly x0, x2, \twiddle, \scratch
    ntt16_butterfly x1, x3, \twiddle, \scratch
    ldr.w \twiddle, [\table, #12]
    ntt16_butterfly x0, x1, \twiddle, \scratch
    ldr.w \twiddle, [\table, #16]
    str.w x0, [\data, #\offset]
    ntt16_butterfly x2, x3, \twiddle, \scratch
    ldr.w \twiddle, [\table, #8]            @ with x0 stored, twiddles come two at a time
    ldr.w x0, [\table, #20]
    str.w x1, [\data, #\offset + \stride]
    ntt16_butterfly x4, x6, \twiddle, \scratch
    ntt16_butterfly x5, x7, \twiddle, \scratch
    ntt16_butterfly x4, x5, x0, \scratch
    ldr.w \twiddle, [\table, #24]
    .irp j, 2, 3, 4, 5
    str.w x\j, [\data, #\offset + \j * \stride]
    .endr
    ntt16_butterfly x6, x7, \twiddle, \scratch
    str.w x6, [\data, #\offset + 6 * \stride]
    str.w x7, [\data, #\offset + 7 * \stride]
.endm
