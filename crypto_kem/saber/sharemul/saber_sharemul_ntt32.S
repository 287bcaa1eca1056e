/* The transforms modulo Q = 44683393, between 256 coefficients and 64 blocks modulo x^4 - zeta.
 * Each is three passes of two layers, with the registers of ntt32.inc. No loop takes more than
 * eight columns, so that each fits a 1 KB flash cache. */
#include "ntt32.inc"
#include "saber_sharemul.inc"

    poly    .req r0
    in      .req r1
    x0      .req r2
    x1      .req r3
    x2      .req r4
    x3      .req r5
    t       .req r6
    next02  .req r7                 @ the lanes of the next column
    next13  .req r8
    scales  .req r9                 @ C in the low half, D in the high
    w       .req r10
    w_q     .req r11
    q       .req lr

@ Q = C^2 + D^2, so the first twiddle is i = D/C, and a first layer that is scaled by C needs no
@ reduction. The second layer's twiddles are w and i w. With a0..a3 the quarters of the input:
@
@     u0 = C a0 + D a2    u1 = C a1 + D a3    y0, y1 = u0 +- w u1
@     v0 = C a0 - D a2    v1 = D a1 + C a3    y2, y3 = v0 +- w v1
.macro first_column at, lanes02, lanes13
    smuad x0, \lanes02, scales
    smusd x2, \lanes02, scales
    smuad x1, \lanes13, scales
    smuadx x3, \lanes13, scales
    ntt32_butterfly x0, x1, w, w_q, q, t
    str.w x0, [poly, #\at]
    str.w x1, [poly, #\at + 256]
    ntt32_butterfly_to t, x2, x3, w, w_q, q, t
    str.w x3, [poly, #\at + 768]
    .set .Lwaiting_at, \at + 512
.endm

@ Layers 1 and 2, from lanes whose quarters start `gap` bytes apart. A word serves two columns.
.macro first_pass gap
    enter_kernel poly, 256
    mov32 q, Q
    mov32 scales, SCALES
    mov32 w, EIGHTH_ROOT
    mov32 w_q, EIGHTH_ROOT_Q
1:  .set .Lwaiting_at, -1
    .irp k, 0, 1, 4, 5
    .irp j, 0, 1, 2, 3
    ldr.w x\j, [in, #\j * \gap + \k / 4 * 8 + LANE_AT(\k)]
    .endr
    ntt32_store_waiting
    pkhtb next02, x2, x0, asr #16
    pkhtb next13, x3, x1, asr #16
    pkhbt x2, x0, x2, lsl #16
    pkhbt x3, x1, x3, lsl #16
    first_column (4*\k), x2, x3
    ntt32_store_waiting
    first_column (4*\k+8), next02, next13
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
@ out: |poly| <= NTT32_BOUND
function saber_sharemul_ntt32_in_place
    add.w in, poly, #128
    first_pass 256
end_function saber_sharemul_ntt32_in_place

@ Ends a turn that has taken half of the columns of its twiddles. The four sets of `table` lie `step`
@ bytes of the polynomial apart. After the last it returns to the first, for the other half of the
@ columns, `half` bytes on; and it ends once `poly` has come to the word at [sp].
.macro repeat_by_halves label, table, step, half
    ldr.w x0, =\table + 4 * 24
    ntt32_store_waiting
    add.w poly, poly, #\step
    cmp.w r1, x0
    bne.w \label
    ldr.w x0, [sp]
    subw poly, poly, #4 * \step - (\half)
    subs r1, #4 * 24
    cmp poly, x0
    bne.w \label
.endm

.macro rewind
    sub.w poly, poly, #1024
.endm

@ Layers 3 to 6. No C function: `first_pass` branches here, and this returns for it.
function saber_sharemul_ntt32_later_passes
    add.w x0, poly, #768
    sub.w poly, poly, #256
    ldr.w r1, =saber_sharemul_forward32
    str.w x0, [sp]
    ntt32_layers_3_to_6 rewind
    leave_kernel
end_function saber_sharemul_ntt32_later_passes

@ void saber_sharemul_intt32(int32_t poly[256])
@ The cyclic inverse over the blocks, in place. Block i is left times 64 psi^i, for the CRT to undo.
@ in: |poly| <= 4 * PRODUCT32_BOUND    out: |poly| <= INTT32_BOUND    secret: poly
function saber_sharemul_intt32
    enter_kernel poly, 1024
    mov32 q, Q
    mov32 w, FOURTH_ROOT
    mov32 w_q, FOURTH_ROOT_Q
1:  .set .Lwaiting_at, -1           @ three of the first four twiddles are 1
    .irp at, 0, 4, 8, 12, 64, 68, 72, 76
    .irp j, 0, 1, 2, 3
    ldr.w x\j, [poly, #\at + 16 * \j]
    .endr
    ntt32_store_waiting
    ntt32_add_sub x0, x1
    ntt32_add_sub x2, x3
    ntt32_add_sub x0, x2
    ntt32_butterfly_to t, x1, x3, w, w_q, q, t
    str.w x0, [poly, #\at]
    str.w x2, [poly, #\at + 32]
    str.w x3, [poly, #\at + 48]
    .set .Lwaiting_at, \at + 16
    .endr
    ntt32_repeat 1b, 128

    str.w poly, [sp]
    sub.w poly, poly, #1024
    ldr.w r1, =saber_sharemul_inverse32
2:  ntt32_load_twiddles
    ntt32_columns 4, 0, 128, 64
    ntt32_columns 4, 256, 128, 64
    repeat_by_halves 2b, saber_sharemul_inverse32, 16, 512

    sub.w x0, poly, #1024 - 256
    sub.w poly, poly, #1024
    add.w r1, r1, #4 * 24
    str.w x0, [sp]
3:  ntt32_load_twiddles
    ntt32_columns 4, 0, 512, 256
    ntt32_repeat 3b, 16
    leave_kernel
end_function saber_sharemul_intt32
