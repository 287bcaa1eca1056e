/* From the coefficients of two products to signed limbs. */
#include "bigmod_passes.inc"

    .equ BITS, 11                   @ of a limb

first  .req r1
second .req r2
left   .req r3
rest   .req r12                     @ the carry, times 2^BITS

@ Writes the limbs of the sums over 2^\shift, four a turn.
.macro carry_through shift
1:  ldm.w first!, {r4-r7}
    ldm.w second!, {r8-r11}
    carry_one \shift, r4, r8
    carry_one \shift, r5, r9
    carry_one \shift, r6, r10
    carry_one \shift, r7, r11
    subs.w left, left, #4
    bne.w 1b
.endm

.macro carry_one shift, x, y
    add.w \x, \x, \y
    add.w rest, \x, rest, asr #BITS
    sbfx \x, rest, #\shift, #BITS
    sub.w rest, rest, \x, lsl #\shift
    strh \x, [at], #2
.endm

@ void bigmod_ntt_carry_low(int16_t r[count], const int32_t x[count], const int32_t y[count],
@                           size_t count)
@ The limbs of (x + y) / 2, modulo 2^(11 * count). For a cyclic and a negacyclic product of the same
@ factors, that is the low half of the whole one. Each sum must be even, and `count` a multiple of 4.
@ in: |x|, |y| <= CRT_RESULT    out: -1024 <= r <= 1023    secret: r, x, y
function bigmod_ntt_carry_low
    enter_kernel
    mov.w rest, #0
    carry_through 1
    leave_kernel
end_function bigmod_ntt_carry_low

@ void bigmod_ntt_carry_round(int16_t r[count], const int32_t x[count], const int32_t y[count],
@                             size_t count)
@ The limbs of the number r that is x + y modulo 2^(11 * count) - 1, if its top two limbs are zero.
@ Then the top two sums give the carry that goes round: what the others add to it is under a quarter.
@ in: |x|, |y| <= CRT_RESULT    out: -1024 <= r <= 1023    secret: r, x, y
function bigmod_ntt_carry_round
    enter_kernel
    add.w r4, first, left, lsl #2
    add.w r8, second, left, lsl #2
    ldmdb r4, {r5, r6}
    ldmdb r8, {r9, r10}
    add.w r5, r5, r9
    add.w r6, r6, r10
    add.w rest, r6, r5, asr #BITS
    add.w rest, rest, #1 << (BITS - 1)
    carry_through 0
    leave_kernel
end_function bigmod_ntt_carry_round
