/* The transforms modulo P = 769, in place on 256 lanes: two passes of three layers each. No lane
 * is ever reduced, but for the products in the butterflies.
 *
 * A word is treated as the number low + 2^16 high, so that plain additions serve both lanes. Its
 * halves read as those lanes only while `low` is not negative, so a multiple of P lifts it. */
#include "ntt32.inc"
#include "saber_sharemul.inc"

    poly    .req r0
    table   .req r1
    x0      .req r2
    x1      .req r3
    x2      .req r4
    x3      .req r5
    x4      .req r6
    x5      .req r7
    x6      .req r8
    x7      .req r9
    twiddle .req r10
    t       .req r11
    q       .req r12
    rounder .req lr

#include "ntt16.inc"

    .equ SET, 7 * 4                 @ bytes of the twiddles of three layers

@ (lo, hi) = (lo + w * hi, lo - w * hi), from the Plantard word of -w. Both get the lift of lo.
@ With the bias added before the second multiplication, rounding down gives the centred product.
.macro butterfly lo, hi, twiddle, scratch
    smlawb \scratch, \twiddle, \hi, rounder
    smlawt \hi, \twiddle, \hi, rounder
    smlawb \scratch, q, \scratch, \lo
    smulwb \hi, q, \hi
    add.w \hi, \scratch, \hi, lsl #16
    rsb \lo, \hi, \lo, lsl #1
.endm

.macro begin twiddles, bytes
    enter_kernel poly, \bytes
    ldr.w table, =\twiddles
    movw q, #P
    mov.w rounder, #FLOOR_BIAS
.endm

@ Moves `step` bytes on, and repeats until `poly` is the word at [sp].
.macro repeat label, step, table_step=0
    add.w poly, poly, #\step
    ldr.w t, [sp]
    .if \table_step
    add.w table, table, #\table_step
    .endif
    cmp.w poly, t
    bne.w \label
.endm

@ After a pass that moved `moved` bytes, starts one that moves `bytes`.
.macro next_pass moved, bytes
    sub.w poly, poly, #\moved
    add.w t, poly, #\bytes
    str.w t, [sp]
.endm

.macro lift_first_half
    movw t, #FORWARD_LIFT
    .irp j, 0, 1, 2, 3
    sadd16 x\j, x\j, t
    .endr
.endm

@ void saber_sharemul_ntt16(int16_t poly[256])
@ in: |poly| <= 4096    out: NTT16_LEAST <= poly <= NTT16_MOST    secret: poly
function saber_sharemul_ntt16
    begin saber_sharemul_forward16, 64
1:  ntt16_three_layers poly, 0, 64, table, twiddle, t, butterfly, lift_first_half
    ntt16_three_layers poly, 4, 64, table, twiddle, t, butterfly, lift_first_half
    repeat 1b, 8

    add.w table, table, #SET
    next_pass 64, 512
2:  ntt16_three_layers poly, 0, 8, table, twiddle, t, butterfly
    ntt16_three_layers poly, 4, 8, table, twiddle, t, butterfly
    repeat 2b, 64, SET
    leave_kernel
end_function saber_sharemul_ntt16

@ Layers 1 to 3 of the inverse, where seven of the twelve twiddles are 1. The lift of x0 reaches
@ all eight results. Each other lift is just enough for a word that is to be multiplied.
.macro inverse_first_layers at
    .irp j, 0, 1, 2, 3, 4, 5, 6, 7
    ldr.w x\j, [poly, #\at + 8 * \j]
    .endr
    ldr.w twiddle, [table, #8]
    movw t, #INVERSE_LIFT
    add.w x0, x0, t
    ntt32_add_sub x0, x1
    ntt32_add_sub x2, x3
    ntt32_add_sub x4, x5
    ntt32_add_sub x6, x7
    .irp j, 3, 5, 7
    addw x\j, x\j, #SMALL_LIFT
    .endr
    ntt32_add_sub x0, x2
    ntt32_add_sub x4, x6
    butterfly x1, x3, twiddle, t
    butterfly x5, x7, twiddle, t
    addw x6, x6, #SMALL_LIFT
    addw x6, x6, #SMALL_LIFT
    ntt32_add_sub x0, x4
    str.w x0, [poly, #\at]
    butterfly x2, x6, twiddle, t
    ldr.w twiddle, [table, #20]
    ldr.w x0, [table, #24]
    .irp j, 2, 4, 6
    str.w x\j, [poly, #\at + 8 * \j]
    .endr
    butterfly x1, x5, twiddle, t
    butterfly x3, x7, x0, t
    .irp j, 1, 3, 5, 7
    str.w x\j, [poly, #\at + 8 * \j]
    .endr
.endm

@ void saber_sharemul_intt16(int16_t poly[256])
@ The cyclic inverse over the blocks. Block i is left times 64 psi^i, for the CRT to undo.
@ in: |lanes of poly| <= 4 * PRODUCT16_BOUND, each word being low + 2^16 high    secret: poly
@ out: |poly| <= INTT16_BOUND
function saber_sharemul_intt16
    begin saber_sharemul_inverse16, 512
1:  inverse_first_layers 0
    inverse_first_layers 4
    repeat 1b, 64

    next_pass 512, 64
2:  ntt16_three_layers poly, 0, 64, table, twiddle, t, butterfly, , 1
    ntt16_three_layers poly, 4, 64, table, twiddle, t, butterfly, , 1
    repeat 2b, 8, SET
    leave_kernel
end_function saber_sharemul_intt16
