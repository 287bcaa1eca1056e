/* Public and secret polynomials, from their packed forms to the input of the transform. */
#include "asm.inc"

    .cpu cortex-m3

output  .req r0
input   .req r1

@ ---- Public polynomials: 32 coefficients a turn, from 13 or 10 words ----

field   .req r2
last    .req r3

@ Stores coefficient .Lat, which starts in `word`, and ends there or in `next`.
.macro unpack_field bits, word, next
    .set .Lshift, \bits * .Lat % 32
    .if .Lshift + \bits > 32
        lsr.w field, \word, #.Lshift
        bfi field, \next, #(32 - .Lshift), #(.Lshift + \bits - 32)
    .else
        ubfx field, \word, #.Lshift, #\bits
    .endif
    strh field, [output, #(2 * .Lat)]
    .set .Lat, .Lat + 1
.endm

@ Stores every coefficient that starts in word `number`.
.macro unpack_word bits, number, word, next
    .if \number < \bits
        .rept (32 * \number + 31) / \bits + 1 - .Lat
            unpack_field \bits, \word, \next
        .endr
    .endif
.endm

.macro load_word bits, number, word
    .if \number < \bits
        ldr.w \word, [input, #(4 * \number)]
    .endif
.endm

@ void saber_nussbaumer_unpack13(saber_nussbaumer_poly *out, const uint8_t in[416])
@ void saber_nussbaumer_unpack10(saber_nussbaumer_poly *out, const uint8_t in[320])
@ in: at any address    out: coefficients in [0, 2^bits)    secret: none    stack: 36
.macro unpack bits
function saber_nussbaumer_unpack\bits
    push {r4-r11, lr}
    add.w last, output, #512
    .set .Lat, 0
1:  load_word \bits, 0, r4
    load_word \bits, 1, r5
    load_word \bits, 2, r6
    load_word \bits, 3, r7
    load_word \bits, 4, r8
    load_word \bits, 5, r9
    load_word \bits, 6, r10
    load_word \bits, 7, r11
    load_word \bits, 8, r12
    load_word \bits, 9, lr
    unpack_word \bits, 0, r4, r5
    unpack_word \bits, 1, r5, r6
    unpack_word \bits, 2, r6, r7
    add.w input, input, #(4 * \bits)    @ here, to keep the next load away from a store
    .if \bits > 10
        ldr r4, [input, #-12]
        ldr r5, [input, #-8]
        ldr r6, [input, #-4]
    .endif
    unpack_word \bits, 3, r7, r8
    unpack_word \bits, 4, r8, r9
    unpack_word \bits, 5, r9, r10
    unpack_word \bits, 6, r10, r11
    unpack_word \bits, 7, r11, r12
    unpack_word \bits, 8, r12, lr
    unpack_word \bits, 9, lr, r4
    unpack_word \bits, 10, r4, r5
    unpack_word \bits, 11, r5, r6
    unpack_word \bits, 12, r6, r6
    adds output, #64
    cmp output, last
    bne 1b
    pop {r4-r11, pc}
end_function saber_nussbaumer_unpack\bits
.endm

    unpack 13
    unpack 10

@ ---- Secrets: a turn takes coefficients 2j and 2j + 1 of every run of 16 ----

nibbles .req r10
high_a  .req r11
high_b  .req r12
result  .req lr

@ From two bytes in `low` to the pair of their low nibbles, and in `high` that of their high ones.
.macro split low, high
    orr.w \low, \low, \low, lsl #8
    eor.w \low, \low, #0x88888888
    and.w \high, nibbles, \low, lsr #4
    and.w \low, \low, nibbles
    sub.w \high, \high, #0x00080008
    sub.w \low, \low, #0x00080008
.endm

@ Stores one pair of both results, from the secret's pair there and the pair one run before.
.macro emit run, here, before, plus=add.w, minus=sub.w
    \plus result, \here, \before
    str.w result, [output, #(32 * \run)]
    \minus result, \here, \before
    str.w result, [output, #(32 * \run + 512)]
.endm

.macro spread_run run, low, low_before, high, high_before
    split \low, \high
    emit \run, \low, \low_before
    emit (\run+8), \high, \high_before
.endm

@ Moves the total of one run of the first result out of its first coefficient, and into that of the
@ second result. The last store waits for the next run's loads.
.macro balance_run run
    .set .Lat, 32 * \run
    .irp word, r1, r2, r3, r4, r5, r6, r7, r8
        ldr.w \word, [output, #.Lat]
        .set .Lat, .Lat + 4
    .endr
    ldr.w r9, [output, #(32 * \run + 512)]
    .if \run
        str.w result, [output, #(32 * \run + 480)]
    .endif
    add.w r2, r2, r1
    .irp word, r3, r4, r5, r6, r7, r8
        add r2, \word
    .endr
    add.w r2, r2, r2, lsl #16           @ the upper lane gathers both,
    add.w r2, r2, #0x8000               @ and the lower one gives back what it borrowed
    sub.w r1, r1, r2, asr #16
    str.w r1, [output, #(32 * \run)]
    add.w result, r9, r2, asr #16
.endm

@ void saber_nussbaumer_spread(saber_nussbaumer_poly out[2], const saber_small *s)
@ The Toeplitz matrix of s is a corner of the cyclic one of s_0, ..., s_15, f, y s_1, ..., y s_15,
@ whatever limb f is. Here f makes the 32 limbs sum to zero, so residue 0 needs no product.
@ out: the sum and the difference of that sequence's halves: (1 + y) s and (1 - y) s but for limb 0.
@      For s within 5, coefficients are within 10, and within 160 in limb 0.
@ secret: all    stack: 40
function saber_nussbaumer_spread
    add.w r2, input, #16
    push {r2, r4-r11, lr}
    mov.w nibbles, #0x000f000f
1:  ldrh.w r2, [input, #0]
    ldrh.w r3, [input, #16]
    ldrh.w r4, [input, #32]
    ldrh.w r5, [input, #48]
    ldrh.w r6, [input, #64]
    ldrh.w r7, [input, #80]
    ldrh.w r8, [input, #96]
    split r2, high_a
    spread_run 1, r3, r2, high_b, high_a
    spread_run 2, r4, r3, r9, high_b
    spread_run 3, r5, r4, high_b, r9
    spread_run 4, r6, r5, r9, high_b
    spread_run 5, r7, r6, high_b, r9
    spread_run 6, r8, r7, r9, high_b
    add.w input, input, #2
    ldrh.w r3, [input, #110]
    ldr.w r4, [sp]
    spread_run 7, r3, r8, high_b, r9
    emit 8, high_a, r3
    emit 0, r2, high_b, sub.w, add.w    @ x^256 = -1
    adds output, #4
    cmp input, r4
    bne 1b
    subs output, #32
    .p2align 2
    .irp run, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        balance_run \run
    .endr
    str.w result, [output, #(32 * 15 + 512)]
    pop {r2, r4-r11, pc}
end_function saber_nussbaumer_spread
