/* Nussbaumer's transform, by additions alone.
 *
 * With y = x^16, a polynomial is the sum of 16 limbs a_i(y) x^i over Z[y]/(y^16 + 1), where y has
 * order 32. Residue r is the sum of a_i y^(ri). Write i = j + 4k and z = y^4:
 *
 *     outer pass:  B[r][j] = sum over k of a_(j + 4k) z^(rk)       for r < 8, two lanes a word
 *     inner pass:  residue r + 8t = sum over j of B[r][j] y^(rj) y^(8tj) */
#include "saber_nussbaumer.inc"

even    .req r8
odd     .req r9
middle  .req r10
output  .req r11
cursor  .req r12
last    .req lr

@ Lifts limbs 0 to 3, and so every lane of B, clear of zero, so that no lane borrows.
    .equ LIFT, 0x80008000

.macro load_even register, k
    ldr.w \register, [even, #(8 * \k + 128 * .Lindex)]
.endm

.macro load_odd register, k
    ldr.w \register, [odd, #(8 * \k + 128 * .Lindex)]
.endm

.macro outer_step load, twist, first
    each_coefficient \load, 4, \twist, \first
    add.w x0_re, x0_re, #LIFT
    add.w x0_im, x0_im, #LIFT
    forward_step
    stm cursor!, {r0-r7}
.endm

.macro load_lane register, j
    locate_in_block
    ldrh.w \register, [middle, #(256 * (.Lindex % 4) + 128 * (\j / 2) + .Lin_block + 2 * (\j % 2))]
.endm

.macro inner_step
    each_coefficient load_lane, 16, .Ltwist, .Lfirst
    forward_step
    stm output!, {r0-r7}
.endm

@ void saber_nussbaumer_forward(saber_nussbaumer_residues *out, const saber_nussbaumer_poly *even,
@                               const saber_nussbaumer_poly *odd, uint32_t scratch[256])
@ in:  coefficients all in [0, 8191], or all in [-160, 160]; they may lie inside `out`
@ out: the even residues of even + L and the odd residues of odd + L, exact in all 32 bits, where L
@      has 2^15 in each coefficient of limbs 0 to 3. L is 0 modulo q, and its residues are 0 modulo
@      2^16, so it changes neither a product nor the low half of a word.
@ secret: all    stack: 36
function saber_nussbaumer_forward
    push {r4-r11, lr}
    mov output, r0
    mov even, r1
    mov odd, r2
    mov middle, r3
    mov cursor, r3
    add.w last, r3, #1024
    .p2align 2
1:  outer_step load_even, 0, 0
    outer_step load_even, 0, 1
    outer_step load_odd, 1, 0
    outer_step load_odd, 1, 1
    sub.w r0, cursor, middle            @ columns start at bytes 0, 4, 32, 36, 64 and so on
    lsls r0, r0, #25
    ite cs
    movcs r0, #4
    movcc r0, #28
    add even, r0
    add odd, r0
    cmp cursor, last
    bne 1b
    .p2align 2
    each_inner_step inner_step
    pop {r4-r11, pc}
end_function saber_nussbaumer_forward
