/* The inverse transform, by Gentleman-Sande butterflies: layers 6 to 4 in place, and then 3 to 1.
 * The last layer also multiplies by 2^32 / 64, and its results are the centred coefficients. */
#include "neon.inc"
#include "saber_neon_constants.inc"
#include "saber_neon_layers.inc"

    out     .req x0
    poly    .req x1
    table   .req x2
    end     .req x3

    scale   .req v4                 // in the second pass, where both sides have the same twiddles

    .equ ROW, 128                   // bytes of 32 coefficients

.macro split x, y, t, unused:vararg
    sub \t\().4s, \x\().4s, \y\().4s
    add \x\().4s, \x\().4s, \y\().4s
.endm

.macro multiply x, y, t, w, lane
    barrett_start \y, \t, \w, \lane
.endm

.macro correct x, y, t, unused:vararg
    barrett_finish \y, \t
.endm

// The sums of the last layer are scaled, into the temporaries.
.macro scale_start x, y, t, unused:vararg
    barrett_start \t, \x, scale, 0
.endm

.macro scale_finish x, y, t, unused:vararg
    barrett_finish \t, \x
.endm

// The first two layers of a pass, from the left side's first products on, and the split of its third.
.macro two_layers row
    near_layer split, right, \row
    near_layer correct, left, left
    near_layer multiply, right, \row
    middle_layer split, left, left
    near_layer correct, right, \row
    middle_layer multiply, left, left
    middle_layer split, right, \row
    middle_layer correct, left, left
    middle_layer multiply, right, \row
    far_layer split, left, left
    middle_layer correct, right, \row
    far_layer multiply, left, left
    far_layer split, right, \row
    far_layer correct, left, left
.endm

// Row k of the result, as halfwords, from vector k of each side or from its temporary k.
.macro store_row k, kind
    uzp1 right\kind\k\().8h, left\kind\k\().8h, right\kind\k\().8h
    str right\kind\k\()_q, [out, #\k * ROW / 2]
.endm

// void saber_neon_inverse(uint16_t out[256], int32_t poly[256])
// in: |poly| <= SUM_BOUND    secret: poly
// It overwrites poly. The results are the low bits of the coefficients.
function saber_neon_inverse
    enter
    address_of table, saber_neon_inverse_inner_twiddles
    add end, poly, #8 * ROW
    load_twiddles left, table
    move_side ldr, left, poly, 0, 16
    near_layer split, left, left
    near_layer multiply, left, left
    b 2f
1:  load_twiddles left, table
    move_side ldr, left, poly, 0, 16
    far_layer correct, right, right
    near_layer split, left, left
    near_layer multiply, left, left
    move_side str, right, poly, -ROW, 16
2:  load_twiddles right, table, 64
    move_side ldr, right, poly, ROW, 16
    two_layers right
    reduce_start left0, left_t0     // the sum of all eight
    reduce_start right0, left_t1
    barrett_finish left0, left_t0
    barrett_finish right0, left_t1
    far_layer multiply, right, right
    move_side str, left, poly, 0, 16
    add table, table, #128
    add poly, poly, #2 * ROW
    cmp poly, end
    b.ne 1b
    far_layer correct, right, right
    move_side str, right, poly, -ROW, 16

    address_of table, saber_neon_inverse_outer_twiddles
    load_twiddles left, table
    ldr q4, [table, #64]
    sub poly, poly, #8 * ROW
    add end, poly, #ROW
3:  move_side ldr, left, poly, 0, ROW
    near_layer split, left, left
    near_layer multiply, left, left
    move_side ldr, right, poly, 16, ROW
    two_layers left
    far_layer multiply, right, left
    far_layer scale_start, left, left
    far_layer correct, right, left
    far_layer scale_start, right, left
    .irp k, 4, 5, 6, 7
        store_row \k
    .endr
    far_layer scale_finish, left, left
    far_layer scale_finish, right, left
    .irp k, 0, 1, 2, 3
        store_row \k, _t
    .endr
    add out, out, #16
    add poly, poly, #32
    cmp poly, end
    b.ne 3b
    leave
end_function saber_neon_inverse
