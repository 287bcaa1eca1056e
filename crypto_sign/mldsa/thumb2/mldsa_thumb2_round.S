/* The passes of mldsa_attempt.c. A turn takes 16 coefficients, which pack into whole words. */
#include "asm.inc"
#include "mldsa_params.h"

    .equ TURN, 16

@ Appends field `index` of a turn, which fits its width, to `pending`, and stores each full word.
.macro append out, pending, width, index, field
    .set .Lshift, \index * \width % 32
    .if .Lshift == 0
    mov \pending, \field
    .else
    orr \pending, \pending, \field, lsl #.Lshift
    .endif
    .if .Lshift + \width >= 32
    str \pending, [\out], #4
    .endif
    .if .Lshift + \width > 32
    lsrs \pending, \field, #32 - .Lshift
    .endif
.endm

@ Runs `step` on each coefficient of a turn, with its word from `in`, which moves on.
.macro turn step, in, even, odd
    .irp index, 0, 2, 4, 6, 8, 10, 12, 14
    ldr \odd, [\in, #4]
    ldr \even, [\in], #8
    \step \index, \even
    \step (\index + 1), \odd
    .endr
.endm

    w1         .req r0
    w0         .req r1
    w          .req r2
    high       .req r3
    highs      .req r4
    lows       .req r5
    nonzero    .req r8              @ filled from the top
    bits       .req r9
    q          .req r10
    step       .req r11             @ 2 gamma2
    reciprocal .req r12
    offset     .req lr

@ As in mldsa_round.h, the reciprocal is a little too small, so a multiple of the step rounds down.
#ifdef __ARM_FEATURE_DSP
    .equ RECIPROCAL, (1 << 47) / MLDSA_GAMMA2
.macro high_part x
    smmul high, \x, reciprocal
    lsrs high, high, #16
.endm
#else
    .equ RECIPROCAL, -((1 << 32) / MLDSA_GAMMA2)
.macro high_part x
    rsb high, \x, #0                @ so that the shift rounds x up
    asrs high, high, #9
    mul high, high, reciprocal
    lsrs high, high, #24
.endm
#endif

.macro split index, x
    add \x, \x, step, lsr #1
    and high, q, \x, asr #31
    add \x, high
    high_part \x
    sub \x, offset, \x
    mla \x, high, step, \x
    cmp high, #1
    rrx nonzero, nonzero
    append w1, highs, MLDSA_W1_BITS, \index, high
    append w0, lows, MLDSA_Z_BITS, \index, \x
.endm

@ void mldsa_decompose(uint8_t w1[], mldsa_low *low, const int32_t w[256])
@ The contract is in mldsa_round.h.    secret: all
function MLDSA_NAME(decompose)
    push {r4-r11, lr}
    mov32 q, MLDSA_Q
    mov32 step, (2 * MLDSA_GAMMA2)
    mov32 reciprocal, RECIPROCAL
    mov32 offset, (MLDSA_GAMMA1 + MLDSA_GAMMA2)
    add bits, w0, #MLDSA_Z_BYTES
1:  turn split, w, r6, r7
    lsr high, nonzero, #32 - TURN
    strh high, [bits], #TURN / 8
    sub high, bits, w0
    cmp high, #MLDSA_N / 8
    bne 1b
    pop {r4-r11, pc}
end_function MLDSA_NAME(decompose)

    packed  .req r0
    pairs   .req r1
    digit   .req r2
    field   .req r3
    word    .req r4                 @ of the input, which `packed` has yet to overwrite
    pending .req r5
    outside .req r8                 @ counts the fields that are out of range
    least   .req r9
    span    .req r10
    half    .req r11
    end     .req r12

.macro next_field index
    .set .Lshift, \index * MLDSA_Z_BITS % 32
    .if .Lshift == 0
    ldr word, [packed]
    .endif
    .if .Lshift + MLDSA_Z_BITS <= 32
    ubfx field, word, #.Lshift, #MLDSA_Z_BITS
    .else
    lsrs field, word, #.Lshift
    ldr word, [packed, #4]
    bfi field, word, #32 - .Lshift, #.Lshift + MLDSA_Z_BITS - 32
    .endif
.endm

@ Rounding drops the digit below, whatever its sign.
.macro add_digit index, pair
    next_field \index
    mla \pair, \pair, digit, half
    add field, field, \pair, asr #32 - MLDSA_DIGIT_BITS
    sub \pair, field, least
    cmp \pair, span
    adc outside, outside, #0
    append packed, pending, MLDSA_Z_BITS, \index, field
.endm

@ uint32_t mldsa_respond(uint8_t packed[], const int32_t pairs[256], uint32_t digit, uint32_t bound)
@ The contract is in mldsa_round.h.    secret: packed, pairs
function MLDSA_NAME(respond)
    push {r4-r11}
    lsl span, r3, #1
    sub span, span, #1
    rsb least, r3, #MLDSA_GAMMA1
    add least, least, #1
    mov half, #1 << (31 - MLDSA_DIGIT_BITS)
    mov outside, #0
    add end, packed, #MLDSA_Z_BYTES
1:  turn add_digit, pairs, r6, r7
    cmp packed, end
    bne 1b
    rsb r0, outside, #0
    pop {r4-r11}
    bx lr
end_function MLDSA_NAME(respond)
