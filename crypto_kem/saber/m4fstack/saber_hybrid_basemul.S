/* The base multiplications, modulo x^4 - zeta and one prime at a time, in place in the 32-bit
 * transform. The four words of a block hold in turn:
 *
 *     a0         a1         a2         a3           the public operand modulo Q
 *     (a0, a2)   (a1, a3)   (u0, u2)   (u1, u3)     a modulo 7681; u, the product modulo 3329
 *     c0         c1         c2         c3           the product modulo Q
 *
 * CRT is c = 7681 u + 3329 v, for v the product modulo 7681. That leaves a constant factor modulo
 * each prime, as each Montgomery reduction does; the inverse transform takes them all out. */
#include "asm.inc"
#include "saber_hybrid_constants.inc"
#include "ntt16.inc"

    poly    .req r0
    secret  .req r1
    zetas   .req r2
    a_even  .req r3                 @ (a0, a2), then c2
    a_odd   .req r4                 @ (a1, a3), then c3
    t       .req r5
    out1    .req r6                 @ c1
    out0    .req r7                 @ zeta, then c0
    s_even  .req r8                 @ (s0, s2)
    s_odd   .req r9                 @ (s1, s3)
    q       .req r10
    second  .req r11                @ the constant that the routine needs besides
    rounder .req r12
    end     .req lr

.macro enter p, constant
    push.w {r4-r11, lr}
    add.w end, poly, #1024
    ldr.w zetas, =saber_hybrid_zetas_\p
    mov32 q, MONTGOMERY_\p
    mov32 second, \constant
    mov.w rounder, #PLANTARD_ROUNDER
.endm

@ Ends a turn of four blocks.
.macro repeat_and_return label
    adds poly, #64
    adds secret, #32
    adds zetas, #16
    cmp poly, end
    bne.w \label
    pop {r4-r11, pc}
.endm

.macro load_secret_and_zeta block
    ldr.w s_even, [secret, #8 * \block]
    ldr.w s_odd, [secret, #8 * \block + 4]
    ldr.w out0, [zetas, #4 * \block]
.endm

@ Leaves a * s / 2^16 in the high halves of out0, out1, a_even and a_odd.
.macro multiply_block
    plantard_lane t, a_even, t, out0
    pkhbt t, a_even, t              @ (a0, zeta a2)
    plantard_lane out1, a_odd, t, out0
    plantard_lane out0, a_odd, b, out0
    pkhtb out0, out0, out1, asr #16       @ (zeta a3, zeta a1)
    pkhbt out1, a_odd, out1             @ (a1, zeta a3)
    smuad out0, out0, s_odd
    smlad out0, t, s_even, out0
    smuadx a_odd, a_odd, s_even
    smladx a_odd, a_even, s_odd, a_odd
    smuadx a_even, a_even, s_even
    smlad a_even, out1, s_odd, a_even
    smuad out1, out1, s_even
    smlad out1, t, s_odd, out1
    .irp sum, out0, out1, a_even, a_odd
    montgomery16 \sum, \sum, t
    .endr
.endm

@ Packs low / 2^16 and high / 2^16: modulo 7681 into `kept`, and modulo 3329 into `low`.
.macro residues kept, low, high
    montgomery16 \kept, \low, \kept, second
    montgomery16 s_odd, \high, s_odd, second
    pkhtb \kept, s_odd, \kept, asr #16
    montgomery16 \low, \low, s_odd
    montgomery16 \high, \high, s_odd
    pkhtb \low, \high, \low, asr #16
.endm

@ void saber_hybrid_basemul_3329(int32_t poly[256], const int16_t secret[256])
@ in: |poly| <= NTT32_BOUND, |secret| <= NTT_BOUND_3329
@ out: |halves of poly| <= RESIDUE_BOUND_7681, both a and u    secret: secret, and u
function saber_hybrid_basemul_3329
    enter 3329, MONTGOMERY_7681
1:  .irp block, 0, 1, 2, 3
    ldr.w a_even, [poly, #16 * \block]
    ldr.w a_odd, [poly, #16 * \block + 4]
    ldr.w t, [poly, #16 * \block + 8]
    ldr.w s_even, [poly, #16 * \block + 12]
    .if \block
    str.w out1, [poly, #16 * \block - 4]
    .endif
    residues out1, a_even, t
    str.w out1, [poly, #16 * \block]
    residues out1, a_odd, s_even
    load_secret_and_zeta \block
    str.w out1, [poly, #16 * \block + 4]
    multiply_block
    pkhtb out0, a_even, out0, asr #16
    str.w out0, [poly, #16 * \block + 8]
    pkhtb out1, a_odd, out1, asr #16
    .endr
    str.w out1, [poly, #60]
    repeat_and_return 1b
end_function saber_hybrid_basemul_3329

@ `out` = 3329 times the high half of v, plus 7681 times one lane of u.
.macro crt out, v, u, lane
    smultb \out, \v, second
    smla\lane\()t \out, \u, second, \out
.endm

@ void saber_hybrid_basemul_7681_crt(int32_t poly[256], const int16_t secret[256])
@ in: poly from the routine above, |secret| <= NTT_BOUND_7681    out: |poly| <= CRT_BOUND
@ secret: both
function saber_hybrid_basemul_7681_crt
    enter 7681, BOTH_PRIMES
1:  .irp block, 0, 1, 2, 3
    ldr.w a_even, [poly, #16 * \block]
    ldr.w a_odd, [poly, #16 * \block + 4]
    load_secret_and_zeta \block
    .if \block
    str.w t, [poly, #16 * \block - 4]
    .endif
    multiply_block
    ldr.w s_even, [poly, #16 * \block + 8]
    ldr.w s_odd, [poly, #16 * \block + 12]
    crt out0, out0, s_even, b
    str.w out0, [poly, #16 * \block]
    crt out1, out1, s_odd, b
    str.w out1, [poly, #16 * \block + 4]
    crt t, a_even, s_even, t
    str.w t, [poly, #16 * \block + 8]
    crt t, a_odd, s_odd, t
    .endr
    str.w t, [poly, #60]
    repeat_and_return 1b
end_function saber_hybrid_basemul_7681_crt
