/* Binomial samples (FIPS 203, algorithm 8), 32 coefficients a turn. A lane has the bits of four
 * neighbours, or of two. A product moves each one's count to the top, and a shift brings it down.
 *
 * The coins may be the last bytes of `out`. */
#include "mlkem_helium.inc"

out     .req r0
coins   .req r1
x       .req q4

.macro store_fours
    vst40.16 {q0, q1, q2, q3}, [out]
    vst41.16 {q0, q1, q2, q3}, [out]
    vst42.16 {q0, q1, q2, q3}, [out]
    vst43.16 {q0, q1, q2, q3}, [out]!
.endm

@ Each nibble becomes 8 plus its coefficient, and then that coefficient in two's complement.
@ void mlkem_helium_binomial2(int16_t out[256], const uint8_t coins[128])
@ out: |out| <= 2    secret: out, coins    stack: 100 bytes
function mlkem_helium_binomial2
    enter
    vmov.i8 q5, #0x55
    vmov.i8 q6, #0x33
    vmov.i8 q7, #0x88
    halfword r2, 1 << 12
    halfword r3, 1 << 8
    halfword r4, 1 << 4
    repeat 8
    vldrb.u8 q3, [coins], #16
    vshr.u16 x, q3, #1
    vand x, x, q5
    vsub.i16 q3, q3, x                  @ the count of each two bits
    vshr.u16 x, q3, #2
    vand q3, q3, q6
    vand x, x, q6
    vorr q3, q3, q7
    vsub.i16 q3, q3, x
    veor x, q3, q7
    vmul.i16 q0, x, r2
    vshr.s16 q3, x, #12
    vmul.i16 q1, x, r3
    vshr.s16 q0, q0, #12
    vmul.i16 q2, x, r4
    vshr.s16 q1, q1, #12
    vshr.s16 q2, q2, #12
    store_fours
    le lr, 1b
    leave
end_function mlkem_helium_binomial2

lowest     .req q5                      @ of each three bits
subtracted .req q6
thirds     .req q7
three      .req r4

@ With the subtracted bits inverted, the count of six is their coefficient plus 3.
.macro count_sixes first, second
    veor \first, \first, subtracted
    vshr.u16 \second, \first, #1
    vshr.u16 x, \first, #2
    vand \first, \first, lowest
    vand \second, \second, lowest
    vand x, x, lowest
    vadd.i16 \first, \first, \second
    vadd.i16 x, x, \first
    vmul.i16 \first, x, r2
    vmul.i16 \second, x, r3
    vshr.u16 \first, \first, #13
    vshr.u16 \second, \second, #13
    vsub.i16 \first, \first, three
    vsub.i16 \second, \second, three
.endm

@ void mlkem_helium_binomial3(int16_t out[256], const uint8_t coins[192])
@ out: |out| <= 3    secret: out, coins    stack: 100 bytes
function mlkem_helium_binomial3
    enter
    load_thirds thirds, r2
    halfword r2, 01111
    vdup.16 lowest, r2
    halfword r2, 07070
    vdup.16 subtracted, r2
    halfword r2, 011 << 10              @ these add two counts of three, at bit 13
    halfword r3, 011 << 4
    halfword three, 3
    repeat 8
    unpack12 q0, q2, x, coins, thirds
    count_sixes q0, q1
    count_sixes q2, q3
    store_fours
    le lr, 1b
    leave
end_function mlkem_helium_binomial3
