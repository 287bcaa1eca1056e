/* The end of the inverse: its last layer, the twist, and the Chinese remainder theorem.
 *
 * With x the coefficient modulo q_0 and y the same modulo q_1, the integer is x + q_0 * k for
 * k = (y - x) / q_0 modulo q_1. The twist's factors take in every scale, and for y that 1 / q_0.
 * The true |k| is at most (12,582,912 + U) / q_0 < 3,781, and the reduction gives |k| <= 3,841.
 * Two such numbers cannot differ by q_1 = 7,681, so the result is exact without further centring. */
#include "saber_limb.inc"

x_lo    .req r0                         @ coefficients j and j + 128 modulo q_0
x_hi    .req r1
y_lo    .req r2                         @ and modulo q_1
y_hi    .req r3
t       .req r4
u       .req r5
v       .req r6
q_0     .req r7
q_1     .req r8
rounder .req r9
garner  .req r10                        @ the factor -1 / q_0 modulo q_1
row     .req r11
in      .req r12
out     .req lr

.equ STOP, 0                            @ on the stack: `in` in the last turn

@ Takes x and y after their multiplication by the twist, and stores the integer, plus `old`.
.macro combine add, x, y, old, at
    plantard_reduce \x, \x, q_0
    asr.w \x, \x, #16
    mla \y, \x, garner, \y              @ two products share one reduction
    plantard_reduce \y, \y, q_1
    asr.w \y, \y, #16
    mla \x, \y, q_0, \x
    .if \add
        add.w \x, \x, \old
    .endif
    strh \x, [out, #\at]
.endm

.macro column add, in_at, out_at, compare
    ldr u, [row]
    ldr v, [row, #4]
    ldrsh x_lo, [in, #\in_at]
    ldrsh x_hi, [in, #\in_at + LIMB_BYTES]
    ldrsh y_lo, [in, #\in_at + 2 * LIMB_BYTES]
    ldrsh y_hi, [in, #\in_at + 3 * LIMB_BYTES]
    .if \compare
        ldr.w t, [sp, #STOP]
        cmp.w in, t
    .endif
    mul x_hi, x_hi, u
    mul y_hi, y_hi, v
    plantard_finish_butterfly x_lo, x_hi, t, q_0     @ within 8U
    plantard_finish_butterfly y_lo, y_hi, t, q_1
    ldr t, [row, #8]
    ldr u, [row, #12]
    ldr v, [row, #16]
    mul x_lo, x_lo, t
    mul x_hi, x_hi, u
    mul y_lo, y_lo, v
    ldr t, [row, #20]
    .if \add
        ldrh u, [out, #\out_at]
        ldrh v, [out, #\out_at + LIMB_BYTES]
    .endif
    mul y_hi, y_hi, t
    combine \add, x_lo, y_lo, u, \out_at
    combine \add, x_hi, y_hi, v, (\out_at + LIMB_BYTES)
.endm

.macro crt add
    push.w {r3-r11, lr}
    mov.w out, r0
    mov.w in, r1
    add.w t, in, #LIMB_BYTES - 4
    str.w t, [sp, #STOP]
    address_of row, saber_m3_crt_table
    movw q_0, #PRIME_0
    movw q_1, #PRIME_1
    mov.w rounder, #ROUNDER
    mov32 garner, GARNER_FACTOR
1:  column \add, 0, 0, compare=1
    add.w in, in, #4
    column \add, -2, 2, compare=0
    add.w out, out, #4
    add.w row, row, #24
    bne.w 1b
    pop.w {r3-r11, pc}
.endm

@ void saber_m3_crt(uint16_t out[256], const int16_t in[4][128])
@ The coefficients modulo 2^16, if none exceeds 12,582,912 in size. `out` may be `in`.
@ in: |in| <= 7U    secret: both
function saber_m3_crt
    crt add=0
end_function saber_m3_crt

@ The same, added to `out`, which lies apart from `in`.
function saber_m3_crt_add
    crt add=1
end_function saber_m3_crt_add
