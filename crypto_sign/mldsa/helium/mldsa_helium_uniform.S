/* Rejection sampling of the public matrix. One candidate in a thousand fails, so all are stored,
 * and sorted out one by one only if the largest is too large. */
#include "helium.inc"
#include "mldsa_params.h"

out     .req r0
lows    .req r1                     @ the two halfwords that hold each candidate
count   .req r2
highs   .req r3
largest .req r4
start   .req r5
x       .req q0
y       .req q1
t       .req q2
offsets .req q3
factors .req q4

@ size_t mldsa_parse_uniform(int32_t *out, const uint8_t *in, size_t count)
@ The contract is in mldsa_arith.h. Nothing here is secret.
function mldsa_parse_uniform
    push {r4, r5, lr}
    vpush {d8, d9}
    address_of r12, mldsa_helium_candidates
    vldrw.u32 offsets, [r12]
    vmov.i32 t, #0
    vldrw.u32 factors, [r12, #16]
    adds highs, lows, #2
    mov start, out
    movs largest, #0
    mov r12, #1 << 16
    lsr lr, count, #3
    dls lr, lr
1:  vldrh.u32 x, [lows, offsets]
    vmaxv.u32 largest, t
    vldrh.u32 t, [highs, offsets]
    adds lows, #12
    adds highs, #12
    vldrh.u32 y, [lows, offsets]
    vmla.s32 x, t, r12
    vldrh.u32 t, [highs, offsets]
    vmul.i32 x, x, factors
    vmla.s32 y, t, r12
    vshr.u32 x, x, #9
    vmul.i32 y, y, factors
    vstrw.32 x, [out], #16
    vshr.u32 y, y, #9
    vstrw.32 y, [out], #16
    vmax.u32 t, x, y
    adds lows, #12
    adds highs, #12
    le lr, 1b
    vmaxv.u32 largest, t
    vpop {d8, d9}
    mov32 r3, MLDSA_Q
    cmp largest, r3
    bhs 2f
    mov r0, count
    pop {r4, r5, pc}

2:  mov out, start
    mov r1, start
    dls lr, count
3:  ldr r4, [r1], #4
    cmp r4, r3
    it lo
    strlo r4, [out], #4
    le lr, 3b
    subs r0, out, start
    lsrs r0, #2
    pop {r4, r5, pc}
end_function mldsa_parse_uniform
