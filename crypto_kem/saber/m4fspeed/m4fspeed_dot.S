/* Inner products in the transform domain: a whole row is summed in 64 bits before anything is
 * reduced, and zeta multiplies those sums rather than each operand.
 *
 * A block's product has the coefficients c0..c6. The even and the odd coefficients of each operand
 * form a linear polynomial in x^2, and a product of two such touches three sums:
 *
 *     a odd, s odd      c2, c4, c6      then c2 += zeta c6
 *     a even, s even    c0, c2, c4      then c0 += zeta c4
 *     one of each       c1, c3, c5      then c1 += zeta c5
 */
#include "asm.inc"
#include "m4fspeed_constants.inc"
#include "ntt32.inc"

    out     .req r0
    a       .req r1
    s       .req r2
    zetas   .req r3
    a_low   .req r4                 @ the operands of a linear product
    a_high  .req r5
    s_low   .req r6
    s_high  .req r7
    zeta    .req r4                 @ the same registers, while reducing
    q       .req r5
    q_inv   .req r6
    t       .req r7
    x_lo    .req r8                 @ three 64-bit sums
    x_hi    .req r9
    y_lo    .req r10
    y_hi    .req r11
    z_lo    .req r12
    z_hi    .req lr

    .equ TERM, 1024                 @ bytes
    .equ EVEN, 0                    @ where those coefficients start in a block
    .equ ODD, 4

.macro load_operands a_part, s_part
    ldr.w a_low, [a, #.Lterm_at + \a_part]
    ldr.w a_high, [a, #.Lterm_at + \a_part + 8]
    ldr.w s_low, [s, #.Lterm_at + \s_part]
    ldr.w s_high, [s, #.Lterm_at + \s_part + 8]
    .set .Lterm_at, .Lterm_at + TERM
.endm

@ Each `op` is smull to start its sum, or smlal.
.macro linear_product low, middle, high, low_op=smlal, op=smlal
    \low_op \low\()_lo, \low\()_hi, a_low, s_low
    \op \middle\()_lo, \middle\()_hi, a_low, s_high
    smlal \middle\()_lo, \middle\()_hi, a_high, s_low
    \op \high\()_lo, \high\()_hi, a_high, s_high
.endm

@ Adds the next `count` terms.
.macro add_terms count, a_part, s_part, low, middle, high
    .rept \count
    load_operands \a_part, \s_part
    linear_product \low, \middle, \high
    .endr
.endm

.macro reduce sum
    ntt32_montgomery \sum\()_lo, \sum\()_hi, q, q_inv, t
.endm

@ to += zeta * from
.macro fold to, from, address:vararg
    ldr.w q, [sp]
    ldr.w q_inv, [sp, #4]
    ldr.w zeta, \address
    reduce \from
    smlal \to\()_lo, \to\()_hi, \from\()_hi, zeta
.endm

.macro dot terms
    push.w {r4-r11, lr}
    ldr.w zetas, =saber_m4fspeed_zetas
    mov32 q, Q
    mov32 q_inv, Q_INV
    add.w t, out, #TERM
    push.w {q, q_inv, t}

1:  .set .Lterm_at, 0
    load_operands ODD, ODD
    linear_product y, z, x, smull, smull
    add_terms \terms-1, ODD, ODD, y, z, x
    fold y, x, [zetas]

    .set .Lterm_at, 0
    load_operands EVEN, EVEN
    linear_product x, y, z, smull
    add_terms \terms-1, EVEN, EVEN, x, y, z
    fold x, z, [zetas]
    reduce x
    str.w x_hi, [out]
    reduce y

    .set .Lterm_at, 0
    load_operands EVEN, ODD
    str.w y_hi, [out, #8]
    linear_product x, y, z, smull, smull
    add_terms \terms-1, EVEN, ODD, x, y, z
    .set .Lterm_at, 0
    add_terms \terms, ODD, EVEN, x, y, z
    fold x, z, [zetas], #4
    reduce x
    str.w x_hi, [out, #4]
    reduce y

    ldr.w t, [sp, #8]
    str.w y_hi, [out, #12]
    adds out, #16
    adds a, #16
    adds s, #16
    cmp out, t
    bne.w 1b
    pop.w {r1-r11, pc}
.endm

@ void saber_m4fspeed_dotN(int32_t out[256], const int32_t a[N][256], const int32_t s[N][256])
@ out = (a[0] * s[0] + ... + a[N - 1] * s[N - 1]) / 2^32. `out` may start four words below `a`.
@ in: |a| <= NTT{bits}_BOUND, |s| <= NTT_SMALL_BOUND    secret: out, s
@ out: |out| <= N * PRODUCT{bits}_BOUND
.irp terms, 2, 3, 4
function saber_m4fspeed_dot\terms
    dot \terms
end_function saber_m4fspeed_dot\terms
.endr
