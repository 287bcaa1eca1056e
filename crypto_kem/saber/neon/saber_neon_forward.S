/* The transform: unpacking with layers 1 to 3, and then layers 4 to 6, by Cooley-Tukey butterflies.
 *
 * The first pass sees a polynomial as eight rows of 32 coefficients, and takes eight columns a turn.
 * The second takes two rows a turn. A vector never has to be shuffled, as it ends as one block. */
#include "neon.inc"
#include "saber_neon_constants.inc"
#include "saber_neon_layers.inc"

    out     .req x0
    in      .req x1
    table   .req x2
    end     .req x3

    left_indices    .req v4         // in the first pass, where both sides have the same twiddles
    right_indices   .req v5
    left_shifts     .req v6
    right_shifts    .req v7
#define ROOT v0.s[2]
#define SQUARE v0.s[3]
#define CUBE v1.s[0]

    .equ ROW, 128                   // bytes of a transform

.macro multiply x, y, t, w, lane
    barrett_start \t, \y, \w, \lane
.endm

.macro correct x, y, t, unused:vararg
    barrett_finish \t, \y
.endm

// Eight fields of row k: four for each side, each near the top of its word. `in` points at row 4.
.macro gather bits, k
    .if \bits == 4
        ldr d8, [in, #32 * (\k % 4)]
    .elseif \k < 7
        ldur q8, [in, #4 * \bits * (\k - 4)]
    .else                           // nothing behind the polynomial may be read
        ldur q8, [in, #4 * \bits * (\k - 4) - (16 - \bits)]
        ext v8.16b, v8.16b, v8.16b, #(16 - \bits)
    .endif
    tbl left\k\().16b, {v8.16b}, left_indices.16b
    tbl right\k\().16b, {v8.16b}, right_indices.16b
.endm

.macro raise_field bits, side, k
    .if \bits != 4
        ushl \side\k\().4s, \side\k\().4s, \side\()_shifts.4s
    .elseif \k < 4
        shl \side\k\().4s, \side\k\().4s, #4
    .endif
.endm

.macro lower_field bits, side, k
    sshr \side\k\().4s, \side\k\().4s, #(32 - \bits)
.endm

// Four rows of a side become signed numbers.
.macro extend bits, side, rows:vararg
    .irp k, \rows
        raise_field \bits, \side, \k
    .endr
    .irp k, \rows
        lower_field \bits, \side, \k
    .endr
.endm

// Layers 1 and 2 evaluate a0 + a1 x + a2 x^2 + a3 x^3 at R, -R, R^3 and -R^3, over the integers.
.macro evaluate_start side, a0, a1, a2, a3
    mul \side\()_t0.4s, \side\a1\().4s, ROOT
    mul \side\()_t1.4s, \side\a1\().4s, CUBE
    mul \side\()_t2.4s, \side\a2\().4s, SQUARE
    mla \side\()_t0.4s, \side\a3\().4s, CUBE
    mla \side\()_t1.4s, \side\a3\().4s, ROOT
.endm

// With 13 bits, that fills a word. The rows to which layer 3 adds must be reduced.
.macro evaluate_reduce side, a1, a3
    reduce_start \side\()_t0, \side\a1
    reduce_start \side\()_t1, \side\a3
    barrett_finish \side\()_t0, \side\a1
    barrett_finish \side\()_t1, \side\a3
.endm

.macro evaluate_finish side, a0, a1, a2, a3
    add_and_subtract \side\a0, \side\a2, \side\()_t2
    add_and_subtract \side\a0, \side\a1, \side\()_t0
    add_and_subtract \side\a2, \side\a3, \side\()_t1
.endm

// Fields of 4 bits are the nibbles of a saber_small.
.macro forward bits
    enter
    address_of table, saber_neon_outer_twiddles
    load_twiddles left, table
    address_of table, saber_neon_fields\bits
    ldp q4, q5, [table]
    .if \bits != 4
        ldp q6, q7, [table, #32]
        add in, in, #16 * \bits
    .endif
    add end, out, #ROW
1:  .irp k, 3, 5, 7, 1, 2, 4, 6, 0
        gather \bits, \k
    .endr
    extend \bits, left, 3, 5, 7, 1
    evaluate_start left, 1, 3, 5, 7
    extend \bits, right, 3, 5, 7, 1
    evaluate_start right, 1, 3, 5, 7
    extend \bits, left, 2, 4, 6, 0
    evaluate_finish left, 1, 3, 5, 7
    evaluate_start left, 0, 2, 4, 6
    extend \bits, right, 2, 4, 6, 0
    evaluate_finish right, 1, 3, 5, 7
    evaluate_start right, 0, 2, 4, 6
    .if \bits == 13
        evaluate_reduce left, 2, 6
        evaluate_reduce right, 2, 6
    .endif
    evaluate_finish left, 0, 2, 4, 6
    near_layer multiply, left, left
    evaluate_finish right, 0, 2, 4, 6
    near_layer correct, left, left
    near_layer multiply, right, left
    near_layer add_and_subtract, left, left
    near_layer correct, right, left
    move_side str, left, out, 0, ROW
    near_layer add_and_subtract, right, left
    move_side str, right, out, 16, ROW
    .if \bits == 4
        add in, in, #8
    .else
        add in, in, #\bits
    .endif
    add out, out, #32
    cmp out, end
    b.ne 1b
    sub out, out, #ROW
    leave SYMBOL(saber_neon_inner_layers)
.endm

// void saber_neon_ntt_packed13(int32_t out[256], const uint8_t in[416])
// out: |out| <= NTT13_BOUND
function saber_neon_ntt_packed13
    forward 13
end_function saber_neon_ntt_packed13

// void saber_neon_ntt_packed10(int32_t out[256], const uint8_t in[320])
// out: |out| <= NTT10_BOUND
function saber_neon_ntt_packed10
    forward 10
end_function saber_neon_ntt_packed10

// void saber_neon_ntt_small(int32_t out[256], const saber_small *in)
// in: |in| <= 8    out: |out| <= NTT_SMALL_BOUND    secret: in
function saber_neon_ntt_small
    forward 4
end_function saber_neon_ntt_small

// void saber_neon_inner_layers(int32_t out[256])
// secret: out
// The second pass of those three, in place.
function saber_neon_inner_layers
    enter
    address_of table, saber_neon_inner_twiddles
    add end, out, #8 * ROW
    load_twiddles left, table
    move_side ldr, left, out, 0, 16
    far_layer multiply, left, left
    b 2f
1:  load_twiddles left, table
    move_side ldr, left, out, 0, 16
    near_layer add_and_subtract, right, right
    far_layer multiply, left, left
    move_side str, right, out, -ROW, 16
2:  load_twiddles right, table, 64
    move_side ldr, right, out, ROW, 16
    far_layer correct, left, left
    far_layer multiply, right, right
    far_layer add_and_subtract, left, left
    far_layer correct, right, right
    middle_layer multiply, left, left
    far_layer add_and_subtract, right, right
    middle_layer correct, left, left
    middle_layer multiply, right, right
    middle_layer add_and_subtract, left, left
    middle_layer correct, right, right
    near_layer multiply, left, left
    middle_layer add_and_subtract, right, right
    near_layer correct, left, left
    near_layer multiply, right, right
    near_layer add_and_subtract, left, left
    near_layer correct, right, right
    move_side str, left, out, 0, 16
    add table, table, #128
    add out, out, #2 * ROW
    cmp out, end
    b.ne 1b
    near_layer add_and_subtract, right, right
    move_side str, right, out, -ROW, 16
    leave
end_function saber_neon_inner_layers
