/* Adds products to sums of three bytes. A sum enters the 64-bit product times 2^32 modulo Q, so
 * the one Montgomery reduction both scales the product and keeps the sum within 24 bits. */
#include "asm.inc"
#include "mldsa_m4_constants.inc"
#include "ntt32.inc"

    sums    .req r0
    left    .req r1
    right   .req r2
    count   .req r3
    word0   .req r4                 @ four sums, packed
    word1   .req r5
    word2   .req r6
    x       .req r7
    y       .req r8
    lo      .req r9
    old     .req r10
    radix   .req r11
    q       .req r12
    q_inv   .req lr

@ `into`, which holds a, becomes old + a * y / 2^32.
.macro accumulate into
    smull lo, \into, \into, y
    smlal lo, \into, old, radix
    ntt32_montgomery lo, \into, q, q_inv, y
.endm

.macro load_operands into
    ldr \into, [left], #4
    ldr y, [right], #4
.endm

.macro four_sums
    ldr.w word0, [sums]
    ldr.w word1, [sums, #4]
    ldr.w word2, [sums, #8]
    load_operands x
    sbfx old, word0, #0, #24
    accumulate x
    lsr.w old, word0, #24
    load_operands word0
    sxth.w lo, word1
    add.w old, old, lo, lsl #8
    accumulate word0
    bfi x, word0, #24, #8
    str x, [sums], #12
    lsr.w old, word1, #16
    load_operands word1
    sxtb.w lo, word2
    add.w old, old, lo, lsl #16
    accumulate word1
    ubfx word0, word0, #8, #16
    orr.w word0, word0, word1, lsl #16
    load_operands x
    str word0, [sums, #-8]
    asr.w old, word2, #8
    accumulate x
    ubfx word1, word1, #16, #8
    orr.w word1, word1, x, lsl #8
    str word1, [sums, #-4]
.endm

@ void mldsa_multiply_add24(uint8_t *sums, const int32_t a[count], const int32_t b[count], size_t count)
@ sums += a * b / 2^32, and each is then within PRODUCT_BOUND.
@ in: 0 <= a < Q, |b| <= NTT_BOUND    secret: sums, b
function mldsa_multiply_add24
    push.w {r4-r11, lr}
    mov32 q, Q
    mov32 q_inv, Q_INV
    mov32 radix, RADIX
    subs count, #8
    blo 2f
1:  four_sums
    four_sums
    subs.w count, count, #8
    bhs.w 1b
2:  adds count, #8
    beq 4f
3:  ldrh word0, [sums]              @ what a rejected candidate leaves over
    ldrsb word1, [sums, #2]
    load_operands x
    add.w old, word0, word1, lsl #16
    accumulate x
    strh x, [sums], #3
    lsrs x, x, #16
    strb x, [sums, #-1]
    subs count, #1
    bne 3b
4:  pop.w {r4-r11, pc}
end_function mldsa_multiply_add24
