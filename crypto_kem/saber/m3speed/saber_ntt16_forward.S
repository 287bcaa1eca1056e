/* Layers 2 to 7 of the forward transform. */
#include "saber_radix8.inc"

@ void saber_m3_ntt16(int16_t limb[128], unsigned number)
@ in: from saber_ntt16_split.S
@ out: 64 residues of degree one; |limb| grows by at most 6U    secret: limb
function saber_m3_ntt16
    enter_limb LIMB_FORWARD
    pass three_layers, stride=32, step=4, row_step=0, reversed=0
    add.w row, row, #ROW_BYTES
    pass three_layers, stride=4, step=32, row_step=ROW_BYTES, reversed=0
    leave_limb
end_function saber_m3_ntt16
