/* The transform and its inverse (FIPS 204, algorithms 41 and 42), each in two passes of four layers
 * over the 16 vectors of banks a and u.
 *
 * The outer pass holds one vector of each block of 16 coefficients. The inner pass holds four whole
 * blocks, and transposes each between layers 6 and 7.
 *
 * A layer's eight butterflies form two groups, with temporaries of their own. The groups take turns,
 * so that one's products fill the multiplier while the other's sums wait.
 *
 * Every product is Barrett's: x w less q times the rounded high half of 2 x w', where w' is
 * 2^31 w / q, rounded. It is within q/2 + q |x| / 2^32. */
#include "mldsa_neon.inc"

    poly .req x0
    cursor .req x1
    twiddles .req x2
    vector modulus, 8
    vector factor, 9                // w and w', or else w for each lane
    vector quotient, 10             // w' for each lane

// Runs `step temporary, low, high, index` for each butterfly of group `g`. The index is that of
// `low` among the 16 vectors, and `high` lies `distance` beyond it.
.macro butterflies step, g, first, k0, k1, k2, k3
    .if distance == 4
    \step \k0, \g\()0, \g\()4, \first+0
    \step \k1, \g\()1, \g\()5, \first+1
    \step \k2, \g\()2, \g\()6, \first+2
    \step \k3, \g\()3, \g\()7, \first+3
    .elseif distance == 2
    \step \k0, \g\()0, \g\()2, \first+0
    \step \k1, \g\()1, \g\()3, \first+1
    \step \k2, \g\()4, \g\()6, \first+4
    \step \k3, \g\()5, \g\()7, \first+5
    .elseif distance == 1
    \step \k0, \g\()0, \g\()1, \first+0
    \step \k1, \g\()2, \g\()3, \first+2
    \step \k2, \g\()4, \g\()5, \first+4
    \step \k3, \g\()6, \g\()7, \first+6
    .elseif \first == 0             // layer 1 joins the banks
    \step \k0, a0, u0, 0
    \step \k1, a1, u1, 1
    \step \k2, a2, u2, 2
    \step \k3, a3, u3, 3
    .else
    \step \k0, a4, u4, 4
    \step \k1, a5, u5, 5
    \step \k2, a6, u6, 6
    \step \k3, a7, u7, 7
    .endif
.endm

// The same in layer `number`. It also says where that layer's twiddles lie in the pass's table.
.macro group step, g, number
    .set by_lanes, \number >= 7
    .if \number <= 4
    .set distance, 16 >> \number
    .set layer_at, 4 << \number
    .else
    .set distance, 1 + (\number & 1)
    .set layer_at, LAYER_\number\()_AT
    .endif
    .ifc \g, a
    butterflies \step, a, 0, t0, t1, t2, t3
    .else
    butterflies \step, u, 8, t4, t5, t6, t7
    .endif
.endm

// The first two instructions of a product by the butterfly's twiddle. `high` may be x.
.macro start_product low, high, x, index
    .set node, (\index) / (2 * distance)
    .set is_new, ((\index) & 3 & (distance - 1)) == 0
    .if by_lanes
    .if is_new
    ldp factor_q, quotient_q, [twiddles, #layer_at + 32 * node]
    .endif
    mul \low\().4s, \x\().4s, factor.4s
    sqrdmulh \high\().4s, \x\().4s, quotient.4s
    .else
    .if is_new
    ldr factor_d, [twiddles, #layer_at + 8 * node]
    .endif
    mul \low\().4s, \x\().4s, factor.s[0]
    sqrdmulh \high\().4s, \x\().4s, factor.s[1]
    .endif
.endm

.macro transpose_block x0, x1, x2, x3, k0, k1, k2, k3
    trn1 \k0\().4s, \x0\().4s, \x1\().4s
    trn2 \k1\().4s, \x0\().4s, \x1\().4s
    trn1 \k2\().4s, \x2\().4s, \x3\().4s
    trn2 \k3\().4s, \x2\().4s, \x3\().4s
    trn1 \x0\().2d, \k0\().2d, \k2\().2d
    trn1 \x1\().2d, \k1\().2d, \k3\().2d
    trn2 \x2\().2d, \k0\().2d, \k2\().2d
    trn2 \x3\().2d, \k1\().2d, \k3\().2d
.endm

.macro transpose g, k0, k1, k2, k3
    transpose_block \g\()0, \g\()1, \g\()2, \g\()3, \k0, \k1, \k2, \k3
    transpose_block \g\()4, \g\()5, \g\()6, \g\()7, \k0, \k1, \k2, \k3
.endm

// LD4 or ST4 of a bank, which transposes its blocks on the way.
.macro next_transposed access, g, base
    \access {\g\()0.4s, \g\()1.4s, \g\()2.4s, \g\()3.4s}, [\base], #64
    \access {\g\()4.4s, \g\()5.4s, \g\()6.4s, \g\()7.4s}, [\base], #64
.endm

// LDR or STR of a bank in the outer pass.
.macro strided access, g, first
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    access_at \access, \g\n, cursor, 64*(\first+\n)
    .endr
.endm

.macro load_outer k, low, high, index
    access_at ldr, \low, cursor, 64*(\index)
    access_at ldr, \high, cursor, 64*(\index+8)
.endm

// Cooley-Tukey: (low, high) becomes (low + w high, low - w high).
.macro start_forward k, low, high, index
    start_product \k, \high, \high, \index
.endm

.macro finish_forward k, low, high, index
    mls \k\().4s, \high\().4s, modulus.4s
.endm

.macro sum_forward k, low, high, index
    sub \high\().4s, \low\().4s, \k\().4s
    add \low\().4s, \low\().4s, \k\().4s
.endm

.macro forward_products g, number
    group start_forward, \g, \number
    group finish_forward, \g, \number
.endm

// Ends a layer and starts the next.
.macro forward_step ending, starting
    group sum_forward, a, \ending
    forward_products a, \starting
    group sum_forward, u, \ending
    forward_products u, \starting
.endm

// void mldsa_ntt(int32_t poly[256])
// in: |poly| <= Q    out: |poly| <= NTT_BOUND    secret: poly
function mldsa_ntt
    enter
    address_of twiddles, mldsa_neon_forward_outer
    broadcast32 modulus, Q
    mov cursor, poly
    mov turns, #4
1:  group load_outer, a, 1
    forward_products a, 1
    group load_outer, u, 1
    forward_products u, 1
    group sum_forward, a, 1
    group sum_forward, u, 1
    forward_products a, 2
    forward_products u, 2
    forward_step 2, 3
    forward_step 3, 4
    group sum_forward, a, 4
    group sum_forward, u, 4
    strided str, a, 0
    strided str, u, 8
    add cursor, cursor, #16
    next_turn 1b

    address_of twiddles, mldsa_neon_forward_inner
    mov cursor, poly
    mov turns, #4
2:  next_bank ldp, a, cursor
    forward_products a, 5
    next_bank ldp, u, cursor
    forward_products u, 5
    forward_step 5, 6
    group sum_forward, a, 6
    transpose a, t0, t1, t2, t3
    forward_products a, 7
    group sum_forward, u, 6
    transpose u, t4, t5, t6, t7
    forward_products u, 7
    forward_step 7, 8
    group sum_forward, a, 8
    group sum_forward, u, 8
    next_transposed st4, a, poly
    next_transposed st4, u, poly
    add twiddles, twiddles, #INNER_TURN_BYTES
    next_turn 2b
    leave
end_function mldsa_ntt

// Gentleman-Sande: (low, high) becomes (low + high, (low - high) / w).
.macro sum_inverse k, low, high, index
    sub \k\().4s, \low\().4s, \high\().4s
    add \low\().4s, \low\().4s, \high\().4s
.endm

.macro start_inverse k, low, high, index
    start_product \high, \k, \k, \index
.endm

.macro finish_inverse k, low, high, index
    mls \high\().4s, \k\().4s, modulus.4s
.endm

.macro inverse_layer g, number
    group sum_inverse, \g, \number
    group start_inverse, \g, \number
    group finish_inverse, \g, \number
.endm

.macro inverse_layers numbers:vararg
    .irp number, \numbers
    inverse_layer a, \number
    inverse_layer u, \number
    .endr
.endm

// The last layer also multiplies by 2^32 / 256: its differences through their twiddle, and its sums
// here, by the table's first entry.
.macro start_scaling k, low, high, index
    sqrdmulh \k\().4s, \low\().4s, quotient.s[1]
    mul \low\().4s, \low\().4s, quotient.s[0]
.endm

.macro finish_scaling k, low, high, index
    mls \low\().4s, \k\().4s, modulus.4s
.endm

.macro store_outer k, low, high, index
    access_at str, \high, cursor, 64*(\index+8)
    access_at str, \low, cursor, 64*(\index)
.endm

// It takes off the factor 2^-32 of a product. The sum of all 256 inputs fits a word, so no sum is
// reduced before the last layer.
// void mldsa_inverse_ntt(int32_t poly[256])
// in: |poly| <= PRODUCT_BOUND    out: |poly| <= INVERSE_BOUND    secret: poly
function mldsa_inverse_ntt
    enter
    address_of twiddles, mldsa_neon_inverse_inner
    broadcast32 modulus, Q
    mov cursor, poly
    mov x3, poly
    mov turns, #4
1:  next_transposed ld4, a, cursor
    inverse_layer a, 8
    next_transposed ld4, u, cursor
    inverse_layer u, 8
    inverse_layers 7
    transpose a, t0, t1, t2, t3
    inverse_layer a, 6
    transpose u, t4, t5, t6, t7
    inverse_layer u, 6
    inverse_layers 5
    next_bank stp, a, x3
    next_bank stp, u, x3
    add twiddles, twiddles, #INNER_TURN_BYTES
    next_turn 1b

    address_of twiddles, mldsa_neon_inverse_outer
    ldr quotient_d, [twiddles]
    mov cursor, poly
    mov turns, #4
2:  strided ldr, a, 0
    inverse_layer a, 4
    strided ldr, u, 8
    inverse_layer u, 4
    inverse_layers 3, 2
    .irp g, a, u
    inverse_layer \g, 1
    group start_scaling, \g, 1
    group finish_scaling, \g, 1
    .endr
    group store_outer, a, 1
    group store_outer, u, 1
    add cursor, cursor, #16
    next_turn 2b
    leave
end_function mldsa_inverse_ntt
