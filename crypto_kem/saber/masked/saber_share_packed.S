/* One share of a polynomial modulo q, packed at 13 bits a coefficient. */
#include "masking.inc"

to   .req r0
from .req r1
end  .req r2
tops .req r3        @ the top bits of the fields of one word
word .req r4
mask .req r5
kept .req r6

@ With their top bits set aside, no carry leaves a field, and the polynomial is one long number.
.macro fields_of_word operation
    ldr.w word, [to]
    ldr mask, [from], #4
    eor.w kept, word, mask
    bic.w mask, mask, tops
    .ifc \operation, add
        and.w kept, tops, kept
        bic.w word, word, tops
        adcs.w word, word, mask
    .else
        bic.w kept, tops, kept
        orr.w word, word, tops
        sbcs.w word, word, mask
    .endif
    eor.w word, word, kept
    str word, [to], #4
    lsr.w kept, tops, #6            @ 32 = 6 modulo 13
    orr.w tops, kept, tops, lsl #7
.endm

.macro fieldwise operation
    enter_gadget
    add end, from, #416
    mov32 tops, (1 << 12 | 1 << 25)
    .ifc \operation, add
        cmn end, #0                 @ no carry
    .else
        cmp end, #0                 @ no borrow
    .endif
1:  .rept 4
        fields_of_word \operation
    .endr
    teq from, end                   @ keeps the carry
    bne 1b
    leave_gadget
.endm

@ void saber_share_add_mask(saber_share *to, const saber_share *from)
function saber_share_add_mask
    fieldwise add
end_function saber_share_add_mask

@ void saber_share_subtract_mask(saber_share *to, const saber_share *from)
function saber_share_subtract_mask
    fieldwise subtract
end_function saber_share_subtract_mask

@ Appends a coefficient to the word that is being filled, and stores that when it is full.
.macro append register
    .set .Lshift, (13 * .Lpacked) % 32
    .if .Lshift + 13 < 32
        bfi r3, \register, #.Lshift, #13
    .else
        bfi r3, \register, #.Lshift, #(32 - .Lshift)
        str r3, [to], #4
        .if .Lshift + 13 > 32
            lsr.w r3, \register, #(32 - .Lshift)
        .endif
    .endif
    .set .Lpacked, .Lpacked + 1
.endm

@ void saber_share_pack(saber_share *to, const uint32_t pairs[128])
@ Word i of each 16 holds coefficients i and i + 16 of 32, as saber_masked_to_arithmetic leaves them.
function saber_share_pack
    enter_gadget
    add end, from, #512
    .set .Lloaded, 0
    .set .Lpacked, 0
1:  .rept 4
        .irp register, r4, r5, r6, r7, r8, r9, r10, r11
            ldrh.w \register, [from, #(4 * (.Lloaded % 16) + 2 * (.Lloaded / 16))]
            .set .Lloaded, .Lloaded + 1
        .endr
        .irp register, r4, r5, r6, r7, r8, r9, r10, r11
            append \register
        .endr
    .endr
    adds from, #64
    cmp from, end
    bne 1b
    leave_gadget
end_function saber_share_pack
