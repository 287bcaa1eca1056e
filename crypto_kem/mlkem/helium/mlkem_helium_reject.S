/* Compares 12-bit values with q: to sample the matrix (FIPS 203, algorithm 7), and to check a key
 * (section 7.2). */
#include "mlkem_helium.inc"

entry   .req r0
in      .req r1
out     .req r2
room    .req r3                     @ the bytes that the entry still lacks
tally   .req r4                     @ the bytes that are kept, above the offset of their row of places
row     .req r5
modulus .req r6
table   .req r7
values  .req q0
next    .req q1
places  .req q2
lows    .req q3                     @ the offsets of each value's first byte
highs   .req q4
scales  .req q5                     @ 16 where a value starts a byte, and else 1
weights .req q6
high    .req q7

@ Appends the values below q of a block of SHAKE128 to the `kept` that the entry has, and gives their
@ new number. If that is 256 or more, the entry is full; nothing is stored beyond it. It reads 12
@ bytes beyond the block.
@
@ All eight values of a turn are stored. A rejected one goes where the next replaces it.
@ size_t mlkem_helium_keep_below_q(int16_t entry[256], const uint8_t *block, size_t kept)
@ Its time and addresses depend on the input.    secret: nothing    stack: 84 bytes
function mlkem_helium_keep_below_q
    push {r4-r7, lr}
    vpush {d8-d15}
    address_of table, mlkem_helium_sieve
    vldrh.u16 lows, [table], #16
    add out, entry, r2, lsl #1
    vldrh.u16 highs, [table], #16
    add room, entry, #512
    subs room, out
    vldrh.u16 scales, [table], #16
    halfword modulus, Q
    vldrh.u16 weights, [table]
    address_of table, mlkem_helium_places
    vldrb.u16 next, [in, lows]
    vldrb.u16 places, [in, highs]
    vsli.16 next, places, #8
    vmul.i16 next, next, scales
    repeat 14
    vshr.u16 values, next, #4
    vpt.s16 lt, values, modulus
    vaddvt.u16 tally, weights
    adds in, #12
    vldrb.u16 next, [in, lows]
    ubfx row, tally, #0, #PLACES_BITS
    vldrb.u16 high, [in, highs]
    add row, table
    vldrb.u16 places, [row]
    vsli.16 next, high, #8
    lsrs tally, #PLACES_BITS
    vpt.s16 lt, places, room
    vstrht.16 values, [out, places]
    vmul.i16 next, next, scales
    add out, tally
    subs room, tally
    ble 2f
    le lr, 1b
2:  subs r0, out, entry
    lsrs r0, #1
    vpop {d8-d15}
    pop {r4-r7, pc}
end_function mlkem_helium_keep_below_q

@ 1 if some value is q or more, and else 0. `size` is a positive multiple of 24.
@ uint32_t mlkem_helium_beyond_q(const uint8_t *in, size_t size)
@ secret: in    stack: 24 bytes
function mlkem_helium_beyond_q
    push {r4, lr}
    vpush {d8-d9}
    add r1, r0
    load_thirds q4, r2
    vmov.i16 q3, #0
1:  unpack12 q0, q1, q2, r0, q4
    vbic.i16 q0, #0xf000
    cmp r0, r1
    vmax.u16 q3, q3, q0
    vmax.u16 q3, q3, q1
    bne 1b
    movs r0, #0
    vmaxv.u16 r0, q3
    addw r0, r0, #4096 - Q
    lsrs r0, #12
    vpop {d8-d9}
    pop {r4, pc}
end_function mlkem_helium_beyond_q
