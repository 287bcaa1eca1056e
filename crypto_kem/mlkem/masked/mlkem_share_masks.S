/* Adds masks to a share of the stored key. */
#include "masking.inc"
#include "mlkem_constants.inc"
#include "plantard_m4.inc"

to      .req r0
masks   .req r1
sign    .req r2
pair0   .req r3     @ two values, in 24 bits
pair1   .req r4
pair2   .req r5
pair3   .req r6
t       .req r7
lift    .req r8     @ keeps both halves positive, and is -(q - 1) / 2 modulo q
end     .req r9
q       .req r10
rounder .req r11    @ also adds that (q - 1) / 2 again
one     .req r12
twelves .req lr

.macro change_pair pair
    ldr t, [masks], #4
    pkhbt \pair, \pair, \pair, lsl #4
    and.w \pair, \pair, twelves
    add.w \pair, \pair, lift
    mla \pair, t, sign, \pair
    plantard_lane t, \pair, t, one
    plantard_lane \pair, \pair, b, one
    lsr.w t, t, #16
    lsr.w \pair, \pair, #16
    orr.w \pair, \pair, t, lsl #12
.endm

@ void mlkem_share_add_mask(uint8_t packed[384], const int16_t mask[256], int32_t sign)
@ packed += sign mask, for masks in [0, q) and a sign of 1 or -1. Any 12-bit values may go in, and
@ those that come out are below q.
function mlkem_share_add_mask
    enter_gadget
    movw q, #Q
    mov32 lift, ((2 * Q - Q / 2) * 0x10001)
    mov32 rounder, (PLANTARD_ROUNDER + Q / 2 * 0x10000)
    mov32 one, PLANTARD_ONE
    mov32 twelves, 0x0fff0fff
    add.w end, to, #384
1:  ldm.w to, {pair0, pair2, pair3}
    lsl.w pair1, pair2, #8
    orr.w pair1, pair1, pair0, lsr #24
    lsr.w pair2, pair2, #16
    orr.w pair2, pair2, pair3, lsl #16
    lsr.w pair3, pair3, #8
    .irp pair, pair0, pair1, pair2, pair3
        change_pair \pair
    .endr
    orr.w pair0, pair0, pair1, lsl #24
    lsr.w pair1, pair1, #8
    orr.w pair1, pair1, pair2, lsl #16
    lsr.w pair2, pair2, #16
    orr.w pair2, pair2, pair3, lsl #8
    stm.w to!, {pair0, pair1, pair2}
    cmp to, end
    bne 1b
    leave_gadget
end_function mlkem_share_add_mask
