/* The forward transform, straight from packed coefficients.
 *
 * The twiddles of layers 1 and 2 are powers of R = 80, and R^4 = -1. So with x0 to x3 from the four
 * quarters, those layers give (x0 + R^2 x2) +- (R x1 + R^3 x3) and (x0 - R^2 x2) +- (R^3 x1 + R x3),
 * over the integers. */
#include "saber_helium_constants.inc"
#include "helium_ntt32_forward.inc"

in0     .req r2                     @ the input's quarters
in1     .req r4
in2     .req r5
in3     .req r6
root    .req r7
square  .req r8
cube    .req r9
one_q   .req r11
lift    .req r12                    @ takes a low nibble to the top

x0      .req q0
x1      .req q1
x2      .req q2
x3      .req q3
t       .req q4
lows    .req q5                     @ the offsets of four fields' pieces
highs   .req q6
odd     .req q6                     @ R x1 + R^3 x3, once they have served
shifts  .req q7

.macro start_transform
    enter
    mov in0, r1
    start_pass 256
    movs root, #ROOT
    mov square, #ROOT * ROOT
    mov cube, #ROOT * ROOT * ROOT
    mov32 minus_q, -Q
    mov.w lr, #16
.endm

@ The odd sums of 13-bit coefficients come near 2^31. Those of 10 bits can do without reduction.
.macro if_large bits, instruction:vararg
    .if \bits == 13
        \instruction
    .endif
.endm

@ A field lies within two aligned pieces, which `gather` fetches: halfwords or bytes.
.macro transform_packed bits, gather, piece_bits
    start_transform
    address_of table, saber_helium_fields\bits
    add in1, in0, #8 * \bits
    add in2, in0, #16 * \bits
    add in3, in0, #24 * \bits
    movs one_q, #ONE_Q
    vldrb.u32 lows, [table], #4
    vldrb.u32 highs, [table], #4
    dls lr, lr
1:  \gather x1, [in1, lows]
    \gather t, [in1, highs]
    \gather x3, [in3, lows]
    vsli.32 x1, t, #\piece_bits
    vldrb.u32 shifts, [table], #4
    vshl.u32 x1, x1, shifts
    \gather t, [in3, highs]
    vshr.s32 x1, x1, #32 - \bits
    \gather x2, [in2, lows]
    vsli.32 x3, t, #\piece_bits
    \gather t, [in2, highs]
    vshl.u32 x3, x3, shifts
    \gather x0, [in0, lows]
    vsli.32 x2, t, #\piece_bits
    \gather t, [in0, highs]
    vshr.s32 x3, x3, #32 - \bits
    vmul.i32 odd, x1, root
    vsli.32 x0, t, #\piece_bits
    vmla.s32 odd, x3, cube
    vshl.u32 x2, x2, shifts
    vmul.i32 x1, x1, cube
    vshl.u32 x0, x0, shifts
    vmla.s32 x1, x3, root           @ R^3 x1 + R x3
    vshr.s32 x2, x2, #32 - \bits
    vmul.i32 x2, x2, square
    vshr.s32 x0, x0, #32 - \bits
    if_large \bits, vqrdmulh.s32 t, odd, one_q
    vsub.i32 x3, x0, x2
    if_large \bits, vmla.s32 odd, t, minus_q
    vldrb.u32 lows, [table], #4
    vadd.i32 x0, x0, x2
    if_large \bits, vqrdmulh.s32 t, x1, one_q
    vsub.i32 x2, x0, odd
    store x2, 1
    vadd.i32 x0, x0, odd
    if_large \bits, vmla.s32 x1, t, minus_q
    vldrb.u32 highs, [table], #4
    vsub.i32 t, x3, x1
    store x0, 0
    vadd.i32 x3, x3, x1
    store t, 3
    store x3, 2
    adds at, #.Lstep
    le lr, 1b
    b.w saber_helium_later_layers
.endm

@ void saber_helium_ntt_packed13(int32_t out[256], const uint8_t in[416])
@ in: `in` is aligned to 2    out: |out| <= NTT_BOUND    stack: 100 bytes
function saber_helium_ntt_packed13
    transform_packed 13, vldrh.u32, 16
end_function saber_helium_ntt_packed13

@ void saber_helium_ntt_packed10(int32_t out[256], const uint8_t in[320])
@ out: |out| <= NTT_BOUND    stack: 100 bytes
function saber_helium_ntt_packed10
    transform_packed 10, vldrb.u32, 8
end_function saber_helium_ntt_packed10

@ void saber_helium_ntt_small(int32_t out[256], const saber_small *in)
@ out: |out| <= NTT_SMALL_BOUND    secret: both    stack: 100 bytes
function saber_helium_ntt_small
    start_transform
    mov lift, #1 << 28
    dls lr, lr
1:  vldrb.s32 x3, [in0, #64]
    vmul.i32 x1, x3, lift
    vshr.s32 x3, x3, #4
    vldrb.s32 x2, [in0], #4
    vmul.i32 x0, x2, lift
    vshr.s32 x1, x1, #28
    vmul.i32 odd, x1, root
    vshr.s32 x2, x2, #4
    vmul.i32 x2, x2, square
    vshr.s32 x0, x0, #28
    vmla.s32 odd, x3, cube
    vsub.i32 t, x0, x2
    vmul.i32 x1, x1, cube
    vadd.i32 x0, x0, x2
    vmla.s32 x1, x3, root
    vsub.i32 x2, x0, odd
    store x2, 1
    vadd.i32 x0, x0, odd
    store x0, 0
    vsub.i32 x2, t, x1
    store x2, 3
    vadd.i32 x3, t, x1
    store x3, 2
    adds at, #.Lstep
    le lr, 1b
    b.w saber_helium_later_layers
end_function saber_helium_ntt_small

@ Where those three go on, in their frame.
function saber_helium_later_layers
    address_of table, saber_helium_twiddles
    layers_3_to_8 in_order=0
    leave
end_function saber_helium_later_layers
