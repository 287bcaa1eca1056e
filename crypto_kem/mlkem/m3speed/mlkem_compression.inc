/* Compress for mlkem_encode.S. MUL gives the fraction x / q modulo 1 in 32 bits, with an error of
 * 0.41 x in the last place. That is harmless up to 5 bits, where no fraction is within 20,000 of a
 * tie. At 11 bits that margin is 315, so a second MUL adds the next 16 bits of 1 / q. */

@ The rounder also takes off the eta that each nibble of the noise holds.
.macro start_compression bits, noisy
    mov32 factor, RECIPROCAL_32
    mov32 rounder, ((1 << (31 - \bits)) - \noisy * 2 * RECIPROCAL_32)
    movw spare, #RECIPROCAL_32_LOW
.endm

.macro compress_eight bits, noisy
    .set .Lnibble, 0
    .rept 2
        ldrsh.w x1, [poly, #2]
        ldrsh.w x2, [poly, #4]
        ldrsh.w x3, [poly, #6]
        .if \noisy && .Lnibble == 0
            ldr noise, [small], #4
        .endif
        ldrsh x0, [poly], #8
        .irp x, x0, x1, x2, x3
            .if \noisy
                ubfx t, noise, #4 * .Lnibble, #4
                add.w \x, \x, t
                .set .Lnibble, .Lnibble + 1
            .endif
            .if \bits > 5
                mul t, \x, spare
                add.w t, rounder, t, asr #16
                mla \x, \x, factor, t
            .else
                mla \x, \x, factor, rounder
            .endif
            append_from \x, (32 - \bits), \bits
        .endr
    .endr
.endm
