/* Passes over one share of a polynomial, two coefficients a register.
 *
 * All that a pass reads is, taken together, independent of every secret. So its instructions may
 * come in any order, and it may work in place. */
#include "masking.inc"
#include "mlkem_constants.inc"
#include "plantard_m4.inc"

poly    .req r0
from    .req r1
end     .req r4
x       .req r5
y       .req r6
four    .req r7     @ a word of `from`
t       .req r8
lanes   .req r9     @ the bits that a pass takes of each number
q       .req r10
rounder .req r11
spare   .req r12

.macro load_modulus
    movw q, #Q
    mov.w rounder, #PLANTARD_ROUNDER
.endm

@ void mlkem_share_scale(int16_t out[256], const int16_t in[256], uint32_t fraction)
@ out = f in, as the residue nearest to zero, where fraction = MLKEM_FRACTION(f). `out` may be `in`.
function mlkem_share_scale
    enter_gadget
    load_modulus
    add.w end, poly, #512
1:  ldm.w from!, {x, y, four, lanes}
    .irp word, x, y, four, lanes
        plantard_pair \word, \word, t, r2
        str \word, [poly], #4
    .endr
    cmp poly, end
    bne 1b
    leave_gadget
end_function mlkem_share_scale

.macro load_two at, first, second
    ldr four, [from], #4
    ldr.n \first, [poly, #\at]
    ldr.n \second, [poly, #(\at + 16)]
.endm

.macro change_two step, first, second
    \step \first, 3
    \step \second, 11
.endm

.macro store_two at, first, second
    str.n \first, [poly, #\at]
    str.n \second, [poly, #(\at + 16)]
.endm

@ Runs `step` on each word of the polynomial, with its two numbers `shift` bits up in the halves of
@ `four`. Of each four words of numbers, word i serves words i and i + 4 of the polynomial. A store
@ costs least right after a load.
.macro with_numbers step
    add.w end, poly, #512
1:  .irp at, 0, 8
        load_two \at, x, y
        .if \at
            store_two (\at - 4), r2, r3
        .endif
        change_two \step, x, y
        load_two (\at + 4), r2, r3
        store_two \at, x, y
        change_two \step, r2, r3
    .endr
    store_two 12, r2, r3
    add.w poly, poly, #32
    cmp poly, end
    bne 1b
    leave_gadget
.endm

.macro negate_under_top word, shift
    and.w t, lanes, four, lsr #(\shift + 4)
    usub16 t, spare, t
    eor.w \word, \word, t
    ssub16 \word, \word, t
.endm

@ void mlkem_share_negate_if(int16_t poly[256], const mlkem_numbers *)
@ Negates each coefficient whose number is 16 or more.
function mlkem_share_negate_if
    enter_gadget
    mov.w lanes, #0x00010001
    mov.w spare, #0
    with_numbers negate_under_top
end_function mlkem_share_negate_if

.macro subtract_top word, shift
    and.w t, lanes, four, lsr #\shift
    ssub16 \word, \word, t
    plantard_pair \word, \word, t, spare
.endm

@ void mlkem_share_subtract_top(int16_t poly[256], const mlkem_numbers *)
@ Subtracts bit 4 of each number, in its place, and leaves the residue nearest to zero.
function mlkem_share_subtract_top
    enter_gadget
    load_modulus
    mov.w lanes, #0x00100010
    mov32 spare, PLANTARD_ONE
    with_numbers subtract_top
end_function mlkem_share_subtract_top

.macro add_bits word, shift
    and.w t, lanes, four, lsr #\shift
    sadd16 \word, \word, t
.endm

@ void mlkem_share_add_low(int16_t poly[256], const mlkem_numbers *)
@ Adds each number modulo 16.
function mlkem_share_add_low
    enter_gadget
    mov.w lanes, #0x000f000f
    with_numbers add_bits
end_function mlkem_share_add_low

.macro add_signed word, shift
    .if \shift == 3
        eor.w four, four, #0x80808080
    .endif
    add_bits \word, \shift
    ssub16 \word, \word, spare
.endm

@ void mlkem_share_add_signed(int16_t poly[256], const mlkem_numbers *, uint32_t less)
@ Adds each number, read as a signed one, and subtracts `less`.
function mlkem_share_add_signed
    enter_gadget
    mov.w lanes, #0x001f001f
    add.w spare, r2, #16
    orr.w spare, spare, spare, lsl #16
    with_numbers add_signed
end_function mlkem_share_add_signed
