/* The two steps of mldsa_challenge.c on its planes of bits: 32 bytes that say which coefficients
 * are not zero, and 32 that say which are negative. Both take 24 bytes of stack or less. */
#include "helium_fields.inc"

planes  .req r0
from    .req r1
to      .req r2
sign    .req r3
was_nonzero .req r4
was_negative .req r6
distance .req r12
here    .req q0
t       .req q1
nonzero .req q2
negative .req q3

@ Gives bit `to` of a plane the bit that `was` at `from`.
.macro move_bit was, plane
    ldrb r3, [planes, #\plane]
    lsrs \was, from
    lsls \was, to
    orrs r3, \was
    strb r3, [planes, #\plane]
.endm

@ void mldsa_exchange(uint32_t planes[16], uint32_t from, uint32_t to, uint32_t sign)
@ Each byte shifts a 1 by its distance from bit `from`, and only one keeps it.
@ secret: all but `to`
function mldsa_exchange
    push {r4, r6}
    mov distance, from
    movs was_nonzero, #0
    movs was_negative, #0
    .irp half, 0, 16
        vddup.u8 here, distance, #8
        vldrw.u32 nonzero, [planes, #\half]
        vmov.i8 t, #1
        vldrw.u32 negative, [planes, #32 + \half]
        vshl.u8 here, t, here
        vand t, nonzero, here
        vaddva.u8 was_nonzero, t
        vand t, negative, here
        vaddva.u8 was_negative, t
        veor negative, negative, t
        vmla.s8 negative, here, sign
        vorr nonzero, nonzero, here
        vstrw.32 negative, [planes, #32 + \half]
        vstrw.32 nonzero, [planes, #\half]
    .endr
    add planes, planes, to, lsr #3
    and from, #7
    and to, #7
    move_bit was_nonzero, 0
    move_bit was_negative, 32
    pop {r4, r6}
    bx lr
end_function mldsa_exchange

out     .req r0
bits    .req r1
places  .req q0

@ void mldsa_spread(int32_t out[256], const uint32_t planes[16])
@ A lane takes a byte of each plane.
@ secret: both
function mldsa_spread
    push {r4, lr}
    vpush {d8, d9}
    lanes_apart places, 32
    vadd.i32 places, places, out
    movs r2, #128
    mov.w lr, #8
    dls lr, lr
1:  vldrb.u32 negative, [bits, #32]
    vldrb.u32 nonzero, [bits], #4
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
        vshl.i32 t, negative, #31 - \n
        vshl.i32 q4, nonzero, #31 - \n
        vsri.32 t, q4, #1
        vshr.s32 t, t, #30          @ a negative coefficient is not zero, so both bits make -1
        vstrw.32 t, [places, #4 * \n]
    .endr
    vadd.i32 places, places, r2
    le lr, 1b
    vpop {d8, d9}
    pop {r4, pc}
end_function mldsa_spread
