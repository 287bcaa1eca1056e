/* Moves lanes between bytes and the state of keccak_ordered.S, by the exchanges that
 * keccak_armv7m_lanes.S explains. Each step of one waits for the step before it, so two lanes, a and
 * b, go side by side. `lanes` names both, or a alone. */
#include "asm.inc"
#include "keccak_identity.inc"
#include "keccak_words.inc"

state       .req r0
bytes       .req r1
turns       .req r2
count       .req r3
low_a       .req r4     @ the low word of a lane, or its even bits
low_b       .req r5
high_a      .req r6     @ the high word, or the odd bits
high_b      .req r7
tmp_a       .req r12
tmp_b       .req lr
for_even_a  .req r8     @ a turn, or a word of the state
for_even_b  .req r9
for_odd_a   .req r12
for_odd_b   .req lr

.macro exchange distance, mask, lanes:vararg
    .irp n, \lanes
        eor tmp_\n, high_\n, low_\n, lsr #\distance
    .endr
    .irp n, \lanes
        and tmp_\n, tmp_\n, #\mask
    .endr
    .irp n, \lanes
        eor high_\n, high_\n, tmp_\n
        eor low_\n, low_\n, tmp_\n, lsl #\distance
    .endr
.endm

.macro load_turns lanes:vararg
    .irp n, \lanes
        ldrb for_odd_\n, [turns, #1]
        ldrb for_even_\n, [turns], #2
    .endr
.endm

.macro xor_in lanes:vararg
    .irp n, \lanes
        ldr high_\n, [bytes, #4]
        ldr tmp_\n, [bytes], #8
    .endr
    .irp n, \lanes
        pkhbt low_\n, tmp_\n, high_\n, lsl #16
        pkhtb high_\n, high_\n, tmp_\n, asr #16
    .endr
    exchange 8, 0x00ff00ff, \lanes
    exchange 4, 0x0f0f0f0f, \lanes
    exchange 2, 0x33333333, \lanes
    exchange 1, 0x55555555, \lanes
    load_turns \lanes
    .set .Loffset, 0
    .irp n, \lanes
        ror high_\n, high_\n, for_odd_\n
        ldr for_odd_\n, [state, #.Loffset + 4]
        ror low_\n, low_\n, for_even_\n
        ldr for_even_\n, [state, #.Loffset]
        .set .Loffset, .Loffset + 8
    .endr
    .irp n, \lanes
        eor high_\n, high_\n, for_odd_\n
        str high_\n, [state, #4]
        eor low_\n, low_\n, for_even_\n
        str low_\n, [state], #8
    .endr
.endm

.macro copy_out lanes:vararg
    load_turns \lanes
    .irp n, \lanes
        ldr high_\n, [state, #4]
        ldr low_\n, [state], #8
    .endr
    .irp n, \lanes
        ror low_\n, low_\n, for_even_\n
        ror high_\n, high_\n, for_odd_\n
    .endr
    exchange 1, 0x55555555, \lanes
    exchange 2, 0x33333333, \lanes
    exchange 4, 0x0f0f0f0f, \lanes
    exchange 8, 0x00ff00ff, \lanes
    .irp n, \lanes
        pkhbt tmp_\n, low_\n, high_\n, lsl #16
        str tmp_\n, [bytes], #8
        pkhtb high_\n, high_\n, low_\n, asr #16
        str high_\n, [bytes, #-4]
    .endr
.endm

@ A routine of keccak_backend.h that does `step` on lanes. Its table has a byte for each word: how
@ far to rotate right, to give a true word its turn (sign 1) or to take that off again (sign -1).
.macro on_lanes name, step, sign
function \name
    push {r4-r9, lr}
    adr.w tmp_a, 3f
    add state, state, turns, lsl #3
    add turns, tmp_a, turns, lsl #1
    lsrs count, #1
    bcc 1f
    \step a
    cmp count, #0
    beq 2f
1:  \step a, b
    subs count, #1
    bne 1b
2:  pop {r4-r9, pc}
3:  .irp y, 0, 1, 2, 3, 4
        .irp x, 0, 1, 2, 3, 4
            turn_of_word .Leven_turn, \x, \y, 0
            turn_of_word .Lodd_turn, \x, \y, 1
            .byte (\sign * .Leven_turn) & 31, (\sign * .Lodd_turn) & 31
        .endr
    .endr
end_function \name
.endm

@ secret: the state, the input    stack: 28 bytes
on_lanes saber_keccak_xor_lanes, xor_in, 1
on_lanes saber_keccak_extract_lanes, copy_out, -1

@ void saber_keccak_clear(void *state)
function saber_keccak_clear
    movs r2, #0
    .rept 25
        strd r2, r2, [state], #8
    .endr
    bx lr
end_function saber_keccak_clear

keccak_lanes_are_linked
