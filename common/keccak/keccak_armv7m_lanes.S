/* Moves lanes between bytes and the representation of keccak_armv7m_layout.inc.
 *
 * A bit of a lane has a six-bit index, whose top bit chooses the word. Separating even from odd
 * bits rotates that index by one, which five exchanges of the top bit with each of the others do.
 * Buffers may be unaligned: only LDR and STR touch them.
 *
 * A file that defines KECCAK_RESTS_TURNED gets these routines for a state that rests turned, on
 * any core. */
#include "asm.inc"
#include "keccak_identity.inc"
#include "keccak_armv7m_layout.inc"

#if !KECCAK_DENSE
#define KECCAK_RESTS_TURNED
#endif

state  .req r0
bytes  .req r1
turns  .req r2
count  .req r3
low    .req r12     @ the low word of a lane, or its even bits
high   .req lr      @ the high word, or the odd bits
tmp    .req r4
word0  .req r5
word1  .req r6
turn0  .req r7
turn1  .req r8

@ The low word as the buffer has it. PKHBT and PKHTB cannot both work in place.
#ifdef __ARM_FEATURE_DSP
buffer_low .req r4
#else
buffer_low .req r12
#endif

@ Exchanges the bits of `upper` under the mask with those `distance` places further up in low.
.macro exchange upper, distance, mask
    eor.w tmp, \upper, low, lsr #\distance
    and.w tmp, tmp, #\mask
    eor.w \upper, \upper, tmp
    eor.w low, low, tmp, lsl #\distance
.endm

@ The exchange at distance 16, between low and buffer_low in either direction. It is in two parts:
@ the first finishes `to`, and the second `upper`.
.macro exchange_16_lower to, from, upper
#ifdef __ARM_FEATURE_DSP
    pkhbt \to, \from, \upper, lsl #16
#else
    lsr.w tmp, \from, #16
    bfi \to, \upper, #16, #16
#endif
.endm

.macro exchange_16_upper from, upper
#ifdef __ARM_FEATURE_DSP
    pkhtb \upper, \upper, \from, asr #16
#else
    bfi \upper, tmp, #0, #16
#endif
.endm

#ifdef KECCAK_RESTS_TURNED

#define XOR_SAVES r4-r8
#define EXTRACT_SAVES r4, r5, r7, r8

@ A byte for each word of the state: how far to rotate right, to give a true word its resting turn
@ (sign 1) or to take that off again (sign -1).
.macro turn_table sign
    .irp y, 0, 1, 2, 3, 4
        .irp x, 0, 1, 2, 3, 4
            resting_turn .Leven_turn, \x, \y, 0
            resting_turn .Lodd_turn, \x, \y, 1
            .byte (\sign * .Leven_turn) & 31, (\sign * .Lodd_turn) & 31
        .endr
    .endr
    .p2align 2
.endm

@ Points `state` and `turns` at the lane whose number is in `turns`.
.macro seek table
    adr.w low, \table
    add.w state, state, turns, lsl #3
    add.w turns, low, turns, lsl #1
.endm

.macro load_state_lane even, odd
    ldr.w \odd, [state, #4]
    ldrb.w turn1, [turns, #1]
    ldrb turn0, [turns], #2
    ldr \even, [state], #8
.endm

.macro turn_lane even, odd
    ror.w \even, \even, turn0
    ror.w \odd, \odd, turn1
.endm

#else

#define XOR_SAVES r4-r6
#define EXTRACT_SAVES r4, r5

.macro turn_table sign
.endm

.macro seek table
    add.w state, state, turns, lsl #3
.endm

.macro load_state_lane even, odd
    ldr.w \odd, [state, #4]
    ldr \even, [state], #8
.endm

.macro turn_lane even, odd
.endm

#endif

.macro xor_lane
    ldr.w high, [bytes, #4]
    load_state_lane word0, word1
    ldr buffer_low, [bytes], #8
    exchange_16_lower low, buffer_low, high
    exchange_16_upper buffer_low, high
    exchange high, 8, 0x00ff00ff
    exchange high, 4, 0x0f0f0f0f
    exchange high, 2, 0x33333333
    exchange high, 1, 0x55555555
    turn_lane low, high
    eor.w low, low, word0
    eor.w high, high, word1
    str low, [state, #-8]
    str high, [state, #-4]
.endm

@ void saber_keccak_xor_lanes(void *state, const uint8_t *in, size_t first, size_t count)
@ secret: the state, the input    stack: at most 24 bytes
function saber_keccak_xor_lanes
    push.w {XOR_SAVES, lr}
    seek .Lturns_on
    tst.w count, #1
    bne.w 2f
1:  xor_lane
2:  subs.w count, count, #2     @ here, it also keeps the loads from following a store
    xor_lane
    bgt.w 1b
    pop.w {XOR_SAVES, pc}
.Lturns_on:
    turn_table 1
end_function saber_keccak_xor_lanes

@ Writes out the lane in low and `upper`, and fetches the next into low and `next`.
.macro extract_lane upper, next
    turn_lane low, \upper
    exchange \upper, 1, 0x55555555
    exchange \upper, 2, 0x33333333
    exchange \upper, 4, 0x0f0f0f0f
    exchange \upper, 8, 0x00ff00ff
    exchange_16_lower buffer_low, low, \upper
    str buffer_low, [bytes], #8
    exchange_16_upper low, \upper
    load_state_lane low, \next
    str \upper, [bytes, #-4]
.endm

@ void saber_keccak_extract_lanes(const void *state, uint8_t *out, size_t first, size_t count)
@ Reads one lane more, which is still in the state.    secret: the state    stack: at most 20 bytes
function saber_keccak_extract_lanes
    push.w {EXTRACT_SAVES, lr}
    seek .Lturns_off
    load_state_lane low, word0
#ifdef KECCAK_RESTS_TURNED
    tst.w count, #1
    bne.w 2f
    mov.w high, word0
1:  extract_lane high, word0
2:  extract_lane word0, high
    subs.w count, count, #2
    bgt.w 1b
#else                           /* shorter lanes, so four a turn; the first turn takes the odd ones */
    mov.w high, word0
    lsls.w tmp, count, #31      @ Z: the count is even    C: bit 1
    bhi.w 3f
    bne.w 1f
    bcs.w 2f
4:  extract_lane high, word0
3:  extract_lane word0, high
2:  extract_lane high, word0
1:  extract_lane word0, high
    subs.w count, count, #4
    bgt.w 4b
#endif
    pop.w {EXTRACT_SAVES, pc}
.Lturns_off:
    turn_table -1
end_function saber_keccak_extract_lanes

@ void saber_keccak_clear(void *state)
@ Zero is zero under every turn.
function saber_keccak_clear
    movs r1, #0
    movs r2, #0
    movs r3, #0
    mov r12, r3
    .rept 12
        stm state!, {r1-r3, r12}
    .endr
    stm state!, {r1, r2}
    bx lr
end_function saber_keccak_clear

#ifndef saber_keccak_xor_lanes /* A copy under other names is no backend. */
keccak_lanes_are_linked
#endif
