/* The transform (FIPS 203, algorithm 9) by Cooley-Tukey butterflies, in passes over 2, 2 and 3
 * layers. Each layer adds U to the bound. */
#include "mlkem_columns.inc"

@ Twiddles: x4, then x5 and x6.
.macro two_layers
    butterfly x0, x2, x4
    butterfly x1, x3, x4
    butterfly x0, x1, x5
    butterfly x2, x3, x6
.endm

@ The same in the first pass, which has a register to spare.
.macro first_layers
    four_butterflies x0, x1, x2, x3, x4, x5, x6, spare=x7
.endm

@ A row has the twiddles in the order of their use. A store costs least right after a load, and the
@ registers that it frees take further twiddles.
.macro three_layers column, row
    load_columns 4, \column, 0, 1, 2, 3, 4, 5, 6, 7
    ldr w, [table, #\row]
    butterfly x0, x4, w
    butterfly x1, x5, w
    butterfly x2, x6, w
    butterfly x3, x7, w
    ldr w, [table, #\row + 4]
    butterfly x0, x2, w
    butterfly x1, x3, w
    ldr w, [table, #\row + 8]
    butterfly x0, x1, w
    ldr w, [table, #\row + 12]
    store_columns 4, \column, 0, 1
    butterfly x2, x3, w
    ldr w, [table, #\row + 16]
    ldr x0, [table, #\row + 20]
    ldr x1, [table, #\row + 24]
    store_columns 4, \column, 2, 3
    four_butterflies x4, x5, x6, x7, w, x0, x1, spare=x2
    .if \column + COLUMN_BYTES == 4
        ldr.w w, [sp]
    .endif
    store_columns 4, \column, 4, 5, 6, 7
.endm

@ Layers 3 to 7 of the polynomial at `data`, and the return from either routine below.
    .section .text.mlkem_later_layers, "ax", %progbits
    .p2align 2
    .type mlkem_later_layers, %function
    .thumb_func
mlkem_later_layers:
    address_of x7, mlkem_forward_twiddles + 12
    add.w w, data, #512
2:  ldm.w x7!, {x4, x5, x6}
    two_layer_block two_layers, 32
    cmp.w data, w
    bne.w 2b
    sub.w data, data, #512
    mov.w table, x7
    three_layer_pass three_layers, 28
    leave_kernel
end_function mlkem_later_layers

@ void mlkem_ntt(int16_t poly[256])
@ in: |poly| <= 2 * Q    out: |poly| <= 2 * Q + 7 * U    secret: poly
function mlkem_ntt
    enter_kernel
    mov.w data, r0
    load_modulus
    address_of x7, mlkem_forward_twiddles
    ldm.w x7, {x4, x5, x6}
    two_layer_block first_layers, 128
    sub.w data, data, #512
    b.w mlkem_later_layers
end_function mlkem_ntt

@ Noise is so small that its first two layers need no reduction. They are then linear over the
@ integers, so plain multiplies serve two coefficients at once, held as low + 2^16 high. A multiple of
@ q lifts both above zero, and so makes them the word's two halves.
small   .req r8
etas    .req r10        @ eta in both halves
lift    .req r11        @ SMALL_LIFT - eta in both halves
root1   .req r4         @ the twiddles themselves: root1^2 = -1, root2^2 = root1, root3 = root1 root2
root2   .req r5
root3   .req r6

.macro small_layers
    ldrb x1, [small, #32]
    ldrb x2, [small, #64]
    ldrb x3, [small, #96]
    ldrb x0, [small], #1
    .irp x, x0, x1, x2, x3
        orr.w \x, \x, \x, lsl #12
        and.w \x, \x, #0x000f000f
    .endr
    add.w x0, x0, lift
    .irp x, x1, x2, x3
        sub.w \x, \x, etas
    .endr
    mla x2, x2, root1, x0               @ the even half, modulo X^128 - root1
    rsb x0, x2, x0, lsl #1              @ and modulo X^128 + root1
    mul t, x1, root2
    mla t, x3, root3, t                 @ root2 times the odd half of the first
    mul x1, x1, root3
    mla x1, x3, root2, x1               @ root3 times the odd half of the second
    add.w x3, x0, x1
    sub.w x0, x0, x1
    add.w x1, x2, t
    sub.w x2, x2, t
    str x2, [data, #128]
    str x3, [data, #256]
    str x0, [data, #384]
    str x1, [data], #4
.endm

@ void mlkem_ntt_small(int16_t out[256], const uint8_t small[128], unsigned eta)
@ in: eta is 2 or 3, and no nibble is above 2 eta    out: |out| <= NTT_BOUND    secret: small, out
function mlkem_ntt_small
    enter_kernel
    mov.w data, r0
    mov.w small, r1
    orr.w etas, r2, r2, lsl #16
    mov32 lift, SMALL_LIFT * 0x10001
    sub.w lift, lift, etas
    mov32 root1, ROOT_1
    mov32 root2, ROOT_2
    mov32 root3, ROOT_3
    add.w stop, data, #128 - 4
1:  small_layers
    cmp.w data, stop
    small_layers
    bne.w 1b
    sub.w data, data, #128
    load_modulus
    b.w mlkem_later_layers
end_function mlkem_ntt_small
