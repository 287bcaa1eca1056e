/* Clears a state, and moves lanes in and out, two at a time. See keccak_backend.h. Vectors of bytes
 * may lie at any address. */
#include "helium.inc"
#include "keccak_identity.inc"

state   .req r0
buffer  .req r1
first   .req r2
count   .req r3

@ void saber_keccak_clear(void *state)
function saber_keccak_clear
    vmov.i32 q0, #0
    .rept 12
        vstrw.32 q0, [state], #16
    .endr
    vstr d0, [state]
    bx lr
end_function saber_keccak_clear

@ Does `step` on `count` lanes. The loop predicates the last vector.
.macro each_pair step
    mov r12, lr
    add state, state, first, lsl #3
    lsls count, #3
    dlstp.8 lr, count
1:  \step
    letp lr, 1b
    mov lr, r12
    bx lr
.endm

.macro xor_in
    vldrb.u8 q0, [state]
    vldrb.u8 q1, [buffer], #16
    veor q0, q0, q1
    vstrb.8 q0, [state], #16
.endm

.macro copy_out
    vldrb.u8 q0, [state], #16
    vstrb.8 q0, [buffer], #16
.endm

@ void saber_keccak_xor_lanes(void *state, const uint8_t *in, size_t first, size_t count)
@ secret: the state and the input
function saber_keccak_xor_lanes
    each_pair xor_in
end_function saber_keccak_xor_lanes

@ void saber_keccak_extract_lanes(const void *state, uint8_t *out, size_t first, size_t count)
@ secret: the state
function saber_keccak_extract_lanes
    each_pair copy_out
end_function saber_keccak_extract_lanes

keccak_lanes_are_linked
