/* From the Boolean shares of small numbers to arithmetic shares, two coefficients at a time. */
#include "masking.inc"

@ The sampler's adders leave the four bits of a count in these planes.
.macro count_planes operation, base
    \operation r4, [\base]
    \operation r5, [\base, #PLANE_BYTES]
    \operation r6, [\base, #(3 * PLANE_BYTES)]
    \operation r7, [\base, #(7 * PLANE_BYTES)]
.endm

@ void saber_share_nibbles(uint32_t nibbles[8][4], const uint32_t planes[8][8])
@ One share. Nibble m of word n of each four is that of coefficient 4m + n of 32.
function saber_share_nibbles
    enter_gadget
    add r2, r1, #PLANE_BYTES
1:  count_planes ldr, r1
    transpose4 r4, r5, r6, r7, r3
    stm r0!, {r4-r7}
    adds r1, #4
    cmp r1, r2
    bne 1b
    leave_gadget
end_function saber_share_nibbles

out     .req r0
nibbles .req r1
masks   .req r2
offset  .req r3
gamma   .req r4
lanes   .req r5     @ the low nibble of both halves
word0   .req r6
word1   .req r7
r       .req r8
x       .req r9     @ the number, under the Boolean mask r
g       .req r10
first   .req r11
second  .req r12
count   .req lr

@ Goubin's conversion: f(r) = (x ^ r) - r is affine over GF(2), and f(0) = x. So f(r),
@ the number minus r, is f(gamma ^ r) ^ f(gamma) ^ x. As x, gamma and gamma ^ r together give the
@ number away, the buses and the GE flags are flushed between the two terms.
.macro convert m
    ldr.w r, [masks, #(16 * \m)]
    ldr.w gamma, [sp]                   @ between r and the result on the memory bus
    and.w x, lanes, word0, lsr #(4 * \m)
    eor.w x, x, r
    eor.w g, gamma, r
    flush_alu out
    and.w second, lanes, word1, lsr #(4 * \m)
    eor.w x, x, second
    flush_alu out
    eor.w first, x, g
    usub16 first, first, g
    usub16 second, out, out
    eor.w second, x, gamma
    usub16 second, second, gamma
    eor.w second, second, x
    flush_alu out
    eor.w first, first, second
    usub16 first, first, offset
    str.w first, [out, #(16 * \m)]
.endm

@ void saber_masked_to_arithmetic(uint32_t out[128], const uint32_t nibbles[2][32],
@                                 const uint32_t masks[129], uint32_t offset)
@ out + masks = the numbers - offset, modulo 2^16 in each half, so the masks are the other share.
@ Word i of each 16 holds coefficients i and i + 16 of 32. The last mask is gamma.
function saber_masked_to_arithmetic
    enter_gadget
    orr offset, offset, offset, lsl #16
    ldr gamma, [masks, #512]
    str gamma, [sp]
    mov lanes, #0x000f000f
    mov count, #32
1:  ldr.w word1, [nibbles, #128]
    ldr.w gamma, [sp]
    ldr word0, [nibbles], #4
    .irp m, 0, 1, 2, 3
        convert \m
    .endr
    adds out, #4
    adds masks, #4
    sub count, count, #1
    tst count, #3
    bne 1b
    adds out, #48
    adds masks, #48
    cmp count, #0
    bne 1b
    flush_store out
    leave_gadget
end_function saber_masked_to_arithmetic
