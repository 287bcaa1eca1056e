/* The first six layers of the inverse: a cyclic transform by decimation in time, whose butterflies
 * are Cooley-Tukey's. Values then grow by U a layer instead of doubling. saber_ntt16_crt.S does the
 * last layer, and the twist that makes the transform negacyclic. */
#include "saber_radix8.inc"

@ lo, hi = lo + hi, lo - hi
.macro plain_butterfly lo, hi
    add.w \lo, \lo, \hi
    sub \hi, \lo, \hi, lsl #1
.endm

@ The three layers of column 0, whose twiddles are 1 (in w), i and two eighth roots. A product with
@ 1 serves to reduce, and is left out where a later layer multiplies anyway.
.macro opening_layers
    plain_butterfly x1, x5              @ within 8U
    plain_butterfly x2, x6
    plain_butterfly x3, x7
    plain_butterfly x1, x3              @ within 16U
    .irp x, x0, x1, x2, x4
        mul \x, \x, w
    .endr
    ldr w, [row, #8]
    .irp x, x3, x6, x7
        mul \x, \x, w
    .endr
    plantard_reduce x0, x0
    asr.w x0, x0, #16
    plantard_finish_butterfly x0, x4, t     @ within 2U
    plantard_finish_butterfly x0, x2, t     @ within 3U
    plantard_finish_butterfly x4, x6, t
    plantard_finish_butterfly x5, x7, t     @ within 9U
    last_layer                          @ within 4U
.endm

@ void saber_m3_intt16(int16_t limb[128], unsigned number)
@ in: |limb| <= 4U    out: |limb| <= 7U    secret: limb
function saber_m3_intt16
    enter_limb LIMB_INVERSE
    pass opening_layers, stride=4, step=32, row_step=0, reversed=1
    pass three_layers, stride=32, step=4, row_step=ROW_BYTES, reversed=1
    leave_limb
end_function saber_m3_intt16
