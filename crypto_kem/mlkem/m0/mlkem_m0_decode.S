/* ByteDecode and Decompress (FIPS 203, section 4.2.1), 4 or 8 coefficients a turn. The input may be
 * at any address. */
#include "mlkem_m0.inc"

poly    .req r0
in      .req r1
value   .req r2
byte    .req r3
t       .req r4
q       .req r5
half    .req r6
stop    .req r12

@ `operation` is adds or subs, or blank to store. One bit needs no rounding.
.macro decompression name, bits, count, operation
function \name
    push {r4-r6, lr}
    stop_after 512, poly
    .if \bits > 1
        ldr q, =Q
        ldr half, =1 << (\bits - 1)
    .else
        ldr half, =(Q + 1) / 2
    .endif
    .set .Lbit, 0
    .set .Lat, 0
1:  .rept \count
        next_field value, \bits, in, byte
        .if \bits > 1
            muls value, q, value
            adds value, half
            lsrs value, value, #\bits
        .else
            muls value, half, value
        .endif
        .ifnb \operation
            ldrh t, [poly, #.Lat]
            \operation value, t, value
        .endif
        strh value, [poly, #.Lat]
        .set .Lat, .Lat + 2
    .endr
    adds in, #(.Lbit / 8)
    adds poly, #.Lat
    cmp poly, stop
    bne 1b
    pop {r4-r6, pc}
end_function \name
.endm

@ void mlkem_decompressN(int16_t poly[256], const uint8_t *in), from fields of N bits
@ out: 0 <= poly < Q    secret: nothing
    decompression mlkem_decompress10, 10, 4
    decompression mlkem_decompress11, 11, 8

@ void mlkem_decompress_addN(int16_t poly[256], const uint8_t *in)
@ void mlkem_decompress_subtractN(int16_t poly[256], const uint8_t *in)
@ in: |poly| <= 8 * U    out: |poly| grows by at most Q    secret: both
    decompression mlkem_decompress_add1, 1, 8, adds
    decompression mlkem_decompress_subtract4, 4, 4, subs
    decompression mlkem_decompress_subtract5, 5, 8, subs
