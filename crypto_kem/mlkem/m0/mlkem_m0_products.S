/* Products of pairs modulo X^2 - gamma (FIPS 203, algorithms 11 and 12). Plantard's reduction leaves
 * the factor -2^-32. */
#include "mlkem_m0.inc"

sum     .req r0
a       .req r1
s       .req r2
a_0     .req r3
a_1     .req r4
s_0     .req r5
s_1     .req r6
t       .req r7
table   .req r10
stop    .req r11

@ With this, Plantard's reduction takes any number within 9 q 2^16.
    .equ ROUNDER, 10

@ With the next pair of s: t = a0 s0, a_0 = a0 s1 + a1 s0, and a_1 = a1 s1.
.macro multiply_pair
    ldm s!, {s_1}
    sxth s_0, s_1
    asrs s_1, s_1, #16
    movs t, a_0
    muls t, s_0, t
    muls a_0, s_1, a_0
    muls s_0, a_1, s_0
    muls a_1, s_1, a_1
    adds a_0, s_0
.endm

@ Reduces those three into pair k of the sum. `get` brings 1 / q and q from where they are kept.
.macro put_pair k, adding, get, inverse, modulus
    \get s_0, \inverse
    \get s_1, \modulus
    muls a_1, s_0, a_1
    plantard_reduce a_1, s_1, ROUNDER   @ the table's gammas undo this reduction's factor
    mov s_0, table
    ldrh s_0, [s_0, #2 * \k]
    muls a_1, s_0, a_1
    adds t, a_1
    \get s_0, \inverse
    put_value t, (4 * \k), \adding
    put_value a_0, (4 * \k + 2), \adding
.endm

.macro put_value x, offset, adding
    muls \x, s_0, \x
    plantard_reduce \x, s_1, ROUNDER
    .if \adding
        ldrh a_1, [sum, #\offset]
        adds \x, a_1
    .endif
    strh \x, [sum, #\offset]
.endm

.macro advance pairs
    movs t, #2 * \pairs
    add table, t
    adds sum, #4 * \pairs
    cmp sum, stop
.endm

q       .req r8
inverse .req r9

.macro multiply adding, pairs
    save_registers
    lsls r3, r3, #1
    adds r3, sum
    mov stop, r3
    ldr r3, [sp, #36]
    ldr t, =mlkem_m0_gammas
    adds t, r3
    mov table, t
    ldr t, =Q
    mov q, t
    ldr t, =Q_INVERSE
    mov inverse, t
    .set .Lpair, 0
1:  .rept \pairs
        ldm a!, {a_1}
        uxth a_0, a_1
        lsrs a_1, a_1, #16
        multiply_pair
        put_pair .Lpair, \adding, mov, inverse, q
        .set .Lpair, .Lpair + 1
    .endr
    advance \pairs
    bne 1b
    restore_registers_and_return
.endm

@ void mlkem_multiply(int16_t sum[count], const int16_t a[count], const int16_t s[count],
@                     size_t count, size_t first)
@ sum = -a s / 2^32
@ in: 0 <= a < Q, |s| <= NTT_BOUND    out: |sum| <= U    secret: s, sum
function mlkem_multiply
    multiply adding=0, pairs=1
end_function mlkem_multiply

@ void mlkem_multiply_add(int16_t sum[count], const int16_t a[count], const int16_t s[count],
@                         size_t count, size_t first)
@ sum += -a s / 2^32
@ in: 0 <= a < Q, |s| <= NTT_BOUND, |sum| <= SMALL_BOUND + 3 * U    out: |sum| grows by at most U
@ secret: s, sum
function mlkem_multiply_add
    multiply adding=1, pairs=2
end_function mlkem_multiply_add

@ An inner product sums each of the three in 32 bits, and reduces once.
lows    .req r8
crosses .req r9
highs   .req r12
stride  .req lr         @ from one packed polynomial to the next

.macro next_term
    .set .Lbit, 0
    next_field a_0, 12, a, s_0
    next_field a_1, 12, a, s_0
    multiply_pair
.endm

@ `keep` is mov or add.
.macro term_before_last keep
    next_term
    \keep lows, t
    \keep crosses, a_0
    \keep highs, a_1
    add a, stride
    add s, stride
    adds s, #512 - 384 - 4
.endm

.macro dot terms
function mlkem_dot\terms
    save_registers
    stop_after 512, sum
    ldr t, =mlkem_m0_gammas
    mov table, t
    ldr t, =384
    mov stride, t
1:  term_before_last mov
    .rept \terms - 2
        term_before_last add
    .endr
    next_term
    add t, lows
    add a_0, crosses
    add a_1, highs
    put_pair 0, 0, ldr, "=Q_INVERSE", "=Q"
    ldr t, =384 * (\terms - 1) - 3
    subs a, t
    ldr t, =512 * (\terms - 1)
    subs s, t
    advance 1
    far_bne 1b
    restore_registers_and_return
end_function mlkem_dot\terms
.endm

@ void mlkem_dotN(int16_t out[256], const uint8_t packed[N][384], const int16_t s[N][256])
@ The inner product, times -2^-32.
@ in: |s| <= NTT_BOUND    out: |out| <= U    secret: all
    dot 2
    dot 3
    dot 4

    .unreq stop
    .unreq q
stop    .req r12
bias    .req r1
factor  .req r2
q       .req r3

@ void mlkem_unscale(int16_t poly[256])
@ poly = -2^32 poly
@ in: |poly| <= NTT_BOUND    out: |poly| <= U    secret: poly
function mlkem_unscale
    push {r4-r7, lr}
    stop_after 512, sum
    ldr bias, =HALFWORD_BIAS
    ldr factor, =HALFWORD_UNSCALE
    ldr q, =Q
1:  ldr s_1, [sum]
    sxth s_0, s_1
    asrs s_1, s_1, #16
    .irp x, s_0, s_1
        adds \x, bias
        muls \x, factor, \x
        plantard_reduce \x, q
    .endr
    strh s_0, [sum]
    strh s_1, [sum, #2]
    adds sum, #4
    cmp sum, stop
    bne 1b
    pop {r4-r7, pc}
end_function mlkem_unscale
