/* The inverse transform (FIPS 203, algorithm 10) by Gentleman-Sande butterflies, in passes over 3 and
 * 4 layers. Sums double with each layer, and after four they fill a halfword. That layer multiplies
 * both its results, and so reduces all values and divides them by 128 at once. */
#include "mlkem_neon_layers.inc"

.macro transpose_before t, low, high, node
    transpose \t, \high, \low, \high
.endm

.macro sum_inner t, low, high, node
    add \low\().8h, \t\().8h, \high\().8h
    sub \t\().8h, \t\().8h, \high\().8h
.endm

.macro sum_outer t, low, high, node
    sub \t\().8h, \low\().8h, \high\().8h
    add \low\().8h, \low\().8h, \high\().8h
.endm

.macro start_inner t, low, high, node
    start_by_lanes \high, \t, \t
.endm

.macro start_outer t, low, high, node
    start_by_node \high, \t, \t, \node
.endm

.macro finish t, low, high, node
    finish_product \high, \t
.endm

// Node 0 is 1 / 128.
.macro start_scaling t, low, high, node
    sqrdmulh \t\().8h, \low\().8h, v0.h[1]
    mul \low\().8h, \low\().8h, v0.h[0]
.endm

.macro finish_scaling t, low, high, node
    finish_product \low, \t
.endm

.macro butterflies pass, g, layer=4
    group sum_\pass, \g, \layer
    group start_\pass, \g, \layer
    group finish, \g, \layer
.endm

.macro inner_butterflies g, bits
    .set piece_bits, \bits
    group transpose_before, \g, 4
    butterflies inner, \g
.endm

// void mlkem_neon_inverse(int16_t poly[256])
// in: |poly| <= SUM_BOUND    out: |poly| <= INVERSE_BOUND    secret: poly
function mlkem_neon_inverse
    enter_transform mlkem_neon_inverse_twiddles
    mov x1, x0
    mov turns, #2
    .set row_at, 0
1:  .irp g, a, u
    group load_block, \g, 4
    inner_butterflies \g, 16
    .endr
    inner_butterflies a, 32
    inner_butterflies u, 32
    inner_butterflies a, 64
    inner_butterflies u, 64
    group store_block, a, 4
    group store_block, u, 4
    add x0, x0, #256
    add twiddles, twiddles, #row_at
    next_turn 1b

    mov turns, #2
2:  halves ldr, a, x1, 0
    halves ldr, u, x1, 32
    butterflies outer, a
    butterflies outer, u
    .irp g, a, u
    group start_scaling, \g, 4
    group finish_scaling, \g, 4
    .endr
    .irp layer, 3, 2, 1
    butterflies outer, u, \layer
    butterflies outer, a, \layer
    .endr
    halves str, u, x1, 32
    halves str, a, x1, 0
    add x1, x1, #16
    next_turn 2b
    leave
end_function mlkem_neon_inverse
