/* mldsa_unpack.h. What is secret is the input and the output. Each takes 100 bytes of stack. */
#include "mldsa_helium.inc"

out     .req r0
in      .req r1
other   .req r2
middle  .req r3
offsets .req q3
byte    .req q4
other_byte .req q5
minus_1 .req q0

@ The input may be the end of the output, so these read a whole turn before they store it. A lane
@ has four fields, in q4 to q7, on each of which `step` is done.
.macro unpack_in_place bits, step
    open_stream in, offsets, \bits, 4
    start_runs 16
    .irp vector, q4, q5, q6, q7
        read_field \vector, in, offsets, x
        \step \vector
    .endr
    vst40.32 {q4, q5, q6, q7}, [out]
    vst41.32 {q4, q5, q6, q7}, [out]
    vst42.32 {q4, q5, q6, q7}, [out]
    vst43.32 {q4, q5, q6, q7}, [out]!
    end_runs in
.endm

.macro centre_and_measure vector
    vmlas.s32 \vector, minus_1, middle
    vmaxa.s32 y, \vector
.endm

function MLDSA_NAME(unpack_mask)
    b.w MLDSA_NAME(unpack_response)
end_function MLDSA_NAME(unpack_mask)

function MLDSA_NAME(unpack_response)
    enter
    mov middle, #MLDSA_GAMMA1
    vmov.i32 y, #0
    vmov.i8 minus_1, #0xff
    unpack_in_place MLDSA_Z_BITS, centre_and_measure
    mov32 r1, (MLDSA_GAMMA1 - MLDSA_BETA - 1)
    room_below r1, y
    leave
end_function MLDSA_NAME(unpack_response)

.macro scale vector
    vmul.i32 \vector, \vector, r2
.endm

function MLDSA_NAME(unpack_minus_t1)
    enter
    mov32 r2, (-(1 << MLDSA_D))
    unpack_in_place MLDSA_T1_BITS, scale
    leave
end_function MLDSA_NAME(unpack_minus_t1)

.macro centre n
    read_field x, in, offsets, byte
    subtract_from middle
    store_coefficient x, \n
.endm

.macro centre_pair n
    read_field x, in, offsets, byte
    read_field y, other, offsets, other_byte
    vsli.32 x, y, #MLDSA_DIGIT_BITS
    subtract_from middle
    store_coefficient x, \n
.endm

.macro unpack step, bits, centre, pointers:vararg
    enter
    movw middle, #\centre
    open_coefficients out
    .irp pointer, \pointers
        open_stream \pointer, offsets, \bits
    .endr
    start_groups
    each_of_a_run \step
    end_groups \pointers
    leave
.endm

function MLDSA_NAME(unpack_secret)
    unpack centre, MLDSA_S_BITS, MLDSA_ETA, in
end_function MLDSA_NAME(unpack_secret)

function MLDSA_NAME(unpack_pair)
    unpack centre_pair, MLDSA_S_BITS, (MLDSA_ETA + (MLDSA_ETA << MLDSA_DIGIT_BITS)), in, other
end_function MLDSA_NAME(unpack_pair)

function MLDSA_NAME(unpack_t0)
    unpack centre, MLDSA_D, (1 << (MLDSA_D - 1)), in
end_function MLDSA_NAME(unpack_t0)
