/* A full adder on planes in Boolean shares, from which the sampler counts bits. */
#include "masking.inc"

at_a  .req r0
at_b  .req r1
at_c  .req r2
end   .req r3
a_0   .req r4
b_0   .req r5
c_0   .req r6
a_1   .req r7
b_1   .req r8
c_1   .req r9
sum0  .req r10
sum1  .req r11
guard .req r12
t     .req lr

@ void saber_masked_full_add(uint32_t a[8], uint32_t b[8], const uint32_t c[8], uint32_t *guard)
@ a, b = the low and the high bit of a + b + c. The pointers are to share 0 in a masked_planes.
@ in, out: a, b and the guard have uniform and independent masks; so has c, or both its shares are 0
@
@ The high bit is a ^ (a ^ b) & (a ^ c). It takes the guard as its mask, and a share of a ^ c, which
@ no output depends on any longer, is the next guard.
function saber_masked_full_add
    enter_gadget
    ldr guard, [r3]
    add end, at_a, #PLANE_BYTES
1:  ldr.w c_1, [at_c, #SHARE_1]
    ldr.w a_0, [at_a]
    ldr c_0, [at_c], #4
    ldr.w b_0, [at_b]
    ldr.w a_1, [at_a, #SHARE_1]
    ldr.w b_1, [at_b, #SHARE_1]
    eor.w b_0, b_0, a_0
    eor.w sum0, b_0, c_0
    eor.w c_0, c_0, a_0
    eor.w a_0, a_0, guard
    eor.w b_1, b_1, a_1
    eor.w sum1, b_1, c_1
    eor.w c_1, c_1, a_1
    eor.w a_1, guard, a_1
    and_xor and, a_0, a_1, b_0, b_1, c_0, c_1, t
    str.w sum1, [at_a, #SHARE_1]
    str.w a_1, [at_b, #SHARE_1]
    str sum0, [at_a], #4
    str a_0, [at_b], #4
    orr.w guard, c_1, #0            @ as operand A: the latch of B still holds a product with c_0
    cmp at_a, end
    bne 1b
    ldr r3, [sp]
    str guard, [r3]
    leave_gadget
end_function saber_masked_full_add
