/* The inverse transform (FIPS 203, algorithm 10) by Gentleman-Sande butterflies, in passes over 2, 1,
 * 2 and 2 layers. Lanes are signed, and get the bias just before a product, which takes up to 16 U.
 * Sums double with each layer, so the first and third passes reduce their one word that is a sum of
 * all. The third also scales: that word by its reduction, and the others through their twiddles. */
#include "mlkem_m0_lanes.inc"

@ lo, hi = lo + hi, w (lo - hi)
.macro butterfly lo, hi
    subs t, \lo, \hi
    adds \lo, \hi
    add t, bias
    multiply_lanes \hi, t
.endm

.macro two_layers scaling=0
    mov w, held0
    butterfly x0, x1
    mov w, held1
    butterfly x2, x3
    mov w, held2
    butterfly x1, x3
    .if \scaling
        ldr w, [sp]
    .endif
    butterfly x0, x2
.endm

.macro reduce_sum twiddle
    ldr w, =\twiddle
    mov t, bias
    adds t, x0
    multiply_lanes x0, t
.endm

@ A negative low lane borrows from the high one, and a negative halfword does not. With 2^15 added,
@ neither is negative: a lane gets that by addition, and a halfword by a flip of its top bit.
.macro convert first, second
    ldr w, =0x8000
    .irp x, x0, x1, x2, x3
        \first \x, w
        \second \x, w
    .endr
.endm

.macro first_layers
    convert eors, subs
    two_layers
    reduce_sum LANE_ONE
.endm

.macro scaling_layers
    two_layers scaling=1
    reduce_sum LANE_SCALE
.endm

.macro last_layers
    two_layers
    convert adds, eors
.endm

@ void mlkem_inverse(int16_t poly[256])
@ The inverse transform, divided by the factor of the products.
@ in: |poly| <= SUM_BOUND    out: |poly| <= 8 * U    secret: poly
function mlkem_inverse
    save_registers
    start_transform mlkem_m0_inverse_twiddles, INVERSE_BIAS
    inner_pass first_layers
    one_layer_pass butterfly
    middle_pass scaling_layers, twiddles=4
    outer_pass last_layers
    end_transform
end_function mlkem_inverse
