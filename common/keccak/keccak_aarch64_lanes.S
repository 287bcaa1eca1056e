/* Clears a state, and moves lanes in and out, two at a time. See keccak_backend.h. */
#include "aarch64.inc"

    state   .req x0
    buffer  .req x1
    first   .req x2
    count   .req x3

// void saber_keccak_clear(void *state)
function saber_keccak_clear
    .irp at, 0, 16, 32, 48, 64, 80, 96, 112, 128, 144, 160, 176
        stp xzr, xzr, [state, #\at]
    .endr
    str xzr, [state, #192]
    ret
end_function saber_keccak_clear

// Does `step` on `count` lanes, from the last down. It is given two registers, and x3 is its offset.
.macro each_lane step
    add state, state, first, lsl #3
    lsl count, count, #3
    tbz count, #3, 1f
    subs count, count, #8
    \step d0, d1
    b.eq 2f
1:  subs count, count, #16
    \step q0, q1
    b.ne 1b
2:  ret
.endm

.macro xor_in lanes, data
    ldr \lanes, [state, count]
    ldr \data, [buffer, count]
    eor v0.16b, v0.16b, v1.16b
    str \lanes, [state, count]
.endm

.macro copy_out lanes, unused
    ldr \lanes, [state, count]
    str \lanes, [buffer, count]
.endm

// void saber_keccak_xor_lanes(void *state, const uint8_t *in, size_t first, size_t count)
// secret: the state and the input
function saber_keccak_xor_lanes
    each_lane xor_in
end_function saber_keccak_xor_lanes

// void saber_keccak_extract_lanes(const void *state, uint8_t *out, size_t first, size_t count)
// secret: the state
function saber_keccak_extract_lanes
    each_lane copy_out
end_function saber_keccak_extract_lanes
