/* Products of pairs modulo X^2 - gamma (FIPS 203, algorithms 11 and 12). Two neighbouring pairs have
 * opposite gammas, and share an entry of a table. Barrett's reduction leaves no factor. */
#include "mlkem_thumb2.inc"
#include "plantard_m4.inc"

sum     .req r0
a       .req r1
s       .req r2
stop    .req r3
c_0     .req r4
c_1     .req r5
t       .req r6
gamma   .req r7
a_pair  .req r8
s_pair  .req r9
table   .req r10
q       .req r11
inverse .req r12        @ 2^32 / q
rounder .req lr

@ out = x less the nearest multiple of q: within q/2 + |x| / 3,000,000.
.macro barrett out, x, scratch
    smmulr \scratch, \x, inverse
    mls \out, \scratch, q, \x
.endm

@ Pair k of a turn's four. It leaves its first value in t, for the next to store after its loads.
.macro pair adding, k
    .if \k % 2 == 0
        ldr gamma, [table], #4
    .endif
    ldr s_pair, [s], #4
    ldr a_pair, [a], #4
    .if \adding
        ldrsh.w c_0, [sum, #4 * \k]
        ldrsh.w c_1, [sum, #4 * \k + 2]
    .endif
    .if \k != 0
        strh.w t, [sum, #4 * \k - 4]
    .endif
    plantard_lane t, s_pair, t, gamma   @ gamma s1 in the high half
    .if \adding
        smladx c_1, a_pair, s_pair, c_1
    .else
        smuadx c_1, a_pair, s_pair
    .endif
    pkhbt t, s_pair, t
    .if \adding
        .if \k % 2 == 0
            smlad c_0, a_pair, t, c_0
        .else
            smlsd c_0, a_pair, t, c_0
        .endif
    .else
        .if \k % 2 == 0
            smuad c_0, a_pair, t
        .else
            smusd c_0, a_pair, t
        .endif
    .endif
    smmulr a_pair, c_1, inverse         @ Barrett's steps for both, side by side
    smmulr t, c_0, inverse
    mls c_1, a_pair, q, c_1
    strh.w c_1, [sum, #4 * \k + 2]
    mls t, t, q, c_0
.endm

.macro multiply adding
    enter_kernel
    ldr.w t, [sp, #40]
    address_of table, mlkem_m4_gammas
    add.w table, table, t
    add.w stop, a, r3, lsl #1
    movw q, #Q
    mov32 inverse, RECIPROCAL_32
    mov.w rounder, #PLANTARD_ROUNDER
1:  .irp k, 0, 1, 2, 3
        pair \adding, \k
    .endr
    strh.w t, [sum, #12]
    add.w sum, sum, #16
    cmp a, stop
    bne 1b
    leave_kernel
.endm

@ void mlkem_multiply(int16_t sum[count], const int16_t a[count], const int16_t s[count],
@                     size_t count, size_t first)
@ sum = a s
@ in: 0 <= a < Q, |s| <= NTT_BOUND    out: |sum| <= SUM_BOUND    secret: s, sum
function mlkem_multiply
    multiply 0
end_function mlkem_multiply

@ void mlkem_multiply_add(int16_t sum[count], const int16_t a[count], const int16_t s[count],
@                         size_t count, size_t first)
@ sum += a s, reduced
@ in: 0 <= a < Q, |s|, |sum| <= NTT_BOUND    out: |sum| <= SUM_BOUND    secret: s, sum
function mlkem_multiply_add
    multiply 1
end_function mlkem_multiply_add

@ An inner product sums a0 s0, a1 s1 and the cross terms in 32 bits, and reduces once.
highs   .req r6         @ the sum of a1 s1
a_next  .req r7
s_next  .req r3
mask    .req lr         @ 12 bits in each half

@ Two pairs take six bytes. Each is read as the word at one end of those.
.macro load_term a_word, s_word, j, k
    ldr.w \a_word, [a, #384 * \j + 2 * \k]
    ldr.w \s_word, [s, #512 * \j + 4 * \k]
.endm

.macro unpack k, words:vararg
    .irp word, \words
        .if \k == 0
            pkhbt \word, \word, \word, lsl #4
        .else
            pkhtb \word, \word, \word, asr #4
        .endif
    .endr
    .irp word, \words
        .if \k == 0
            and.w \word, mask, \word
        .else
            and.w \word, mask, \word, lsr #4
        .endif
    .endr
.endm

.macro add_term a_word, s_word, j
    .if \j == 0
        smulbb c_0, \a_word, \s_word
        smultt highs, \a_word, \s_word
        smuadx c_1, \a_word, \s_word
    .else
        smlabb c_0, \a_word, \s_word, c_0
        smlatt highs, \a_word, \s_word, highs
        smladx c_1, \a_word, \s_word, c_1
    .endif
.endm

@ Pair k of a turn's two. The result stays in c_0, for the next to store after its loads.
.macro dot_pair terms, k
    .irp j, 0, 2
        .if \j < \terms
            load_term a_pair, s_pair, \j, \k
            .if \j + 1 < \terms
                load_term a_next, s_next, (\j + 1), \k
            .endif
            .if \j == 0 && \k == 1
                str c_0, [sum], #4
            .endif
            .if \j + 1 < \terms
                unpack \k, a_pair, a_next
                add_term a_pair, s_pair, \j
                add_term a_next, s_next, (\j + 1)
            .else
                unpack \k, a_pair
                add_term a_pair, s_pair, \j
            .endif
        .endif
    .endr
    smmulr a_pair, highs, inverse       @ Barrett's steps for two sums, side by side
    smmulr s_pair, c_1, inverse
    mls highs, a_pair, q, highs
    mls c_1, s_pair, q, c_1
    .if \k == 0
        ldr gamma, [table]
        mla c_0, highs, gamma, c_0
    .else
        ldr gamma, [table], #4
        ldr.w stop, [sp]
        mls c_0, highs, gamma, c_0
    .endif
    barrett c_0, c_0, a_pair
    pkhbt c_0, c_0, c_1, lsl #16
.endm

.macro dot terms
function mlkem_dot\terms
    enter_kernel
    add.w stop, sum, #512
    str.w stop, [sp]
    address_of table, mlkem_m4_plain_gammas
    movw q, #Q
    mov32 inverse, RECIPROCAL_32
    mov32 mask, 0x0fff0fff
1:  dot_pair \terms, 0
    dot_pair \terms, 1
    str c_0, [sum], #4
    adds a, #6
    adds s, #8
    cmp sum, stop
    bne 1b
    leave_kernel
end_function mlkem_dot\terms
.endm

@ void mlkem_dotN(int16_t out[256], const uint8_t packed[N][384], const int16_t s[N][256])
@ in: |s| <= NTT_BOUND    out: |out| <= SUM_BOUND    secret: all
    dot 2
    dot 3
    dot 4
