/* The planes of one share: of a polynomial's fractions, and of the sampler's coins.
 *
 * On their way, 32 bytes lie in eight rows: byte k of row w is that of coefficient 8k + w. The even
 * rows come first in memory. */
#include "masking.inc"
#include "mlkem_constants.inc"

to   .req r0
from .req r1
t    .req r3
end  .req r12

@ void mlkem_share_slice_rows(uint32_t planes[8][8], const void *rows, size_t stride)
@ The rows of each 32 coefficients start `stride` bytes after those before.
function mlkem_share_slice_rows
    enter_gadget
    add end, to, #PLANE_BYTES
1:  ldm.w from, {r4-r11}
    exchange_bits r4, r6, 4, 0x0f0f0f0f, t
    exchange_bits r8, r10, 4, 0x0f0f0f0f, t
    exchange_bits r5, r7, 4, 0x0f0f0f0f, t
    exchange_bits r9, r11, 4, 0x0f0f0f0f, t
    transpose4 r4, r8, r5, r9, t
    transpose4 r6, r10, r7, r11, t
    .set .Lplane, 1
    .irp row, r8, r5, r9, r6, r10, r7, r11
        str.w \row, [to, #(PLANE_BYTES * .Lplane)]
        .set .Lplane, .Lplane + 1
    .endr
    str r4, [to], #4
    add from, r2
    cmp to, end
    bne 1b
    leave_gadget
end_function mlkem_share_slice_rows

@ void mlkem_share_slice_nibbles(uint32_t planes[4][8], const uint32_t nibbles[32])
@ A bit's index in four words is rotated by two, through exchanges with the two bits of the word's.
function mlkem_share_slice_nibbles
    enter_gadget
    add end, to, #PLANE_BYTES
1:  ldm.w from!, {r8-r11}
    pkhbt r4, r8, r10, lsl #16
    pkhbt r5, r9, r11, lsl #16
    pkhtb r6, r10, r8, asr #16
    pkhtb r7, r11, r9, asr #16
    exchange_bits r4, r5, 8, 0x00ff00ff, t
    exchange_bits r6, r7, 8, 0x00ff00ff, t
    exchange_bits r4, r6, 4, 0x0f0f0f0f, t
    exchange_bits r5, r7, 4, 0x0f0f0f0f, t
    transpose4 r4, r6, r5, r7, t
    str r6, [to, #PLANE_BYTES]
    str r5, [to, #(2 * PLANE_BYTES)]
    str r7, [to, #(3 * PLANE_BYTES)]
    stm to!, {r4}
    cmp to, end
    bne 1b
    leave_gadget
end_function mlkem_share_slice_nibbles

@ void mlkem_share_rows_of_sixes(uint32_t rows[8][8], const uint8_t fields[192])
@ Each field of six bits, below two more that mean nothing.
function mlkem_share_rows_of_sixes
    enter_gadget
    add end, from, #192
1:  ldr.w r5, [from, #2]
    ldr r4, [from], #6
    lsrs r5, r5, #8
    .irp place, 0, 16, 4, 20
        strb r4, [to, #\place]
        strb r5, [to, #(\place + 8)]
        .if \place != 20
            lsrs r4, r4, #6
            lsrs r5, r5, #6
        .endif
    .endr
    adds to, #1
    tst to, #3
    bne 1b
    adds to, #28
    cmp from, end
    bne 1b
    leave_gadget
end_function mlkem_share_rows_of_sixes

offset .req r2
up     .req r3
term   .req r8
value  .req r9
whole  .req r10     @ 2^42 / q
half   .req r11

@ The fractions of the two coefficients at a place.
.macro fractions first, second, place
    ldr.w \second, [to, #\place]
    ldr.w value, [from, #\place]
    smlawb \first, half, \second, offset
    smlawt \second, half, \second, offset
    smlawb \first, whole, value, \first
    smlawt \second, whole, value, \second
    lsl.w \first, \first, up
    lsl.w \second, \second, up
.endm

@ Those of a coefficient and of the one 16 further on, in halves; and the same for its neighbour.
.macro halves even, odd, place
    fractions \even, \odd, \place
    fractions lr, term, (\place + 32)
    pkhtb \even, lr, \even, asr #16
    pkhtb \odd, term, \odd, asr #16
.endm

@ void mlkem_share_switch(int16_t terms[256], const int16_t share[256], int32_t offset, size_t up)
@ From modulo q to modulo 2^16. The fraction (share + term / 2) / q has 26 bits after the point, and
@ is within 3 in the last place. `offset` is added, and the upper half of that shifted `up` is kept.
@ Each 32 terms are replaced by the rows of the low bytes, and then those of the high bytes.
function mlkem_share_switch
    enter_gadget
    mov32 whole, RECIPROCAL_42
    mov32 half, (RECIPROCAL_42 / 2)
    add.w end, to, #512
1:  halves r4, r5, 0
    halves r6, r7, 16
    exchange_bits r4, r6, 8, 0x00ff00ff, value
    exchange_bits r5, r7, 8, 0x00ff00ff, value
    str r5, [to, #16]
    str r6, [to, #32]
    str r7, [to, #48]
    stm to!, {r4}
    adds from, #4
    sub.w value, end, to
    lsls value, value, #28
    bne 1b
    adds to, #48
    adds from, #48
    cmp to, end
    bne 1b
    leave_gadget
end_function mlkem_share_switch
