/* Binomial samples (FIPS 203, algorithm 8).
 *
 * A coefficient is the count of eta bits less the count of the next eta. With those inverted, the
 * count of all of them is the coefficient plus eta. Each goes to a byte of its own for CNT. */
#include "mlkem_neon.inc"

    out .req x0
    coins .req x1
    vector eta, 0
    vector field, 1                 // 2 eta bits
    vector subtracted, 2            // the upper half of those
    work_on 4

.macro start_binomial count
    movi eta.16b, #\count
    movi field.16b, #(1 << (2 * \count)) - 1
    movi subtracted.16b, #((1 << \count) - 1) << \count
    mov turns, #4
.endm

// Of a0 to a3, which have a field at the bottom of each byte.
.macro count_fields
    each and, 16b, a, a, field.16b
    each eor, 16b, a, a, subtracted.16b
    cnt a0.16b, a0.16b
    cnt a1.16b, a1.16b
    cnt a2.16b, a2.16b
    cnt a3.16b, a3.16b
.endm

.macro interleave shape, first, second, x, y
    zip1 \first\().\shape, \x\().\shape, \y\().\shape
    zip2 \second\().\shape, \x\().\shape, \y\().\shape
.endm

.macro store_less_eta n
    usubl a4.8h, u\n\().8b, eta.8b
    usubl2 a5.8h, u\n\().16b, eta.16b
    stp a4_q, a5_q, [out, #32 * \n]
.endm

// Of the 64 counts in u0 to u3.
.macro store_samples
    .irp n, 0, 1, 2, 3
    store_less_eta \n
    .endr
    add out, out, #128
.endm

// void mlkem_neon_binomial2(int16_t out[256], const uint8_t coins[128])
// out: |out| <= 2    secret: out, coins
function mlkem_neon_binomial2
    start_binomial 2
1:  ldp a0_q, a2_q, [coins], #32
    ushr a1.16b, a0.16b, #4
    ushr a3.16b, a2.16b, #4
    count_fields
    interleave 16b, u0, u1, a0, a1
    interleave 16b, u2, u3, a2, a3
    store_samples
    next_turn 1b
    ret
end_function mlkem_neon_binomial2

// void mlkem_neon_binomial3(int16_t out[256], const uint8_t coins[192])
// out: |out| <= 3    secret: out, coins
function mlkem_neon_binomial3
    start_binomial 3
1:  ld3 {v5.16b, v6.16b, v7.16b}, [coins], #48
    mov a0.16b, v5.16b
    ushr a1.16b, v5.16b, #6
    ushr a2.16b, v6.16b, #4
    ushr a3.16b, v7.16b, #2
    sli a1.16b, v6.16b, #2
    sli a2.16b, v7.16b, #4
    count_fields
    interleave 16b, u4, u5, a0, a1
    interleave 16b, u6, u7, a2, a3
    interleave 8h, u0, u1, u4, u6
    interleave 8h, u2, u3, u5, u7
    store_samples
    next_turn 1b
    ret
end_function mlkem_neon_binomial3
