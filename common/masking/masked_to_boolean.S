/* From arithmetic to Boolean shares: a ripple-carry adder on 32 coefficients at a time. */
#include "masking.inc"

planes .req r0
masks  .req r1
bits   .req r2
groups .req r3
left   .req r4      @ planes to go
in0    .req r5      @ a plane of a, which is share 0
in1    .req r6      @ and of b, which is share 1
rho    .req r7      @ keeps a and b apart
p_1     .req r8
carry0 .req r9
carry1 .req r10
guard  .req r11
sum0   .req r12
t      .req lr

@ void saber_masked_to_boolean(masked_planes *, const uint32_t masks[8][3], size_t bits)
@ in: the planes of a and b    out: Boolean shares of the planes of a + b modulo 2^bits
@
@ Each of a and b must be independent of the secret, but need not be uniform: a chosen ciphertext
@ can make both zero. The carry out is a ^ (a ^ b) & (a ^ carry). A step permutes the masks of the
@ carry and the guard, so three random words serve all planes of 32 coefficients.
function saber_masked_to_boolean
    enter_gadget
    movs groups, #8
1:  ldr carry0, [masks, #4]
    ldr guard, [masks, #8]
    mov carry1, carry0
    mov left, bits
2:  ldr in0, [planes]
    ldr rho, [masks]
    ldr in1, [planes, #SHARE_1]
    ldr rho, [masks]                @ between b and the next a on the memory bus
    eor.w sum0, carry0, in0
    eor.w carry0, guard, in0
    eor.w p_1, in1, rho
    eor.w in1, carry1, in1          @ share 1 of the sum
    str in1, [planes, #SHARE_1]
    flush_store masks
    eor.w in0, in0, rho             @ with p_1, a sharing of a ^ b
    and_xor and, carry0, guard, in0, p_1, sum0, carry1, t
    str sum0, [planes], #PLANE_BYTES
    flush_store masks
    forget t, masks
    mov.w carry1, guard
    mov.w guard, sum0
    subs left, #1
    bne 2b
    sub planes, planes, bits, lsl #5
    adds planes, #4
    adds masks, #12
    subs groups, #1
    bne 1b
    leave_gadget
end_function saber_masked_to_boolean
