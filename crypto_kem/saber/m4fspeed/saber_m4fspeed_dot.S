/* Inner products in the transform domain: a whole row is summed in 64 bits before anything is
 * reduced, and zeta multiplies those sums rather than each operand.
 *
 * A block's product has the coefficients c0..c6, and x^4 = zeta. So c4, c5 and c6 are summed first,
 * over all terms. Reduced and multiplied by zeta, they start the sums of c0, c1 and c2. */
#include "asm.inc"
#include "saber_m4fspeed_constants.inc"
#include "ntt32.inc"

    a       .req r1
    s       .req r2
    a_even  .req r3                 @ two coefficients of each operand
    a_odd   .req r4
    s_even  .req r5
    s_odd   .req r6
    c0_lo   .req r8                 @ 64-bit sums; the first three start as c4, c5 and c6
    c0_hi   .req r9
    c1_lo   .req r10
    c1_hi   .req r11
    c2_lo   .req r12
    c2_hi   .req lr
    c3_lo   .req r0
    c3_hi   .req r7
    a_1     .req r0                 @ until c3 starts, a third coefficient of each
    s_1     .req r7
    q       .req r3                 @ while reducing
    q_inv   .req r4
    zeta    .req r5
    out     .req r5
    t       .req r6

    .equ TERM, 1024                 @ bytes

@ The frame
    .equ Q_AT, 0
    .equ Q_INV_AT, 4
    .equ ZETAS_AT, 8
    .equ OUT_AT, 12
    .equ END_AT, 16                 @ of the first term of `a`

@ `op` is smull to start the sum, or smlal.
.macro product sum, x, y, op=smlal
    \op \sum\()_lo, \sum\()_hi, \x, \y
.endm

@ Coefficients k and k + 1 of this term of `operand`, which is a or s.
.macro load_two operand, k
    ldr.w \operand\()_even, [\operand, #.Lterm_at + 4 * \k]
    ldr.w \operand\()_odd, [\operand, #.Lterm_at + 4 * \k + 4]
.endm

@ Adds a term to c4, c5 and c6.
.macro high_term op
    ldr.w a_1, [a, #.Lterm_at + 4]
    ldr.w s_1, [s, #.Lterm_at + 4]
    load_two a, 2
    load_two s, 2
    product c0, a_1, s_odd, \op
    product c0, a_even, s_even
    product c0, a_odd, s_1
    product c1, a_even, s_odd, \op
    product c1, a_odd, s_even
    product c2, a_odd, s_odd, \op
.endm

@ As load_two. In the first term, which comes last, `operand` points at coefficient k itself, and
@ moves on by `step` bytes.
.macro load_two_moving operand, k, step
    .if .Lterm_at
    load_two \operand, \k
    .else
    ldr.w \operand\()_odd, [\operand, #4]
    ldr \operand\()_even, [\operand], #\step
    .endif
.endm

@ Adds a term to c0 to c3.
.macro low_term op
    load_two_moving a, 0, 8
    load_two s, 2
    product c2, a_even, s_even
    product c3, a_even, s_odd, \op
    product c3, a_odd, s_even
    load_two_moving s, 0, 16
    product c0, a_even, s_even
    product c1, a_even, s_odd
    product c1, a_odd, s_even
    product c2, a_odd, s_odd
    load_two_moving a, 2, 8
    product c2, a_even, s_even
    product c3, a_even, s_odd
    product c3, a_odd, s_even
.endm

@ The macro `step` on each term, from the last to the first.
.macro each_term terms, step
    .set .Lterm_at, (\terms - 1) * TERM
    \step smull
    .rept \terms - 1
    .set .Lterm_at, .Lterm_at - TERM
    \step smlal
    .endr
.endm

.macro reduce sum
    ntt32_montgomery \sum\()_lo, \sum\()_hi, q, q_inv, t
.endm

.macro fold sum
    reduce \sum
    product \sum, \sum\()_hi, zeta, smull
.endm

.macro finish sum
    reduce \sum
    str \sum\()_hi, [out], #4
.endm

.macro dot terms
    push.w {r4-r11, lr}
    mov32 r3, Q
    mov32 r4, Q_INV
    ldr.w r5, =saber_m4fspeed_zetas
    mov.w r6, r0
    add.w r7, a, #TERM
    push.w {r3-r7}

1:  each_term \terms, high_term
    ldr t, [sp, #ZETAS_AT]
    ldr q, [sp, #Q_AT]
    ldr zeta, [t], #4
    ldr q_inv, [sp, #Q_INV_AT]
    str t, [sp, #ZETAS_AT]
    fold c0
    fold c1
    fold c2

    each_term \terms, low_term
    ldr q, [sp, #Q_AT]
    ldr q_inv, [sp, #Q_INV_AT]
    ldr.w out, [sp, #OUT_AT]
    finish c0
    finish c1
    finish c2
    reduce c3
    ldr t, [sp, #END_AT]
    str c3_hi, [out], #4
    str out, [sp, #OUT_AT]
    cmp a, t
    bne.w 1b
    add sp, #20
    pop.w {r4-r11, pc}
.endm

@ void saber_m4fspeed_dotN(int32_t out[256], const int32_t a[N][256], const int32_t s[N][256])
@ out = (a[0] * s[0] + ... + a[N - 1] * s[N - 1]) / 2^32. `out` may be `a`.
@ in: |a| <= NTT{bits}_BOUND, |s| <= NTT_SMALL_BOUND    secret: out, s
@ out: |out| <= N * PRODUCT{bits}_BOUND
.irp terms, 2, 3, 4
function saber_m4fspeed_dot\terms
    dot \terms
end_function saber_m4fspeed_dot\terms
.endr
