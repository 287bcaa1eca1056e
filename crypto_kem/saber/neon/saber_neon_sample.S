/* The centred binomial sampler of saber_sample.c, in Neon. Each field of mu bits goes to a
 * halfword of its own. With its high half inverted, its weight is the coefficient plus mu / 2. */
#include "aarch64.inc"
#include "saber_params.h"

    out     .req x0
    coins   .req x1
    end     .req x2

    indices      .req v0            // for eight fields
    late_indices .req v1            // for eight that end with the bytes loaded
    fields       .req v2            // masks
    high_halves  .req v3
    bias         .req v4

    .equ MU, SABER_MU
    .equ LOADED, (MU + 7) / 8 * 8   // bytes
    .equ HALF_BYTES, SABER_COIN_BYTES / 2

constants SABER_NAME(neon_coin_fields)
    .irp late, 0, LOADED-MU
        .irp k, 0, 1, 2, 3, 4, 5, 6, 7
            .byte \late + MU * \k / 8, \late + MU * \k / 8 + 1
        .endr
    .endr
    .irp k, 0, 1, 2, 3, 4, 5, 6, 7
        .hword ((1 << MU) - 1) << (MU * \k % 8)
    .endr
    .irp k, 0, 1, 2, 3, 4, 5, 6, 7
        .hword ((1 << MU) - (1 << (MU / 2))) << (MU * \k % 8)
    .endr
end_constants SABER_NAME(neon_coin_fields)

// `step` for 16 fields of each half of the polynomial, eight at a time. No load reaches beyond them.
.macro four_vectors step
    \step 16, 0, indices
    \step 17, (2 * MU - LOADED), late_indices
    \step 18, HALF_BYTES, indices
    \step 19, (HALF_BYTES + 2 * MU - LOADED), late_indices
.endm

.macro gather x, at, from
    .if LOADED == 8
        ldur d\x, [coins, #\at]
    .else
        ldur q\x, [coins, #\at]
    .endif
    tbl v\x\().16b, {v\x\().16b}, \from\().16b
.endm

.macro isolate x, unused:vararg
    and v\x\().16b, v\x\().16b, fields.16b
.endm

.macro invert x, unused:vararg
    eor v\x\().16b, v\x\().16b, high_halves.16b
.endm

.macro count x, unused:vararg
    cnt v\x\().16b, v\x\().16b
.endm

// void small_from_coins(saber_small *out, const uint8_t coins[SABER_COIN_BYTES])
// secret: coins
function SABER_NAME(small_from_coins)
    address_of end, SABER_NAME(neon_coin_fields)
    ldp q0, q1, [end]
    ldp q2, q3, [end, #32]
    movi bias.16b, #(MU / 2)
    add end, out, #(SABER_N / 2)
1:  .irp step, gather, isolate, invert, count
        four_vectors \step
    .endr
    addp v16.16b, v16.16b, v17.16b
    addp v18.16b, v18.16b, v19.16b
    sub v16.16b, v16.16b, bias.16b
    sub v18.16b, v18.16b, bias.16b
    sli v16.16b, v18.16b, #4
    str q16, [out], #16
    add coins, coins, #(2 * MU)
    cmp out, end
    b.ne 1b
    ret
end_function SABER_NAME(small_from_coins)
