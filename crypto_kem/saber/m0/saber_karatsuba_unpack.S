/* A packed public polynomial to 16-bit lanes. Their high bits may be anything, so nothing is
 * masked: a lane is its word, shifted down. */
#include "armv6m.inc"

output  .req r0
input   .req r1
total   .req r2
field   .req r3
spare   .req r4
last    .req r12

@ Stores coefficient .Lat, which starts in `word`, and ends there or in `next`.
.macro unpack_field bits, word, next
    .set .Lshift, \bits * .Lat % 32
    .if .Lshift
        lsrs field, \word, #.Lshift
    .else
        movs field, \word
    .endif
    .if .Lshift + \bits > 32
        lsls spare, \next, #(32 - .Lshift)
        orrs field, spare
    .endif
    strh field, [output, #(2 * .Lat)]
    adds total, field
    .set .Lat, .Lat + 1
.endm

@ Stores every coefficient that starts in the next word.
.macro unpack_word bits, word, next
    .if .Lword < \bits
        .rept (32 * .Lword + 31) / \bits + 1 - .Lat
            unpack_field \bits, \word, \next
        .endr
    .endif
    .set .Lword, .Lword + 1
.endm

.macro load_words bits, first, second
    .if .Lword + 2 < \bits
        ldm input!, {\first, \second}
    .elseif .Lword + 1 < \bits
        ldm input!, {\first}
    .endif
.endm

@ uint32_t saber_karatsuba_unpack13(saber_karatsuba_poly *out, const uint32_t in[104])
@ uint32_t saber_karatsuba_unpack10(saber_karatsuba_poly *out, const uint32_t in[80])
@ in:  word-aligned; it may start inside `out`, from byte 256 on
@ out: the coefficients and, as the result, their total, all modulo 2^bits
@ secret: none    stack: 20
.macro unpack bits
function saber_karatsuba_unpack\bits
    push {r4-r7, lr}
    movs total, #0
    ldr field, =512
    adds field, output
    mov last, field
    .set .Lat, 0
    .set .Lword, 0
1:  ldm input!, {r5}
    .rept 3                             @ three registers take turns to hold a word and the next two
        load_words \bits, r6, r7
        unpack_word \bits, r5, r6
        unpack_word \bits, r6, r7
        load_words \bits, r5, r6
        unpack_word \bits, r7, r5
        unpack_word \bits, r5, r6
        load_words \bits, r5, r7
        unpack_word \bits, r6, r5
        unpack_word \bits, r5, r7
        .if .Lword < \bits
            movs r5, r7
        .endif
    .endr
    adds output, #64
    cmp output, last
    beq 2f
    b 1b
2:  movs r0, total
    pop {r4-r7, pc}
end_function saber_karatsuba_unpack\bits
.endm

    unpack 13
    unpack 10
