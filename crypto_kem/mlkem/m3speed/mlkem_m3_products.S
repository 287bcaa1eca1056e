/* Products of pairs modulo X^2 - gamma (FIPS 203, algorithms 11 and 12). Two neighbouring pairs have
 * opposite gammas, and share an entry of a table. Plantard's reduction leaves the factor -2^-32. */
#include "mlkem_thumb2.inc"

a_0     .req r0
a_1     .req r1
s_0     .req r2
s_1     .req r3
c_0     .req r4
c_1     .req r5
t       .req r6
q       .req r7
inverse .req r8         @ 1 / q modulo 2^32
rounder .req r9
table   .req r10
a       .req r11
s       .req r12
sum     .req lr

#include "mlkem_butterflies.inc"

@ Takes the three pointers, and loads the constants.
.macro start_products gammas
    mov.w sum, r0
    mov.w a, r1
    mov.w s, r2
    address_of table, \gammas
    load_modulus
    mov32 inverse, Q_INVERSE
.endm

@ Stores the next value of the sum: the reduced product, added to c or alone.
.macro put_value adding, c, product
    plantard_product \product, \product, inverse
    .if \adding
        add.w \c, \c, \product, asr #16
    .else
        asr.w \c, \product, #16
    .endif
    strh \c, [sum], #2
.endm

@ Pair k of a turn's four. The third also loads [sp] into t.
.macro pair adding, k
    .if \adding
        ldrsh.w c_0, [sum]
        ldrsh.w c_1, [sum, #2]
    .endif
    ldrsh.w a_1, [a, #2]
    ldr t, [table, #.Ltable + 4 * (\k / 2)]
    ldrsh s_0, [s, #.Ls + 4 * \k]
    ldrsh s_1, [s, #.Ls + 4 * \k + 2]
    ldrsh a_0, [a], #4
    plantard_product t, a_1, t
    asr.w t, t, #16                     @ gamma a1
    mul a_1, a_1, s_0
    mla a_1, a_0, s_1, a_1
    mul a_0, a_0, s_0
    .if \k % 2 == 0
        mla a_0, t, s_1, a_0
    .else
        mls a_0, t, s_1, a_0
    .endif
    .if \k == 2
        ldr.w t, [sp]
    .endif
    put_value \adding, c_0, a_0
    put_value \adding, c_1, a_1
.endm

@ A load right after a store would wait, so the loop's own work goes between the pairs, and the
@ offsets make up for pointers that move early.
.macro multiply adding
    enter_kernel
    add.w t, r1, r3, lsl #1
    sub.w t, t, #4
    str.w t, [sp]
    start_products mlkem_m3_gammas
    ldr.w t, [sp, #40]
    add.w table, table, t
    .set .Ls, 0
    .set .Ltable, 0
1:  pair \adding, 0
    add.w s, s, #16
    .set .Ls, -16
    pair \adding, 1
    add.w table, table, #8
    .set .Ltable, -8
    pair \adding, 2
    cmp.w a, t
    pair \adding, 3
    bne.w 1b
    leave_kernel
.endm

@ void mlkem_multiply(int16_t sum[count], const int16_t a[count], const int16_t s[count],
@                     size_t count, size_t first)
@ sum = -a s / 2^32
@ in: 0 <= a < Q, |s| <= NTT_BOUND    out: |sum| <= U    secret: s, sum
function mlkem_multiply
    multiply 0
end_function mlkem_multiply

@ void mlkem_multiply_add(int16_t sum[count], const int16_t a[count], const int16_t s[count],
@                         size_t count, size_t first)
@ sum += -a s / 2^32
@ in: 0 <= a < Q, |s| <= NTT_BOUND, |sum| <= NTT_BOUND + 3 * U    out: |sum| grows by at most U
@ secret: s, sum
function mlkem_multiply_add
    multiply 1
end_function mlkem_multiply_add

@ An inner product sums a0 s0, a1 s1 and the cross terms in 32 bits, and reduces once.
highs   .req r6         @ the sum of a1 s1

@ Pair k of a turn's two, which take six bytes. Each is read as the word at one end of those.
.macro dot_pair terms, k
    .set .Lterm, 0
    .rept \terms
        ldr.w a_1, [a, #384 * .Lterm + 2 * \k]
        ldrsh.w s_0, [s, #512 * .Lterm + 4 * \k]
        ldrsh.w s_1, [s, #512 * .Lterm + 4 * \k + 2]
        ubfx a_0, a_1, #8 * \k, #12
        ubfx a_1, a_1, #8 * \k + 12, #12
        .if .Lterm == 0
            mul c_0, a_0, s_0
            mul highs, a_1, s_1
            mul c_1, a_0, s_1
        .else
            mla c_0, a_0, s_0, c_0
            mla highs, a_1, s_1, highs
            mla c_1, a_0, s_1, c_1
        .endif
        mla c_1, a_1, s_0, c_1
        .set .Lterm, .Lterm + 1
    .endr
    plantard_product highs, highs, inverse
    asr.w highs, highs, #16             @ the table's gammas undo this reduction's factor
    .if \k == 0
        ldr.w s_0, [table]
        ldr.w s_1, [sp]
        mla c_0, highs, s_0, c_0
    .else
        ldr s_0, [table], #4
        mls c_0, highs, s_0, c_0
    .endif
    put_value 0, c_0, c_0
    put_value 0, c_1, c_1
.endm

.macro dot terms
function mlkem_dot\terms
    enter_kernel
    add.w t, r2, #512 - 8
    str.w t, [sp]
    start_products mlkem_m3_plain_gammas
1:  dot_pair \terms, 0
    cmp.w s, s_1
    dot_pair \terms, 1
    add.w a, a, #6
    add.w s, s, #8
    bne.w 1b
    leave_kernel
end_function mlkem_dot\terms
.endm

@ void mlkem_dotN(int16_t out[256], const uint8_t packed[N][384], const int16_t s[N][256])
@ The inner product, times -2^-32.
@ in: |s| <= NTT_BOUND    out: |out| <= U    secret: all
    dot 2
    dot 3
    dot 4

@ void mlkem_unscale(int16_t poly[256])
@ poly = -2^32 poly
@ in: |poly| <= NTT_BOUND    out: |poly| <= U    secret: poly
function mlkem_unscale
    enter_kernel
    mov.w sum, r0
    add.w s, r0, #512
    load_modulus
    mov32 inverse, PLANTARD_UNSCALE
1:  .irp n, 0, 1, 2, 3, 4, 5, 6
        ldrsh.w r\n, [sum, #2 * \n]
    .endr
    ldrsh.w a, [sum, #14]
    .irp x, r0, r1, r2, r3, r4, r5, r6, a
        put_value 0, \x, \x
    .endr
    cmp.w sum, s
    bne.w 1b
    leave_kernel
end_function mlkem_unscale
