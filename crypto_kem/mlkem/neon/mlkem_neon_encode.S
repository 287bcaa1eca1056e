/* Compress and ByteEncode (FIPS 203, section 4.2.1), 64 coefficients a turn.
 *
 * Compress is the nearest integer to 2^d x / q, modulo 2^d, so it takes any representative x. One
 * multiplication estimates that integer. The remainder that the estimate leaves fits a halfword, and
 * its own quotient, which Barrett's method gives exactly, is the correction. */
#include "mlkem_neon.inc"

    out .req x0
    poly .req x1
    noise .req x2
    vector estimator, 5
    vector corrector, 6

// Stores the eight fields of vector n, which has four at the bottom of each doubleword.
.macro store_fields n, bits
    umov x10, a\n\().d[0]
    umov x11, a\n\().d[1]
    .if \bits > 8
    bfi x10, x11, #4 * \bits, #64 - 4 * \bits
    lsr x11, x11, #64 - 4 * \bits
    stur x10, [out, #\bits * \n]
    sturh w11, [out, #\bits * \n + 8]
    .if \bits == 11
    lsr w11, w11, #16
    sturb w11, [out, #\bits * \n + 10]
    .endif
    .else
    bfi x10, x11, #4 * \bits, #4 * \bits
    .if \bits == 1
    sturb w10, [out, #\n]
    .else
    stur w10, [out, #\bits * \n]
    .endif
    .if \bits == 5
    lsr x10, x10, #32
    sturb w10, [out, #\bits * \n + 4]
    .endif
    .endif
.endm

.macro compress bits
function mlkem_neon_compress\bits
    broadcast16 modulus, Q
    broadcast16 estimator, ((1<<(16+\bits))+Q)/(2*Q)
    broadcast16 corrector, RECIPROCAL_26
    mov turns, #4
1:  bank ldp, u, poly
    .if \bits > 1
    bank ldp, a, noise
    add noise, noise, #128
    each_pair add, 8h, u, u, a
    .endif
    each sqrdmulh, 8h, a, u, estimator.8h
    each shl, 8h, u, u, #\bits
    each mls, 8h, u, a, modulus.8h
    each sqdmulh, 8h, u, u, corrector.8h
    each srsra, 8h, a, u, #11

    // Neighbours join, two and then four. Each insertion overwrites the bits above the first field.
    each ushr, 4s, u, a, #16
    each sli, 4s, a, u, #\bits
    each ushr, 2d, u, a, #32
    each sli, 2d, a, u, #2*\bits
    for_each store_fields, \bits
    add poly, poly, #128
    add out, out, #8 * \bits
    next_turn 1b
    ret
end_function mlkem_neon_compress\bits
.endm

// Compresses poly + noise. `out` may be poly.
// void mlkem_neon_compressN(uint8_t *out, const int16_t poly[256], const int16_t noise[256])
// in: |poly| <= INVERSE_BOUND + Q, |noise| <= 2    secret: out, poly, noise
    compress 4
    compress 5
    compress 10
    compress 11

// void mlkem_neon_compress1(uint8_t *out, const int16_t poly[256])
// in: |poly| <= INVERSE_BOUND + Q    secret: out, poly
    compress 1

// The first, second and third bytes of the pairs of two split blocks.
.macro pack12 even0, odd0, even1, odd1, first, second, third
    sli \even0\().8h, \odd0\().8h, #12
    sli \even1\().8h, \odd1\().8h, #12
    ushr \odd0\().8h, \odd0\().8h, #4
    ushr \odd1\().8h, \odd1\().8h, #4
    uzp1 \first\().16b, \even0\().16b, \even1\().16b
    uzp2 \second\().16b, \even0\().16b, \even1\().16b
    uzp1 \third\().16b, \odd0\().16b, \odd1\().16b
.endm

// ByteEncode12 of the residues of a split polynomial, whatever its halfwords hold.
// void mlkem_neon_encode12(uint8_t out[384], const int16_t poly[256])
// secret: out, poly
function mlkem_neon_encode12
    broadcast16 modulus, Q
    broadcast16 estimator, RECIPROCAL_15
    mov turns, #4
1:  bank ldp, a, poly
    add poly, poly, #128
    each sqrdmulh, 8h, u, a, estimator.8h
    each mls, 8h, a, u, modulus.8h          // between -q and q
    each sshr, 8h, u, a, #15
    each mls, 8h, a, u, modulus.8h
    pack12 a0, a1, a2, a3, u0, u1, u2
    pack12 a4, a5, a6, a7, u4, u5, u6
    st3 {u0.16b, u1.16b, u2.16b}, [out], #48
    st3 {u4.16b, u5.16b, u6.16b}, [out], #48
    next_turn 1b
    ret
end_function mlkem_neon_encode12
