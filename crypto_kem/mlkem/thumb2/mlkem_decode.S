/* ByteDecode and Decompress (FIPS 203, section 4.2.1), 8 or 16 coefficients a turn. The input may
 * be at any address. */
#include "mlkem_thumb2.inc"

poly    .req r0
in      .req r1
stop    .req r2
value   .req r3
word0   .req r4         @ a turn's input
word1   .req r5
word2   .req r6
word3   .req r7
word4   .req r8
word5   .req r9
x0      .req r7         @ four coefficients, where the input takes three words at most
x1      .req r8
x2      .req r9
x3      .req r10
q       .req r11
half    .req r12

.macro load_turn bytes
    .irp n, 0, 1, 2, 3, 4, 5
        .if 4 * \n + 4 <= \bytes
            ldr.w word\n, [in, #4 * \n]
        .elseif 4 * \n + 2 == \bytes
            ldrh.w word\n, [in, #4 * \n]
        .elseif 4 * \n + 1 == \bytes
            ldrb.w word\n, [in, #4 * \n]
        .endif
    .endr
    add.w in, in, #\bytes
.endm

@ value = the field that starts `at` bits into `word`, if it does start there.
.macro field_in word, next, at, bits
    .if \at >= 0 && \at + \bits <= 32
        ubfx value, \word, #\at, #\bits
    .elseif \at >= 0 && \at < 32
        lsr.w value, \word, #\at
        bfi value, \next, #32 - \at, #\at + \bits - 32
    .endif
.endm

@ value = 2^bits times the next decompressed coefficient, and a remainder. One bit needs no
@ rounding, and stays as it is.
.macro next_value bits
    field_in word0, word1, (.Lat), \bits
    field_in word1, word2, (.Lat - 32), \bits
    field_in word2, word3, (.Lat - 64), \bits
    field_in word3, word4, (.Lat - 96), \bits
    field_in word4, word5, (.Lat - 128), \bits
    field_in word5, word5, (.Lat - 160), \bits
    .if \bits > 1
        mla value, value, q, half
    .endif
    .set .Lat, .Lat + \bits
.endm

@ `operation` is add or sub, or blank to store.
.macro decompression name, bits, operation, count=16
function \name
    enter_kernel
    .if \bits > 1
        movw q, #Q
        mov.w half, #1 << (\bits - 1)
    .else
        movw half, #(Q + 1) / 2
    .endif
    add.w stop, poly, #512
    .set .Lat, 0
1:  load_turn (\count * \bits / 8)
    .rept \count / 4
        .irp j, 0, 1, 2, 3
            next_value \bits
            .ifb \operation
                lsr.w value, value, #\bits
            .else
                .if \j == 0                 @ here, so that no load follows a store
                    ldrsh.w x0, [poly]
                    ldrsh.w x1, [poly, #2]
                    ldrsh.w x2, [poly, #4]
                    ldrsh.w x3, [poly, #6]
                .endif
                .if \bits > 1
                    \operation value, x\j, value, lsr #\bits
                .else
                    mla value, value, half, x\j
                .endif
            .endif
            strh value, [poly], #2
        .endr
    .endr
    cmp.w poly, stop
    bne.w 1b
    leave_kernel
end_function \name
.endm

@ void mlkem_decompressN(int16_t poly[256], const uint8_t *in), from fields of N bits
@ out: 0 <= poly < Q    secret: nothing
    decompression mlkem_decompress10, 10
    decompression mlkem_decompress11, 11

@ void mlkem_decompress_addN(int16_t poly[256], const uint8_t *in)
@ void mlkem_decompress_subtractN(int16_t poly[256], const uint8_t *in)
@ in: |poly| <= 8 * U    out: |poly| grows by at most Q    secret: both
    decompression mlkem_decompress_add1, 1, add
    decompression mlkem_decompress_subtract4, 4, sub, count=8
    decompression mlkem_decompress_subtract5, 5, sub, count=8
