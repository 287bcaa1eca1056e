/* Compress and ByteEncode (FIPS 203, section 4.2.1), 32 coefficients a turn.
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
    broadcast modulus, Q
    broadcast estimator, ((1<<(16+\bits))+Q)/(2*Q)
    broadcast corrector, RECIPROCAL_26
    mov turns, #8
1:  ldp u0_q, u1_q, [poly]
    ldp u2_q, u3_q, [poly, #32]
    .if \bits > 1
    ldp a0_q, a1_q, [noise]
    ldp a2_q, a3_q, [noise, #32]
    add noise, noise, #64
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
    .irp n, 0, 1, 2, 3
    store_fields \n, \bits
    .endr
    add poly, poly, #64
    add out, out, #4 * \bits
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

// ByteEncode12 of the residues of a split polynomial, whatever its halfwords hold.
// void mlkem_neon_encode12(uint8_t out[384], const int16_t poly[256])
// secret: out, poly
function mlkem_neon_encode12
    broadcast modulus, Q
    broadcast estimator, RECIPROCAL_15
    mov turns, #8
1:  ldp a0_q, a1_q, [poly]
    ldp a2_q, a3_q, [poly, #32]
    add poly, poly, #64
    each sqrdmulh, 8h, u, a, estimator.8h
    each mls, 8h, a, u, modulus.8h          // between -q and q
    each sshr, 8h, u, a, #15
    each mls, 8h, a, u, modulus.8h
    sli a0.8h, a1.8h, #12
    sli a2.8h, a3.8h, #12
    ushr a1.8h, a1.8h, #4
    ushr a3.8h, a3.8h, #4
    uzp1 v0.16b, a0.16b, a2.16b
    uzp2 v1.16b, a0.16b, a2.16b
    uzp1 v2.16b, a1.16b, a3.16b
    st3 {v0.16b, v1.16b, v2.16b}, [out], #48
    next_turn 1b
    ret
end_function mlkem_neon_encode12
