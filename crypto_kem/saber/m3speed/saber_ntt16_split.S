/* The first layer of the forward transform, straight from the packed forms: it splits a polynomial
 * into limbs, its residues modulo x^128 - i and x^128 + i and either prime. */
#include "saber_limb.inc"

lo       .req r0
hi       .req r1
t        .req r2
sum      .req r3
window0  .req r4                        @ 32 bits of the polynomial's first half
window1  .req r5                        @ and the same of its second half
i0       .req r6
i1       .req r7
q_0      .req r8
q_1      .req r9
rounder  .req r10
stop     .req r11
in       .req r12
out      .req lr

@ Moves both windows to the halfword where bit `at` lies, but never beyond these 16 coefficients.
.macro load_windows bits, at
    .set .Lwindow, (\at) / 16 * 2
    .if .Lwindow > 2 * \bits - 4
        .set .Lwindow, 2 * \bits - 4
    .endif
    ldr window0, [in, #.Lwindow]
    ldr window1, [in, #.Lwindow + 16 * \bits]
.endm

@ Stores lo + i * hi at byte `at`, and lo - i * hi one limb further.
.macro split_modulo q, i, at
    plantard_product t, hi, \i, \q
    add sum, lo, t, asr #16
    sub t, lo, t, asr #16
    strh sum, [out, #\at]
    strh t, [out, #\at + LIMB_BYTES]
.endm

.macro split_packed bits
    push.w {r4-r11, lr}
    mov.w out, r0
    mov.w in, r1
    add.w stop, r0, #LIMB_BYTES
    mov32 i0, SPLIT_TWIDDLE_0
    mov32 i1, SPLIT_TWIDDLE_1
    movw q_0, #PRIME_0
    movw q_1, #PRIME_1
    mov.w rounder, #ROUNDER
1:  load_windows \bits, 0
    .set .Lk, 0
    .rept 16
        sbfx lo, window0, #.Lk * \bits - 8 * .Lwindow, #\bits
        sbfx hi, window1, #.Lk * \bits - 8 * .Lwindow, #\bits
        .if .Lk < 15 && (.Lk + 2) * \bits > 8 * .Lwindow + 32
            load_windows \bits, ((.Lk + 1) * \bits)
        .endif
        split_modulo q_0, i0, (2 * .Lk)
        split_modulo q_1, i1, (2 * .Lk + 2 * LIMB_BYTES)
        .set .Lk, .Lk + 1
    .endr
    add.w in, in, #2 * \bits
    add.w out, out, #32
    cmp.w out, stop
    bne.w 1b
    pop.w {r4-r11, pc}
.endm

@ void saber_m3_split13(int16_t out[4][128], const uint8_t in[416])
@ Takes the coefficients as signed. `in` lies at any address, and may start in the last 160 bytes
@ of `out`: the stores then stay behind the loads.
@ out: |out| <= 4096 + U    secret: nothing
function saber_m3_split13
    split_packed 13
end_function saber_m3_split13

@ void saber_m3_split10(int16_t out[4][128], const uint8_t in[320])
@ The same for ten bits, with `in` apart from `out`.
@ out: |out| <= 512 + U
function saber_m3_split10
    split_packed 10
end_function saber_m3_split10

scaled_i .req r6

.macro split_four window, at
    .irp k, 0, 1, 2, 3
        sbfx lo, \window, #8 * \k, #4
        sbfx hi, \window, #8 * \k + 4, #4
        mul hi, hi, scaled_i
        add lo, hi, lo, lsl #SECRET_SHIFT
        strh lo, [out, #\at + 2 * \k]
    .endr
.endm

@ void saber_m3_split_small(int16_t out[128], const saber_small *in, unsigned number)
@ One limb of the secret, times 16. Modulo either prime 16 i is small, so nothing needs reducing.
@ out: |out| <= S for any nibbles, where S is S_3329 or S_7681
@ secret: in, out
function saber_m3_split_small
    push.w {r4-r6, r11, lr}
    mov.w out, r0
    mov.w in, r1
    find_limb scaled_i, r2, sum
    add.w stop, out, #LIMB_BYTES
    ldr.w scaled_i, [scaled_i, #LIMB_SCALED_I]
1:  ldmia in!, {window0, window1}
    split_four window0, 0
    split_four window1, 8
    add.w out, out, #16
    cmp.w out, stop
    bne.w 1b
    pop.w {r4-r6, r11, pc}
end_function saber_m3_split_small
