/* The inverse transform modulo Q, by Cooley-Tukey butterflies: a cyclic transform of the 64 blocks,
 * whose early twiddles are mostly 1, and then a twist of each block that also removes all scaling.
 *
 * One product is far below Q/2, so the twist, a Barrett multiplication, gives the centred
 * coefficient itself. Only its low half is kept, and 16-bit multiplications suffice for that. */
#include "asm.inc"
#include "saber_hybrid_constants.inc"
#include "ntt32.inc"
#include "ntt32_inverse.inc"

    poly    .req r0
    t       .req r6                 @ as in ntt32.inc
    q       .req lr

@ Layers 1 to 3
    table   .req r1
    x0      .req r2
    x1      .req r3
    x2      .req r4
    x3      .req r5
    x4      .req r7
    x5      .req r8
    x6      .req r9
    x7      .req r10
    i       .req r11                @ the twiddle of order 4
    i_q     .req r12

.macro three_layers at
    .irp j, 0, 1, 2, 3, 4, 5, 6, 7
    ldr.w x\j, [poly, #\at + 16 * \j]
    .endr
    ntt32_store_waiting
    ntt32_add_sub x0, x1
    ntt32_add_sub x2, x3
    ntt32_add_sub x4, x5
    ntt32_add_sub x6, x7
    ntt32_add_sub x0, x2
    ntt32_add_sub x4, x6
    ntt32_butterfly x1, x3, i, i_q, q, t
    ntt32_butterfly x5, x7, i, i_q, q, t
    ntt32_add_sub x0, x4
    str.w x0, [poly, #\at]
    str.w x4, [poly, #\at + 64]
    smmulr t, x6, i_q               @ a butterfly, with a store inside it
    mls x6, x6, i, x2
    mla x6, t, q, x6
    str.w x6, [poly, #\at + 96]
    rsb x2, x6, x2, lsl #1
    ldr.w x0, [table]               @ the two twiddles of order 8, in registers that are now free
    ldr.w x4, [table, #4]
    ldr.w x6, [table, #8]
    ldr.w t, [table, #12]
    str.w x2, [poly, #\at + 32]
    ntt32_butterfly x1, x5, x0, x4, q, x4
    str.w x1, [poly, #\at + 16]
    str.w x5, [poly, #\at + 80]
    smmulr t, x7, t
    mls x7, x7, x6, x3
    mla x7, t, q, x7
    str.w x7, [poly, #\at + 112]
    rsb t, x7, x3, lsl #1
    .set .Lwaiting_at, \at + 48
.endm

@ void saber_hybrid_inverse_begin(int32_t poly[256])
@ Five layers, in place. One of the two routines below does the rest.
@ in: |poly| <= CRT_BOUND    out: |poly| <= INVERSE_BOUND    secret: poly
function saber_hybrid_inverse_begin
    add.w r3, poly, #1024
    push.w {r3-r11, lr}
    mov32 q, Q
    ldr.w table, =saber_hybrid_inverse_twiddles
    ldm.w table!, {i, i_q}
1:  .set .Lwaiting_at, -1
    .irp at, 0, 4, 8, 12
    three_layers \at
    .endr
    ntt32_repeat_eighths 1b

    add.w table, table, #16
    sub.w t, poly, #1024 - 128
    sub.w poly, poly, #1024
    str.w t, [sp]
    ntt32_inverse_layers_4_and_5
    pop.w {r3-r11, pc}
end_function saber_hybrid_inverse_begin

@ The last layer and the twist, on coefficients n and n + 128
    .unreq table
    sum     .req r1
    table   .req r2
    low     .req r3
    high    .req r4
    low_sum .req r5
    high_sum .req r7
    w       .req r8
    w_q     .req r9
    twists  .req r10                @ the low half of each twist
    low_q   .req r11                @ and the negative of its w_q
    high_q  .req r12

@ out = x * twist - quotient * Q, plus the register `plus` if one is named, in the low half.
.macro twist out, x, x_q, half, plus
    smmulr t, \x, \x_q
    .ifb \plus
    smulb\half \x, \x, twists
    .else
    smlab\half \x, \x, twists, \plus
    .endif
    smlabb \out, t, q, \x
.endm

@ A turn takes one block of each half.
.macro last_layer plus_low, plus_high
    add.w r3, poly, #512
    push.w {r3-r11, lr}
    mov32 q, Q
    ldr.w table, =saber_hybrid_last_twiddles
1:  ldm.w table!, {w, w_q, twists, low_q, high_q}
    ntt32_last_layer sum, poly, \plus_low, \plus_high
    ldr.w low, [sp]
    strh.w t, [sum, #6 + 256]
    adds poly, #16
    adds sum, #8
    cmp.w poly, low
    bne.w 1b
    pop.w {r3-r11, pc}
.endm

@ void saber_hybrid_inverse_store(const int32_t poly[256], saber_hybrid_sum *sum)
@ in: one product, from saber_hybrid_inverse_begin    out: sum = it, modulo 2^16    secret: both
function saber_hybrid_inverse_store
    last_layer
end_function saber_hybrid_inverse_store

@ The same, added to `sum`.
function saber_hybrid_inverse_add
    last_layer low_sum, high_sum
end_function saber_hybrid_inverse_add
