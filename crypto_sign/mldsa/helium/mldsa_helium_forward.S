/* FIPS 204, algorithm 41. */
#include "mldsa_helium_constants.inc"
#include "helium_ntt32_forward.inc"

@ void mldsa_ntt(int32_t poly[256])
@ in: |poly| <= Q    out: |poly| <= NTT_BOUND    secret: poly    stack: 100 bytes
function mldsa_ntt
    enter
    address_of table, mldsa_helium_twiddles
    mov32 minus_q, -Q
    layers_1_and_2
    layers_3_to_8 in_order=1
    leave
end_function mldsa_ntt
