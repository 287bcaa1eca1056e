/* From the two inverse transforms to coefficients modulo 2^16, by the explicit form of the CRT.
 *
 * Let u and v be what the inverses leave of a coefficient x, and M = P Q. Each block has constants
 * alpha and beta, which also undo every twist and scale, such that x/M = u alpha/Q + v beta/P
 * modulo 1. As |x| < M/2,
 *
 *     x = u alpha P + v beta Q - M round(u alpha/Q + v beta/P)
 *       = v beta Q + M round(u gamma - v beta/P)    modulo 2^16,
 *
 * where gamma is alpha/Q modulo 2^16, less the fraction alpha/Q. The argument of round is summed in
 * `fixed`, with 16 bits on each side of the point. It errs by less than 2.5 units downwards and 0.5
 * upwards, for every u and v, and |x| <= 2^34 keeps it 1.7 units from where the rounding changes.
 * All of this arithmetic is meant to wrap. */
#include "saber_sharemul.inc"

@ The table has the constants of u for all blocks, and then those of v: a step that needs one kind
@ then reads no flash for the other.
    .equ ENTRY, 8                   @ bytes of either kind for a block

    out     .req r0
    us      .req r1
    table   .req r2
    fixed   .req r3
    gamma   .req r4                 @ 2^16 gamma: its whole part
    gamma_f .req r5                 @ and 32 more bits, signed
    beta_f  .req r6                 @ -2^32 beta / P
    halves  .req r7                 @ beta Q in the low half, M in the high
    u0      .req r8
    u1      .req r9
    v_02    .req r10
    v_13    .req r11
    half    .req r12                @ 1/2 in `fixed`
    x       .req lr

.macro begin
    enter_kernel out, 512
    ldr.w table, =saber_sharemul_crt_table
    mov.w half, #1 << 15
.endm

.macro load_constants block, registers:vararg
    .irp register, \registers
    ldr.w \register, [table, #\block * ENTRY + .Lword_of_\register]
    .endr
.endm

    .equ .Lword_of_gamma, 0
    .equ .Lword_of_gamma_f, 4
    .equ .Lword_of_beta_f, 64 * ENTRY
    .equ .Lword_of_halves, 64 * ENTRY + 4

@ Each result waits in x for the next loads.
.macro store_waiting
    .if .Lwaiting_at >= 0
    strh.w x, [out, #.Lwaiting_at]
    .endif
.endm

@ Ends a turn of `blocks` blocks, which moves `us` by `step` bytes a block.
.macro repeat label, blocks, step
    ldr.w fixed, [sp]
    store_waiting
    adds out, #8 * \blocks
    adds us, #\step * \blocks
    adds table, #ENTRY * \blocks
    cmp out, fixed
    bne.w \label
.endm

.macro fixed_from u
    mla fixed, \u, gamma, half
    smmla fixed, \u, gamma_f, fixed
.endm

@ x = the coefficient, plus the register `plus` if one is named, from `sum` and a lane of v.
.macro finish_with sum, v, lane, plus
    smlaw\lane fixed, beta_f, \v, \sum
    .ifb \plus
    smul\lane\()b x, \v, halves
    .else
    smla\lane\()b x, \v, halves, \plus
    .endif
    smlatt x, fixed, halves, x
.endm

@ Coefficients k and k + 2 of a block, whose lanes are in `v`.
.macro whole_pair block, k, v
    ldr.w u0, [us, #16 * \block + 4 * \k]
    ldr.w u1, [us, #16 * \block + 4 * \k + 8]
    store_waiting
    fixed_from u0
    finish_with fixed, \v, b
    strh.w x, [out, #8 * \block + 2 * \k]
    fixed_from u1
    finish_with fixed, \v, t
    .set .Lwaiting_at, 8 * \block + 2 * \k + 4
.endm

@ void saber_sharemul_crt(int16_t v[256], const int32_t u[256])
@ Replaces v, in lane order, by the coefficients modulo 2^16, in their natural order.
@ in: |u| <= INTT32_BOUND, |v| <= INTT16_BOUND, for an x of at most 2^34    secret: both
function saber_sharemul_crt
    begin
1:  .set .Lwaiting_at, -1
    .irp block, 0, 1, 2, 3
    load_constants \block, gamma, gamma_f, beta_f, halves
    ldr.w v_02, [out, #8 * \block]
    ldr.w v_13, [out, #8 * \block + 4]
    whole_pair \block, 0, v_02
    whole_pair \block, 1, v_13
    .endr
    repeat 1b, 4, 16
    leave_kernel
end_function saber_sharemul_crt

/* The same in two steps, for a caller that has no room for u and v at once. */

@ void saber_sharemul_crt_add32(uint16_t sum[256], int32_t u[256])
@ Adds the whole part of u's term to `sum`. Its fractions, 256 halfwords, replace the first half of
@ u.    secret: both
function saber_sharemul_crt_add32
    fractions .req v_13
    begin
    mov.w fractions, us
    load_constants 0, halves        @ for M, which all blocks have
1:  .set .Lwaiting_at, -1
    .irp k, 0, 1, 2, 3, 4, 5, 6, 7
    .if \k % 4 == 0
    load_constants (\k/4), gamma, gamma_f
    .endif
    ldr.w u0, [us, #4 * \k]
    ldrh.w u1, [out, #2 * \k]
    store_waiting
    fixed_from u0
    strh.w fixed, [fractions, #2 * \k]
    smlatt x, fixed, halves, u1
    .set .Lwaiting_at, 2 * \k
    .endr
    add.w fractions, fractions, #16
    repeat 1b, 2, 16
    leave_kernel
end_function saber_sharemul_crt_add32

@ Coefficient k of a block.
.macro add_lane block, k, v, lane
    ldrh.w u0, [us, #8 * \block + 2 * \k]
    ldrh.w u1, [out, #8 * \block + 2 * \k]
    store_waiting
    finish_with u0, \v, \lane, u1
    .set .Lwaiting_at, 8 * \block + 2 * \k
.endm

@ void saber_sharemul_crt_add16(uint16_t sum[256], const int16_t fractions_then_v[512])
@ Adds the rest of each coefficient to `sum`.    secret: both
function saber_sharemul_crt_add16
    begin
1:  .set .Lwaiting_at, -1
    .irp block, 0, 1
    load_constants \block, beta_f, halves
    ldr.w v_02, [us, #512 + 8 * \block]
    ldr.w v_13, [us, #512 + 8 * \block + 4]
    add_lane \block, 0, v_02, b
    add_lane \block, 1, v_13, b
    add_lane \block, 2, v_02, t
    add_lane \block, 3, v_13, t
    .endr
    repeat 1b, 2, 8
    leave_kernel
end_function saber_sharemul_crt_add16
