/* Lanes into and out of the interleaved state of keccak_armv6m.S.
 *
 * Buffers may lie at any address, so they are touched a byte at a time, and that does the first
 * part of the work: one word takes a lane's even bytes, the other its odd bytes. Swapping nibbles,
 * then pairs of bits, then bits between the two leaves the even bits in one and the odd in the
 * other. */
#include "armv6m.inc"
#include "keccak_identity.inc"

    .equ PLANE, 100

state   .req r0
bytes   .req r1
even    .req r2
odd     .req r3
spare   .req r4
nibbles .req r5
pairs   .req r6
bits    .req r7
last    .req r12

@ Exchanges the bits of `odd` under the mask with those of `even` that lie `distance` higher.
.macro swap mask, distance
    lsrs spare, even, #\distance
    eors spare, odd
    ands spare, \mask
    eors odd, spare
    lsls spare, spare, #\distance
    eors even, spare
.endm

@ From the arguments (state, bytes, first, count).
.macro open_lanes
    push {r4-r7, lr}
    lsls r2, r2, #2
    adds state, r2
    lsls r3, r3, #3
    adds r3, bytes
    mov last, r3
    ldr nibbles, =0x0f0f0f0f
    ldr pairs, =0x33333333
    ldr bits, =0x55555555
.endm

.macro next_lane
    adds bytes, #8
    cmp bytes, last
    bne 1b
    pop {r4-r7, pc}
.endm

.macro load_alternate word, first
    ldrb \word, [bytes, #\first]
    .irp byte, 1, 2, 3
        ldrb spare, [bytes, #(\first + 2 * \byte)]
        lsls spare, spare, #(8 * \byte)
        orrs \word, spare
    .endr
.endm

.macro store_alternate word, first
    strb \word, [bytes, #\first]
    .irp byte, 1, 2, 3
        lsrs \word, \word, #8
        strb \word, [bytes, #(\first + 2 * \byte)]
    .endr
.endm

@ void saber_keccak_xor_lanes(void *state, const uint8_t *in, size_t first, size_t count)
@ secret: the state and the bytes    stack: 20
function saber_keccak_xor_lanes
    open_lanes
1:  load_alternate even, 0
    load_alternate odd, 1
    swap nibbles, 4
    swap pairs, 2
    swap bits, 1
    ldr spare, [state, #PLANE]
    eors odd, spare
    str odd, [state, #PLANE]
    ldr spare, [state]
    eors even, spare
    stm state!, {even}
    next_lane
end_function saber_keccak_xor_lanes

@ void saber_keccak_extract_lanes(const void *state, uint8_t *out, size_t first, size_t count)
@ secret: the state    stack: 20
function saber_keccak_extract_lanes
    open_lanes
1:  ldr odd, [state, #PLANE]
    ldm state!, {even}
    swap bits, 1
    swap pairs, 2
    swap nibbles, 4
    store_alternate even, 0
    store_alternate odd, 1
    next_lane
end_function saber_keccak_extract_lanes

@ void saber_keccak_clear(void *state)
function saber_keccak_clear
    movs r1, #0
    movs r2, #0
    movs r3, #0
    .rept 16
        stm state!, {r1-r3}
    .endr
    stm state!, {r1, r2}
    bx lr
end_function saber_keccak_clear

keccak_lanes_are_linked
