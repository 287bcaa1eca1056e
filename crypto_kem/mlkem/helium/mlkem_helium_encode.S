/* Compress and ByteEncode (FIPS 203, section 4.2.1), eight coefficients a turn.
 *
 * Compress is the nearest integer to 2^d x / q, modulo 2^d, so it takes any representative x. A
 * product estimates that, and the exact quotient of its remainder corrects it. The vector unit joins
 * the fields in pairs. While it works on the next eight, the core joins the pairs and stores them. */
#include "mlkem_helium.inc"

out       .req r0
poly      .req r1
noise     .req r2
minus_q   .req r3
pair0     .req r4
pair1     .req r5
pair2     .req r6
pair3     .req r7
estimator .req r8
corrector .req r12
fields    .req q0
x         .req q1

@ Makes the output's word number `word` in the pair that holds its first bit, and stores it.
.macro join_and_store word, first
    .set .Lskipped, 32 * \word - .Lpair_bits * \first
    .set .Lbytes, .Lpair_bits / 2 - 4 * \word
    .if !.Lfirst && .Lbytes > 0 && .Lskipped >= 0 && .Lskipped < .Lpair_bits
        .if .Lskipped
            lsrs pair\first, #.Lskipped
        .endif
        .irp n, 1, 2, 3
            .set .Lat, .Lpair_bits * \n - 32 * \word
            .if \n > \first && .Lat + .Lpair_bits <= 32
                bfi pair\first, pair\n, #.Lat, #.Lpair_bits
            .elseif \n > \first && .Lat < 32
                bfi pair\first, pair\n, #.Lat, #32 - .Lat
            .endif
        .endr
        .if .Lbytes >= 4
            str pair\first, [out], #4
        .elseif .Lbytes == 1
            strb pair\first, [out], #1
        .else
            strh pair\first, [out], #2
            .if .Lbytes == 3
                lsrs pair\first, #16
                strb pair\first, [out], #1
            .endif
        .endif
    .endif
.endm

.macro put_word word
    .irp first, 0, 1, 2, 3
        join_and_store \word, \first
    .endr
.endm

@ The insertion overwrites the bits above the first field.
.macro take_pairs bits
    vshr.u32 x, fields, #16
    put_word 2
    vsli.32 fields, x, #\bits
    vmov pair0, pair1, d0
    vmov pair2, pair3, d1
.endm

.macro compress_turn bits
    vldrw.u32 x, [poly], #16
    .if \bits > 1
        vldrw.u32 fields, [noise], #16
        vadd.i16 x, x, fields
    .endif
    vqrdmulh.s16 fields, x, estimator
    vshl.i16 x, x, #\bits
    vmla.s16 x, fields, minus_q
    vqdmulh.s16 x, x, corrector
    put_word 0
    vrshr.s16 x, x, #11
    put_word 1
    vadd.i16 fields, fields, x
    take_pairs \bits
.endm

.macro encode_turn bits
    vldrw.u32 fields, [poly], #16
    vqrdmulh.s16 x, fields, estimator
    put_word 0
    vmla.s16 fields, x, minus_q         @ between -q and q
    put_word 1
    vshr.s16 x, fields, #15
    vmla.s16 fields, x, minus_q
    take_pairs \bits
.endm

.macro encoder name, turn, bits, estimate
function mlkem_helium_\name\bits
    .set .Lpair_bits, 2 * \bits
    push {r4-r8, lr}
    halfword minus_q, -Q
    halfword estimator, \estimate
    halfword corrector, RECIPROCAL_26
    .set .Lfirst, 1
    \turn \bits
    .set .Lfirst, 0
    repeat 31
    \turn \bits
    le lr, 1b
    .irp word, 0, 1, 2
        put_word \word
    .endr
    pop {r4-r8, pc}
end_function mlkem_helium_\name\bits
.endm

.macro compress bits
    encoder compress, compress_turn, \bits, ((1<<(16+\bits))+Q)/(2*Q)
.endm

@ Compresses poly + noise. `out` may be poly.
@ void mlkem_helium_compressN(uint8_t *out, const int16_t poly[256], const int16_t noise[256])
@ in: |poly| <= INVERSE_BOUND + Q, |noise| <= 2    secret: out, poly, noise
    compress 4
    compress 5
    compress 10
    compress 11

@ void mlkem_helium_compress1(uint8_t *out, const int16_t poly[256])
@ in: |poly| <= INVERSE_BOUND + Q    secret: out, poly
    compress 1

@ ByteEncode12 of the residues, whatever the halfwords hold.
@ void mlkem_helium_encode12(uint8_t out[384], const int16_t poly[256])
@ secret: out, poly
    encoder encode, encode_turn, 12, RECIPROCAL_15
