/* The layers of both transforms, over 16 vectors.
 *
 * In the four outer layers, a0, u0, a1, u1 and so on hold the same half of each block. In the three
 * inner ones, aN and uN hold the two halves of one block, as they pair in layer 4.
 *
 * A layer's eight butterflies form two groups, `a` and `u`, with temporaries of their own. The groups
 * take turns, so that one's products fill the multiplier while the other's sums wait.
 *
 * Every product is Barrett's: x w less q times the rounded high half of 2 x w', where w' is
 * 2^15 w / q, rounded. It is within q/2 + q |x| / 2^16. */
#include "mlkem_neon.inc"

    twiddles .req x3
    vector factor, 5                // w for each lane
    vector quotient, 6              // w'
    vectors ta, 8, 9, 10, 11
    vectors tu, 12, 13, 14, 15

.macro enter_transform table
    enter
    address_of twiddles, \table
    ldp q0, q1, [twiddles]
    ldp q2, q3, [twiddles, #32]
    add twiddles, twiddles, #64
    broadcast16 modulus, Q
.endm

// Runs `step temporary, low, high, node` for each butterfly of a group. Nodes number the twiddles as
// a heap: 1 serves layer 1, and 8 to 15 layer 4.
.macro group step, g, layer
    .if \layer == 1
    \step t\g\()0, \g\()0, \g\()4, 1
    \step t\g\()1, \g\()1, \g\()5, 1
    \step t\g\()2, \g\()2, \g\()6, 1
    \step t\g\()3, \g\()3, \g\()7, 1
    .elseif \layer == 2
    \step t\g\()0, \g\()0, \g\()2, 2
    \step t\g\()1, \g\()1, \g\()3, 2
    \step t\g\()2, \g\()4, \g\()6, 3
    \step t\g\()3, \g\()5, \g\()7, 3
    .elseif \layer == 3
    \step t\g\()0, \g\()0, \g\()1, 4
    \step t\g\()1, \g\()2, \g\()3, 5
    \step t\g\()2, \g\()4, \g\()5, 6
    \step t\g\()3, \g\()6, \g\()7, 7
    .else
    .ifc \g, a
    \step ta0, a0, u0, 8
    \step ta1, a1, u1, 9
    \step ta2, a2, u2, 10
    \step ta3, a3, u3, 11
    .else
    \step tu0, a4, u4, 12
    \step tu1, a5, u5, 13
    \step tu2, a6, u6, 14
    \step tu3, a7, u7, 15
    .endif
    .endif
.endm

.macro start_by_element low, high, x, table, node
    mul \low\().8h, \x\().8h, \table\().h[2 * (\node % 4)]
    sqrdmulh \high\().8h, \x\().8h, \table\().h[2 * (\node % 4) + 1]
.endm

// The first two instructions of a product, by a twiddle of v0 to v3. `high` may be x.
.macro start_by_node low, high, x, node
    .if \node < 4
    start_by_element \low, \high, \x, v0, \node
    .elseif \node < 8
    start_by_element \low, \high, \x, v1, \node
    .elseif \node < 12
    start_by_element \low, \high, \x, v2, \node
    .else
    start_by_element \low, \high, \x, v3, \node
    .endif
.endm

// The same by the table's next row, which has a twiddle for each lane.
.macro start_by_lanes low, high, x
    ldp factor_q, quotient_q, [twiddles, #row_at]
    .set row_at, row_at + 32
    mul \low\().8h, \x\().8h, factor.8h
    sqrdmulh \high\().8h, \x\().8h, quotient.8h
.endm

.macro finish_product low, high
    mls \low\().8h, \high\().8h, modulus.8h
.endm

.macro transpose_as shape, first, second, x, y
    trn1 \first\().\shape, \x\().\shape, \y\().\shape
    trn2 \second\().\shape, \x\().\shape, \y\().\shape
.endm

// `first` takes the even pieces of x and y, of piece_bits each, and `second` the odd ones.
.macro transpose first, second, x, y
    .if piece_bits == 64
    transpose_as 2d, \first, \second, \x, \y
    .elseif piece_bits == 32
    transpose_as 4s, \first, \second, \x, \y
    .else
    transpose_as 8h, \first, \second, \x, \y
    .endif
.endm

// LDR or STR of one half of the blocks that a group of layer 1, 2 or 3 has.
.macro halves access, g, base, at
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    access_at \access, \g\n, \base, \at+64*\n
    .endr
.endm

.macro load_block t, low, high, node
    ldp \low\()_q, \high\()_q, [x0, #32 * (\node - 8)]
.endm

.macro store_block t, low, high, node
    stp \low\()_q, \high\()_q, [x0, #32 * (\node - 8)]
.endm
