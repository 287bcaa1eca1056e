/* The secret's transforms modulo 3329 and 7681: six layers in two passes.
 *
 * The first three layers evaluate the polynomial of eight coefficients x_j = s[i + 32j] at the odd
 * powers of w, a root of order 16, by dual multiplications:
 *
 *     z_j = (x_j, x_(j+4)), one byte of the saber_small     k_j = c * (w^j, w^(j+4))
 *
 * The scale c makes the k_j small, so that the sums need little reduction or none. The outputs are
 * stored with each block in the order 0, 2, 1, 3, which the base multiplication wants. */
#include "asm.inc"
#include "saber_hybrid_constants.inc"
#include "ntt16.inc"

    .equ EIGHTH, 64                 @ bytes

    out     .req r0
    in      .req r1
    z0      .req r2
    z1      .req r3
    z2      .req r4
    z3      .req r5
    even    .req r6                 @ the terms of z0 and z2, at one root
    rotated .req r7                 @ the same at that root times w^4
    y       .req r8
    k0      .req r9
    k1      .req r10
    k2      .req r11
    k3      .req r12
    q       .req lr

@ Barrett's reduction with 2^shift for the prime; nothing where `shift` is 0.
.macro shrink x, shift
    .if \shift
    asr.w y, \x, #\shift
    mls \x, y, q, \x
    .endif
.endm

@ Stores y, the value at a root, in eighth `plus`, and the value at its negative in eighth `minus`.
.macro store_both even_part, plus, minus
    strh.w y, [out, #at + \plus * EIGHTH]
    rsb y, y, \even_part, lsl #1
    .if \minus != 7
    strh.w y, [out, #at + \minus * EIGHTH]
    .endif
.endm

.macro even_terms first, second, shift
    \first rotated, z0, k0
    \second even, z2, k2, rotated
    rsb rotated, even, rotated, lsl #1
    shrink even, \shift
    shrink rotated, \shift
.endm

@ A column's last store waits in y for the loads of the next.
.macro first_three_layers p, shift
    add.w r3, out, #EIGHTH
    push.w {r3-r11, lr}
    .irp j, 0, 1, 2, 3
    mov32 k\j, PAIR_\p\()_\j
    .endr
    movw q, #\p
1:  .irp column, 0, 1, 2, 3
    .irp j, 0, 1, 2, 3
    ldrsb.w z\j, [in, #\column + 32 * \j]
    .endr
    .if \column
    strh.w y, [out, #at + 7 * EIGHTH]
    .endif
    .set at, 4 * (\column % 2) + 2 * (\column / 2)
    .irp z, z0, z1, z2, z3
    sbfx y, \z, #0, #4
    pkhbt \z, y, \z, lsl #12
    .endr

    even_terms smuad, smlad, \shift
    smlad y, z1, k1, even           @ at w
    smlad y, z3, k3, y
    store_both even, 0, 1
    smlsdx y, z1, k1, rotated       @ at w^5
    smlsdx y, k3, z3, y
    store_both rotated, 2, 3

    even_terms smusd, smladx, \shift
    smusd y, z1, k3                 @ at -w^3
    sub.w y, even, y
    smlsd y, z3, k1, y
    store_both even, 5, 4
    smladx y, z1, k3, rotated       @ at w^7
    smladx y, z3, k1, y
    store_both rotated, 6, 7
    .endr
    ldr.w z0, [sp]
    strh.w y, [out, #at + 7 * EIGHTH]
    adds out, #8
    adds in, #4
    cmp.w out, z0
    bne.w 1b
    ldr.w r1, =saber_hybrid_twiddles_\p
    b.w saber_hybrid_last_three_layers
.endm

@ void saber_hybrid_ntt_3329(int16_t out[256], const saber_small *in)
@ in: |in| <= 5    out: c * NTT, |out| <= NTT_BOUND_3329    secret: both
function saber_hybrid_ntt_3329
    first_three_layers 3329, 0
end_function saber_hybrid_ntt_3329

@ void saber_hybrid_ntt_7681(int16_t out[256], const saber_small *in)
@ in: |in| <= 5    out: c * NTT, |out| <= NTT_BOUND_7681    secret: both
function saber_hybrid_ntt_7681
    first_three_layers 7681, SHRINK_SHIFT_7681
end_function saber_hybrid_ntt_7681

    twiddles .req r1
    x0      .req r2
    x1      .req r3
    x2      .req r4
    x3      .req r5
    x4      .req r6
    x5      .req r7
    x6      .req r8
    x7      .req r9
    twiddle .req r10
    scratch .req r11
    rounder .req r12

@ No C function: the two above branch here with their frame open, and `out` one eighth on.
function saber_hybrid_last_three_layers
    sub.w out, out, #EIGHTH
    mov.w rounder, #PLANTARD_ROUNDER
    add.w q, q, #7 << 16            @ its high half counts the eighths
1:  ntt16_three_layers out, 0, 8, twiddles, twiddle, scratch
    ntt16_three_layers out, 4, 8, twiddles, twiddle, scratch
    adds out, #EIGHTH
    adds twiddles, #28
    subs.w q, q, #1 << 16
    bpl.w 1b
    pop {r3-r11, pc}
end_function saber_hybrid_last_three_layers
