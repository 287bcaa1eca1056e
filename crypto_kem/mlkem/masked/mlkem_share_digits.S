/* Makes masks modulo q of random bytes. */
#include "masking.inc"
#include "mlkem_constants.inc"

to      .req r0
end     .req r9
low     .req r3
high    .req r4
carry   .req r5
first   .req r6
second  .req r7
q       .req r10

@ digit = the whole part of q times the fraction in `upper` and low. `next` and low keep the rest.
.macro next_digit digit, upper, next
    umull low, \next, low, q
    mov.w \digit, #0
    umlal \next, \digit, \upper, q
.endm

@ void mlkem_share_make_masks(int16_t poly[256])
@ Each 64 random bits become their first four digits in base q. Nothing is rejected, so every call
@ takes one path. A digit is within 2^-52 of uniform, and the four 2^-17.
function mlkem_share_make_masks
    enter_gadget
    movw q, #Q
    add.w end, to, #512
1:  ldm.w to, {low, high}
    .rept 2
        next_digit first, high, carry
        next_digit second, carry, high
        pkhbt first, first, second, lsl #16
        str first, [to], #4
    .endr
    cmp to, end
    bne 1b
    leave_gadget
end_function mlkem_share_make_masks
