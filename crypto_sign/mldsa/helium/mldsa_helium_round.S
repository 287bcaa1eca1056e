/* mldsa_round.h. All that these read and write is secret. Each takes 100 bytes of stack, and
 * mldsa_power2round 132 more. */
#include "mldsa_helium.inc"

minus_q .req r8
offsets .req q3
byte    .req q4
offsets2 .req q5
byte2   .req q6

@ x from (-q, q) to [0, q). Changes y.
.macro make_canonical
    vshr.s32 y, x, #31
    vmla.s32 x, y, minus_q
.endm

t1      .req r0
t0      .req r1
secret      .req r3
raise   .req r4
eta     .req r5
offsets3 .req q7

@ t + 2^12 - 1 goes to the frame, since t0 may cover the turn's own coefficients.
.macro add_secret n
    load_coefficient x, \n
    read_field y, secret, offsets3, byte
    vadd.i32 x, x, eta
    vsub.i32 x, x, y
    make_canonical
    vadd.i32 x, x, raise
    vstrw.32 x, [sp, #16 * \n]
.endm

.macro split n
    vldrw.u32 x, [sp, #16 * \n]
    vshr.u32 y, x, #MLDSA_D
    write_field y, t1, offsets, byte
    vmvn x, x                       @ 2^12 - t0
    write_field x, t0, offsets2, byte2
.endm

function MLDSA_NAME(power2round)
    enter 128
    mov32 minus_q, -MLDSA_Q
    movw raise, #(1 << (MLDSA_D - 1)) - 1
    movs eta, #MLDSA_ETA
    open_coefficients r2
    open_stream secret, offsets3, MLDSA_S_BITS
    open_stream t1, offsets, MLDSA_T1_BITS
    open_stream t0, offsets2, MLDSA_D
    start_groups
    each_of_a_run add_secret
    each_of_a_run split
    end_groups secret, t1, t0
    leave 128
end_function MLDSA_NAME(power2round)

w1      .req r0
w0      .req r1
flags   .req r3
gamma2  .req r4
reciprocal .req r5
minus_step .req r6
middle  .req r7
nonzero .req q7

.macro open_highs w
    mov32 minus_q, -MLDSA_Q
    mov32 gamma2, MLDSA_GAMMA2
    mov32 reciprocal, ((1 << 47) / (2 * MLDSA_GAMMA2))
    open_coefficients \w
    open_stream w1, offsets, MLDSA_W1_BITS
.endm

@ x = w + gamma2 modulo q, and y = w1. As in mldsa_round.h the reciprocal is a little too small,
@ here by less than a part in q.
.macro write_high n
    load_coefficient x, \n
    vadd.i32 x, x, gamma2
    make_canonical
    vqdmulh.s32 y, x, reciprocal
    vshr.u32 y, y, #16
    write_field y, w1, offsets, byte
.endm

.macro write_both n
    write_high \n
    vmla.s32 x, y, minus_step       @ w0 + gamma2
    vneg.s32 y, y
    vshr.u32 y, y, #31
    vsli.32 nonzero, y, #\n
    subtract_from middle
    write_field x, w0, offsets2, byte2
.endm

function MLDSA_NAME(decompose)
    enter
    open_highs r2
    add flags, w0, #MLDSA_Z_BYTES
    mov32 minus_step, (-2 * MLDSA_GAMMA2)
    add middle, gamma2, #MLDSA_GAMMA1
    open_stream w0, offsets2, MLDSA_Z_BITS
    start_groups
    each_of_a_run write_both
    vstrb.32 nonzero, [flags], #4
    end_groups w1, w0
    leave
end_function MLDSA_NAME(decompose)

@ void pack_highs(uint8_t w1[W1_BYTES], const int32_t w[256])
function MLDSA_NAME(pack_highs)
    enter
    open_highs r1
    start_groups
    each_of_a_run write_high
    end_groups w1
    leave
end_function MLDSA_NAME(pack_highs)

packed  .req r0
digit   .req r2
bound   .req r3
behind  .req r4
largest .req q7

.macro add_digit n
    load_coefficient y, \n
    vmul.i32 y, y, digit
    read_field x, packed, offsets, byte
    vrshr.s32 y, y, #32 - MLDSA_DIGIT_BITS      @ which drops the digit below, whatever its sign
    vadd.i32 x, x, y
    write_field x, behind, offsets, byte2
    vsub.i32 x, x, middle
    vmaxa.s32 largest, x
.endm

function MLDSA_NAME(respond)
    enter
    mov behind, packed
    mov middle, #MLDSA_GAMMA1
    vmov.i32 largest, #0
    open_coefficients r1
    open_stream packed, offsets, MLDSA_Z_BITS
    open_stream behind, offsets, MLDSA_Z_BITS
    start_groups
    each_of_a_run add_digit
    end_groups packed, behind
    subs bound, #1
    room_below bound, largest
    leave
end_function MLDSA_NAME(respond)

weight  .req r2
least   .req r4
beyond  .req r5
was_nonzero .req q5
hints   .req q6

#define CT0_MAY_BE_TOO_LARGE (MLDSA_TAU << (MLDSA_D - 1) >= MLDSA_GAMMA2)

@ The high part changes where r0 + c t0 leaves (-gamma2, gamma2]; if w1 is 0, -gamma2 is inside.
.macro find_hint n
    load_coefficient y, \n
    read_field x, packed, offsets, byte
#if CT0_MAY_BE_TOO_LARGE
    vmaxa.s32 largest, y
#endif
    vsub.i32 x, x, y                @ gamma1 - (r0 + c t0)
    vshl.i32 y, was_nonzero, #31 - \n
    vshr.u32 y, y, #31
    vadd.i32 y, y, x
    vsub.i32 y, y, beyond
    vsub.i32 x, x, least
    vorn x, x, y
    vshr.u32 x, x, #31
    vaddva.u32 weight, x
    vsli.32 hints, x, #\n
.endm

function MLDSA_NAME(make_hint)
    enter
    add flags, packed, #MLDSA_Z_BYTES
    mov32 least, (MLDSA_GAMMA1 - MLDSA_GAMMA2)
    mov32 beyond, (MLDSA_GAMMA1 + MLDSA_GAMMA2 + 1)
    movs weight, #0
    vmov.i32 largest, #0
    open_coefficients r1
    open_stream packed, offsets, MLDSA_Z_BITS
    start_groups
    vldrb.u32 was_nonzero, [flags]
    each_of_a_run find_hint
    vstrb.32 hints, [flags], #4
    end_groups packed
    mov32 r1, (MLDSA_GAMMA2 - 1)
    room_below r1, largest
    asrs r0, #31
    and r0, #MLDSA_OMEGA + 1
    add r0, weight
    leave
end_function MLDSA_NAME(make_hint)
