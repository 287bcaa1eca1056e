/* Rounds a polynomial from q to p, and packs it. */
#include "aarch64.inc"
#include "saber_params.h"

    out     .req x0
    poly    .req x1
    end     .req x2

    half    .req v6
    indices .req v7

// `step` for four times eight coefficients, with two vector registers for each eight.
.macro four_groups step
    \step 0, 16, 17
    \step 1, 18, 19
    \step 2, 20, 21
    \step 3, 22, 23
.endm

.macro load_rounded k, x, t
    ldr q\x, [poly, #16 * \k]
    add v\x\().8h, v\x\().8h, half.8h
.endm

.macro part_pairs k, x, t
    ushr v\t\().4s, v\x\().4s, #(16 + SABER_EQ - SABER_EP)
    ushr v\x\().4s, v\x\().4s, #(SABER_EQ - SABER_EP)
.endm

.macro join_pairs k, x, t
    sli v\x\().4s, v\t\().4s, #SABER_EP
.endm

.macro part_fours k, x, t
    ushr v\t\().2d, v\x\().2d, #32
.endm

.macro join_fours k, x, t
    sli v\x\().2d, v\t\().2d, #(2 * SABER_EP)
.endm

.macro join_eight k, x, t
    tbl v\x\().16b, {v\x\().16b}, indices.16b
.endm

// The next group overwrites the six bytes too many. The last of a turn stores its ten alone.
.macro store_group k, x, t
    .if \k < 3
        stur q\x, [out, #SABER_EP * \k]
    .else
        stur d\x, [out, #SABER_EP * \k]
        mov h\t, v\x\().h[4]
        stur h\t, [out, #SABER_EP * \k + 8]
    .endif
.endm

// void saber_neon_round_row(uint8_t out[320], const uint16_t poly[256])
// secret: poly
// Packs bits 3 to 12 of each coefficient plus h1. out may be poly.
function saber_neon_round_row
    address_of end, saber_neon_row_bytes
    ldr q7, [end]
    movi half.8h, #SABER_H1
    add end, poly, #2 * SABER_N
1:  .irp step, load_rounded, part_pairs, join_pairs, part_fours, join_fours, join_eight, store_group
        four_groups \step
    .endr
    add out, out, #4 * SABER_EP
    add poly, poly, #64
    cmp poly, end
    b.ne 1b
    ret
end_function saber_neon_round_row
