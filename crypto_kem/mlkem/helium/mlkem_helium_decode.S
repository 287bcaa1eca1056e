/* ByteDecode and Decompress (FIPS 203, section 4.2.1), eight coefficients a turn. The core fetches the
 * fields in pairs, while the vector unit works on the eight before them. */
#include "mlkem_helium.inc"

poly    .req r0
in      .req r1
modulus .req r2
pair0   .req r4
pair1   .req r5
pair2   .req r6
pair3   .req r7
fields  .req q0
x       .req q1

@ No load reaches beyond the turn's bytes.
.macro fetch_pair n, bits
    .if !.Llast
        .set .Lbyte, \bits * \n / 4
        .if \bits == 1
            ldrb pair\n, [in]
        .else
            .if .Lbyte > \bits - 4
                .set .Lbyte, \bits - 4
            .endif
            ldr pair\n, [in, #.Lbyte]
        .endif
        .set .Lshift\n, 2 * \bits * \n - 8 * .Lbyte
    .endif
.endm

.macro align_pair n
    .if !.Llast && .Lshift\n
        lsrs pair\n, #.Lshift\n
    .endif
.endm

@ With its field just below the sign, VQRDMULH by q is Decompress.
.macro decompress_turn bits, combine
    vmov d0, pair0, pair1
    vmov d1, pair2, pair3
    adds in, #\bits
    vshr.u32 x, fields, #\bits
    fetch_pair 0, \bits
    vsli.32 fields, x, #16
    fetch_pair 1, \bits
    vshl.i16 fields, fields, #15 - \bits
    fetch_pair 2, \bits
    vbic.i16 fields, #0x8000
    fetch_pair 3, \bits
    vqrdmulh.s16 fields, fields, modulus
    align_pair 1
    .ifnb \combine
        vldrw.u32 x, [poly]
        \combine\().i16 fields, x, fields
    .endif
    align_pair 2
    vstrw.32 fields, [poly], #16
    align_pair 3
.endm

.macro decompress name, bits, combine
function mlkem_helium_\name\bits
    push {r4-r7, lr}
    halfword modulus, Q
    .set .Llast, 0
    .irp n, 0, 1, 2, 3
        fetch_pair \n, \bits
        align_pair \n
    .endr
    repeat 31
    decompress_turn \bits, \combine
    le lr, 1b
    .set .Llast, 1
    decompress_turn \bits, \combine
    pop {r4-r7, pc}
end_function mlkem_helium_\name\bits
.endm

@ void mlkem_helium_decompressN(int16_t poly[256], const uint8_t *in)
@ out: 0 <= poly < Q
    decompress decompress, 10
    decompress decompress, 11

@ void mlkem_helium_decompress_addN(int16_t poly[256], const uint8_t *in)
@ in: |poly| <= INVERSE_BOUND    out: |poly| <= INVERSE_BOUND + Q    secret: poly, in
    decompress decompress_add, 1, vadd

@ void mlkem_helium_decompress_subtractN(int16_t poly[256], const uint8_t *in)
@ in: |poly| <= INVERSE_BOUND    out: |poly| <= INVERSE_BOUND + Q    secret: poly
    decompress decompress_subtract, 4, vsub
    decompress decompress_subtract, 5, vsub
