/* The transform and its inverse, each in four passes of two layers, with the registers of
 * ntt32.inc. No loop takes more than four columns, which keeps the code small.
 *
 * The inverse is a cyclic Cooley-Tukey transform, followed by a twist by zeta^-i that also removes
 * the factors 256 and 2^-32. The last layer and the twist are one Montgomery sum of two products. */
#include "asm.inc"
#include "mldsa_m4_constants.inc"
#include "ntt32.inc"

    poly     .req r0
    twiddles .req r1
    q        .req lr

    .equ POLY, 1024                 @ bytes
    .equ TWIDDLE_SET, 24
    .equ PASS_END, 0                @ on the stack: where `twiddles` ends a pass,
    .equ SET_END, 4                 @ and where `poly` ends the turns of one set
    .equ FRAME, 12

.macro open_transform table
    push.w {r4-r11, lr}
    sub.w sp, sp, #FRAME
    ldr.w twiddles, =\table
    mov32 q, Q
.endm

.macro close_transform
    add.w sp, sp, #FRAME
    pop.w {r4-r11, pc}
.endm

@ `count` columns, `apart` bytes from each other.
.macro spaced_columns count, apart, to_x1, to_x2
    .set .Lspaced_at, 0
    .rept \count
    ntt32_columns 1, .Lspaced_at, \to_x1, \to_x2
    .set .Lspaced_at, .Lspaced_at + \apart
    .endr
.endm

@ Two layers. Each of `sets` sets of twiddles starts `step` bytes after the one before, and serves
@ 64 / sets columns that lie `apart`. It leaves `poly` as it was.
.macro pass sets, step, apart, to_x1, to_x2
    add.w r2, twiddles, #\sets * TWIDDLE_SET
    str.w r2, [sp, #PASS_END]
1:  ntt32_load_twiddles
    .if \sets < 16
    add.w r2, poly, #64 / \sets * \apart
    str.w r2, [sp, #SET_END]
2:  spaced_columns 4, \apart, \to_x1, \to_x2
    ldr.w r2, [sp, #SET_END]
    ntt32_store_waiting
    add.w poly, poly, #4 * \apart
    cmp.w poly, r2
    bne.w 2b
    sub.w poly, poly, #64 / \sets * \apart
    .set .Lwaiting_at, -1
    .else
    spaced_columns 4, \apart, \to_x1, \to_x2
    .endif
    repeat_sets 1b, \step
    sub.w poly, poly, #\sets * \step
.endm

@ Moves `step` bytes on, and repeats until the twiddles of the pass are used up.
.macro repeat_sets label, step
    ldr.w r2, [sp, #PASS_END]
    ntt32_store_waiting
    add.w poly, poly, #\step
    cmp.w twiddles, r2
    bne.w \label
.endm

@ void mldsa_ntt(int32_t poly[256])
@ The standard's transform, in place and in its order.
@ in: |poly| <= Q    out: |poly| <= NTT_BOUND    secret: poly
function mldsa_ntt
    open_transform mldsa_m4_forward_twiddles
    pass 1, POLY, 4, 256, 512
    pass 4, 256, 4, 64, 128
    pass 16, 64, 4, 16, 32

    add.w r2, twiddles, #64 * TWIDDLE_SET   @ now each column has its own set
    str.w r2, [sp, #PASS_END]
3:  .irp column, 0, 1, 2, 3
    ntt32_load_twiddles waiting=\column
    ntt32_columns 1, (16 * \column), 4, 8
    .endr
    repeat_sets 3b, 64
    close_transform
end_function mldsa_ntt

    x0       .req r2                @ the inverse's first and last pass: a column in memory order
    x1       .req r3
    x2       .req r4
    x3       .req r5
    t        .req r6
    w        .req r7
    w_q      .req r8
    first    .req r7                @ the factors of two outputs
    second   .req r8
    third    .req r9
    fourth   .req r10
    sum_lo   .req r11
    q_inv    .req r12
    end      .req r12

    .equ LAST_ROW, 40

@ Layers 1 and 2 of the four words at byte `at`. Three of their four twiddles are 1.
.macro first_column at
    ldr.w x0, [poly, #\at]
    ldr.w x1, [poly, #\at + 4]
    ldr.w x2, [poly, #\at + 8]
    ldr.w x3, [poly, #\at + 12]
    .if \at > 0
    str.w t, [poly, #\at - 12]
    .endif
    ntt32_add_sub x0, x1
    ntt32_add_sub x2, x3
    ntt32_add_sub x0, x2
    str.w x0, [poly, #\at]
    str.w x2, [poly, #\at + 8]
    smmulr t, x3, w_q
    mls x3, x3, w, x1
    mla x3, t, q, x3
    str.w x3, [poly, #\at + 12]
    rsb t, x3, x1, lsl #1
.endm

@ The word at byte `at` = (lo * for_lo + hi * for_hi) / 2^32. It spoils for_lo.
.macro twisted_output at, lo, hi, for_lo, for_hi
    smull sum_lo, \for_lo, \lo, \for_lo
    smlal sum_lo, \for_lo, \hi, \for_hi
    ntt32_montgomery sum_lo, \for_lo, q, q_inv, t
    .if \at >= 0
    str.w \for_lo, [poly, #\at]
    .endif
.endm

.macro load_factors at
    ldr.w first, [twiddles, #\at]
    ldr.w second, [twiddles, #\at + 4]
    ldr.w third, [twiddles, #\at + 8]
    ldr.w fourth, [twiddles, #\at + 12]
.endm

@ Layers 7 and 8 and the twist, of one column.
.macro last_column at, row
    ldr.w x0, [poly, #\at]
    ldr.w x1, [poly, #\at + 256]
    ldr.w x2, [poly, #\at + 512]
    ldr.w x3, [poly, #\at + 768]
    ldr.w w, [twiddles, #\row]
    ldr.w w_q, [twiddles, #\row + 4]
    ntt32_butterfly x0, x1, w, w_q, q, t
    ntt32_butterfly x2, x3, w, w_q, q, t
    load_factors (\row + 8)
    twisted_output \at, x0, x2, first, second
    twisted_output -1, x0, x2, third, fourth
    mov.w x0, third
    load_factors (\row + 24)
    str.w x0, [poly, #\at + 512]
    twisted_output (\at + 256), x1, x3, first, second
    twisted_output (\at + 768), x1, x3, third, fourth
.endm

@ void mldsa_inverse_ntt(int32_t poly[256])
@ The standard's inverse, times 2^32, in place.
@ in: |poly| <= PRODUCT_BOUND    out: |poly| <= INVERSE_BOUND    secret: poly
function mldsa_inverse_ntt
    open_transform mldsa_m4_inverse_twiddles
    mov32 w, FOURTH_ROOT
    mov32 w_q, FOURTH_ROOT_Q
    add.w end, poly, #POLY
3:  .irp at, 0, 16, 32, 48
    first_column \at
    .endr
    str.w t, [poly, #52]
    adds poly, #64
    cmp poly, end
    bne.w 3b
    sub.w poly, poly, #POLY

    pass 4, 4, 64, 32, 16
    pass 16, 4, 256, 128, 64

    ldr.w twiddles, =mldsa_m4_last_twiddles
    mov32 q_inv, Q_INV
    add.w t, poly, #POLY / 4
    str.w t, [sp, #SET_END]
4:  .irp column, 0, 1
    last_column (4 * \column), (LAST_ROW * \column)
    .endr
    adds poly, #8
    adds twiddles, #2 * LAST_ROW
    ldr.w t, [sp, #SET_END]
    cmp.w poly, t
    bne.w 4b
    close_transform
end_function mldsa_inverse_ntt
