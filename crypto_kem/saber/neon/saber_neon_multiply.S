/* Products of blocks modulo x^4 - zeta, summed in 64 bits and reduced once.
 *
 * The multiplication is asymmetric. A secret block s is kept as the eight words of (zeta s, s), and
 * the four words from word 4 - i on are then x^i s. So a product is four such windows, each times
 * one word of the public block, and zeta never meets a public operand or a sum. */
#include "neon.inc"
#include "saber_neon_constants.inc"

    out     .req x0
    a       .req x1
    s       .req x2
    zetas   .req x2
    end     .req x3

    prime   .req v7
    q_inv   .req v6

    .equ BLOCK, 16                  // bytes, and twice that for a secret or a sum

// `step` for four blocks, each with its number and three vector registers of its own.
.macro four_blocks step
    \step 0, 16, 17, 18
    \step 1, 19, 20, 21
    \step 2, 22, 23, 24
    \step 3, 25, 26, 27
.endm

.macro twist_start k, block, product, quotient
    ldr q\block, [a, #BLOCK * \k]
    ldr d0, [zetas, #8 * \k]
    str q\block, [out, #2 * BLOCK * \k + BLOCK]
    sqrdmulh v\quotient\().4s, v\block\().4s, v0.s[1]
    mul v\product\().4s, v\block\().4s, v0.s[0]
.endm

.macro twist_finish k, block, product, quotient
    mls v\product\().4s, v\quotient\().4s, prime.4s
    str q\product, [out, #2 * BLOCK * \k]
.endm

// void saber_neon_twist(int32_t out[512], const int32_t a[256])
// in: |a| <= NTT_SMALL_BOUND    out: |out| <= NTT_SMALL_BOUND    secret: a
function saber_neon_twist
    address_of zetas, saber_neon_zetas
    broadcast32 prime, Q
    add end, a, #64 * BLOCK
1:  four_blocks twist_start
    four_blocks twist_finish
    add zetas, zetas, #4 * 8
    add out, out, #8 * BLOCK
    add a, a, #4 * BLOCK
    cmp a, end
    b.ne 1b
    ret
end_function saber_neon_twist

// Two blocks are under way, `even` and `odd`: one is loaded while the other is multiplied.
.macro block_names block, a, s0, s1, s2, s3, lo, hi
    vector \block\()_a, \a
    vector \block\()_s0, \s0       // s times x^0 to x^3
    vector \block\()_s1, \s1
    vector \block\()_s2, \s2
    vector \block\()_s3, \s3
    vector \block\()_lo, \lo
    vector \block\()_hi, \hi
.endm

    block_names even, 16, 17, 18, 19, 20, 21, 22
    block_names odd, 24, 25, 26, 27, 28, 29, 30

// The i-th of four parts of loading block k.
.macro load_part block, k, i
    .if \i == 0
        ldr \block\()_a_q, [a, #BLOCK * \k]
    .elseif \i < 3 && adding
        load_half \block, \k, \i
    .endif
    ldur \block\()_s\i\()_q, [s, #2 * BLOCK * \k + 16 - 4 * \i]
.endm

.macro load_half block, k, i
    .if \i == 1
        ldr \block\()_lo_q, [out, #2 * BLOCK * \k]
    .else
        ldr \block\()_hi_q, [out, #2 * BLOCK * \k + 16]
    .endif
.endm

.macro window_product op, block, i, next, k
    \op \block\()_lo.2d, \block\()_s\i\().2s, \block\()_a.s[\i]
    .ifnb \next
        load_part \next, \k, \i
    .endif
    \op\()2 \block\()_hi.2d, \block\()_s\i\().4s, \block\()_a.s[\i]
.endm

// Multiplies block k. The core dispatches one product a cycle, so the next block's loads go between.
.macro multiply_block block, k, next
    .if adding
        window_product smlal, \block, 0, \next, (\k + 1)
    .else
        window_product smull, \block, 0, \next, (\k + 1)
    .endif
    window_product smlal, \block, 1, \next, (\k + 1)
    window_product smlal, \block, 2, \next, (\k + 1)
    window_product smlal, \block, 3, \next, (\k + 1)
    stp \block\()_lo_q, \block\()_hi_q, [out, #2 * BLOCK * \k]
.endm

.macro products add
    .set adding, \add
    add end, a, #64 * BLOCK
    .irp i, 0, 1, 2, 3
        load_part even, 0, \i
    .endr
    b 2f
1:  multiply_block odd, -1, even
2:  multiply_block even, 0, odd
    multiply_block odd, 1, even
    multiply_block even, 2, odd
    add s, s, #8 * BLOCK
    add out, out, #8 * BLOCK
    add a, a, #4 * BLOCK
    cmp a, end
    b.ne 1b
    multiply_block odd, -1
    ret
.endm

// void saber_neon_multiply(int64_t out[256], const int32_t a[256], const int32_t s[512])
// in: |a| <= NTT{bits}_BOUND, |s| <= NTT_SMALL_BOUND    secret: s
function saber_neon_multiply
    products 0
end_function saber_neon_multiply

// The same, added to out.
function saber_neon_multiply_add
    products 1
end_function saber_neon_multiply_add

.macro montgomery_gather k, lo, hi, t
    ldp q\lo, q\hi, [a, #2 * BLOCK * \k]
    uzp1 v\t\().4s, v\lo\().4s, v\hi\().4s
.endm

.macro montgomery_factor k, lo, hi, t
    mul v\t\().4s, v\t\().4s, q_inv.4s
.endm

.macro montgomery_cancel k, lo, hi, t
    smlal v\lo\().2d, v\t\().2s, prime.2s
    smlal2 v\hi\().2d, v\t\().4s, prime.4s
.endm

.macro montgomery_store k, lo, hi, t
    uzp2 v\lo\().4s, v\lo\().4s, v\hi\().4s
    str q\lo, [out, #BLOCK * \k]
.endm

// void saber_neon_reduce(int32_t out[256], const int64_t a[256])
// out: |out| <= SUM_BOUND    secret: a
// Multiplies a sum of up to four products by 2^-32, modulo Q.
function saber_neon_reduce
    broadcast32 prime, Q
    broadcast32 q_inv, Q_INV
    add end, out, #64 * BLOCK
1:  four_blocks montgomery_gather
    four_blocks montgomery_factor
    four_blocks montgomery_cancel
    four_blocks montgomery_store
    add a, a, #8 * BLOCK
    add out, out, #4 * BLOCK
    cmp out, end
    b.ne 1b
    ret
end_function saber_neon_reduce
