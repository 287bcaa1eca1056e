/* Compress for mlkem_encode.S. One SMLAW gives x / q with 26 bits after the point. Its error stays
 * below 2 in the last place, and at 11 bits a quotient is never within 4 of a tie. */

@ The rounder also takes off the eta that each nibble of the noise holds.
.macro start_compression bits, noisy
    mov32 factor, RECIPROCAL_42
    mov32 rounder, ((1 << (25 - \bits)) - \noisy * 2 * RECIPROCAL_26)
.endm

.macro compress_eight bits, noisy
    .if \noisy
        ldr noise, [small], #4
    .endif
    ldr.w x1, [poly, #4]
    ldr.w x2, [poly, #8]
    ldr.w x3, [poly, #12]
    ldr x0, [poly], #16
    .if \noisy
        and.w t, noise, #0x0f0f0f0f         @ in bytes: coefficients 0, 2, 4, 6
        lsr.w noise, noise, #4
        and.w noise, noise, #0x0f0f0f0f     @ 1, 3, 5, 7
        pkhbt spare, t, noise, lsl #16      @ 0, 2, 1, 3
        pkhtb noise, noise, t, asr #16      @ 4, 6, 5, 7
        uxtab16 x0, x0, spare
        uxtab16 x1, x1, spare, ror #8
        uxtab16 x2, x2, noise
        uxtab16 x3, x3, noise, ror #8
    .endif
    .irp x, x0, x1, x2, x3
        smlawb t, factor, \x, rounder
        smlawt \x, factor, \x, rounder
        append_from t, (26 - \bits), \bits
        append_from \x, (26 - \bits), \bits
    .endr
.endm
