/* The transform (FIPS 203, algorithm 9) by Cooley-Tukey butterflies, in passes over 4 and 3 layers,
 * with no reduction. Each inner layer ends in a transposition, and the three leave a block split. */
#include "mlkem_neon_layers.inc"

.macro start_outer t, low, high, node
    start_by_node \t, \high, \high, \node
.endm

.macro start_inner t, low, high, node
    start_by_lanes \t, \high, \high
.endm

.macro finish t, low, high, node
    finish_product \t, \high
.endm

.macro sum_outer t, low, high, node
    sub \high\().8h, \low\().8h, \t\().8h
    add \low\().8h, \low\().8h, \t\().8h
.endm

.macro sum_inner t, low, high, node
    sub \high\().8h, \low\().8h, \t\().8h
    add \t\().8h, \low\().8h, \t\().8h
.endm

.macro transpose_after t, low, high, node
    transpose \low, \high, \t, \high
.endm

.macro products pass, g, layer=4
    group start_\pass, \g, \layer
    group finish, \g, \layer
.endm

.macro inner_sums g, bits
    .set piece_bits, \bits
    group sum_inner, \g, 4
    group transpose_after, \g, 4
.endm

// void mlkem_neon_ntt(int16_t poly[256])
// in: |poly| < Q    out: |poly| <= NTT_BOUND    secret: poly
function mlkem_neon_ntt
    enter_transform mlkem_neon_forward_twiddles
    mov x1, x0
    mov turns, #2
1:  halves ldr, a, x1, 0
    products outer, a, 1
    halves ldr, u, x1, 32
    products outer, u, 1
    group sum_outer, a, 1
    products outer, a, 2
    group sum_outer, u, 1
    products outer, u, 2
    group sum_outer, a, 2
    products outer, a, 3
    group sum_outer, u, 2
    products outer, u, 3
    group sum_outer, a, 3
    group sum_outer, u, 3
    products outer, a
    products outer, u
    group sum_outer, a, 4
    group sum_outer, u, 4
    halves str, a, x1, 0
    halves str, u, x1, 32
    add x1, x1, #16
    next_turn 1b

    mov turns, #2
    .set row_at, 0
2:  group load_block, a, 4
    products inner, a
    group load_block, u, 4
    products inner, u
    .irp bits, 64, 32
    inner_sums a, \bits
    products inner, a
    inner_sums u, \bits
    products inner, u
    .endr
    inner_sums a, 16
    group store_block, a, 4
    inner_sums u, 16
    group store_block, u, 4
    add x0, x0, #256
    add twiddles, twiddles, #row_at
    next_turn 2b
    leave
end_function mlkem_neon_ntt

.macro load_odd t, low, high, node
    ldr \high\()_q, [x1, #32 * (\node - 8) + 16]
.endm

.macro start_twist t, low, high, node
    start_by_lanes \low, \high, \high
.endm

.macro finish_twist t, low, high, node
    finish_product \low, \high
.endm

// Each odd value times its pair's gamma, which every product with this polynomial needs.
// void mlkem_neon_twist(int16_t out[128], const int16_t poly[256])
// in: |poly| <= NTT_BOUND    out: |out| < Q    secret: poly, out
function mlkem_neon_twist
    address_of twiddles, mlkem_neon_gammas
    broadcast16 modulus, Q
    mov turns, #2
    .set row_at, 0
1:  .irp g, a, u
    group load_odd, \g, 4
    group start_twist, \g, 4
    group finish_twist, \g, 4
    .endr
    bank stp, a, x0
    add x0, x0, #128
    add x1, x1, #256
    add twiddles, twiddles, #row_at
    next_turn 1b
    ret
end_function mlkem_neon_twist
