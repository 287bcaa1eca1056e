/* Rounds a finished row from q to p, and packs it. */
#include "asm.inc"
#include "saber_params.h"

    .cpu cortex-m3

output  .req r0
input   .req r1
field   .req r2
word    .req r3
last    .req r12

    .equ DROPPED, SABER_EQ - SABER_EP

@ Appends the top bits of a lane of `pair` to `word`, as coefficient .Lat of this turn.
.macro pack_lane pair, lane
    .set .Lshift, SABER_EP * .Lat % 32
    ubfx field, \pair, #(16 * \lane + DROPPED), #SABER_EP
    .if .Lat
        orr.w word, word, field, lsl #.Lshift
    .else
        mov.w word, field
    .endif
    .if .Lshift + SABER_EP >= 32
        str.w word, [output, #(SABER_EP * .Lat / 32 * 4)]
        .if .Lat < 15
            lsr.w word, field, #(32 - .Lshift)
        .endif
    .endif
    .set .Lat, .Lat + 1
.endm

@ const uint8_t *saber_nussbaumer_round(saber_nussbaumer_poly *poly)
@ in:  coefficients below 2^15, so that adding h1 carries into no neighbour
@ out: pack_10((poly + h1) >> 3), in place    secret: all    stack: 36
function saber_nussbaumer_round
    push {r4-r11, lr}
    mov input, output
    add.w last, input, #(2 * SABER_N)
    .set .Lat, 0
    .p2align 2
1:  ldm input!, {r4-r11}
    .irp pair, r4, r5, r6, r7, r8, r9, r10, r11
        add.w \pair, \pair, #(SABER_H1 * 0x10001)
        pack_lane \pair, 0
        pack_lane \pair, 1
    .endr
    adds output, #(2 * SABER_EP)
    cmp input, last
    bne 1b
    sub.w r0, output, #SABER_POLY_P_BYTES
    pop {r4-r11, pc}
end_function saber_nussbaumer_round
