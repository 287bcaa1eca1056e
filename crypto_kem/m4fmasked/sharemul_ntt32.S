/* The transforms modulo Q = 44683393, between 256 coefficients and 64 blocks modulo x^4 - zeta.
 * Each is three passes of two layers, with the registers of ntt32.inc. */
#include "ntt32.inc"
#include "sharemul.inc"

    poly    .req r0
    in      .req r1
    x0      .req r2
    x1      .req r3
    x2      .req r4
    x3      .req r5
    t       .req r6
    scales  .req r7                 @ C in the low half, D in the high
    w2      .req r9
    w2_q    .req r10
    w3      .req r11
    w3_q    .req r12
    q       .req lr

@ Q = C^2 + D^2, so the first twiddle is D/C. Scaled by C, its butterfly needs no reduction:
@ (lo, hi) = (C lo + D hi, C lo - D hi).
.macro scaled_butterfly lo, hi
    smulbb t, \lo, scales
    smlabt \lo, \hi, scales, t
    rsb \hi, \lo, t, lsl #1
.endm

@ Layers 1 and 2, from lanes whose quarters start `gap` bytes apart.
.macro first_pass gap
    enter poly, 256
    mov32 q, Q
    mov32 scales, SCALES
    mov32 w2, SECOND_LAYER_0
    mov32 w2_q, SECOND_LAYER_0_Q
    mov32 w3, SECOND_LAYER_1
    mov32 w3_q, SECOND_LAYER_1_Q
1:  .set .Lwaiting_at, -1
    .irp k, 0, 1, 2, 3, 4, 5, 6, 7
    .irp j, 0, 1, 2, 3
    ldrh.w x\j, [in, #\j * \gap + \k / 4 * 8 + LANE_AT(\k)]
    .endr
    ntt32_store_waiting
    scaled_butterfly x0, x2
    scaled_butterfly x1, x3
    ntt32_butterfly x0, x1, w2, w2_q, q, t
    ntt32_butterfly_to t, x2, x3, w3, w3_q, q, t
    str.w x0, [poly, #4 * \k]
    str.w x1, [poly, #4 * \k + 256]
    str.w x3, [poly, #4 * \k + 768]
    .set .Lwaiting_at, 4 * \k + 512
    .endr
    ldr.w x0, [sp]
    ntt32_store_waiting
    adds poly, #32
    adds in, #16
    cmp.w poly, x0
    bne.w 1b
    b.w saber_sharemul_ntt32_later_passes
.endm

@ void saber_sharemul_ntt32(int32_t out[256], const int16_t in[256])
@ C times the transform of `in`, which is in lane order.
@ in: |in| <= 4096    out: |out| <= NTT32_BOUND    secret: both
function saber_sharemul_ntt32
    first_pass 128
end_function saber_sharemul_ntt32

@ void saber_sharemul_ntt32_in_place(int32_t poly[256])
@ The same, where each quarter of the input fills the upper half of that quarter of `poly`.
function saber_sharemul_ntt32_in_place
    add.w in, poly, #128
    first_pass 256
end_function saber_sharemul_ntt32_in_place

@ Layers 3 to 6. No C function: `first_pass` branches here, and this returns for it.
function saber_sharemul_ntt32_later_passes
    add.w x0, poly, #768
    sub.w poly, poly, #256
    ldr.w r1, =saber_sharemul_forward32
    str.w x0, [sp]
1:  ntt32_load_twiddles
    ntt32_columns 16, 0, 64, 128
    ntt32_repeat 1b, 256

    sub.w poly, poly, #1024
2:  ntt32_load_twiddles
    ntt32_columns 4, 0, 16, 32
    ntt32_repeat 2b, 64
    leave
end_function saber_sharemul_ntt32_later_passes

@ void saber_sharemul_intt32(int32_t poly[256])
@ The cyclic inverse over the blocks, in place. Block i is left times 64 psi^i, for the CRT to undo.
@ in: |poly| <= 4 * PRODUCT32_BOUND    out: |poly| <= INTT32_BOUND    secret: poly
function saber_sharemul_intt32
    enter poly, 1024
    mov32 q, Q
    mov32 w3, FOURTH_ROOT
    mov32 w3_q, FOURTH_ROOT_Q
1:  .set .Lwaiting_at, -1           @ three of the first four twiddles are 1
    .irp at, 0, 4, 8, 12, 64, 68, 72, 76
    .irp j, 0, 1, 2, 3
    ldr.w x\j, [poly, #\at + 16 * \j]
    .endr
    ntt32_store_waiting
    ntt32_add_sub x0, x1
    ntt32_add_sub x2, x3
    ntt32_add_sub x0, x2
    ntt32_butterfly_to t, x1, x3, w3, w3_q, q, t
    str.w x0, [poly, #\at]
    str.w x2, [poly, #\at + 32]
    str.w x3, [poly, #\at + 48]
    .set .Lwaiting_at, \at + 16
    .endr
    ntt32_repeat 1b, 128

    sub.w x0, poly, #1024 - 64
    sub.w poly, poly, #1024
    ldr.w r1, =saber_sharemul_inverse32
    str.w x0, [sp]
2:  ntt32_load_twiddles
    .irp start, 0, 256, 512, 768
    ntt32_columns 4, \start, 128, 64
    .endr
    ntt32_repeat 2b, 16

    add.w x0, poly, #256 - 64
    sub.w poly, poly, #64
    str.w x0, [sp]
3:  ntt32_load_twiddles
    ntt32_columns 4, 0, 512, 256
    ntt32_repeat 3b, 16
    leave
end_function saber_sharemul_intt32
