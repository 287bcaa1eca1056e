/* From a sum of products to its coefficients, and from those to a packed row. */
#include "saber_helium_constants.inc"
#include "helium_ntt32_inverse.inc"

@ void saber_helium_inverse(uint16_t out[256], int32_t poly[256])
@ Spoils `poly`. Q is over three times the largest coefficient, so the last Barrett product is the
@ centred one, with no correction.
@ in: |poly| <= SUM_BOUND    secret: both    stack: 100 bytes
function saber_helium_inverse
    enter
    mov scale, r0
    mov poly, r1
    address_of table, saber_helium_inverse_twiddles
    mov32 minus_q, -Q
    layers_8_to_1 in_order=0, narrow=1
    leave
end_function saber_helium_inverse

out     .req r0
in      .req r1
fives   .req q4
byte    .req q5

.macro scatter vector
    vstrb.16 \vector, [out, fives]
    adds out, #1
.endm

@ void saber_helium_round_row(uint8_t out[320], const uint16_t poly[256])
@ Packs (poly + 4) >> 3 in 10 bits. `out` may be `poly`, which is aligned to 4. A lane makes five
@ bytes of four coefficients, in q0 to q3.
@ secret: both    stack: 40 bytes
function saber_helium_round_row
    push {r4, lr}
    vpush {d8-d11}
    address_of r2, saber_helium_fives
    vldrb.u16 fives, [r2]
    mov.w lr, #8
    dls lr, lr
1:  vld40.16 {q0, q1, q2, q3}, [in]
    vld41.16 {q0, q1, q2, q3}, [in]
    vld42.16 {q0, q1, q2, q3}, [in]
    vld43.16 {q0, q1, q2, q3}, [in]!
    vrshr.u16 q0, q0, #3
    scatter q0
    vrshr.u16 q1, q1, #3
    vshr.u16 byte, q0, #8
    vsli.16 byte, q1, #2
    scatter byte
    vrshr.u16 q2, q2, #3
    vshr.u16 byte, q1, #6
    vsli.16 byte, q2, #4
    scatter byte
    vrshr.u16 q3, q3, #3
    vshr.u16 byte, q2, #4
    vsli.16 byte, q3, #6
    scatter byte
    vshr.u16 byte, q3, #2
    vstrb.16 byte, [out, fives]
    adds out, #40 - 4
    le lr, 1b
    vpop {d8-d11}
    pop {r4, pc}
end_function saber_helium_round_row
