/* Compress and ByteEncode (FIPS 203, section 4.2.1), 4 or 8 coefficients a turn. The output may be at
 * any address, or over the polynomial.
 *
 * Compress keeps the first bits of the fraction x / q, rounded. MULS gives that fraction modulo 1 in
 * 32 bits, which is exact enough up to 5 bits; beyond, a second adds the next 16 bits of 1 / q.
 * m3speed's mlkem_compression.inc has the margins. */
#include "mlkem_m0.inc"

out     .req r0
poly    .req r1
noise   .req r2
factor  .req r3
x       .req r4
next    .req r5         @ the odd coefficient of the last word
pending .req r6         @ the .Lfilled bits that wait for a whole byte
t       .req r7
small   .req r8
further .req r9         @ the next 16 bits of 1 / q
stop    .req r12
addend  .req lr         @ a rounder, or a bias

@ Appends the `bits` bits of `field`, which has no others. Clobbers it.
.macro append field, bits
    .if .Lfilled == 0
        movs pending, \field
    .else
        lsls \field, \field, #.Lfilled
        orrs pending, \field
    .endif
    .set .Lfilled, .Lfilled + \bits
    .rept .Lfilled / 8
        strb pending, [out, #.Lbytes]
        .set .Lbytes, .Lbytes + 1
        .set .Lfilled, .Lfilled - 8
        .if .Lfilled != 0
            lsrs pending, pending, #8
        .endif
    .endr
.endm

@ Runs the macro `field_of` on each coefficient, and appends what it leaves.
.macro encode field_of, bits, count
    stop_after 512, poly
    .set .Lfilled, 0
    .set .Lbytes, 0
    .set .Lnibble, 0
1:  .rept \count / 2
        ldm poly!, {next}
        sxth x, next
        asrs next, next, #16
        .irp one, x, next
            \field_of \one, \bits, \count
            append \one, \bits
        .endr
    .endr
    adds out, #.Lbytes
    cmp poly, stop
    .if \count * \bits > 64
        far_bne 1b
    .else
        bne 1b
    .endif
.endm

.macro compress x, bits, count
    .if \bits > 1
        .if .Lnibble == 0
            mov t, small
            .if \count == 8
                ldm t!, {noise}
            .else
                ldrh noise, [t]
                adds t, #2
            .endif
            mov small, t
        .endif
        lsls t, noise, #(28 - 4 * .Lnibble)
        lsrs t, t, #28
        adds \x, t
        .set .Lnibble, .Lnibble + 1
    .endif
    .if \bits > 5
        mov t, further
        muls t, \x, t
        asrs t, t, #16
    .endif
    muls \x, factor, \x
    .if \bits > 5
        adds \x, t
    .endif
    add \x, addend
    lsrs \x, \x, #(32 - \bits)
.endm

@ The rounder also takes off the eta that each nibble of the noise holds.
.macro compression bits, count, eta=2
function mlkem_compress\bits
    save_registers
    mov small, r2
    ldr factor, =RECIPROCAL_32
    ldr t, =(1 << (31 - \bits)) - \eta * RECIPROCAL_32
    mov addend, t
    .if \bits > 5
        ldr t, =RECIPROCAL_32_LOW
        mov further, t
    .endif
    encode compress, \bits, \count
    restore_registers_and_return
end_function mlkem_compress\bits
.endm

@ void mlkem_compressN(uint8_t *out, const int16_t poly[256], const uint8_t small[128])
@ To fields of N bits. One bit takes no small polynomial.
@ in: |poly| <= 8 * U + Q    secret: all
    compression 1, 8, eta=0
    compression 4, 4
    compression 5, 8
    compression 10, 4
    compression 11, 8

q       .req r2

.macro residue x, bits, count
    add \x, addend
    muls \x, factor, \x
    plantard_reduce \x, q, shift=lsrs
.endm

@ void mlkem_encode12(uint8_t out[384], const int16_t poly[256])
@ in: any halfwords    secret: both
function mlkem_encode12
    push {r4-r7, lr}
    ldr q, =Q
    ldr factor, =HALFWORD_ONE
    ldr t, =HALFWORD_BIAS
    mov addend, t
    encode residue, 12, 4
    pop {r4-r7, pc}
end_function mlkem_encode12
