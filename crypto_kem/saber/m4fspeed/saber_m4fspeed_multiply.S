/* Products in the transform domain. */
#include "asm.inc"
#include "saber_m4fspeed_constants.inc"
#include "ntt32_product.inc"

@ void saber_m4fspeed_multiply(int32_t total[count], const int32_t a[count], const int32_t s[count],
@                              size_t first, size_t count)
@ total = a * s / 2^32, on `count` words that start at word `first` of a transform; both are
@ multiples of 16. `total` may be `a`.
@ in: |a| <= NTT{bits}_BOUND, |s| <= NTT_SMALL_BOUND    secret: total, s
@ out: |total| <= PRODUCT{bits}_BOUND
function saber_m4fspeed_multiply
    ntt32_product 0, saber_m4fspeed_zetas
    pop.w {r4-r11, pc}
end_function saber_m4fspeed_multiply

@ The same, added to `total`.
@ out: |total| grows by at most PRODUCT{bits}_BOUND
function saber_m4fspeed_multiply_add
    ntt32_product 1, saber_m4fspeed_zetas
    pop.w {r4-r11, pc}
end_function saber_m4fspeed_multiply_add
