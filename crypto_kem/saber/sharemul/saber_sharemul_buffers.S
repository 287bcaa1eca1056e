/* Filling and clearing the buffers that the transforms work in. */
#include "saber_sharemul.inc"

    out     .req r0
    in      .req r1
    gap     .req r2
    pair0   .req r4                 @ each holds two fields whole
    pair1   .req r5
    pair2   .req r6
    pair3   .req r7
    field   .req r8
    end     .req r9

@ The byte from which a word is loaded for pair k of eight fields. None reaches past the eighth.
.macro locate_pair k, bits
    .set .Lpair_at, 2 * \k * \bits / 8
    .if .Lpair_at > \bits - 4
    .set .Lpair_at, \bits - 4
    .endif
.endm

@ Eight fields. The last store waits for the next loads.
.macro eight_fields group, bits
    .irp k, 0, 1, 2, 3
    locate_pair \k, \bits
    ldr.w pair\k, [in, #\group * \bits + .Lpair_at]
    .endr
    .if \group
    strh.w field, [out, #16 * \group - 2]
    .endif
    .irp k, 0, 1, 2, 3
    locate_pair \k, \bits
    sbfx field, pair\k, #2 * \k * \bits - 8 * .Lpair_at, #\bits
    strh.w field, [out, #16 * \group + \k / 2 * 8 + LANE_AT(2 * \k)]
    sbfx field, pair\k, #(2 * \k + 1) * \bits - 8 * .Lpair_at, #\bits
    .if \k < 3
    strh.w field, [out, #16 * \group + \k / 2 * 8 + LANE_AT(2 * \k + 1)]
    .endif
    .endr
.endm

.macro unpack bits
    push.w {r4-r11, lr}
    add.w end, in, #32 * \bits
1:  .irp group, 0, 1, 2, 3, 4, 5, 6, 7
    eight_fields \group, \bits
    .endr
    strh.w field, [out, #126]
    adds in, #8 * \bits
    add out, gap
    cmp.w in, end
    bne.w 1b
    leave_kernel 0
.endm

@ void saber_sharemul_unpack13(int16_t *out, const uint8_t in[416], size_t gap)
@ 256 signed fields into lanes. The quarters of `out` start `gap` bytes apart.
@ in: any bytes at any address    out: each field, sign-extended    secret: both
function saber_sharemul_unpack13
    unpack 13
end_function saber_sharemul_unpack13

@ The same from 320 bytes, for fields of 10 bits.
function saber_sharemul_unpack10
    unpack 10
end_function saber_sharemul_unpack10
