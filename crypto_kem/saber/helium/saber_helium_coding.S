/* saber_message.h, and the secrets of a key. A lane has a run of eight coefficients. All that these
 * read and write is secret. Each takes 100 bytes of stack, and message_encode 196 more. */
#include "helium_fields.inc"
#include "saber_params.h"

out     .req r0
in      .req r1
other   .req r2
factor  .req r4
rounding .req r5
x       .req q0
y       .req q1
bits    .req q2                     @ a byte of the message
places  .req q3                     @ the offsets of the lanes' coefficients
offsets .req q4                     @ and of their packed fields
byte    .req q5
other_byte .req q6
largest .req q7

.macro open_message packed, constant
    open_stream \packed, offsets, SABER_ET, width=16
    open_stream in, places, 16, width=16
    movw rounding, #\constant
.endm

.macro next_coefficient
    vldrh.u16 x, [in, places]
    adds in, #2
    vadd.i16 x, x, rounding
.endm

.macro encode n
    next_coefficient
    vmla.s16 x, bits, factor        @ its bit 0 flips the top one of p
    vshr.u16 bits, bits, #1
    vshr.u16 x, x, #SABER_EP - SABER_ET
    write_field x, r3, offsets, byte, 16
.endm

@ The fields wait in the frame, since a lane's would cover the coefficients of another.
function SABER_NAME(message_encode)
    enter SABER_POLY_T_BYTES
    mov other, r1
    mov in, out
    mov r3, sp
    mov factor, #1 << (SABER_EP - 1)
    open_message r3, SABER_H1
    start_runs 4
    vldrb.u16 bits, [other], #8
    each_of_a_run encode
    end_runs in, r3
    mov r3, sp
    start_runs (SABER_POLY_T_BYTES / 16)
    vldrw.u32 x, [r3], #16
    vstrh.16 x, [out], #16
    le lr, 1b
    subs out, #SABER_POLY_T_BYTES
    leave SABER_POLY_T_BYTES
end_function SABER_NAME(message_encode)

.macro decode n
    next_coefficient
    take_field y, other, offsets, byte, 16
    vmla.s16 x, y, factor
    vshr.u16 x, x, #SABER_EP - 1
    vsli.16 bits, x, #\n
.endm

function SABER_NAME(message_decode)
    enter
    mvn factor, #(1 << (SABER_EP - SABER_ET)) - 1
    open_message other, SABER_H2
    start_runs 4
    each_of_a_run decode
    vstrb.16 bits, [out], #8
    end_runs in, other
    leave
end_function SABER_NAME(message_decode)

@ With its 13 bits at the top of a lane, a coefficient shows its size.
.macro nibbles_from_key n
    take_field x, in, offsets, byte, 16
    take_field y, other, offsets, other_byte, 16
    vmul.i16 bits, x, factor
    vsli.16 x, y, #4
    vmul.i16 y, y, factor
    vmaxa.s16 largest, bits
    vstrb.16 x, [out, places]
    adds out, #1
    vmaxa.s16 largest, y
.endm

function SABER_NAME(small_from_key)
    enter
    add other, in, #SABER_POLY_Q_BYTES / 2
    movs factor, #1 << (16 - SABER_EQ)
    vmov.i16 largest, #0
    open_stream in, offsets, SABER_EQ, width=16
    open_stream other, offsets, SABER_EQ, width=16
    open_stream out, places, 8, width=16
    start_runs 2
    each_of_a_run nibbles_from_key
    end_runs in, other, out
    movs r0, #0
    vmaxv.u16 r0, largest
    rsb r0, r0, #SABER_MU / 2 << (16 - SABER_EQ)
    lsrs r0, #31
    leave
end_function SABER_NAME(small_from_key)

.macro nibble_to_key n
    vldrb.u32 x, [in, places]
    adds in, #1
    vmul.i32 x, x, factor
    vshr.s32 x, x, #28
    write_field x, out, offsets, byte
.endm

@ The low nibbles, and then the high ones.
function SABER_NAME(small_to_key)
    enter
    mov factor, #1 << 28
    open_stream in, places, 8
    open_stream out, offsets, SABER_EQ
2:  start_runs 4
    each_of_a_run nibble_to_key
    end_runs in, out
    subs in, #SABER_N / 2
    lsrs factor, #4
    cmp factor, #1 << 24
    beq 2b
    leave
end_function SABER_NAME(small_to_key)

@ uint32_t row_difference(const uint8_t *expected, const uint8_t *row, size_t size)
@ As saber_difference, for a multiple of 16 bytes.
function SABER_NAME(row_difference)
    push {lr}
    vmov.i32 bits, #0
    lsr lr, r2, #4
    dls lr, lr
1:  vldrb.u8 x, [r0], #16
    vldrb.u8 y, [r1], #16
    veor x, x, y
    vorr bits, bits, x
    le lr, 1b
    vaddv.u8 r0, bits
    pop {pc}
end_function SABER_NAME(row_difference)
