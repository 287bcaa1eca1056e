/* The public operand's transform modulo Q: six layers in three passes.
 *
 * The first two layers evaluate at the odd powers of w, a root of order 8. They also scale by a
 * number c for which both c and d = c * w^2 fit 16 bits, so that the first layer is a dual
 * multiplication without a reduction. With a0..a3 the quarters of the input:
 *
 *     y0, y1 = (c a0 + d a2) +- w (c a1 + d a3)
 *     y2, y3 = (c a0 - d a2) +- w (d a1 + c a3) */
#include "asm.inc"
#include "saber_hybrid_constants.inc"
#include "ntt32.inc"
#include "saber_params.h"

    .equ QUARTER, 256               @ bytes

    out     .req r0
    in      .req r1
    bits0   .req r2                 @ packed bits of each quarter
    bits1   .req r3
    bits2   .req r4
    bits3   .req r5
    even    .req r6                 @ (a0, a2)
    odd     .req r7                 @ (a1, a3)
    y       .req r8
    product .req r9
    scales  .req r10                @ (c, d)
    w       .req r11
    w_q     .req r12
    q       .req lr

.macro field_pair pair, low, high, at, bits
    sbfx \pair, \low, #\at, #\bits
    sbfx y, \high, #\at, #\bits
    pkhbt \pair, \pair, y, lsl #16
.endm

@ Stores the sum of the even and odd terms at byte `at`, and leaves their difference in y.
.macro second_layer even_terms, odd_terms, at
    \odd_terms product, odd, scales
    smmulr y, product, w_q
    mul product, product, w
    mls product, y, q, product
    \even_terms y, even, scales, product
    str.w y, [out, #\at]
    sub.w y, y, product, lsl #1
.endm

@ Eight columns a turn. A load starts at the byte of a field, and serves each that it holds whole.
.macro first_two_layers bits
1:  .set loaded, -32
    .irp column, 0, 1, 2, 3, 4, 5, 6, 7
    .if (\column + 1) * \bits > loaded + 32
    .set loaded, \column * \bits / 8 * 8
    .irp quarter, 0, 1, 2, 3
    ldr.w bits\quarter, [in, #loaded / 8 + \quarter * 8 * \bits]
    .endr
    .endif
    .if \column
    str.w y, [out, #4 * \column - 4 + 3 * QUARTER]
    .endif
    .set at, \column * \bits - loaded
    field_pair even, bits0, bits2, at, \bits
    field_pair odd, bits1, bits3, at, \bits
    second_layer smlad, smuad, 4*\column
    str.w y, [out, #4 * \column + QUARTER]
    second_layer smlsd, smuadx, 4*\column+2*QUARTER
    .endr
    ldr.w even, [sp]
    str.w y, [out, #28 + 3 * QUARTER]
    adds out, #32
    adds in, #\bits
    cmp.w out, even
    bne.w 1b
.endm

.macro rewind
    sub.w out, out, #4 * QUARTER
.endm

@ void saber_hybrid_ntt32(int32_t out[256], const uint8_t *packed, unsigned bits)
@ in: 256 centred fields of 13 or 10 bits, at any address
@ out: c * NTT, |out| <= NTT32_BOUND    secret: nothing
function saber_hybrid_ntt32
    add.w r3, out, #QUARTER
    push.w {r3-r11, lr}
    mov32 scales, SCALED_PAIR
    mov32 w, ROOT
    mov32 w_q, ROOT_Q
    mov32 q, Q
    cmp.w r2, #SABER_EQ
    bne.w 2f
    first_two_layers SABER_EQ
    b.w 3f
2:  first_two_layers SABER_EP

3:  add.w r2, out, #3 * QUARTER
    str.w r2, [sp]
    sub.w out, out, #QUARTER
    ldr.w r1, =saber_hybrid_forward_twiddles
    ntt32_layers_3_to_6 rewind
    pop {r3-r11, pc}
end_function saber_hybrid_ntt32
