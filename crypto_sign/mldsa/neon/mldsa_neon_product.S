/* Products of transforms. A whole row is summed in 64 bits and reduced once, by Montgomery's method,
 * so each result carries the factor 2^-32.
 *
 * A turn takes 16 coefficients. Their sums are in bank u. Banks a and t hold the operands of the even
 * and the odd terms, so that one term loads while the other is multiplied. */
#include "mldsa_neon.inc"

    out .req x0
    left .req x1
    right .req x2
    vector modulus, 8
    vector inverse, 9

// Runs `step low, high, x, y, number` for the four vectors of a turn: the halves of its sum, and its
// operands in bank `g`.
.macro quarters step, g
    \step u0, u1, \g\()0, \g\()4, 0
    \step u2, u3, \g\()1, \g\()5, 1
    \step u4, u5, \g\()2, \g\()6, 2
    \step u6, u7, \g\()3, \g\()7, 3
.endm

.macro load_term low, high, x, y, number
    ldr \x\()_q, [left, #1024 * term + 16 * \number]
    ldr \y\()_q, [right, #1024 * term + 16 * \number]
.endm

// Adds a term, and loads the next but one in its place.
.macro add_term low, high, x, y, number
    .if term == 2
    smull \low\().2d, \x\().2s, \y\().2s
    smull2 \high\().2d, \x\().4s, \y\().4s
    .else
    smlal \low\().2d, \x\().2s, \y\().2s
    smlal2 \high\().2d, \x\().4s, \y\().4s
    .endif
    .if term < terms
    load_term \low, \high, \x, \y, \number
    .endif
.endm

.macro low_words low, high, x, y, number
    uzp1 \x\().4s, \low\().4s, \high\().4s
.endm

.macro find_multiple low, high, x, y, number
    mul \x\().4s, \x\().4s, inverse.4s
.endm

.macro add_multiple low, high, x, y, number
    smlal \low\().2d, \x\().2s, modulus.2s
    smlal2 \high\().2d, \x\().4s, modulus.4s
.endm

.macro store_high_words low, high, x, y, number
    uzp2 \low\().4s, \low\().4s, \high\().4s
    str \low\()_q, [out, #16 * \number]
.endm

.macro sum_of_products count
    .set terms, \count
    enter
    broadcast32 modulus, Q
    broadcast32 inverse, Q_INV
    mov turns, #16
1:  .set term, 0
    quarters load_term, a
    .set term, 1
    .if terms > 1
    quarters load_term, t
    .endif
    .rept terms
    .set term, term + 1
    .if term & 1
    quarters add_term, t
    .else
    quarters add_term, a
    .endif
    .endr
    quarters low_words, a
    quarters find_multiple, a
    quarters add_multiple, a
    quarters store_high_words, a
    add left, left, #64
    add right, right, #64
    add out, out, #64
    next_turn 1b
    leave
.endm

// `out` may be `a`.
// void mldsa_multiply(int32_t out[256], const int32_t a[256], const int32_t b[256])
// in: |a|, |b| <= NTT_BOUND    out: |out| <= PRODUCT_BOUND    secret: a, b, out
function mldsa_multiply
    sum_of_products 1
end_function mldsa_multiply

// void mldsa_dotN(int32_t out[256], const int32_t a[N][256], const int32_t b[N][256])
// in: |a|, |b| <= NTT_BOUND    out: |out| <= PRODUCT_BOUND    secret: b, out
.irp count, 4, 5, 6, 7, 8
function mldsa_dot\count
    sum_of_products \count
end_function mldsa_dot\count
.endr
