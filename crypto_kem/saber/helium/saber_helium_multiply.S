/* Products of a public transform and a secret one, times 2^-32. */
#include "saber_helium_constants.inc"
#include "helium_ntt32_product.inc"

@ void saber_helium_multiply(int32_t out[256], const int32_t a[256], const int32_t s[256])
@ in: |a| <= NTT_BOUND, |s| <= NTT_SMALL_BOUND    out: |out| <= PRODUCT_BOUND
@ secret: out and s    stack: 76 bytes
function saber_helium_multiply
    start_products
    products adds=0
    end_products
end_function saber_helium_multiply

@ void saber_helium_multiply_add(int32_t out[256], const int32_t a[256], const int32_t s[256])
@ in: |a| <= NTT_BOUND, |s| <= NTT_SMALL_BOUND, |out| <= SUM_BOUND - PRODUCT_BOUND
@ out: |out| grows by at most PRODUCT_BOUND    secret: out and s    stack: 76 bytes
function saber_helium_multiply_add
    start_products
    products adds=1
    end_products
end_function saber_helium_multiply_add
