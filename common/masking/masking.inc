/* What the gadgets share. docs/security/masking.md gives the leakage model behind these rules.
 *
 * A secret x is held as two words with x = x0 ^ x1. No register, bus, operand latch or memory
 * cell may go from one share of a word to the other, or between any two values that reveal a secret
 * together. So the order of instructions, and of the operands of each, is part of the design. */
#include "asm.inc"

@ Every routine that touches a share lies between these two. The push moves the caller's public
@ values over the buses, and none of the routine's own stay in a register or a flag.
.macro enter_gadget
    push {r3-r11, lr}
.endm

.macro leave_gadget
    movs r0, #0
    movs r1, #0
    adds r2, r0, r1                 @ clears the carry,
    uadd8 r12, r0, r0               @ and this the GE flags
    mov lr, r0
    pop {r3-r11, pc}
.endm

@ A routine that runs a plain kernel on one share.
.macro on_a_share name, kernel
function \name
    enter_gadget
    bl \kernel
    leave_gadget
end_function \name
.endm

@ Puts a public register on both operand buses and on the result bus.
.macro flush_alu public
    orr.w \public, \public, \public
.endm

@ The same, and into a register whose value is done with.
.macro forget register, public
    orr.w \register, \public, \public
.endm

@ Puts it on both operand buses and on the memory bus, by way of the slot where `enter_gadget` left r3.
.macro flush_store public
    str \public, [sp]
.endm

.macro unrotated op, out, left, right
    \op\().w \out, \left, \right
.endm

@ x = from ^ (b & c), or with `op` = bic, x = from ^ (~b & c). `from` is x itself unless given.
@
@ The shares of `from` mask the four products, so they must be independent of those of b and c.
@ Given b and c, this permutes the sharings of `from`: it needs no randomness, and leaves a uniform
@ sharing uniform. The partial sums alternate between t and x, so that a product never overwrites
@ another, and on the second bus a product only follows and precedes one of its own factors.
@ t is left with most of x1: forget it before x is a factor.
.macro and_xor op, x0, x1, b0, b1, c0, c1, t, from0, from1, with=unrotated
    .ifb \from0
        and_xor \op, \x0, \x1, \b0, \b1, \c0, \c1, \t, \x0, \x1, \with
    .else
        \with \op, \t, \c0, \b0
        \with eor, \t, \from0, \t
        \with \op, \x0, \c1, \b0
        \with eor, \x0, \t, \x0
        \with and, \t, \b1, \c1
        \with eor, \t, \from1, \t
        \with and, \x1, \c0, \b1
        \with eor, \x1, \t, \x1
    .endif
.endm

@ Exchanges the bits of `upper` under the mask with those `distance` places further up in `lower`.
.macro exchange_bits lower, upper, distance, mask, t
    eor.w \t, \upper, \lower, lsr #\distance
    and.w \t, \t, #\mask
    eor.w \upper, \upper, \t
    eor.w \lower, \lower, \t, lsl #\distance
.endm

@ Transposes the 4 x 4 matrix that each nibble position of four words holds.
.macro transpose4 w0, w1, w2, w3, t
    exchange_bits \w0, \w1, 1, 0x55555555, \t
    exchange_bits \w2, \w3, 1, 0x55555555, \t
    exchange_bits \w0, \w2, 2, 0x33333333, \t
    exchange_bits \w1, \w3, 2, 0x33333333, \t
.endm

@ A plane holds one bit of each of 256 coefficients. The planes of share 1 follow those of share 0.
@ A scheme that needs more planes includes a gadget's file in one of its own, after defining
@ MASKED_PLANES, and the routines' names as others: ML-KEM does.
#ifndef MASKED_PLANES
#define MASKED_PLANES 13
#endif
.set PLANE_BYTES, 32
.set SHARE_1, MASKED_PLANES * PLANE_BYTES
