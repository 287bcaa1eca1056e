/* Compress and ByteEncode (FIPS 203, section 4.2.1), 8 or 16 coefficients a turn.
 *
 * Compress keeps the first bits of the fraction x / q, rounded, and drops the whole part. So it takes
 * any representative, and needs neither a reduction nor a division. The variant's
 * mlkem_compression.inc computes it. The output may be at any address, or over the polynomial. */
#include "mlkem_thumb2.inc"

out     .req r0
poly    .req r1
small   .req r2
stop    .req r3
x0      .req r4
x1      .req r5
x2      .req r6
x3      .req r7
noise   .req r8
t       .req r9
factor  .req r10
rounder .req r11
spare   .req r12
pending .req lr         @ the .Lfilled bits that wait for a whole word

@ Appends the `bits` bits of `field`, which has no others. It may be `pending` while that is empty.
.macro append field, bits
    .if .Lfilled != 0
        orr.w pending, pending, \field, lsl #.Lfilled
    .else
        .ifnc \field, pending
            mov.w pending, \field
        .endif
    .endif
    .set .Lfilled, .Lfilled + \bits
    .if .Lfilled >= 32
        str pending, [out], #4
        .set .Lfilled, .Lfilled - 32
        .if .Lfilled != 0
            lsr.w pending, \field, #\bits - .Lfilled
        .endif
    .endif
.endm

@ Appends the bits of `x` from `lowest` on. Clobbers x.
.macro append_from x, lowest, bits
    .if .Lfilled == 0
        ubfx pending, \x, #\lowest, #\bits
        append pending, \bits
    .else
        ubfx \x, \x, #\lowest, #\bits
        append \x, \bits
    .endif
.endm

#include "mlkem_compression.inc"

@ Runs the macro `eight`, which appends eight coefficients, over the polynomial, and returns.
.macro encode eight, bits, noisy
    add.w stop, poly, #512
    .set .Lfilled, 0
1:  \eight \bits, \noisy
    .if \bits == 1 || \bits == 10 || \bits == 11
        \eight \bits, \noisy
    .endif
    .if .Lfilled == 8
        strb pending, [out], #1
    .elseif .Lfilled == 16
        strh pending, [out], #2
    .endif
    cmp.w poly, stop
    bne.w 1b
    leave_kernel
.endm

.macro compression bits, noisy
function mlkem_compress\bits
    enter_kernel
    start_compression \bits, \noisy
    encode compress_eight, \bits, \noisy
end_function mlkem_compress\bits
.endm

@ void mlkem_compressN(uint8_t *out, const int16_t poly[256], const uint8_t small[128])
@ To fields of N bits. One bit takes no small polynomial.
@ in: |poly| <= 8 * U + Q    secret: all
    compression 1, 0
    compression 4, 1
    compression 5, 1
    compression 10, 1
    compression 11, 1

@ The quotient is exactly floor(x / q) for every halfword, so the remainder is the residue.
.macro reduce_eight bits, noisy
    .rept 2
        ldrsh.w x1, [poly, #2]
        ldrsh.w x2, [poly, #4]
        ldrsh.w x3, [poly, #6]
        ldrsh x0, [poly], #8
        .irp x, x0, x1, x2, x3
            mla t, \x, factor, rounder
            asr.w t, t, #26
            .if .Lfilled == 0
                mls pending, t, spare, \x
                append pending, \bits
            .else
                mls \x, t, spare, \x
                append \x, \bits
            .endif
        .endr
    .endr
.endm

@ void mlkem_encode12(uint8_t out[384], const int16_t poly[256])
@ in: any halfwords    secret: both
function mlkem_encode12
    enter_kernel
    movw factor, #RECIPROCAL_26
    movw rounder, #RECIPROCAL_26 / 2
    movw spare, #Q
    encode reduce_eight, 12, 0
end_function mlkem_encode12
