/* Adds products to sums of three bytes, and centres each sum again. */
#include "asm.inc"
#include "mldsa_m3.inc"

    sums     .req r0
    left     .req r1
    right    .req r2
    count    .req r3
    x0       .req r4
    x1       .req r5
    y0       .req r6
    y1       .req r7
    t        .req r8
    rounding .req r12
    q_inv    .req lr

@ The two at byte `at` are a word and a halfword.
.macro two_sums at
    ldm.w left!, {x0, x1}
    ldm.w right!, {y0, y1}
    product x0, y0, t, rounding
    product x1, y1, t, rounding
    ldr.w y0, [sums, #\at]
    ldrsh.w y1, [sums, #\at + 4]
    sbfx t, y0, #0, #24
    add.w x0, t, x0, asr #8
    centre_word x0, t
    lsr.w y0, y0, #24
    add.w y1, y0, y1, lsl #8
    add.w x1, y1, x1, asr #8
    centre_word x1, t
    bfi x0, x1, #24, #8
    lsr.w x1, x1, #8
    str.w x0, [sums, #\at]
    strh.w x1, [sums, #\at + 4]
.endm

@ void mldsa_multiply_add24(uint8_t *sums, const int32_t a[count], const int32_t b[count], size_t count)
@ sums += a * b / 2^32, and each is then within NTT_BOUND.
@ in: 0 <= a < Q, |b| <= NTT_BOUND    secret: sums, b
function mldsa_multiply_add24
    push.w {r4-r8, lr}
    mov32 q_inv, Q_INV
    mov.w rounding, #PRODUCT_ROUNDING
    subs count, #4
    blo 2f
1:  two_sums 0
    two_sums 6
    adds sums, #12
    subs count, #4
    bhs.w 1b
2:  adds count, #4
    beq 4f
3:  ldm left!, {x0}                     @ what a rejected candidate leaves over
    ldm right!, {y0}
    product x0, y0, t, rounding
    ldrh y0, [sums]
    ldrsb y1, [sums, #2]
    add.w y0, y0, y1, lsl #16
    add.w x0, y0, x0, asr #8
    centre_word x0, t
    strh x0, [sums], #3
    lsrs x0, x0, #16
    strb x0, [sums, #-1]
    subs count, #1
    bne 3b
4:  pop.w {r4-r8, pc}
end_function mldsa_multiply_add24
