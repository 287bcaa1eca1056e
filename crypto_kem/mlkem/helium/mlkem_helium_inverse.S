/* The inverse transform (FIPS 203, algorithm 10). The second pass reduces its sums, and the third
 * divides by 128. */
#include "mlkem_helium_ntt.inc"

#include "helium_ntt32_inverse.inc"

.macro last_layer_turn
    load u0, 0
    earlier vmul.i16 vy, vx, w1
    load u1, 1
    earlier vmla.s16 vy, h, minus_q
    vsub.i16 vx, u0, u1
    earlier store vy, 1, -1
    vadd.i16 u0, u0, u1
    vqrdmulh.s16 h, vx, w1_q
    store u0, 0
    adds at, #.Lstep
.endm

@ void mlkem_helium_inverse(int16_t poly[256])
@ in: |poly| <= SUM_BOUND    out: |poly| <= INVERSE_BOUND    secret: poly    stack: 100 bytes
function mlkem_helium_inverse
    enter
    address_of table, mlkem_helium_inverse_twiddles
    mov32 minus_q, -Q
    undo_four_layers 8, 1
    twiddle scale
    each_half inverse_with_one_twiddle 4, .Lscaled

    start_pass 256
    twiddle w1
    turns last_layer_turn, 16
    vmul.i16 vy, vx, w1
    vmla.s16 vy, h, minus_q
    store vy, 1, -1
    leave
end_function mlkem_helium_inverse
