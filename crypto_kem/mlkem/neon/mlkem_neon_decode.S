/* ByteDecode and Decompress (FIPS 203, section 4.2.1), 64 coefficients a turn. */
#include "mlkem_neon.inc"

    poly .req x0
    in .req x1

// Vector n gets four fields at the bottom of each doubleword. The second four are read with the last
// bytes of the eight, so that nothing beyond them is touched.
.macro load_fields n, bits
    .if \bits > 8
    ldur d0, [in, #\bits * \n]
    ldur d1, [in, #\bits * \n + \bits - 8]
    ushr d1, d1, #64 - 4 * \bits
    .elseif \bits > 1
    ldur s0, [in, #\bits * \n]
    ldur s1, [in, #\bits * \n + \bits - 4]
    ushr d1, d1, #32 - 4 * \bits
    .else
    ldur b0, [in, #\n]
    ushr d1, d0, #4
    .endif
    zip1 a\n\().2d, v0.2d, v1.2d
.endm

// With its field just below the sign, SQRDMULH by q is Decompress. `combine` is ADD or SUB.
.macro decompress name, bits, combine
function mlkem_neon_\name\bits
    broadcast16 modulus, Q
    mov turns, #4
1:  for_each load_fields, \bits
    each ushr, 2d, u, a, #2*\bits
    each sli, 2d, a, u, #32
    each ushr, 4s, u, a, #\bits
    each sli, 4s, a, u, #16
    each shl, 8h, a, a, #15-\bits
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    clear_high_bits a\n, 0x80
    .endr
    each sqrdmulh, 8h, a, a, modulus.8h
    .ifnb \combine
    bank ldp, u, poly
    each_pair \combine, 8h, a, u, a
    .endif
    bank stp, a, poly
    add poly, poly, #128
    add in, in, #8 * \bits
    next_turn 1b
    ret
end_function mlkem_neon_\name\bits
.endm

// void mlkem_neon_decompressN(int16_t poly[256], const uint8_t *in)
// out: 0 <= poly < Q
    decompress decompress, 10
    decompress decompress, 11

// void mlkem_neon_decompress_addN(int16_t poly[256], const uint8_t *in)
// in: |poly| <= INVERSE_BOUND    out: |poly| <= INVERSE_BOUND + Q    secret: poly, in
    decompress decompress_add, 1, add

// void mlkem_neon_decompress_subtractN(int16_t poly[256], const uint8_t *in)
// in: |poly| <= INVERSE_BOUND    out: |poly| <= INVERSE_BOUND + Q    secret: poly
    decompress decompress_subtract, 4, sub
    decompress decompress_subtract, 5, sub
