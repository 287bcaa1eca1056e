/* From the planes of small numbers in Boolean shares to arithmetic shares modulo 32. A number lies
 * in the top five bits of a byte, so that bytewise arithmetic is modulo 32. */
#include "masking.inc"

.macro neighbours even, odd
    pkhtb r3, \odd, \even, asr #16
    str r3, [r0, #16]
    pkhbt r3, \even, \odd, lsl #16
    stm r0!, {r3}
.endm

@ The counter leaves its bits in planes 0, 1 and 3.
.macro load_count low, middle, high
    ldr.w \low, [r1]
    ldr.w \middle, [r1, #PLANE_BYTES]
    ldr.w \high, [r1, #(3 * PLANE_BYTES)]
.endm

@ void mlkem_share_gather(mlkem_numbers *out, const uint32_t planes[9][8], int doubled)
@ One share. Plane 8 is the top bit. Plane 7 is the next, or with `doubled` it goes under the count.
function mlkem_share_gather
    enter_gadget
    add lr, r1, #PLANE_BYTES
1:  cbz r2, 2f
    ldr.w r7, [r1, #(7 * PLANE_BYTES)]
    load_count r8, r9, r10
    b 3f
2:  load_count r7, r8, r9
    ldr.w r10, [r1, #(7 * PLANE_BYTES)]
3:  ldr.w r11, [r1, #(8 * PLANE_BYTES)]
    transpose4 r8, r9, r10, r11, r3
    mov.w r12, #0x88888888          @ the same, where the three lower rows are zero
    and.w r4, r12, r7, lsl #3
    and.w r5, r12, r7, lsl #2
    and.w r6, r12, r7, lsl #1
    and.w r7, r12, r7
    exchange_bits r4, r8, 4, 0x0f0f0f0f, r3
    exchange_bits r5, r9, 4, 0x0f0f0f0f, r3
    exchange_bits r6, r10, 4, 0x0f0f0f0f, r3
    exchange_bits r7, r11, 4, 0x0f0f0f0f, r3
    neighbours r4, r5               @ byte k of row w was number 8k + w
    neighbours r6, r7
    neighbours r8, r9
    neighbours r10, r11
    adds r0, #16
    adds r1, #4
    cmp r1, lr
    bne 1b
    leave_gadget
end_function mlkem_share_gather

out    .req r0
shares .req r1
gamma  .req r2
end    .req r3
r      .req r4      @ share 1
x      .req r5      @ share 0
g      .req r6
first  .req r7
second .req r8
t      .req r9

@ void mlkem_masked_to_arithmetic(mlkem_numbers *out, const mlkem_numbers shares[2],
@                                 const uint32_t *gamma)
@ out + share 1 = share 0 ^ share 1, modulo 32.    in: share 1 is uniform, and gamma fresh
@
@ Goubin's conversion: f(r) = (x ^ r) - r is affine over GF(2), and f(0) = x. So f(r) is
@ f(gamma ^ r) ^ f(gamma) ^ x. As x, gamma and gamma ^ r together give the number away, the buses and
@ the GE flags are flushed between the two terms; also between words, since they share gamma.
function mlkem_masked_to_arithmetic
    enter_gadget
    ldr gamma, [r2]
    add end, out, #256
1:  .rept 2
        ldr.w r, [shares, #256]
        ldr.w t, [sp]               @ between the shares, and then the result, on the memory bus
        ldr x, [shares], #4
        ldr.w t, [sp]
        eor.w g, gamma, r
        flush_alu out
        eor.w first, x, g
        usub8 first, first, g
        usub8 second, out, out
        eor.w second, x, gamma
        usub8 second, second, gamma
        eor.w second, second, x
        usub8 t, out, out
        eor.w first, first, second
        str first, [out], #4
        cmp.w out, end              @ takes f(gamma ^ r) out of its latch before gamma comes
    .endr
    bne 1b
    leave_gadget
end_function mlkem_masked_to_arithmetic
