/* The inverse of saber_nussbaumer_forward.S, for limbs 0 to 15 only: the product of a Toeplitz
 * matrix needs no more. The passes run in reverse order, on whole words. */
#include "saber_nussbaumer.inc"

spare0  .req r8
spare1  .req r9
count   .req r10
output  .req r11
cursor  .req r12
middle  .req lr

    .equ SCALE_BITS, 8      @ 5 from the 32 residues, 3 from saber_toeplitz_combine

.macro store_word register, j
    locate_in_block
    str.w \register, [middle, #(512 * (.Lindex % 4) + 128 * \j + .Lin_block)]
.endm

.macro inner_step
    ldm cursor!, {r0-r7}
    each_coefficient no_action, 16, .Ltwist, .Lfirst
    inverse_step
    each_coefficient store_word, 16, .Ltwist, .Lfirst
.endm

@ The share of the even residues, left where they were.
.macro even_step first
    ldm middle, {r0-r7}
    each_coefficient no_action, 4, 0, \first
    inverse_step
    stm middle!, {r0-r7}
.endm

@ Loads the even share of coefficient `exponent` of element k, which even_step kept in register
@ number `real` or `imaginary`. `middle` is `past` bytes beyond the start of the block.
.macro load_share register, k, exponent, real, imaginary, past
    .set .Lindex, (\exponent + 4) % 4
    .set .Lword, 8 * (.Lindex % 2) + \real + (\imaginary - \real) * (.Lindex / 2)
    ldr \register, [middle, #(4 * .Lword - \past)]
.endm

.macro load_shares k, first, real, imaginary
    load_share spare0, \k, (\first-\k), \real, \imaginary, (96+32*\first)
    load_share spare1, \k, (\first-\k+2), \real, \imaginary, (96+32*\first)
.endm

.macro add_shares k
    add x\k\()_re, spare0
    add x\k\()_im, spare1
    ubfx x\k\()_re, x\k\()_re, #SCALE_BITS, #15
    ubfx x\k\()_im, x\k\()_im, #SCALE_BITS, #15
.endm

.macro store_coefficient register, k
    strh.w \register, [output, #(8 * \k + 128 * .Lindex)]
.endm

@ The share of the odd residues, added to the other.
.macro odd_step first
    ldm middle!, {r0-r7}
    each_coefficient no_action, 4, 1, \first
    inverse_step
    load_shares 0, \first, 0, 1
    add_shares 0
    load_shares 1, \first, 4, 5
    add_shares 1
    load_shares 2, \first, 2, 3
    add_shares 2
    load_shares 3, \first, 7, 6
    add_shares 3
    each_coefficient store_coefficient, 4, 1, \first
.endm

@ void saber_nussbaumer_inverse(saber_nussbaumer_poly *out, const saber_nussbaumer_residues *in,
@                               uint32_t scratch[512])
@ in:  8 times the residues of a sequence of 32 limbs, modulo 2^32; `out` may lie inside
@ out: its first 16 limbs. The passes give 256 times each coefficient, exact in all 32 bits; the
@      shift leaves 24, of which the low 15 are stored.
@ secret: all    stack: 36
function saber_nussbaumer_inverse
    push {r4-r11, lr}
    mov output, r0
    mov cursor, r1
    mov middle, r2
    .p2align 2
    each_inner_step inner_step
    mov.w count, #16
1:  even_step 0
    even_step 1
    odd_step 0
    odd_step 1
    add.w output, output, #2            @ columns start at bytes 0, 2, 4, 6, 32 and so on
    sub.w count, count, #1
    tst.w count, #3
    bne 1b
    add.w output, output, #24
    cmp.w count, #0
    bne 1b
    pop {r4-r11, pc}
end_function saber_nussbaumer_inverse
