/* The centred binomial sampler. A field of mu bits gives the weight of its low half minus that of
 * its high half. A turn takes fields from both halves of the coins, for the two nibbles of a byte. */
#include "helium_fields.inc"
#include "saber_params.h"

out     .req r0
first   .req r1                     @ the halves of the coins
second  .req r2
minus_1 .req r6
minus_3 .req r7
x       .req q0
y       .req q1
t       .req q2
u       .req q3
offsets .req q4
bits_0  .req q5                     @ the low one of each two bits
bits_01 .req q6                     @ the low two of each four
mask    .req q7

@ Adds up each two neighbouring counts of `bits` bits. In a + 2^bits b, it takes (2^bits - 1) b off.
.macro add_neighbours bits, low_bits, factor
    vshr.u16 t, x, #\bits
    vand t, t, \low_bits
    vmla.s16 x, t, \factor
    vshr.u16 u, y, #\bits
    vand u, u, \low_bits
    vmla.s16 y, u, \factor
.endm

.macro weigh_nibbles
    add_neighbours 1, bits_0, minus_1
    add_neighbours 2, bits_01, minus_3
.endm

#if SABER_MU == 10

@ Eight fields, which each lie in two bytes, at the bottom of 16-bit lanes.
.macro take_fields vector, coins, spare
    vldrb.u16 \vector, [\coins, offsets]
    adds \coins, #1
    vldrb.u16 \spare, [\coins, offsets]
    adds \coins, #SABER_MU - 1
    vmla.s16 \vector, \spare, r4
    vldrh.u16 \spare, [r3, #16]
    vmul.i16 \vector, \vector, \spare
    vshr.u16 \vector, \vector, #16 - SABER_MU
    veor \vector, \vector, mask
.endm

@ With its high half inverted, a field weighs its coefficient plus 5.
.macro sample
    address_of r3, saber_helium_coins10
    vldrh.u16 offsets, [r3]
    vldrh.u16 mask, [r3, #32]
    mov r4, #1 << 8
    mov r5, #(16 - SABER_MU / 2) << 12
    start_runs 16
    take_fields x, first, t
    take_fields y, second, u
    weigh_nibbles
    vldrh.u16 t, [r3, #48]
    vmlas.s16 x, t, r5              @ the top nibble is the sum of all four, less 5
    vmlas.s16 y, t, r5
    vsri.16 y, x, #4
    vshr.u16 y, y, #8
    vstrb.16 y, [out], #8
    le lr, 1b
.endm

#else

@ Sixteen fields, at the bottom of bytes.
.macro take_fields vector, coins
#if SABER_MU == 8
    vldrb.u8 \vector, [\coins], #16
#else
    take_field \vector, \coins, offsets, t
    adds \coins, #.Lothers_\coins
    vshr.u32 t, \vector, #12
    vsli.32 \vector, t, #16
    vshr.u16 t, \vector, #6
    vsli.16 \vector, t, #8
#endif
.endm

@ x gets the low halves of the fields, and y the high ones, each in the nibble of its coefficient.
.macro sample
#if SABER_MU == 6
    open_stream first, offsets, 24, 1
    open_stream second, offsets, 24, 1
    vmov.i8 mask, #0x77
#endif
    start_runs 8
    take_fields x, first
    take_fields u, second
    vshr.u8 y, x, #SABER_MU / 2
    vsli.8 x, u, #4
    vshr.u8 u, u, #SABER_MU / 2
    vsli.8 y, u, #4
#if SABER_MU == 6
    vand x, x, mask
    vand y, y, mask
#endif
    weigh_nibbles
    vmov.i8 t, #0x88                @ so that no nibble borrows
    vadd.i8 x, x, t
    vsub.i8 x, x, y
    veor x, x, t
    vstrb.8 x, [out], #16
    le lr, 1b
.endm

#endif

@ void small_from_coins(saber_small *out, const uint8_t coins[32 * mu])
@ secret: both    stack: 100 bytes
function SABER_NAME(small_from_coins)
    enter
    add second, first, #SABER_COIN_BYTES / 2
    vmov.i8 bits_0, #0x55
    mov minus_1, #-1
    vmov.i8 bits_01, #0x33
    mvn minus_3, #3 - 1
    sample
    leave
end_function SABER_NAME(small_from_coins)
