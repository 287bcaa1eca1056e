/* Products of residues from four 16-bit partial products, in constant time.
 *
 * Q = 625 * 2^16 + 1, so x / 2^16 = (x >> 16) - 625 * (x modulo 2^16) modulo Q: Montgomery's step
 * needs no multiplication to find its quotient. Two such steps give a * s / 2^32. */
#include "asm.inc"
#include "saber_m3_32bit_constants.inc"

    .cpu cortex-m3

a_low    .req r0                        @ unsigned
a_high   .req r1                        @ signed
s_low    .req r2
s_high   .req r3
middle   .req r4
low      .req r5
cofactor .req r6                        @ 625
sum0     .req r7                        @ two sums take turns, so that each is stored after the
sum1     .req r8                        @ next one's loads, which would otherwise wait for it
stop     .req r9
a        .req r10
s        .req r11
out      .req r12

.macro product add, k, sum, previous
    ldrh a_low, [a, #4 * \k]
    ldrsh a_high, [a, #4 * \k + 2]
    ldrh s_low, [s, #4 * \k]
    ldrsh s_high, [s, #4 * \k + 2]
    .if \add
        ldr \sum, [out, #4 * \k]
    .endif
    .if \k
        str \previous, [out, #4 * \k - 4]
    .endif
    mul low, a_low, s_low
    mul middle, a_low, s_high
    mla middle, a_high, s_low, middle
    add middle, middle, low, lsr #16
    uxth.w low, low
    mls middle, low, cofactor, middle
    .if \add
        mla \sum, a_high, s_high, \sum
    .else
        mul \sum, a_high, s_high
    .endif
    add \sum, \sum, middle, asr #16
    uxth.w middle, middle
    mls \sum, middle, cofactor, \sum
.endm

.macro basemul add
    push.w {r4-r11, lr}
    mov.w out, r0
    mov.w a, r1
    mov.w s, r2
    add.w stop, r0, #1024
    movw cofactor, #MODULUS >> 16
1:  .irp k, 0, 2, 4, 6, 8, 10, 12, 14
        product \add, \k, sum0, sum1
        product \add, (\k + 1), sum1, sum0
    .endr
    str sum1, [out, #60]
    .irp pointer, a, s, out
        add.w \pointer, \pointer, #64
    .endr
    cmp.w out, stop
    bne.w 1b
    pop.w {r4-r11, pc}
.endm

@ void saber_m3_32_basemul(int32_t out[256], const int32_t a[256], const int32_t s[256])
@ out = a * s / 2^32
@ in: |a| < 8 Q, |s| < 10 Q    out: |out| < 2 Q    secret: s, out
function saber_m3_32_basemul
    basemul add=0
end_function saber_m3_32_basemul

@ The same, added to `out`.
@ out: |out| grows by at most 2 Q
function saber_m3_32_basemul_add
    basemul add=1
end_function saber_m3_32_basemul_add
