/* The inverse transform: Gentleman-Sande butterflies, in constant time. */
#include "barrett_m3.inc"
#include "saber_m3_32bit_constants.inc"

    .cpu cortex-m3

@ lo, hi = lo + hi, (lo - hi) * w
.macro butterfly lo, hi
    add_and_subtract \lo, t, \hi
    times_factor \hi, t
.endm

.macro first_layer
    butterfly x0, x1
    load_factor 1
    butterfly x2, x3
    load_factor 2
.endm

@ Only x0 is a sum of all four inputs. Q is near enough to 2^25 for a shift to serve as its
@ quotient: that leaves less than |x0| / 4 + Q, so no pass returns more than 9 Q.
.macro two_layers
    first_layer
    butterfly x0, x2
    butterfly x1, x3
    asr.w t, x0, #25
    mls x0, t, q, x0
.endm

out .req r10

@ x is the true coefficient plus k * Q, and the true one is within 0.31 Q: so k is x / Q rounded,
@ even from a rough quotient. As Q = 1 modulo 2^16, taking k away suffices there.
.macro store_centred x, at
    add u, whole, \x, asr #16
    mul u, u, w
    sub \x, \x, u, asr #16
    strh \x, [out, #\at]
.endm

@ void saber_m3_32_intt(uint16_t out[256], int32_t poly[256])
@ The coefficients modulo 2^16, if none exceeds 12,582,912 in size. Undoes the 1 / 2^32 of the
@ products. Destroys `poly`, which lies apart from `out`.
@ in: |poly| < 9 Q    secret: both
function saber_m3_32_intt
    push.w {r0, r4-r11, lr}
    mov.w data, r1
    add.w stop, r1, #1024
    mov32 q, MODULUS
    address_of row, saber_m3_32_inverse_factors
    pass two_layers, 4
    pass two_layers, 16
    pass two_layers, 64

    @ The last two layers. Their factors carry the scale, and only x0 needs a product for it.
    ldr.w out, [sp]
    add.w edge, data, #256
1:  column ldr, 0, 256
    load_factor 0
    first_layer
    butterfly x1, x3
    load_factor 3
    butterfly x0, x2
    load_factor 4
    times_factor t, x0
    mov.w w, #CENTRING_FACTOR
    mov.w whole, #CENTRING_HALF
    add.w data, data, #4
    store_centred t, 0
    store_centred x1, 128
    store_centred x2, 256
    store_centred x3, 384
    add.w out, out, #2
    cmp.w data, edge
    bne.w 1b
    pop.w {r3, r4-r11, pc}
end_function saber_m3_32_intt
