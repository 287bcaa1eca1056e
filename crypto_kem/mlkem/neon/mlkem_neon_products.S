/* Inner products of transformed vectors (FIPS 203, algorithms 11 and 12), two blocks a turn.
 *
 * The multiplication is asymmetric: s comes with its odd values times gamma, so a pair takes four long
 * multiplies and no reduction. All terms are summed in 32 bits. One Barrett reduction follows, which
 * leaves no factor. */
#include "mlkem_neon.inc"

    out .req x0
    a .req x1
    s .req x2
    twisted .req x3
    term .req x4
    .equ OPERAND_BYTES, 768         // a split polynomial, and its 128 twisted values

// Both loaders leave two split blocks in u0 to u3.
.macro load_dot number
    ldr u4_q, [a, #512 * \number]
    ldr u5_q, [a, #512 * \number + 16]
    ldr u6_q, [a, #512 * \number + 32]
    ldr u7_q, [a, #512 * \number + 48]
    uzp1 u0.8h, u4.8h, u5.8h
    uzp2 u1.8h, u4.8h, u5.8h
    uzp1 u2.8h, u6.8h, u7.8h
    uzp2 u3.8h, u6.8h, u7.8h
.endm

.macro load_packed_dot number
    add term, a, #384 * \number
    unpack12 u0, u1, u2, u3, term
.endm

// `how` is SMULL or SMLAL.
.macro wide how, low, high, x, y
    \how \low\().4s, \x\().4h, \y\().4h
    \how\()2 \high\().4s, \x\().8h, \y\().8h
.endm

// The sums are a0 to a7: the even values of the first block in two vectors, its odd ones, and so on.
.macro add_term name, number, how
    load_\name \number
    ldr q0, [s, #OPERAND_BYTES * \number]
    ldr q1, [s, #OPERAND_BYTES * \number + 16]
    ldr q2, [s, #OPERAND_BYTES * \number + 32]
    ldr q3, [s, #OPERAND_BYTES * \number + 48]
    ldr u4_q, [twisted, #OPERAND_BYTES * \number]
    ldr u5_q, [twisted, #OPERAND_BYTES * \number + 16]
    wide \how, a0, a1, u0, v0
    wide \how, a2, a3, u0, v1
    wide \how, a4, a5, u2, v2
    wide \how, a6, a7, u2, v3
    wide smlal, a0, a1, u1, u4
    wide smlal, a2, a3, u1, v0
    wide smlal, a4, a5, u3, u5
    wide smlal, a6, a7, u3, v2
.endm

// Only the low halves of the sums and of their quotients matter, as the results fit them.
.macro narrow low, high
    uzp1 a\low\().8h, a\low\().8h, a\high\().8h
    uzp1 u\low\().8h, u\low\().8h, u\high\().8h
.endm

.macro dot name, terms, a_step
function mlkem_neon_\name\terms
    mov w9, #Q
    mov w10, #RECIPROCAL_31 % 65536
    movk w10, #RECIPROCAL_31 / 65536, lsl #16
    orr x9, x9, x10, lsl #32
    fmov d4, x9
    add twisted, s, #512
    mov turns, #8
1:  add_term \name, 0, smull
    .irp number, 1, 2, 3
    .if \number < \terms
    add_term \name, \number, smlal
    .endif
    .endr
    each sqrdmulh, 4s, u, a, modulus.s[1]
    narrow 0, 1
    narrow 2, 3
    narrow 4, 5
    narrow 6, 7
    .irp n, 0, 2, 4, 6
    apply mls, 8h, a\n, u\n, modulus.h[0]
    .endr
    stp a0_q, a2_q, [out]
    stp a4_q, a6_q, [out, #32]
    add out, out, #64
    add a, a, #\a_step
    add s, s, #64
    add twisted, twisted, #32
    next_turn 1b
    ret
end_function mlkem_neon_\name\terms
.endm

// The row is in the standard's order, and the result split.
// void mlkem_neon_dotN(int16_t out[256], const int16_t row[N][256], const int16_t s[N][384])
// in: 0 <= row < Q, |s| <= NTT_BOUND    out: |out| <= SUM_BOUND    secret: s, out
    dot dot, 2, 64
    dot dot, 3, 64
    dot dot, 4, 64

// The same by any 12-bit values.
// void mlkem_neon_packed_dotN(int16_t out[256], const uint8_t packed[N][384],
//                             const int16_t s[N][384])
// in: |s| <= NTT_BOUND    out: |out| <= SUM_BOUND    secret: packed, s, out
    dot packed_dot, 2, 48
    dot packed_dot, 3, 48
    dot packed_dot, 4, 48

// void mlkem_neon_add(int16_t sum[256], const int16_t poly[256])
// in: |sum| <= SUM_BOUND, |poly| <= NTT_BOUND    out: |sum| <= SUM_BOUND + NTT_BOUND
// secret: sum, poly
function mlkem_neon_add
    mov turns, #4
1:  bank ldp, a, x0
    bank ldp, u, x1
    each_pair add, 8h, a, a, u
    bank stp, a, x0
    add x0, x0, #128
    add x1, x1, #128
    next_turn 1b
    ret
end_function mlkem_neon_add
