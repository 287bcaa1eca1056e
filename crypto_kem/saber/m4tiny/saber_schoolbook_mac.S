/* The product of one chunk with the secret, in groups of eight coefficients of the sum.
 *
 * Four 64-bit accumulators hold a group. Each step loads one public pair and one secret pair, and
 * multiplies the first with a window of four of the second. The six bits above each coefficient
 * start at mid-range, and are put back there before they can carry into the next lane, or borrow.
 *
 * The secret pairs that a group needs lie on the stack, the highest degree first. The next group
 * needs four new ones, so each step stores the pair that it loads four places further down. */
#include "asm.inc"
#include "saber_schoolbook.h"

    .equ STEPS, SCHOOLBOOK_CHUNK / 2
    .equ GUARD_BITS, SCHOOLBOOK_LANE_BITS - SABER_EQ
    .equ MID_RANGE, 1 << (GUARD_BITS - 1)

@ A step adds one product to the low lane and two to the middle one. Besides, a lane starts with up
@ to q - 1, and the low lane ends by taking as much from the top lane of its neighbour.
    .equ Q, 1 << SABER_EQ
    .equ PRODUCT, (Q / 2) * (SABER_MU / 2)
    .equ MIDDLE_PERIOD, (MID_RANGE - 2) * Q / (2 * PRODUCT)
    .equ LOW_PERIOD, 2 * MIDDLE_PERIOD

@ The frame
    .equ SUM, 0                     @ the address of this group
    .equ CARRY, 4                   @ the top lane of the group before
    .equ SECRET, 8
    .equ PLACE, 12
    .equ WINDOW, 16                 @ STEPS + 4 secret pairs, of which the last is never read
    .equ FRAME, WINDOW + 4 * (STEPS + 4)
    .if FRAME + 36 > SCHOOLBOOK_STACK_BYTES
    .error "the frame outgrows SCHOOLBOOK_STACK_BYTES"
    .endif

@ What a step loads and stores lies in r0 to r7. With those in 16-bit encodings, the loop fits the
@ 1 KB that the STM32's flash accelerator caches.
    win0    .req r0                 @ the window, in rotation
    win1    .req r1
    win2    .req r2
    win3    .req r3
    public  .req r6
    chunk   .req r7
    lo0     .req r8                 @ the accumulators
    lo1     .req r9
    lo2     .req r10
    lo3     .req r11
    hi0     .req r4
    hi1     .req r5
    hi2     .req r12
    hi3     .req lr

@ Between groups:
    sum     .req r0
    carry   .req r1
    secret  .req r2
    place   .req r3                 @ low half: the degree of the next secret pair, modulo 512
                                    @ high half: counts up by 8, and overflows at the end
    pair    .req r4
    other   .req r5
    sign    .req r6

@ Stores the four secret pairs from degree `place` on, given x^256 = -1, and steps `place`.
.macro next_secret_pairs base, offset
    and pair, place, #SABER_N / 2 - 1
    add pair, pair, secret
    ubfx other, place, #7, #1
    sbfx sign, place, #8, #1
    ldr lo0, [pair]
    ldr lo1, [pair, #4]
    lsls other, other, #2           @ which nibble
    orr sign, sign, #1
    lsr lo0, lo0, other
    lsr lo1, lo1, other
    .set slot, \offset + 12
    .irp word, lo0, lo1
    .irp bit, 0, 16
    sbfx pair, \word, #\bit, #4
    sbfx other, \word, #\bit + 8, #4
    add pair, pair, other, lsl #SCHOOLBOOK_LANE_BITS
    muls pair, sign, pair
    str pair, [\base, #slot]
    .set slot, slot - 4
    .endr
    .endr
    adds place, place, #0x00080008
.endm

@ Accumulator k takes the public pair of this step times secret pair wk; w3 is new.
.macro step w0, w1, w2, w3
    .if done && (done % MIDDLE_PERIOD == 0)
    movs public, #MID_RANGE         @ leaves V alone
    .irp k, 0, 1, 2, 3
    bfi hi\k, public, #0, #GUARD_BITS
    .if done % LOW_PERIOD == 0
    bfi lo\k, public, #SABER_EQ, #GUARD_BITS
    .endif
    .endr
    .endif
    .set left, STEPS - 1 - done
    ldr \w3, [sp, #WINDOW + 4 * left]
    ldr public, [chunk, #4 * left]
    .if done
    str \w3, [sp, #WINDOW + 4 * (left + 4)]
    .endif
    smlal lo0, hi0, public, \w0
    smlal lo1, hi1, public, \w1
    smlal lo2, hi2, public, \w2
    smlal lo3, hi3, public, \w3
    .set done, done + 1
.endm

@ void schoolbook_mac(saber_schoolbook_sum *sum, const saber_schoolbook_chunk *chunk,
@                     const saber_small *secret, unsigned degree)
@ sum += x^degree * chunk * secret, modulo q and x^256 + 1.
@ in: |chunk| <= q/2, |secret| <= mu/2, any sum; degree < 256, a multiple of 8
@ secret: sum, secret
function SABER_NAME(schoolbook_mac)
    push {r4-r11, lr}
    sub sp, #FRAME
    mov chunk, r1
    str secret, [sp, #SECRET]

    @ The window of the first group, but for its four newest pairs.
    mov32 pair, ((0x8000 - SABER_N - SCHOOLBOOK_CHUNK) << 16) + 2 * SABER_N - SCHOOLBOOK_CHUNK
    subs place, pair, r3
    add lo2, sp, #WINDOW + 4 * STEPS
    add lo3, sp, #WINDOW
1:  next_secret_pairs lo2, 0
    sub lo2, #16
    cmp lo2, lo3
    bne 1b
    movs carry, #0

2:  next_secret_pairs sp, WINDOW    @ V lasts until the end of the group
    str carry, [sp, #CARRY]
    str place, [sp, #PLACE]
    .irp k, 0, 1, 2, 3
    mov.w hi\k, #MID_RANGE
    .endr
    .irp k, 0, 1, 2, 3
    ldr.w lo\k, [sum, #4 * \k]
    .endr
    str sum, [sp, #SUM]
    .irp k, 0, 1, 2, 3
    bfi lo\k, hi0, #SABER_EQ, #GUARD_BITS
    .endr
    ldr win0, [sp, #WINDOW + 4 * (STEPS + 2)]
    ldr win1, [sp, #WINDOW + 4 * (STEPS + 1)]
    ldr win2, [sp, #WINDOW + 4 * STEPS]

    .set done, 0
    .rept STEPS / 4
    step win0, win1, win2, win3
    step win1, win2, win3, win0
    step win2, win3, win0, win1
    step win3, win0, win1, win2
    .endr

    ldm sp, {sum, carry, secret, place}
    add.w lo0, lo0, carry           @ each top lane belongs to the next pair
    ubfx hi0, hi0, #GUARD_BITS, #SABER_EQ
    ubfx hi1, hi1, #GUARD_BITS, #SABER_EQ
    ubfx hi2, hi2, #GUARD_BITS, #SABER_EQ
    ubfx carry, hi3, #GUARD_BITS, #SABER_EQ
    add lo1, hi0
    add lo2, hi1
    add lo3, hi2
    stm sum!, {lo0, lo1, lo2, lo3}
    bvc 2b

    sub sum, sum, #2 * SABER_N      @ the last top lane has degree 256
    ldr pair, [sum]
    subs other, pair, carry
    bfi pair, other, #0, #SABER_EQ
    str pair, [sum]
    add sp, #FRAME
    pop {r4-r11, pc}
end_function SABER_NAME(schoolbook_mac)
