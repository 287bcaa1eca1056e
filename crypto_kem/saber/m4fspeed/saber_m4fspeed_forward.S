/* The forward transform: six layers in three passes, from x^256 + 1 down to 64 blocks x^4 - zeta.
 *
 * Q = R^4 + 1 with R = 80, so the first two layers have the twiddles R^2, R and R^3, which small
 * inputs can take without any reduction. With a0..a3 the quarters of the input:
 *
 *     u0 = a0 + R^2 a2    u1 = a1 + R^2 a3    y0, y1 = u0 +- R u1
 *     v0 = a0 - R^2 a2    v1 = a3 + R^2 a1    y2, y3 = v0 +- R v1
 *
 * saber_m4fspeed_constants.inc lists the bounds. */
#include "asm.inc"
#include "saber_m4fspeed_constants.inc"
#include "ntt32.inc"

    .equ QUARTER, 256               @ bytes

    out     .req r0
    in      .req r1
    word0   .req r2                 @ packed bits of each quarter
    word1   .req r3
    word2   .req r4
    word3   .req r5
    x0      .req r6
    x1      .req r7
    x2      .req r8
    x3      .req r9
    x4      .req r10
    root    .req r11                @ R
    square  .req r12                @ R^2
    q       .req lr

@ Opens the frame of the later passes. The first loop ends `bytes` into the output.
.macro enter bytes
    add.w r3, out, #\bytes
    push.w {r3-r11, lr}
    mov.w root, #ROOT
    mov.w square, #ROOT * ROOT
    mov32 q, Q
.endm

@ (lo, hi) = (lo + R hi, lo - R hi), with the new lo in `sum`. It stores hi at byte `at`.
.macro second_layer sum, lo, hi, at, reduce
    .if \reduce
    movw \sum, #ROOT_Q
    smmulr \sum, \hi, \sum
    mls \hi, \hi, root, \lo
    mla \hi, \sum, q, \hi
    .else
    mls \hi, \hi, root, \lo
    .endif
    str.w \hi, [out, #\at]
    rsb \sum, \hi, \lo, lsl #1
.endm

@ One column, from a0..a3 in x0..x3. The store of y2 waits in x2, as in ntt32.inc.
.macro two_layers reduce
    mla x4, x3, square, x1          @ u1
    mla x3, x1, square, x3          @ v1
    mla x1, x2, square, x0          @ u0
    mls x0, x2, square, x0          @ v0
    second_layer x2, x1, x4, .Lcolumn_at+QUARTER, \reduce
    str.w x2, [out, #.Lcolumn_at]
    second_layer x2, x0, x3, .Lcolumn_at+3*QUARTER, \reduce
    .set .Lwaiting_at, .Lcolumn_at + 2 * QUARTER
    .set .Lcolumn_at, .Lcolumn_at + 4
.endm

.macro store_waiting
    .if .Lwaiting_at >= 0
    str.w x2, [out, #.Lwaiting_at]
    .endif
    .set .Lwaiting_at, -1
.endm

.macro start_turn
    .set .Lcolumn_at, 0
    .set .Lwaiting_at, -1
.endm

@ Ends a turn that took `bytes` of each input quarter, and repeats until `out` is the word at [sp].
.macro repeat label, bytes
    ldr.w word0, [sp]
    store_waiting
    adds out, #.Lcolumn_at
    adds in, #\bytes
    cmp.w out, word0
    bne.w \label
.endm

@ Eight columns a turn, from fields of `bits` bits. A word is loaded from the byte where a field
@ starts, and serves every field that it holds whole; the last one ends with the eighth field.
.macro packed_columns bits, reduce
1:  start_turn
    .set .Lloaded, -32
    .irp field, 0, 1, 2, 3, 4, 5, 6, 7
    .if (\field + 1) * \bits > .Lloaded + 32
    .set .Lloaded, \field * \bits / 8 * 8
    ldr.w word0, [in, #.Lloaded / 8]
    ldr.w word1, [in, #.Lloaded / 8 + 8 * \bits]
    ldr.w word2, [in, #.Lloaded / 8 + 16 * \bits]
    ldr.w word3, [in, #.Lloaded / 8 + 24 * \bits]
    .endif
    store_waiting
    sbfx x0, word0, #\field * \bits - .Lloaded, #\bits
    sbfx x1, word1, #\field * \bits - .Lloaded, #\bits
    sbfx x2, word2, #\field * \bits - .Lloaded, #\bits
    sbfx x3, word3, #\field * \bits - .Lloaded, #\bits
    two_layers \reduce
    .endr
    repeat 1b, \bits
.endm

@ Four columns a turn, from a saber_small; `column` is the macro that finishes each.
.macro small_columns column
1:  start_turn
    ldr.w word0, [in]
    ldr.w word1, [in, #64]
    .irp shift, 0, 8, 16, 24
    store_waiting
    sbfx x0, word0, #\shift, #4
    sbfx x1, word1, #\shift, #4
    sbfx x2, word0, #\shift + 4, #4
    sbfx x3, word1, #\shift + 4, #4
    \column
    .endr
    repeat 1b, 4
.endm

.macro whole_column
    two_layers 0
.endm

@ u0 +- (R a1 + R^3 a3), or v0 +- (R^3 a1 + R a3): `square`, word2 and word3 hold the factors of
@ a2, a1 and a3.
.macro half_column
    mla x0, x2, square, x0
    mls x1, x1, word2, x0
    mls x1, x3, word3, x1
    str.w x1, [out, #.Lcolumn_at + QUARTER]
    rsb x2, x1, x0, lsl #1
    .set .Lwaiting_at, .Lcolumn_at
    .set .Lcolumn_at, .Lcolumn_at + 4
.endm

@ Goes on to the later passes, for the whole polynomial.
.macro finish_whole
    sub.w out, out, #QUARTER
    movs r1, #0
    movs r2, #4
    b.w saber_m4fspeed_later_passes
.endm

@ void saber_m4fspeed_ntt_packed13(int32_t out[256], const uint8_t in[416])
@ in: any bytes at any address, as centred fields    out: |out| <= NTT13_BOUND    secret: nothing
@ The first quarter of `in` may be the end of `out`: each of its bytes is read before that store.
@ Unreduced, the y only just fit a word. That does for the columns that the third layer multiplies,
@ but those that it adds to need room.
function saber_m4fspeed_ntt_packed13
    enter QUARTER/2
    packed_columns 13, 1
    add.w word0, out, #QUARTER / 2
    str.w word0, [sp]
    packed_columns 13, 0
    finish_whole
end_function saber_m4fspeed_ntt_packed13

@ void saber_m4fspeed_ntt_packed10(int32_t out[256], const uint8_t in[320])
@ in: any bytes at any address, as centred fields    out: |out| <= NTT10_BOUND    secret: nothing
function saber_m4fspeed_ntt_packed10
    enter QUARTER
    packed_columns 10, 0
    finish_whole
end_function saber_m4fspeed_ntt_packed10

@ void saber_m4fspeed_ntt_small(int32_t out[256], const saber_small *in)
@ in: any nibbles    out: |out| <= NTT_SMALL_BOUND    secret: both
function saber_m4fspeed_ntt_small
    enter QUARTER
    small_columns whole_column
    finish_whole
end_function saber_m4fspeed_ntt_small

@ void saber_m4fspeed_ntt_small_half(int32_t out[128], const saber_small *in, unsigned half)
@ Half 0 or 1 of what saber_m4fspeed_ntt_small gives.
@ out: |out| <= NTT_SMALL_BOUND    secret: out, in
function saber_m4fspeed_ntt_small_half
    enter QUARTER
    lsl.w x4, r2, #1                @ its first quarter
    mov.w word3, #ROOT * ROOT * ROOT
    cmp.w r2, #0
    mov.w word2, root
    beq.w 1f
    mov.w word2, word3
    mov.w word3, root
    rsb square, square, #0
    small_columns half_column
    sub.w out, out, #QUARTER
    mov r1, x4
    movs r2, #2
    b.w saber_m4fspeed_later_passes
end_function saber_m4fspeed_ntt_small_half

.macro rewind
    ldrd r0, r1, [sp, #4]
.endm

@ Layers 3 to 6 of r2 quarters, which lie at r0 and start with quarter r1. No C function: it is
@ entered by a branch, with the frame of `enter` open and Q in lr, and returns for its caller.
function saber_m4fspeed_later_passes
    add.w r2, r0, r2, lsl #8
    ldr.w r3, =saber_m4fspeed_forward_twiddles
    add.w r1, r1, r1, lsl #1
    add.w r4, r3, r1, lsl #5
    add.w r4, r4, #4 * 24           @ layers 5 and 6: four sets of 24 bytes a quarter
    add.w r1, r3, r1, lsl #3        @ layers 3 and 4: one
    sub.w sp, sp, #8
    strd r2, r0, [sp]
    str.w r4, [sp, #8]
    ntt32_layers_3_to_6 rewind
    add sp, #12
    pop {r4-r11, pc}
end_function saber_m4fspeed_later_passes
