/* The transform (FIPS 203, algorithm 9), with no reduction. */
#include "mlkem_helium_ntt.inc"

#include "helium_ntt32_forward.inc"

.macro first_layer_turn
    load vb, 1
    earlier vsub.i16 u1, vc, vd
    vqrdmulh.s16 h, vb, w1_q
    earlier vadd.i16 u0, vc, vd
    load vc, 0
    vmul.i16 vd, vb, w1
    earlier store u1, 1, -1
    vmla.s16 vd, h, minus_q
    earlier store u0, 0, -1
    adds at, #.Lstep
.endm

@ void mlkem_helium_ntt(int16_t poly[256])
@ in: |poly| < Q    out: |poly| <= NTT_BOUND    secret: poly    stack: 100 bytes
function mlkem_helium_ntt
    enter
    address_of table, mlkem_helium_forward_twiddles
    mov32 minus_q, -Q
    start_pass 256
    twiddle w1
    turns first_layer_turn, 16
    vsub.i16 u1, vc, vd
    store u1, 1, -1
    vadd.i16 u0, vc, vd
    store u0, 0, -1

    each_half forward_with_one_twiddle
    last_four_layers 8, 1
    leave
end_function mlkem_helium_ntt
