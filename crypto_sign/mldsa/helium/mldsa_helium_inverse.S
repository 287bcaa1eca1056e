/* FIPS 204, algorithm 42, times 2^32. */
#include "mldsa_helium_constants.inc"
#include "helium_ntt32_inverse.inc"

@ void mldsa_inverse_ntt(int32_t poly[256])
@ in: |poly| <= SUM_BOUND    out: |poly| <= INVERSE_BOUND    secret: poly    stack: 100 bytes
function mldsa_inverse_ntt
    enter
    address_of table, mldsa_helium_inverse_twiddles
    mov32 minus_q, -Q
    layers_8_to_1 in_order=1, narrow=0
    leave
end_function mldsa_inverse_ntt
