/* Layers 3 to 8 of the forward transform, in constant time. */
#include "barrett_m3.inc"
#include "saber_m3_32bit_constants.inc"

    .cpu cortex-m3

.macro butterfly lo, hi
    times_factor t, \hi
    add_and_subtract \lo, \hi, t
.endm

.macro two_layers
    butterfly x0, x2
    butterfly x1, x3
    load_factor 1
    butterfly x0, x1
    load_factor 2
    butterfly x2, x3
.endm

@ void saber_m3_32_ntt(int32_t poly[256])
@ in: |poly| < 0.11 Q    out: 256 residues, |poly| < 10 Q    secret: poly
function saber_m3_32_ntt
    push.w {r4-r11, lr}
    mov.w data, r0
    add.w stop, r0, #1024
    mov32 q, MODULUS
    address_of row, saber_m3_32_secret_factors
    pass two_layers, 64
    pass two_layers, 16
    pass two_layers, 4
    pop.w {r4-r11, pc}
end_function saber_m3_32_ntt
