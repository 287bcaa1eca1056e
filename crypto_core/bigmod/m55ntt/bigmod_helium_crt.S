/* From residues to digits, in one pass and with no carry chain.
 *
 * For each prime, x = a + w * b, by the block's weight w. The coefficient is then x0 + v * Q0, with
 * v = (x1 - x0) / Q0 modulo Q1. Refined Barrett multiplication gives v exactly from unreduced
 * residues. Q0 = Q0_HIGH * 2^22 + Q0_LOW, so the coefficient leaves Q0_HIGH * v to the next place
 * and keeps a word. A second round carries all of that word but its low 22 bits, taken as signed.
 * VSHLC moves each carry up a lane, through a core register from one vector to the next. */
#include "bigmod_helium_params.h"

#if HELIUM_SERVES_SET
#include "bigmod_helium.inc"

@ The pointers to a and b stand midway between the two primes' residues, so offsets reach both.
    .equ APART, POLYNOMIAL_BYTES / 2

digits      .req r0
plain       .req r1
weighted    .req r2
weights     .req r3
weight      .req r4
weight_q    .req r5
minus_q0    .req r6
minus_q1    .req r7
q0_low      .req r8
q0_high     .req r9
v_out       .req r10                @ the top lane of the vector before
carry_out   .req r11
minus_radix .req r12

sum      .req q0                    @ x0, and then the word that a place keeps
x1       .req q1
from_b   .req q2
quotient .req q3
carry    .req q4
v        .req q5
factor   .req q6
factor_q .req q7

@ A block has a row of two pairs, which each of its vectors reads.
.macro load_weight vector, at
    .if \vector == (VECTORS - 1)
        ldrd weight, weight_q, [weights], #8
    .else
        ldrd weight, weight_q, [weights, #\at]
    .endif
.endm

@ Leaves a vector's words in `sum`, while it makes digits of those before.
.macro crt_turn
    vqrdmulh.s32 quotient, from_b, weight_q
    vldrw.u32 x1, [plain, #APART]
    vmla.s32 x1, from_b, weight
    .if .Lfirst == 0
        vrshr.s32 carry, sum, #DIGIT_BITS
    .endif
    vmla.s32 x1, quotient, minus_q1
    load_weight .Lvector, 8
    .if .Lfirst == 0
        vmla.s32 sum, carry, minus_radix
    .endif
    vldrw.u32 from_b, [weighted, #-APART]
    .if .Lfirst == 0
        vshlc carry, carry_out, #32
    .endif
    vqrdmulh.s32 quotient, from_b, weight_q
    .if .Lfirst == 0
        vadd.i32 carry, sum, carry
    .endif
    vldrw.u32 sum, [plain, #-APART]
    vmla.s32 sum, from_b, weight
    .if .Lfirst == 0
        vstrw.32 carry, [digits], #16
    .endif
    vmla.s32 sum, quotient, minus_q0
    .if .Llast == 0
        load_weight (.Lvector+1)%VECTORS, 0
    .endif

    vsub.i32 x1, x1, sum
    vqdmulh.s32 quotient, x1, factor_q
    adds plain, #16
    vmul.i32 v, x1, factor
    vrshr.s32 quotient, quotient, #CRT_SHIFT
    adds weighted, #16
    vmla.s32 v, quotient, minus_q1
    .if .Llast == 0
        vldrw.u32 from_b, [weighted, #APART]
    .endif
    vmla.s32 sum, v, q0_low
    vshlc v, v_out, #32
    vmla.s32 sum, v, q0_high
.endm

@ int32_t helium_crt(int32_t digits[HELIUM_DIGITS], const helium_polynomial a[2],
@                    const helium_polynomial b[2], const int32_t *weights)
@ in: a and b are what helium_inverse gave; a + weights * b is within tables.py's COEFFICIENT_BOUND
@ out: its value at 2^22, in digits within 2^21 + 2^9, and as the result the carry from the top
@ secret: a, b
function BIGMOD_NAME(helium_crt)
    push {r4-r11, lr}
    vpush {d8-d15}
    add plain, plain, #APART
    add weighted, weighted, #APART
    mov32 r4, CRT_FACTOR
    vdup.32 factor, r4
    mov32 r4, CRT_QUOTIENT
    vdup.32 factor_q, r4
    load_weight 0, 0
    vldrw.u32 from_b, [weighted, #APART]
    mov32 minus_q0, -Q0
    mov32 minus_q1, -Q1
    mov32 q0_low, Q0_LOW
    mov q0_high, #Q0_HIGH
    mov32 minus_radix, -(1<<DIGIT_BITS)
    mov v_out, #0
    mov carry_out, #0

    each_vector crt_turn, BLOCKS, VECTORS
    vrshr.s32 carry, sum, #DIGIT_BITS
    vmla.s32 sum, carry, minus_radix
    vshlc carry, carry_out, #32
    vadd.i32 carry, sum, carry
    vstrw.32 carry, [digits]
    mla r0, v_out, q0_high, carry_out
    vpop {d8-d15}
    pop {r4-r11, pc}
end_function BIGMOD_NAME(helium_crt)

#else
#include "stack_note.inc"
#endif
